/* Raffaello Giulietti's Schubfach method: scale the interval of numbers that round to the value so that it is
   between 1 and 10 wide. It then holds at most one multiple of ten, and at least one integer. */
#include "values/shortest.h"

#include "values/power_table.h"
#include "values/print.h"
#include "values/text.h"
#include <math.h>

/* The lowest bit is set if the product is not whole, which keeps comparisons with even numbers exact. */
static uint64_t scaled(mc_uint128 power, uint64_t factor) {
    mc_uint128 product = mc_power_times(power, factor);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* Of significand * 2^exponent. At a power of two the neighbour below is nearer than the one above. */
static mc_shortest choose(uint64_t significand, int exponent, bool nearer_below) {
    int decimal_exponent = (exponent * 1262611 - (nearer_below ? 524031 : 0)) >> 22;
    int shift = exponent + mc_power_log2(-decimal_exponent) + 1;
    mc_uint128 power = mc_power_bits(-decimal_exponent) + 1;

    /* In quarters. The ends of the interval belong to an even significand only. */
    uint64_t low = scaled(power, (4 * significand - 2 + nearer_below) << shift) + (significand & 1);
    uint64_t high = scaled(power, (4 * significand + 2) << shift) - (significand & 1);
    uint64_t exact = scaled(power, 4 * significand << shift), whole = exact / 4, tens = whole / 10;

    bool below = low <= 40 * tens, above = 40 * tens + 40 <= high;
    if (whole >= 100 && below != above)
        return (mc_shortest){tens + above, decimal_exponent + 1};
    below = low <= 4 * whole;
    above = 4 * whole + 4 <= high;
    bool nearer_above = exact + (whole & 1) > 4 * whole + 2;
    return (mc_shortest){whole + (below != above ? above : nearer_above), decimal_exponent};
}

static inline void drop_zeros(mc_shortest *number, uint64_t power, int count) {
    if (number->digits % power == 0)
        *number = (mc_shortest){number->digits / power, number->exponent + count};
}

static mc_shortest shortest(uint64_t bits, int fraction_bits, int least_exponent, uint64_t tiny) {
    uint64_t hidden_bit = UINT64_C(1) << fraction_bits, fraction = bits & (hidden_bit - 1);
    int biased = (int)(bits >> fraction_bits);
    if (bits == 0)
        return (mc_shortest){0, 0};
    mc_shortest number;
    if (biased) {
        number = choose(hidden_bit | fraction, least_exponent + biased - 1, fraction == 0 && biased > 1);
    } else if (fraction >= tiny) {
        number = choose(fraction, least_exponent, false);
    } else { /* Java prints two digits at least, and takes the closest two: 4.9E-324 */
        number = choose(10 * fraction, least_exponent, false);
        number.exponent--;
    }
    if (number.digits % 10 == 0) {
        drop_zeros(&number, UINT64_C(10000000000000000), 16);
        drop_zeros(&number, 100000000, 8);
        drop_zeros(&number, 10000, 4);
        drop_zeros(&number, 100, 2);
        drop_zeros(&number, 10, 1);
    }
    return number;
}

mc_shortest mc_double_shortest(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return shortest(bits & INT64_MAX, 52, -1074, 3);
}

mc_shortest mc_float_shortest(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return shortest(bits & INT32_MAX, 23, -149, 8);
}

/* Always with a point. `scale` may be negative. */
static char *print_plain(char *out, uint64_t digits, int scale) {
    if (scale > 0)
        return mc_print_decimal(out, (mc_decimal){digits, scale});
    return mc_text_copy(mc_print_unsigned(out, digits * mc_powers_of_ten[-scale]), MC_TEXT(".0"));
}

static char *print_finite(char *out, bool negative, mc_shortest number) {
    *out = '-';
    out += negative;
    int count = mc_digit_count(number.digits), magnitude = number.exponent + count - 1;
    if (magnitude >= -3 && magnitude < 7)
        return print_plain(out, number.digits, -number.exponent);
    out = print_plain(out, number.digits, count - 1);
    *out = 'E';
    return mc_print_long(out + 1, magnitude);
}

static char *print_not_finite(char *out, double value) {
    return mc_text_copy(out, mc_text_of(isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity"));
}

char *mc_print_double(char *out, double value) {
    return isfinite(value) ? print_finite(out, signbit(value), mc_double_shortest(value))
                           : print_not_finite(out, value);
}

char *mc_print_float(char *out, float value) {
    return isfinite(value) ? print_finite(out, signbit(value), mc_float_shortest(value))
                           : print_not_finite(out, value);
}
