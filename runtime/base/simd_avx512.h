/* The AVX-512 primitives behind base/simd_block.h. See base/simd.h. */
#ifndef MC_BASE_SIMD_AVX512_H
#define MC_BASE_SIMD_AVX512_H

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

#define MC_SIMD __attribute__((target("avx512vbmi2,avx512bw,avx512dq,avx512vl,fma,bmi,bmi2,pclmul,popcnt")))
#define MC_SIMD_NAME(name) name##_avx512
#define MC_SIMD_WIDTH 64

#include "base/simd_types.h"
#include "base/simd_x86_bits.h"

MC_SIMD static inline uint64_t mc_vector_mask(mc_vector vector) {
    return _mm512_movepi8_mask((__m512i)vector);
}

MC_SIMD static inline uint64_t mc_vectors_mask(const mc_vector *one) {
    return mc_vector_mask(*one);
}

MC_SIMD static inline uint64_t mc_vector_find(mc_vector vector, char byte) {
    return _mm512_cmpeq_epi8_mask((__m512i)vector, _mm512_set1_epi8(byte));
}

MC_SIMD static inline mc_vector mc_vector_reversed(mc_vector vector) {
    __m512i order =
        _mm512_broadcast_i32x4(_mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    __m512i quarters = _mm512_shuffle_epi8((__m512i)vector, order);
    return (mc_vector)_mm512_shuffle_i64x2(quarters, quarters, 0x1B);
}

MC_SIMD static inline mc_vector mc_vector_subtract_to_zero(mc_vector vector, mc_vector amounts) {
    return (mc_vector)_mm512_subs_epu8((__m512i)vector, (__m512i)amounts);
}

MC_SIMD static inline mc_words mc_words_multiply_halves(mc_words words, uint32_t factor) {
    return (mc_words)_mm512_mul_epu32((__m512i)words, _mm512_set1_epi32((int)factor));
}

MC_SIMD static inline mc_words mc_words_fours(mc_words digits) {
    __m512i pairs = _mm512_maddubs_epi16((__m512i)digits, _mm512_set1_epi16(1 << 8 | 10));
    return (mc_words)_mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100));
}

MC_SIMD static inline mc_words mc_words_sum_bytes(mc_words words) {
    return (mc_words)_mm512_sad_epu8((__m512i)words, _mm512_setzero_si512());
}

MC_SIMD static inline mc_reals mc_reals_multiply_add(mc_reals left, mc_reals right, mc_reals addend) {
    return _mm512_fmadd_pd(left, right, addend);
}

MC_SIMD static inline void mc_list_bits(uint64_t bits, uint32_t base, uint32_t *out, size_t count) {
    const __m512i places = _mm512_add_epi8(
        _mm512_set1_epi64(0x0706050403020100),
        _mm512_mullo_epi64(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7), _mm512_set1_epi64(0x0808080808080808)));
    /* The form that zeroes the rest would wait, on AMD, for the register's last value. */
    __m512i list = _mm512_mask_compress_epi8(places, bits, places), bases = _mm512_set1_epi32((int)base);
    for (size_t done = 0;; list = _mm512_alignr_epi32(list, list, 4)) {
        _mm512_storeu_si512(out + done,
                            _mm512_add_epi32(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(list)), bases));
        if ((done += 16) >= count)
            return;
    }
}

#include "base/simd_block.h"

#endif
