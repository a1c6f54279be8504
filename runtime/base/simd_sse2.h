/* The SSE2 primitives behind base/simd_block.h. */
#ifndef MC_BASE_SIMD_SSE2_H
#define MC_BASE_SIMD_SSE2_H

#include <emmintrin.h>
#include <stdint.h>

typedef uint8_t mc_vector __attribute__((vector_size(16)));
typedef int8_t mc_signed_vector __attribute__((vector_size(16)));

static inline uint64_t mc_vector_mask(mc_vector vector) {
    return (uint32_t)_mm_movemask_epi8((__m128i)vector);
}

static inline uint64_t mc_vectors_mask(const mc_vector *four) {
    return mc_vector_mask(four[0]) | mc_vector_mask(four[1]) << 16 | mc_vector_mask(four[2]) << 32 |
           mc_vector_mask(four[3]) << 48;
}

static inline mc_vector mc_vector_subtract_to_zero(mc_vector vector, uint8_t amount) {
    return (mc_vector)_mm_subs_epu8((__m128i)vector, _mm_set1_epi8((char)amount));
}

static inline mc_vector mc_vector_values(mc_vector digits) {
    __m128i pairs = _mm_srli_epi16(_mm_mullo_epi16((__m128i)digits, _mm_set1_epi16(10 << 8 | 1)), 8);
    __m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
    return (mc_vector)_mm_add_epi64(_mm_mul_epu32(fours, _mm_set1_epi32(10000)), _mm_srli_epi64(fours, 32));
}

#endif
