/* The vectors that every CPU of this architecture has. See base/simd.h. */
#ifndef MC_BASE_SIMD_BASE_H
#define MC_BASE_SIMD_BASE_H

#define MC_SIMD
#define MC_SIMD_NAME(name) name##_base
#define MC_SIMD_WIDTH 16

#include "base/simd_types.h"

#if defined(__x86_64__)
#include "base/simd_sse2.h"
#else
#include "base/simd_neon.h"
#endif

/* Bit i of the result is the XOR of bits 0 to i. */
static inline uint64_t mc_prefix_xor(uint64_t bits) {
    for (int shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

static inline unsigned mc_lowest_bit(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits | UINT64_C(1) << 63);
}

#include "base/simd_block.h"

#endif
