/* Numbers to digits, a group of rows at a time, in loops without branches of which the compiler makes
   vectors. */
#ifndef MC_FORMATS_TABLE_STRIPS_SPELL_H
#define MC_FORMATS_TABLE_STRIPS_SPELL_H

#include "formats/table/strips/lanes.h"

/* A factor that the compiler cannot take apart: one vector multiplication beats its shifts and additions. */
MC_SIMD_INLINE uint16_t mc_factor(uint16_t factor) {
    __asm__("" : "+r"(factor));
    return factor;
}

/* Two numbers below 10,000 for each row of a group become eight characters. */
MC_SIMD_INLINE void mc_spell_fours(const uint16_t *fours, uint64_t *words) {
    uint16_t pairs[4 * MC_GROUP], hundred = mc_factor(100), spread = mc_factor((10 << 8) - 1);
    MC_FOR_EACH_IN_GROUP (i, 2) {
        pairs[2 * i] = fours[i] / 100;
        pairs[2 * i + 1] = (uint16_t)(fours[i] - (uint16_t)(fours[i] / 100) * hundred);
    }
    MC_FOR_EACH_IN_GROUP (i, 4) {
        uint16_t tens = pairs[i] / 10, both = (uint16_t)((pairs[i] << 8) - tens * spread + ('0' << 8 | '0'));
        memcpy((char *)words + 2 * i, &both, sizeof both);
    }
}

/* A group of numbers below 100,000,000 become eight characters each, and their counts of digits, 0 for
   zero. */
MC_SIMD_INLINE void mc_spell_eights(const int32_t *values, uint64_t *words, int32_t *digits) {
    uint16_t fours[2 * MC_GROUP];
    uint32_t spread = mc_factor(10000);
    MC_FOR_EACH_IN_GROUP (i, 1) {
        int32_t value = values[i];
        uint32_t high = (uint32_t)value / 10000, both = high | ((uint32_t)value - high * spread) << 16;
        memcpy(fours + 2 * i, &both, sizeof both);
        digits[i] = (value > 0) + (value > 9) + (value > 99) + (value > 999) + (value > 9999) +
                    (value > 99999) + (value > 999999) + (value > 9999999);
    }
    mc_spell_fours(fours, words);
}

#endif
