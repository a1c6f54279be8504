/* For any build of base/simd.h. */
#ifndef MC_FORMATS_JSON_SPECIALS_H
#define MC_FORMATS_JSON_SPECIALS_H

/* All ones in each byte that cannot stand bare in a string: a quote, a backslash or a control character. */
MC_SIMD static inline mc_vector mc_json_specials(mc_vector bytes) {
    /* With one bit flipped, the quote is the next value after the control characters. */
    return mc_vector_equals(mc_vector_excess(bytes ^ 2, ' '), 0) | mc_vector_equals(bytes, '\\');
}

MC_SIMD static inline uint64_t mc_json_block_specials(mc_block block) {
    MC_FOR_EACH_VECTOR (i)
        block.part[i] = mc_json_specials(block.part[i]);
    return mc_block_high(block);
}

#endif
