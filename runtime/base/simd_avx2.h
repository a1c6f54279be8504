/* The AVX2 primitives behind base/simd_block.h. See base/simd.h. */
#ifndef MC_BASE_SIMD_AVX2_H
#define MC_BASE_SIMD_AVX2_H

#include <immintrin.h>
#include <stdint.h>

#define MC_SIMD __attribute__((target("avx2,bmi,bmi2,pclmul,popcnt")))
#define MC_SIMD_NAME(name) name##_avx2

typedef uint8_t mc_vector __attribute__((vector_size(32)));
typedef int8_t mc_signed_vector __attribute__((vector_size(32)));

MC_SIMD static inline uint64_t mc_vector_mask(mc_vector vector) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)vector);
}

MC_SIMD static inline uint64_t mc_vectors_mask(const mc_vector *two) {
    return mc_vector_mask(two[0]) | mc_vector_mask(two[1]) << 32;
}

MC_SIMD static inline mc_vector mc_vector_subtract_to_zero(mc_vector vector, uint8_t amount) {
    return (mc_vector)_mm256_subs_epu8((__m256i)vector, _mm256_set1_epi8((char)amount));
}

MC_SIMD static inline uint64_t mc_prefix_xor(uint64_t bits) {
    return (uint64_t)_mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)bits), _mm_set1_epi8(-1), 0));
}

MC_SIMD static inline unsigned mc_lowest_bit(uint64_t bits) {
    return (unsigned)_tzcnt_u64(bits);
}

MC_SIMD static inline mc_vector mc_vector_values(mc_vector digits) {
    __m256i pairs = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(1 << 8 | 10));
    __m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
    return (mc_vector)_mm256_add_epi64(_mm256_mul_epu32(fours, _mm256_set1_epi32(10000)),
                                       _mm256_srli_epi64(fours, 32));
}

#include "base/simd_block.h"

#endif
