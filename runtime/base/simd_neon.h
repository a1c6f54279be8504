/* The NEON primitives behind base/simd_block.h. */
#ifndef MC_BASE_SIMD_NEON_H
#define MC_BASE_SIMD_NEON_H

#include <arm_neon.h>

/* Each byte whose top bit is set becomes its own bit among eight, so that sums of bytes are masks. */
static inline uint8x16_t mc_neon_weigh(mc_vector vector) {
    const mc_vector weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return (uint8x16_t)((mc_vector)((mc_signed_vector)vector < 0) & weights);
}

static inline uint64_t mc_vector_mask(mc_vector vector) {
    uint8x16_t sums = mc_neon_weigh(vector);
    for (int round = 0; round < 3; round++)
        sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u16(vreinterpretq_u16_u8(sums), 0);
}

static inline uint64_t mc_vectors_mask(const mc_vector *four) {
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(mc_neon_weigh(four[0]), mc_neon_weigh(four[1])),
                                vpaddq_u8(mc_neon_weigh(four[2]), mc_neon_weigh(four[3])));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

static inline mc_vector mc_vector_reversed(mc_vector vector) {
    uint8x16_t halves = vrev64q_u8((uint8x16_t)vector);
    return (mc_vector)vextq_u8(halves, halves, 8);
}

static inline mc_vector mc_vector_subtract_to_zero(mc_vector vector, mc_vector amounts) {
    return (mc_vector)vqsubq_u8((uint8x16_t)vector, (uint8x16_t)amounts);
}

static inline mc_words mc_words_multiply_halves(mc_words words, uint32_t factor) {
    return (mc_words)vmull_n_u32(vmovn_u64((uint64x2_t)words), factor);
}

static inline mc_words mc_words_fours(mc_words digits) {
    uint16x8_t pairs = vshrq_n_u16(vmulq_n_u16((uint16x8_t)digits, 10 << 8 | 1), 8);
    return (mc_words)vshrq_n_u32(vmulq_n_u32((uint32x4_t)pairs, 100 << 16 | 1), 16);
}

static inline mc_words mc_words_sum_bytes(mc_words words) {
    return (mc_words)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)words)));
}

static inline mc_reals mc_reals_multiply_add(mc_reals left, mc_reals right, mc_reals addend) {
    return (mc_reals)vfmaq_f64((float64x2_t)addend, (float64x2_t)left, (float64x2_t)right);
}

#endif
