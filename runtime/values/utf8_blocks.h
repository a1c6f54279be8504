/* The vector part of mc_utf8_valid_size. See base/simd.h. */
#ifndef MC_VALUES_UTF8_BLOCKS_H
#define MC_VALUES_UTF8_BLOCKS_H

#include "base/simd.h"
#include <stddef.h>

enum { MC_UTF8_LOOK_BACK = 3, MC_UTF8_LEAST_FOR_BLOCKS = MC_UTF8_LOOK_BACK + 64 };

/* Checks the bytes from MC_UTF8_LOOK_BACK on, and gives how many were passed before a block with a fault.
   That may end inside a character. */
typedef size_t mc_utf8_passer(const char *data, size_t size);
MC_SIMD_DECLARE(mc_utf8_passer, mc_utf8_pass_blocks);

#ifdef MC_SIMD_NAME
MC_SIMD static inline bool block_is_valid(const char *data) {
    if (!(mc_block_high(mc_block_load(data)) | (data[-1] & 0x80)))
        return true;
    mc_vector bad = {0};
    MC_FOR_EACH_VECTOR (i)
        bad |= mc_vector_bad_utf8(data + i * MC_VECTOR_SIZE);
    return !mc_vector_mask(bad);
}

MC_SIMD size_t MC_SIMD_NAME(mc_utf8_pass_blocks)(const char *data, size_t size) {
    size_t passed = MC_UTF8_LOOK_BACK;
    for (; passed + MC_BLOCK_SIZE < size; passed += MC_BLOCK_SIZE)
        if (!block_is_valid(data + passed))
            return passed;
    return block_is_valid(data + size - MC_BLOCK_SIZE) ? size : passed;
}
#endif

#endif
