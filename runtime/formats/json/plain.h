/* The commonest spellings of single values, read in one pass. Each function gives the value's end, or NULL
   for any other text, right or wrong, which the caller then reads with care. */
#ifndef MC_FORMATS_JSON_PLAIN_H
#define MC_FORMATS_JSON_PLAIN_H

#include "formats/json/scan.h"
#include "formats/tree/plan.h"
#include "values/scan.h"

MC_TREE_INLINE const char *mc_json_plain_text(const char *at, mc_text *text) {
    if (MC_UNLIKELY(*at != '"'))
        return NULL;
    const char *end = mc_json_plain_end(at + 1);
    *text = (mc_text){at + 1, (size_t)(end - at - 1)};
    return MC_LIKELY(*end == '"') ? end + 1 : NULL;
}

/* Appends the digits to `units`, which may wrap. */
MC_TREE_INLINE const char *mc_json_take_digits(const char *at, uint64_t *units) {
    uint64_t digits, faults;
    for (; !(faults = mc_digits_faults(digits = mc_load_word(at) ^ MC_EACH_BYTE('0'))); at += 8)
        *units = *units * mc_powers_of_ten[8] + mc_digits_value(digits);
    unsigned size = (unsigned)__builtin_ctzll(faults) / 8;
    *units = *units * mc_powers_of_ten[size] + mc_digits_value(digits << 8 << (56 - 8 * size));
    return at + size;
}

typedef struct mc_json_numeral {
    uint64_t units;
    int scale;
    bool negative;
} mc_json_numeral;

/* Up to 18 digits, without an exponent. */
MC_TREE_INLINE const char *mc_json_plain_numeral(const char *at, mc_json_numeral *numeral) {
    *numeral = (mc_json_numeral){.negative = *at == '-'};
    at += numeral->negative;
    const char *end = mc_json_take_digits(at, &numeral->units);
    ptrdiff_t whole = end - at, decimals = 0;
    if (*end == '.') {
        const char *fraction = end + 1;
        end = mc_json_take_digits(fraction, &numeral->units);
        decimals = end - fraction;
        if (MC_UNLIKELY(decimals == 0))
            return NULL;
    }
    numeral->scale = (int)decimals;
    bool unusual = (whole == 0) | ((*at == '0') & (whole > 1)) | (whole + decimals > MC_LONG_DIGITS) |
                   ((*end | 0x20) == 'e');
    return MC_UNLIKELY(unusual) ? NULL : end;
}

/* Up to seven digits and nothing else, so that it fits an int too. */
MC_TREE_INLINE const char *mc_json_small_integer(const char *at, uint64_t *number) {
    uint64_t digits = mc_load_word(at) ^ MC_EACH_BYTE('0');
    uint64_t faults = mc_digits_faults(digits);
    if (MC_UNLIKELY(!faults))
        return NULL;
    size_t size = (size_t)__builtin_ctzll(faults) / 8;
    uint8_t next = (uint8_t)at[size];
    if (MC_UNLIKELY(size - 1 >= (*at == '0' ? 1 : 7) || next == '.' || (next | 0x20) == 'e'))
        return NULL;
    *number = mc_digits_value(digits << (64 - 8 * size));
    return at + size;
}

MC_TREE_INLINE bool mc_json_store_numeral(const mc_tree_value *value, mc_json_numeral numeral, void *slot) {
    int64_t units = mc_with_sign(numeral.units, numeral.negative);
    if (value->kind == MC_KIND_DECIMAL)
        return mc_fit_decimal(numeral.units, numeral.scale, numeral.negative, value->column.type->precision,
                              value->column.type->scale, slot);
    if (value->kind == MC_KIND_DOUBLE) {
        /* Both numbers are exact doubles, so their quotient is correctly rounded. */
        double magnitude = (double)(int64_t)numeral.units / (double)(int64_t)mc_powers_of_ten[numeral.scale];
        *(double *)slot = magnitude * (1 - 2 * numeral.negative);
        return numeral.units <= UINT64_C(1) << 53;
    }
    if (value->kind == MC_KIND_LONG)
        *(int64_t *)slot = units;
    else
        *(int32_t *)slot = (int32_t)units;
    return numeral.scale == 0 && (value->kind == MC_KIND_LONG || units == (int32_t)units);
}

/* For a value that is `plain`. It does not mark the slot as present. */
MC_TREE_INLINE const char *mc_json_plain_scalar(const mc_tree_value *value, const char *at, void *slot) {
    mc_kind kind = value->kind;
    const char *end;
    if (kind == MC_KIND_TEXT)
        return mc_json_plain_text(at, slot);
    uint64_t number;
    if ((kind == MC_KIND_INT || kind == MC_KIND_LONG) && (end = mc_json_small_integer(at, &number))) {
        if (kind == MC_KIND_INT)
            *(int32_t *)slot = (int32_t)number;
        else
            *(int64_t *)slot = (int64_t)number;
        return end;
    }
    if (kind == MC_KIND_BOOL) {
        size_t size = 4 + (*at == 'f');
        return mc_scan_bool(at, size, slot) ? at + size : NULL;
    }
    if (kind == MC_KIND_DATE || kind == MC_KIND_DATETIME) {
        mc_text text;
        end = mc_json_plain_text(at, &text);
        return end && (kind == MC_KIND_DATE ? mc_scan_date(text.data, text.size, slot)
                                            : mc_scan_datetime(text.data, text.size, slot))
                   ? end
                   : NULL;
    }
    mc_json_numeral numeral;
    end = kind == MC_KIND_FLOAT ? NULL : mc_json_plain_numeral(at, &numeral);
    return end && mc_json_store_numeral(value, numeral, slot) ? end : NULL;
}

#endif
