/* The SSE2 primitives behind base/simd_block.h. */
#ifndef MC_BASE_SIMD_SSE2_H
#define MC_BASE_SIMD_SSE2_H

#include <emmintrin.h>

static inline uint64_t mc_vector_mask(mc_vector vector) {
    return (uint32_t)_mm_movemask_epi8((__m128i)vector);
}

static inline uint64_t mc_vectors_mask(const mc_vector *four) {
    return mc_vector_mask(four[0]) | mc_vector_mask(four[1]) << 16 | mc_vector_mask(four[2]) << 32 |
           mc_vector_mask(four[3]) << 48;
}

static inline mc_vector mc_vector_reversed(mc_vector vector) {
    __m128i pairs =
        _mm_shuffle_epi32(_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)vector, 0x1B), 0x1B), 0x4E);
    return (mc_vector)_mm_or_si128(_mm_slli_epi16(pairs, 8), _mm_srli_epi16(pairs, 8));
}

static inline mc_vector mc_vector_subtract_to_zero(mc_vector vector, mc_vector amounts) {
    return (mc_vector)_mm_subs_epu8((__m128i)vector, (__m128i)amounts);
}

static inline mc_words mc_words_multiply_halves(mc_words words, uint32_t factor) {
    return (mc_words)_mm_mul_epu32((__m128i)words, _mm_set1_epi32((int)factor));
}

static inline mc_words mc_words_fours(mc_words digits) {
    __m128i pairs = _mm_srli_epi16(_mm_mullo_epi16((__m128i)digits, _mm_set1_epi16(10 << 8 | 1)), 8);
    return (mc_words)_mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
}

static inline mc_words mc_words_sum_bytes(mc_words words) {
    return (mc_words)_mm_sad_epu8((__m128i)words, _mm_setzero_si128());
}

static inline mc_reals mc_reals_multiply_add(mc_reals left, mc_reals right, mc_reals addend) {
    return (mc_reals){__builtin_fma(left[0], right[0], addend[0]),
                      __builtin_fma(left[1], right[1], addend[1])};
}

#endif
