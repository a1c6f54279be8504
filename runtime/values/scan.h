/* The quick way to read a value in its plain spelling. Each function gives false for any other text (empty,
   with blanks, out of range, or wrong), and the caller then goes to mc_column_parse. They know no `@format`
   and no number style, and they may read MC_SCAN_SLACK bytes past the text. */
#ifndef MC_VALUES_SCAN_H
#define MC_VALUES_SCAN_H

#include "values/calendar.h"
#include "values/digits.h"

enum { MC_SCAN_SLACK = 16 };

bool mc_scan_many_digits(const char *data, size_t size, uint64_t *value);
bool mc_scan_many_units(const char *data, size_t size, uint64_t *units, int *scale);
bool mc_scan_time_tail(const char *data, size_t size, mc_datetime *value); /* applies it to the value */

/* 1 to 19 digits. */
static inline bool mc_scan_digits(const char *data, size_t size, uint64_t *value) {
    if (size - 1 < 8) {
        uint64_t digits = mc_digits_load(data, size);
        *value = mc_digits_value(digits);
        return !mc_digits_faults(digits);
    }
    if (MC_LIKELY(size - 9 < 8)) {
        uint64_t high = mc_digits_load(data, size - 8), low = mc_digits_load(data + size - 8, 8);
        *value = mc_digits_value(high) * 100000000 + mc_digits_value(low);
        return !(mc_digits_faults(high) | mc_digits_faults(low));
    }
    uint64_t many; /* so that the caller's variable can stay in a register */
    bool read = mc_scan_many_digits(data, size, &many);
    *value = many;
    return read;
}

/* `magnitude` fits a long. */
static inline int64_t mc_with_sign(uint64_t magnitude, bool negative) {
    return (int64_t)((magnitude ^ (0 - (uint64_t)negative)) + negative);
}

static inline bool mc_scan_long(const char *data, size_t size, int64_t *value) {
    bool negative = *data == '-';
    uint64_t magnitude;
    if (MC_UNLIKELY(!mc_scan_digits(data + negative, size - negative, &magnitude) || magnitude > INT64_MAX))
        return false;
    *value = mc_with_sign(magnitude, negative);
    return true;
}

static inline bool mc_scan_int(const char *data, size_t size, int32_t *value) {
    int64_t wide;
    if (MC_UNLIKELY(!mc_scan_long(data, size, &wide) || wide != (int32_t)wide))
        return false;
    *value = (int32_t)wide;
    return true;
}

/* Up to 18 digits without a sign, with at most one point, which stands between two of them. */
static inline bool mc_scan_units(const char *data, size_t size, uint64_t *units, int *scale) {
    if (MC_UNLIKELY(size - 1 >= 8)) {
        uint64_t many;
        int many_scale;
        bool read = mc_scan_many_units(data, size, &many, &many_scale);
        *units = many;
        *scale = many_scale;
        return read;
    }
    uint64_t digits = mc_digits_load(data, size), faults = mc_digits_faults(digits);
    *scale = 0;
    if (faults) {
        unsigned shift = (unsigned)__builtin_ctzll(faults) - 7;
        uint64_t point = (uint64_t)('.' ^ '0') << shift, before = (UINT64_C(1) << shift) - 1;
        size_t decimals = 7 - shift / 8;
        if (MC_UNLIKELY(((digits ^ point) >> shift & 0xFF) | (faults & (faults - 1)) ||
                        decimals - 1 >= size - 2 || size < 3))
            return false;
        digits = (digits & before) << 8 | ((digits ^ point) & ~before);
        *scale = (int)decimals;
    }
    *units = mc_digits_value(digits);
    return true;
}

/* `units` with `found` decimals as a decimal(precision, scale), or a plain `decimal` if `precision` is 0. */
static inline bool mc_fit_decimal(uint64_t units, int found, bool negative, int precision, int scale,
                                  mc_decimal *value) {
    if (precision) {
        unsigned missing = (unsigned)(scale - found);
        uint64_t limit = mc_powers_of_ten[precision < MC_LONG_DIGITS ? precision : MC_LONG_DIGITS];
        if (MC_UNLIKELY(missing > MC_LONG_DIGITS ||
                        __builtin_mul_overflow(units, mc_powers_of_ten[missing], &units) || units >= limit))
            return false;
        found = scale;
    }
    value->units = mc_with_sign(units, negative);
    value->scale = found;
    return true;
}

static inline bool mc_scan_decimal(const char *data, size_t size, int precision, int scale,
                                   mc_decimal *value) {
    bool negative = *data == '-';
    uint64_t units;
    int found;
    if (MC_UNLIKELY(!mc_scan_units(data + negative, size - negative, &units, &found)))
        return false;
    return mc_fit_decimal(units, found, negative, precision, scale, value);
}

/* Any of 12, -1.5, .5, 5., +1e-3, NaN and Infinity, correctly rounded. These two read only the text. */
bool mc_scan_double(const char *data, size_t size, double *value);
bool mc_scan_float(const char *data, size_t size, float *value);

/* The double nearest to units / 10^scale. False if that takes more than a moment. */
bool mc_double_of_units(uint64_t units, int scale, double *value);

/* What mc_scan_units reads, after a sign. One division of two exact doubles is correctly rounded. */
static inline bool mc_scan_short_double(const char *data, size_t size, double *value) {
    bool negative = *data == '-';
    uint64_t units;
    int scale;
    if (MC_UNLIKELY(!mc_scan_units(data + negative, size - negative, &units, &scale)))
        return false;
    if (units < UINT64_C(1) << 53)
        *value = (double)(int64_t)units / (double)(int64_t)mc_powers_of_ten[scale];
    else if (!mc_double_of_units(units, scale, value))
        return false;
    mc_store_word((char *)value, mc_load_word((const char *)value) | (uint64_t)negative << 63);
    return true;
}

static inline bool mc_scan_bool(const char *data, size_t size, bool *value) {
    uint64_t word = mc_load_word(data);
    bool is_true = (size == 4) & ((uint32_t)word == (uint32_t)mc_load_word("true\0\0\0"));
    bool is_false = (size == 5) & (word << 24 == mc_load_word("\0\0\0false"));
    *value = is_true;
    return is_true | is_false;
}

/* The digits of 8 characters that follow the layout, such as "00:00:00", in which '0' stands for a digit. */
static inline bool mc_scan_layout(const char *data, const char *layout, uint64_t marks, uint64_t *pairs) {
    uint64_t digits = mc_load_word(data) ^ mc_load_word(layout);
    *pairs = mc_digits_pairs(digits);
    return !(mc_digits_faults(digits) | (digits & marks));
}

/* 2024-01-31 */
static inline bool mc_scan_date(const char *data, size_t size, mc_date *value) {
    const uint64_t marks = UINT64_C(0x0000FF0000FF0000);
    uint64_t pairs;
    if (MC_UNLIKELY(size != 10 || !mc_scan_layout(data + 2, "00-00-00", marks, &pairs) ||
                    !mc_is_digit(data[0]) || !mc_is_digit(data[1])))
        return false;
    int year = (data[0] - '0') * 1000 + (data[1] - '0') * 100 + (uint8_t)pairs;
    int month = (uint8_t)(pairs >> 24), day = (uint8_t)(pairs >> 48);
    if (MC_UNLIKELY(!mc_date_exists(year, month, day)))
        return false;
    *value = mc_date_of(year, month, day);
    return true;
}

/* 2024-01-31 08:05:00, or with T for the blank. A fraction of up to six digits may follow, and an offset. */
static inline bool mc_scan_datetime(const char *data, size_t size, mc_datetime *value) {
    const uint64_t marks = UINT64_C(0x0000FF0000FF0000);
    mc_date date;
    uint64_t pairs;
    if (MC_UNLIKELY(size < 19 || !mc_scan_date(data, 10, &date) || (data[10] != ' ' && data[10] != 'T') ||
                    !mc_scan_layout(data + 11, "00:00:00", marks, &pairs)))
        return false;
    int hour = (uint8_t)pairs, minute = (uint8_t)(pairs >> 24), second = (uint8_t)(pairs >> 48);
    if (MC_UNLIKELY(hour > 23 || minute > 59 || second > 59))
        return false;
    *value = mc_date_to_datetime(date) + mc_time_of(hour, minute, second);
    return size == 19 || mc_scan_time_tail(data + 19, size - 19, value);
}

/* Any scalar but text. Where `kind` is a constant, only its own case remains. */
__attribute__((always_inline)) static inline bool mc_scan_scalar(mc_kind kind, int precision, int scale,
                                                                 mc_text text, void *value) {
    switch (kind) {
    case MC_KIND_BOOL:
        return mc_scan_bool(text.data, text.size, value);
    case MC_KIND_INT:
        return mc_scan_int(text.data, text.size, value);
    case MC_KIND_LONG:
        return mc_scan_long(text.data, text.size, value);
    case MC_KIND_FLOAT:
        return mc_scan_float(text.data, text.size, value);
    case MC_KIND_DOUBLE:
        return mc_scan_short_double(text.data, text.size, value) ||
               mc_scan_double(text.data, text.size, value);
    case MC_KIND_DECIMAL:
        return mc_scan_decimal(text.data, text.size, precision, scale, value);
    case MC_KIND_DATE:
        return mc_scan_date(text.data, text.size, value);
    default:
        return mc_scan_datetime(text.data, text.size, value);
    }
}

#endif
