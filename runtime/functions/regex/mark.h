/* The vector part of window.h: which bytes of a block are in each set. See base/simd.h. */
#ifndef MC_FUNCTIONS_REGEX_MARK_H
#define MC_FUNCTIONS_REGEX_MARK_H

#include "base/simd.h"
#include "functions/regex/steps.h"

MC_SIMD_DECLARE(mc_set_marker, mc_regex_mark_sets);

#ifdef MC_SIMD_NAME
MC_SIMD void MC_SIMD_NAME(mc_regex_mark_sets)(const mc_regex_steps *steps, const char *block, uint64_t wanted,
                                              uint64_t *masks) {
    mc_block bytes;
    MC_FOR_EACH_VECTOR (i)
        bytes.part[MC_BLOCK_VECTORS - 1 - i] = mc_vector_reversed(mc_vector_load(block + i * MC_VECTOR_SIZE));
    uint64_t mask = 0;
    for (const mc_byte_range *range = steps->ranges, *end = range + steps->range_count; range < end;
         range++) {
        mc_vector first = (mc_vector)((mc_words){0} + range->first),
                  more = (mc_vector)((mc_words){0} + range->more);
        mc_block excess;
        MC_FOR_EACH_VECTOR (i)
            excess.part[i] = mc_vector_subtract_to_zero(bytes.part[i] - first, more);
        masks[range->set] = mask = (mask & range->goes_on) | (mc_block_equals(excess, 0) & wanted);
    }
}
#endif

#endif
