/* Powers of ten as 128-bit binary fractions, for converting between decimal digits and floating point. */
#ifndef MC_VALUES_POWER_TABLE_H
#define MC_VALUES_POWER_TABLE_H

#include "values/digits.h"

enum { MC_POWER_REACH = 342 };

/* The top 128 bits of 10^exponent, rounded down, for exponents within MC_POWER_REACH of zero. */
mc_uint128 mc_power_bits(int exponent);

/* floor(log2(10^exponent)) */
static inline int mc_power_log2(int exponent) {
    return exponent * 1741647 >> 19;
}

/* The top 128 bits of the product. */
static inline mc_uint128 mc_power_times(mc_uint128 power, uint64_t factor) {
    return (power >> 64) * factor + ((mc_uint128)(uint64_t)power * factor >> 64);
}

#endif
