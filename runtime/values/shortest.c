/* Raffaello Giulietti's Schubfach method: scale the interval of numbers that round to the value so that it is
   between 1 and 10 wide. It then holds at most one multiple of ten, and at least one integer. */
#include "values/shortest.h"

#include "values/power_table.h"
#include "values/print.h"
#include "values/text.h"
#include <math.h>

static const uint64_t TEN_TO_16 = UINT64_C(10000000000000000);

/* The lowest bit is set if the product is not whole, which keeps comparisons with even numbers exact. */
static uint64_t scaled(mc_uint128 power, uint64_t factor) {
    mc_uint128 product = mc_power_times(power, factor);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* Of significand * 2^exponent. At a power of two the neighbour below is nearer than the one above. */
static inline mc_shortest choose(uint64_t significand, int exponent, bool nearer_below) {
    int decimal_exponent = (exponent * 1262611 - (nearer_below ? 524031 : 0)) >> 22;
    int shift = exponent + mc_power_log2(-decimal_exponent) + 1;
    mc_uint128 power = mc_power_bits(-decimal_exponent) + 1;

    /* In quarters. The ends of the interval belong to an even significand only. */
    uint64_t low = scaled(power, (4 * significand - 2 + nearer_below) << shift) + (significand & 1);
    uint64_t high = scaled(power, (4 * significand + 2) << shift) - (significand & 1);
    uint64_t exact = scaled(power, 4 * significand << shift), whole = exact / 4, tens = whole / 10;

    bool below = low <= 40 * tens, above = 40 * tens + 40 <= high;
    uint64_t shorter = 10 * (tens + above), takes_shorter = 0 - (uint64_t)((whole >= 100) & (below != above));
    below = low <= 4 * whole;
    above = 4 * whole + 4 <= high;
    bool nearer_above = exact + (whole & 1) > 4 * whole + 2;
    uint64_t longer = whole + ((above & !below) | ((below == above) & nearer_above));
    return (mc_shortest){(shorter & takes_shorter) | (longer & ~takes_shorter), decimal_exponent};
}

static inline void drop_zeros(mc_shortest *number, uint64_t power, int count) {
    if (number->digits % power == 0)
        *number = (mc_shortest){number->digits / power, number->exponent + count};
}

/* The digits may still end in zeros. */
__attribute__((always_inline)) static inline mc_shortest shortest(uint64_t bits, int fraction_bits,
                                                                  int least_exponent, uint64_t tiny) {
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
    return number;
}

static mc_shortest without_zeros(mc_shortest number) {
    if (number.digits != 0 && number.digits % 10 == 0) {
        drop_zeros(&number, TEN_TO_16, 16);
        drop_zeros(&number, 100000000, 8);
        drop_zeros(&number, 10000, 4);
        drop_zeros(&number, 100, 2);
        drop_zeros(&number, 10, 1);
    }
    return number;
}

static inline mc_shortest of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return shortest(bits & INT64_MAX, 52, -1074, 3);
}

static inline mc_shortest of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return shortest(bits & INT32_MAX, 23, -149, 8);
}

mc_shortest mc_double_shortest(double value) {
    return without_zeros(of_double(value));
}

mc_shortest mc_float_shortest(float value) {
    return without_zeros(of_float(value));
}

static inline void store_digits(char *out, mc_uint128 digits) {
    mc_store_word(out, (uint64_t)digits | MC_EACH_BYTE('0'));
    mc_store_word(out + 8, (uint64_t)(digits >> 64) | MC_EACH_BYTE('0'));
}

/* To 17 digits, the most there can be. A normal double comes with 16 or 17. */
static inline mc_shortest padded(mc_shortest number) {
    int missing = number.digits < TEN_TO_16;
    if (MC_LIKELY(number.digits >= TEN_TO_16 / 10))
        return (mc_shortest){number.digits + (9 * number.digits & (0 - (uint64_t)missing)),
                             number.exponent - missing};
    missing = 17 - mc_digit_count(number.digits);
    return (mc_shortest){number.digits * mc_powers_of_ten[missing], number.exponent - missing};
}

/* Of a padded number. The digits after the first are held a byte each. */
__attribute__((always_inline)) static inline char *print_finite(char *out, bool negative,
                                                                mc_shortest number) {
    *out = '-';
    out += negative;
    int magnitude = number.exponent + 16;
    uint64_t first = number.digits / TEN_TO_16, top = number.digits / 100000000;
    uint64_t high = mc_digits_of((uint32_t)(top - first * 100000000)),
             low = mc_digits_of((uint32_t)(number.digits % 100000000));
    mc_uint128 rest = (mc_uint128)low << 64 | high;
    int rest_count = low ? 16 - __builtin_clzll(low) / 8 : high ? 8 - __builtin_clzll(high) / 8 : 0;
    bool below_one = magnitude < 0 && magnitude >= -3, scientific = magnitude < -3 || magnitude >= 7;
    if (below_one) {
        mc_store_word(out, mc_load_word("0.000000"));
        out += 1 - magnitude;
    }
    *out++ = (char)('0' + first);
    store_digits(out, rest);
    if (below_one)
        return out + rest_count;
    int before_point = scientific ? 0 : magnitude;
    out[before_point] = '.';
    store_digits(out + before_point + 1, rest >> 8 * before_point);
    out += 1 + (rest_count > before_point ? rest_count : before_point + 1);
    *out = 'E';
    return scientific ? mc_print_long(out + 1, magnitude) : out;
}

static char *print_not_finite(char *out, double value) {
    return mc_text_copy(out, mc_text_of(isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity"));
}

char *mc_print_double(char *out, double value) {
    return isfinite(value) ? print_finite(out, signbit(value), padded(of_double(value)))
                           : print_not_finite(out, value);
}

char *mc_print_float(char *out, float value) {
    return isfinite(value) ? print_finite(out, signbit(value), padded(of_float(value)))
                           : print_not_finite(out, value);
}
