/* Writes a value's plain text and gives the end of it. `out` needs MC_PRINT_ROOM bytes, any of which may be
   overwritten. No NUL is added. */
#ifndef MC_VALUES_PRINT_H
#define MC_VALUES_PRINT_H

#include "values/calendar.h"
#include "values/digits.h"

enum { MC_PRINT_ROOM = 56 };

char *mc_print_many_digits(char *out, uint64_t value);
char *mc_print_wide_decimal(char *out, mc_int128 units, int scale);
char *mc_print_fraction(char *out, int microseconds); /* a point and 3 or 6 digits */

/* Exactly eight digits. */
static inline char *mc_print_eight(char *out, uint32_t value) {
    mc_store_word(out, mc_digits_of(value) | MC_EACH_BYTE('0'));
    return out + 8;
}

/* Leaves out the leading zeros, but for those among the last `least` digits, which is from 1 to 8. */
static inline char *mc_print_significant(char *out, uint64_t digits, int least) {
    unsigned zero_bits = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << (64 - 8 * least)) & 56;
    mc_store_word(out, (digits | MC_EACH_BYTE('0')) >> zero_bits);
    return out + 8 - zero_bits / 8;
}

static inline char *mc_print_unsigned(char *out, uint64_t value) {
    if (value < 100000000)
        return mc_print_significant(out, mc_digits_of((uint32_t)value), 1);
    if (MC_UNLIKELY(value >= UINT64_C(10000000000000000)))
        return mc_print_many_digits(out, value);
    out = mc_print_significant(out, mc_digits_of((uint32_t)(value / 100000000)), 1);
    return mc_print_eight(out, (uint32_t)(value % 100000000));
}

static inline char *mc_print_long(char *out, int64_t value) {
    *out = '-';
    return mc_print_unsigned(out + (value < 0), mc_long_magnitude(value));
}

static inline char *mc_print_decimal(char *out, mc_decimal value) {
    int64_t units = (int64_t)value.units;
    uint64_t magnitude = mc_long_magnitude(units);
    if (MC_UNLIKELY(units != value.units || magnitude >= 100000000 || (unsigned)value.scale - 1 >= 7))
        return mc_print_wide_decimal(out, value.units, value.scale);
    uint64_t digits = mc_digits_of((uint32_t)magnitude);
    *out = '-';
    char *end = mc_print_significant(out + (units < 0), digits, value.scale + 1);
    mc_store_word(end - value.scale, (digits | MC_EACH_BYTE('0')) >> (64 - 8 * value.scale) << 8 | '.');
    return end + 1;
}

/* As Java's toString: the fewest digits that read back as the value. */
char *mc_print_double(char *out, double value);
char *mc_print_float(char *out, float value);

static inline char *mc_print_bool(char *out, bool value) {
    mc_store_word(out, value ? mc_load_word("true\0\0\0") : mc_load_word("false\0\0"));
    return out + 5 - value;
}

/* Two digits of a number below 100. */
static inline char *mc_print_pair(char *out, int value) {
    memcpy(out, mc_digit_pairs + 2 * (size_t)(unsigned)value, 2);
    return out + 2;
}

static inline char *mc_print_date(char *out, mc_date value) {
    mc_date_parts parts = mc_date_split(value);
    mc_print_pair(out, (int)((unsigned)parts.year / 100));
    mc_print_pair(out + 2, (int)((unsigned)parts.year % 100));
    out[4] = '-';
    mc_print_pair(out + 5, parts.month);
    out[7] = '-';
    return mc_print_pair(out + 8, parts.day);
}

/* A blank stands at out[10], where ISO 8601 has a T. */
static inline char *mc_print_datetime(char *out, mc_datetime value) {
    mc_time_parts time = mc_time_split(value);
    mc_print_date(out, mc_datetime_to_date(value));
    out[10] = ' ';
    mc_print_pair(out + 11, time.hour);
    out[13] = ':';
    mc_print_pair(out + 14, time.minute);
    out[16] = ':';
    mc_print_pair(out + 17, time.second);
    return time.microsecond ? mc_print_fraction(out + 19, time.microsecond) : out + 19;
}

/* Any scalar but text. `value` points at the value, not at an optional. */
char *mc_print_scalar(char *out, mc_kind kind, const void *value);

/* The same, for a loop in which the kind is a constant. */
static inline __attribute__((always_inline)) char *mc_print_kind(char *out, mc_kind kind, const void *value) {
    switch (kind) {
    case MC_KIND_BOOL:
        return mc_print_bool(out, *(const bool *)value);
    case MC_KIND_INT:
        return mc_print_long(out, *(const int32_t *)value);
    case MC_KIND_LONG:
        return mc_print_long(out, *(const int64_t *)value);
    case MC_KIND_FLOAT:
        return mc_print_float(out, *(const float *)value);
    case MC_KIND_DOUBLE:
        return mc_print_double(out, *(const double *)value);
    case MC_KIND_DECIMAL:
        return mc_print_decimal(out, *(const mc_decimal *)value);
    case MC_KIND_DATE:
        return mc_print_date(out, *(const mc_date *)value);
    case MC_KIND_DATETIME:
        return mc_print_datetime(out, *(const mc_datetime *)value);
    default:
        return out;
    }
}

#endif
