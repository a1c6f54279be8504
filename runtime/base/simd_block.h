/* The one vector interface: 64 bytes become bit masks, bit i for byte i. The header of each instruction set
   includes it, after it has defined the types of base/simd_types.h and
       mc_vector_mask              the top bit of each byte
       mc_vectors_mask             the same for the vectors of a block
       mc_vector_reversed          its bytes from last to first
       mc_vector_subtract_to_zero  a subtraction that stops at zero
       mc_words_multiply_halves    the low 32 bits of each word, times a factor
       mc_words_fours              each 4 bytes, digits from 0 to 9, become the number that they spell
       mc_words_sum_bytes          the sum of each word's bytes
       mc_reals_multiply_add       left * right + addend, rounded once
       mc_prefix_xor               bit i of the result is the XOR of bits 0 to i
       mc_lowest_bit               the place of the lowest set bit, or some number if none is set */
#ifndef MC_BASE_SIMD_BLOCK_H
#define MC_BASE_SIMD_BLOCK_H

#include "base/simd.h"
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum {
    MC_BLOCK_SIZE = 64,
    MC_VECTOR_SIZE = MC_SIMD_WIDTH,
    MC_LANES = MC_VECTOR_SIZE / sizeof(uint64_t),
    MC_BLOCK_VECTORS = MC_BLOCK_SIZE / MC_VECTOR_SIZE
};

#define MC_SIMD_INLINE MC_SIMD static inline __attribute__((always_inline))

#define MC_FOR_EACH_VECTOR(i) _Pragma("GCC unroll 4") for (size_t i = 0; i < MC_BLOCK_VECTORS; i++)

MC_SIMD static inline mc_vector mc_vector_load(const char *data) {
    mc_vector vector;
    memcpy(&vector, data, sizeof vector);
    return vector;
}

MC_SIMD static inline void mc_vector_store(char *data, mc_vector vector) {
    memcpy(data, &vector, sizeof vector);
}

/* Keeps a loop scalar: building vectors from single loads is slower. */
MC_SIMD_INLINE uint64_t mc_single(uint64_t word) {
    __asm__("" : "+r"(word));
    return word;
}

/* All ones in each byte that equals `byte`. */
MC_SIMD static inline mc_vector mc_vector_equals(mc_vector vector, char byte) {
    return (mc_vector)(vector == (uint8_t)byte);
}

MC_SIMD_INLINE bool mc_words_any(mc_words words) {
    return mc_vector_mask(~mc_vector_equals((mc_vector)words, 0)) != 0;
}

/* How far each byte is above `limit`. */
MC_SIMD static inline mc_vector mc_vector_excess(mc_vector vector, uint8_t limit) {
    return mc_vector_subtract_to_zero(vector, (mc_vector){0} + limit);
}

typedef struct mc_block {
    mc_vector part[MC_BLOCK_VECTORS];
} mc_block;

MC_SIMD static inline mc_block mc_block_load(const char *data) {
    mc_block block;
    MC_FOR_EACH_VECTOR (i)
        block.part[i] = mc_vector_load(data + i * MC_VECTOR_SIZE);
    return block;
}

MC_SIMD static inline void mc_block_store(char *data, mc_block block) {
    MC_FOR_EACH_VECTOR (i)
        mc_vector_store(data + i * MC_VECTOR_SIZE, block.part[i]);
}

/* The bytes from 0x80 up. */
MC_SIMD static inline uint64_t mc_block_high(mc_block block) {
    return mc_vectors_mask(block.part);
}

MC_SIMD static inline uint64_t mc_block_equals(mc_block block, char byte) {
#if MC_SIMD_WIDTH == 64
    return mc_vector_find(block.part[0], byte);
#else
    MC_FOR_EACH_VECTOR (i)
        block.part[i] = mc_vector_equals(block.part[i], byte);
    return mc_block_high(block);
#endif
}

#if MC_SIMD_WIDTH < 64
/* Writes `base` plus the place of each set bit, and then junk, `count` entries in all. It may write 16
   more. */
MC_SIMD_INLINE void mc_list_bits(uint64_t bits, uint32_t base, uint32_t *out, size_t count) {
    const uint32_t *stop = out + count;
    do {
        _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++) {
            out[i] = base + mc_lowest_bit(bits);
            __asm__("" ::: "memory"); /* gathering the four into a vector would be slower */
            bits &= bits - 1;
        }
        out += 4;
    } while (out < stop);
}
#endif

/* Sets the top bit of each byte that cannot follow the three before it in UTF-8. */
MC_SIMD static inline mc_vector mc_vector_bad_utf8(const char *data) {
    mc_vector bytes = mc_vector_load(data), previous = mc_vector_load(data - 1);
    mc_signed_vector values = (mc_signed_vector)bytes;
    mc_vector must_continue = mc_vector_excess(previous, 0xC0 - 0x80) |
                              mc_vector_excess(mc_vector_load(data - 2), 0xE0 - 0x80) |
                              mc_vector_excess(mc_vector_load(data - 3), 0xF0 - 0x80);
    mc_vector bad = must_continue ^ (mc_vector)(values < (int8_t)0xC0);
    bad |= mc_vector_excess(bytes, 0xF5 - 0x80) | (mc_vector)((bytes & 0xFE) == 0xC0);
    /* Below 0xA0 a byte is overlong after 0xE0, and from there up a surrogate after 0xED. */
    bad |= (mc_vector)(previous == (((mc_vector)(values < (int8_t)0xA0) & (0xED ^ 0xE0)) ^ 0xED));
    /* Below 0x90 it is overlong after 0xF0, and from there up past U+10FFFF after 0xF4. */
    return bad | (mc_vector)(previous == (((mc_vector)(values < (int8_t)0x90) & (0xF4 ^ 0xF0)) ^ 0xF4));
}

/* UTF-8 validation beside a scan: mc_utf8_begin, mc_utf8_add for each block in turn, mc_utf8_end. Pad the
   last block with ASCII. Blocks that are not ASCII are noted without a branch and checked a few at a time, so
   they must stay as they are until the end. */
typedef struct mc_utf8_check {
    const char *first;
    const char *noted[32];
    size_t count;
    uint64_t carry; /* not zero if the block before may end inside a character */
    bool bad;
} mc_utf8_check;

MC_SIMD static inline void mc_utf8_begin(mc_utf8_check *check, const char *first_block) {
    check->first = first_block;
    check->count = check->carry = 0;
    check->bad = false;
}

MC_SIMD static inline void mc_utf8_check_noted(mc_utf8_check *check) {
    char padded[3 + MC_BLOCK_SIZE] = {0}; /* the first block has nothing before it */
    if (check->count && check->noted[0] == check->first)
        check->noted[0] = memcpy(padded + 3, check->first, MC_BLOCK_SIZE);
    mc_vector bad = {0};
    for (size_t block = 0; block < check->count; block++)
        MC_FOR_EACH_VECTOR (i)
            bad |= mc_vector_bad_utf8(check->noted[block] + i * MC_VECTOR_SIZE);
    check->bad |= mc_vector_mask(bad) != 0;
    check->count = 0;
}

/* `high` is mc_block_high of the block at `data`. */
MC_SIMD static inline void mc_utf8_add(mc_utf8_check *check, const char *data, uint64_t high) {
    check->noted[check->count] = data;
    check->count += (high | check->carry) != 0;
    check->carry = high >> 63;
    if (__builtin_expect(check->count == sizeof check->noted / sizeof *check->noted, 0))
        mc_utf8_check_noted(check);
}

/* Whether all was valid. The last block must end with an ASCII byte. */
MC_SIMD static inline bool mc_utf8_end(mc_utf8_check *check) {
    mc_utf8_check_noted(check);
    return !check->bad;
}

#endif
