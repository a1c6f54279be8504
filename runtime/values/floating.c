/* Decimal digits to the nearest float or double. As in the method of Eisel and Lemire, one product with a
   128-bit power of ten settles all but the values next to a tie, which go to the C library. */
#include "values/numeral.h"

#include "values/power_table.h"
#include "values/scan.h"
#include "values/text.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct binary_format {
    int precision, bias;
} binary_format;

static const binary_format DOUBLE = {53, 1023}, FLOAT = {24, 127};

/* No tie between two doubles has more significant digits. */
enum { DECIDING_DIGITS = 770, SPELLING_SIZE = DECIDING_DIGITS + 32 };

/* The bits of digits * 10^exponent. False next to a tie, and outside the range of normal numbers. */
static inline bool estimate(uint64_t digits, int64_t exponent, binary_format format, uint64_t *bits) {
    *bits = 0;
    if (digits == 0)
        return true;
    if (exponent < -MC_POWER_REACH || exponent > MC_POWER_REACH)
        return false;
    int zeros = __builtin_clzll(digits);
    mc_uint128 product = mc_power_times(mc_power_bits((int)exponent), digits << zeros);
    uint64_t high = (uint64_t)(product >> 64), low = (uint64_t)product;
    int carry = (int)(high >> 63), dropped = 63 + carry - format.precision;
    uint64_t half = UINT64_C(1) << (dropped - 1), rest = high & (2 * half - 1);
    /* The true product is less than 2 above this one. */
    if (MC_UNLIKELY((rest == half && low == 0) || (rest == half - 1 && low >= UINT64_MAX - 1)))
        return false;
    int biased = mc_power_log2((int)exponent) + 63 + carry - zeros + format.bias;
    if (biased < 1 || biased > 2 * format.bias)
        return false;
    *bits = ((uint64_t)(biased - 1) << (format.precision - 1)) + (high >> dropped) + (rest >= half);
    return true;
}

bool mc_double_of_units(uint64_t units, int scale, double *value) {
    uint64_t bits;
    bool settled = estimate(units, -scale, DOUBLE, &bits);
    memcpy(value, &bits, sizeof bits);
    return settled;
}

static size_t first_significant(const mc_numeral *numeral) {
    size_t first = 0;
    while (first < mc_numeral_size(numeral) && mc_numeral_digit(numeral, first) == 0)
        first++;
    return first;
}

/* The first 19 digits decide, if one more in the last of them gives the same. */
static bool estimate_long(const mc_numeral *numeral, binary_format format, uint64_t *bits) {
    size_t next = first_significant(numeral), size = mc_numeral_size(numeral);
    uint64_t digits = 0, above;
    for (int count = 0; count < 19 && next < size; count++)
        digits = digits * 10 + (uint64_t)mc_numeral_digit(numeral, next++);
    int64_t exponent = (int64_t)(size - next) - mc_numeral_scale(numeral);
    return estimate(digits, exponent, format, bits) &&
           (next == size || (estimate(digits + 1, exponent, format, &above) && above == *bits));
}

static inline bool magnitude_bits(const mc_numeral *numeral, binary_format format, uint64_t *bits) {
    return mc_numeral_size(numeral) <= 19
               ? estimate(numeral->digits, -mc_numeral_scale(numeral), format, bits)
               : estimate_long(numeral, format, bits);
}

/* For strtod, without a point, so that the locale has no say. */
static const char *spell(const mc_numeral *numeral, char *spelling) {
    size_t next = first_significant(numeral), size = mc_numeral_size(numeral), count = 0;
    while (next < size && count < DECIDING_DIGITS)
        spelling[count++] = (char)('0' + mc_numeral_digit(numeral, next++));
    int64_t exponent = (int64_t)(size - next) - mc_numeral_scale(numeral);
    while (next < size && mc_numeral_digit(numeral, next) == 0)
        next++;
    snprintf(spelling + count, SPELLING_SIZE - count, "%de%" PRId64, next < size, exponent - 1);
    return spelling;
}

double mc_numeral_to_double(const mc_numeral *numeral) {
    char spelling[SPELLING_SIZE];
    uint64_t bits;
    double value;
    if (MC_LIKELY(magnitude_bits(numeral, DOUBLE, &bits)))
        memcpy(&value, &bits, sizeof value);
    else
        value = strtod(spell(numeral, spelling), NULL);
    return numeral->negative ? -value : value;
}

float mc_numeral_to_float(const mc_numeral *numeral) {
    char spelling[SPELLING_SIZE];
    uint64_t bits;
    float value;
    if (MC_LIKELY(magnitude_bits(numeral, FLOAT, &bits)))
        memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    else
        value = strtof(spell(numeral, spelling), NULL);
    return numeral->negative ? -value : value;
}

static bool scan_not_finite(mc_text text, double *value) {
    bool negative = text.size && *text.data == '-';
    if (negative || (text.size && *text.data == '+'))
        text = (mc_text){text.data + 1, text.size - 1};
    bool is_nan = mc_text_is_word(text, "NaN");
    *value = is_nan ? NAN : negative ? -INFINITY : INFINITY;
    return is_nan || mc_text_is_word(text, "Infinity") || mc_text_is_word(text, "Inf");
}

bool mc_scan_double(const char *data, size_t size, double *value) {
    mc_numeral numeral;
    if (!mc_numeral_split((mc_text){data, size}, &numeral))
        return scan_not_finite((mc_text){data, size}, value);
    *value = mc_numeral_to_double(&numeral);
    return isfinite(*value);
}

bool mc_scan_float(const char *data, size_t size, float *value) {
    mc_numeral numeral;
    if (mc_numeral_split((mc_text){data, size}, &numeral)) {
        *value = mc_numeral_to_float(&numeral);
        return isfinite(*value);
    }
    double wide;
    bool read = scan_not_finite((mc_text){data, size}, &wide);
    *value = (float)wide;
    return read;
}
