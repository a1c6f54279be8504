/* The primitives on bit masks that the AVX2 and AVX-512 builds share. */
#ifndef MC_BASE_SIMD_X86_BITS_H
#define MC_BASE_SIMD_X86_BITS_H

MC_SIMD static inline uint64_t mc_prefix_xor(uint64_t bits) {
    return (uint64_t)_mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)bits), _mm_set1_epi8(-1), 0));
}

MC_SIMD static inline unsigned mc_lowest_bit(uint64_t bits) {
    return (unsigned)_tzcnt_u64(bits);
}

#endif
