/* The AVX2 primitives behind base/simd_block.h. See base/simd.h. */
#ifndef MC_BASE_SIMD_AVX2_H
#define MC_BASE_SIMD_AVX2_H

#include <immintrin.h>

#define MC_SIMD __attribute__((target("avx2,fma,bmi,bmi2,pclmul,popcnt")))
#define MC_SIMD_NAME(name) name##_avx2
#define MC_SIMD_WIDTH 32

#include "base/simd_types.h"
#include "base/simd_x86_bits.h"

MC_SIMD static inline uint64_t mc_vector_mask(mc_vector vector) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)vector);
}

MC_SIMD static inline uint64_t mc_vectors_mask(const mc_vector *two) {
    return mc_vector_mask(two[0]) | mc_vector_mask(two[1]) << 32;
}

MC_SIMD static inline mc_vector mc_vector_reversed(mc_vector vector) {
    __m256i order =
        _mm256_broadcastsi128_si256(_mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    return (mc_vector)_mm256_permute4x64_epi64(_mm256_shuffle_epi8((__m256i)vector, order), 0x4E);
}

MC_SIMD static inline mc_vector mc_vector_subtract_to_zero(mc_vector vector, mc_vector amounts) {
    return (mc_vector)_mm256_subs_epu8((__m256i)vector, (__m256i)amounts);
}

MC_SIMD static inline mc_words mc_words_multiply_halves(mc_words words, uint32_t factor) {
    return (mc_words)_mm256_mul_epu32((__m256i)words, _mm256_set1_epi32((int)factor));
}

MC_SIMD static inline mc_words mc_words_fours(mc_words digits) {
    __m256i pairs = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(1 << 8 | 10));
    return (mc_words)_mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
}

MC_SIMD static inline mc_words mc_words_sum_bytes(mc_words words) {
    return (mc_words)_mm256_sad_epu8((__m256i)words, _mm256_setzero_si256());
}

MC_SIMD static inline mc_reals mc_reals_multiply_add(mc_reals left, mc_reals right, mc_reals addend) {
    return _mm256_fmadd_pd(left, right, addend);
}

#include "base/simd_block.h"

#endif
