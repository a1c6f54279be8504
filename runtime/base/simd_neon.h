/* The NEON primitives behind base/simd_block.h. */
#ifndef MC_BASE_SIMD_NEON_H
#define MC_BASE_SIMD_NEON_H

#include <arm_neon.h>
#include <stdint.h>

typedef uint8_t mc_vector __attribute__((vector_size(16)));
typedef int8_t mc_signed_vector __attribute__((vector_size(16)));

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

static inline mc_vector mc_vector_subtract_to_zero(mc_vector vector, uint8_t amount) {
    return (mc_vector)vqsubq_u8((uint8x16_t)vector, vdupq_n_u8(amount));
}

static inline mc_vector mc_vector_values(mc_vector digits) {
    uint16x8_t pairs = vshrq_n_u16(vmulq_n_u16((uint16x8_t)digits, 10 << 8 | 1), 8);
    uint64x2_t fours = (uint64x2_t)vshrq_n_u32(vmulq_n_u32((uint32x4_t)pairs, 100 << 16 | 1), 16);
    return (mc_vector)vmlal_n_u32(vshrq_n_u64(fours, 32), vmovn_u64(fours), 10000);
}

#endif
