#include "values/numeral.h"

/* Larger than the count of digits in any text, so a capped exponent leads to the same result. */
static const int64_t EXPONENT_CAP = INT64_C(1) << 48;

static bool take_sign(const char **next, const char *end) {
    bool has_sign = *next < end && (**next == '-' || **next == '+');
    return has_sign && *(*next)++ == '-';
}

static mc_text take_digits(const char **next, const char *end, uint64_t *digits) {
    const char *start = *next, *at = start;
    uint64_t value = *digits;
    for (; end - at >= 8 && !mc_digits_faults(mc_digits_load(at, 8)); at += 8)
        value = value * 100000000 + mc_digits_value(mc_digits_load(at, 8));
    for (; at < end && mc_is_digit(*at); at++)
        value = value * 10 + (uint64_t)(*at - '0');
    *digits = value;
    *next = at;
    return (mc_text){start, (size_t)(at - start)};
}

static bool read_exponent(const char *next, const char *end, int64_t *exponent) {
    bool negative = take_sign(&next, end);
    if (next == end)
        return false;
    for (; next < end && mc_is_digit(*next); next++)
        if (*exponent < EXPONENT_CAP)
            *exponent = *exponent * 10 + (*next - '0');
    if (negative)
        *exponent = -*exponent;
    return next == end;
}

bool mc_numeral_split(mc_text text, mc_numeral *numeral) {
    if (text.size == 0)
        return false;
    const char *next = text.data, *end = next + text.size;
    *numeral = (mc_numeral){.negative = take_sign(&next, end)};
    numeral->whole = take_digits(&next, end, &numeral->digits);
    if (next < end && *next == '.') {
        next++;
        numeral->fraction = take_digits(&next, end, &numeral->digits);
    }
    if (mc_numeral_size(numeral) == 0)
        return false;
    return next == end || ((*next | 0x20) == 'e' && read_exponent(next + 1, end, &numeral->exponent));
}

/* The digits times 10^shift. */
static mc_fit shifted(const mc_numeral *numeral, int precision, int64_t shift, mc_uint128 *magnitude) {
    size_t first = 0, end = mc_numeral_size(numeral);
    if (end <= 19 && shift >= 0 && shift <= 19) {
        *magnitude = (mc_uint128)numeral->digits * mc_powers_of_ten[shift];
        return *magnitude < mc_wide_power_of_ten(precision) ? MC_FITS : MC_TOO_LARGE;
    }
    *magnitude = 0;
    while (first < end && mc_numeral_digit(numeral, first) == 0)
        first++;
    if (first == end)
        return MC_FITS;
    for (; mc_numeral_digit(numeral, end - 1) == 0; end--)
        shift++;
    if ((int64_t)(end - first) + shift > precision)
        return MC_TOO_LARGE;
    if (shift < 0)
        return MC_TOO_PRECISE;
    for (size_t i = first; i < end; i++)
        *magnitude = *magnitude * 10 + (unsigned)mc_numeral_digit(numeral, i);
    *magnitude *= mc_wide_power_of_ten((int)shift);
    return MC_FITS;
}

mc_fit mc_numeral_to_units(const mc_numeral *numeral, int precision, int scale, mc_int128 *units) {
    mc_uint128 magnitude;
    mc_fit fit = shifted(numeral, precision, scale - mc_numeral_scale(numeral), &magnitude);
    *units = fit != MC_FITS ? 0 : numeral->negative ? -(mc_int128)magnitude : (mc_int128)magnitude;
    return fit;
}

mc_fit mc_numeral_to_decimal(const mc_numeral *numeral, mc_decimal *value) {
    int64_t written = mc_numeral_scale(numeral);
    value->scale = written < 0 ? 0 : written > MC_DECIMAL_DIGITS ? MC_DECIMAL_DIGITS : (int32_t)written;
    for (;; value->scale--) {
        mc_fit fit = mc_numeral_to_units(numeral, MC_DECIMAL_DIGITS, value->scale, &value->units);
        if (fit != MC_TOO_LARGE || value->scale == 0)
            return fit;
    }
}
