/* A strip as arrays with a word for each row, of which vectors take several rows at a time. */
#ifndef MC_FORMATS_TABLE_STRIPS_LANES_H
#define MC_FORMATS_TABLE_STRIPS_LANES_H

#include "formats/table/strips/strip.h"
#include "values/digits.h"

enum { MC_WORD = sizeof(uint64_t) };

/* Loops that the compiler turns into vectors take a group of rows at a time. */
enum { MC_GROUP = 16, MC_GROUPED_ROWS = MC_BATCH_ROWS + MC_GROUP };

typedef struct mc_strip_words {
    _Alignas(MC_VECTOR_SIZE) uint64_t of[MC_GROUPED_ROWS];
} mc_strip_words;

#define MC_FOR_EACH_ROW(row, count) _Pragma("GCC unroll 4") for (size_t row = 0; row < (count); row++)
#define MC_FOR_EACH_LANES(row, count) for (size_t row = 0; row < (count); row += MC_LANES)
#define MC_FOR_EACH_GROUP(row, count) for (size_t row = 0; row < (count); row += MC_GROUP)
#define MC_FOR_EACH_IN_GROUP(i, width)                                                                       \
    _Pragma("GCC unroll 1") for (size_t i = 0; i < (size_t)(width)*MC_GROUP; i++)

MC_SIMD_INLINE mc_words mc_words_at(const mc_strip_words *words, size_t row) {
    return (mc_words)mc_vector_load((const char *)(words->of + row));
}

MC_SIMD_INLINE void mc_words_put(mc_strip_words *words, size_t row, mc_words lanes) {
    mc_vector_store((char *)(words->of + row), (mc_vector)lanes);
}

/* Fills a group's worth after the last row. */
MC_SIMD_INLINE void mc_words_pad(mc_strip_words *words, size_t count, uint64_t word) {
    mc_words lanes = (mc_words){0} + word;
    __asm__("" : "+m"(lanes)); /* or it becomes a memset, which starts a slow string instruction */
    MC_FOR_EACH_LANES (row, MC_GROUP)
        mc_words_put(words, count + row, lanes);
}

/* Each of these gives all ones in a lane where it holds. */
MC_SIMD_INLINE mc_words mc_words_equal(mc_words words, uint64_t word) {
    return (mc_words)(words == word);
}

MC_SIMD_INLINE mc_words mc_words_above(mc_words words, int64_t limit) {
    return (mc_words)((mc_signed_words)words > limit);
}

MC_SIMD_INLINE mc_words mc_words_choose(mc_words condition, mc_words then, mc_words otherwise) {
    return (then & condition) | (otherwise & ~condition);
}

/* The bits that any of the words has, with its padding to whole vectors. */
MC_SIMD_INLINE mc_words mc_words_union(const mc_strip_words *words, size_t count) {
    mc_words all = {0};
    MC_FOR_EACH_LANES (row, count)
        all |= mc_words_at(words, row);
    return all;
}

/* reals * 10^exponents, for exponents of so many bits, which is a constant. */
MC_SIMD_INLINE mc_reals mc_reals_raise(mc_reals reals, mc_words exponents, size_t bits) {
    static const double powers[] = {1e1, 1e2, 1e4, 1e8, 1e16};
    for (size_t bit = 0; bit < bits; bit++)
        reals = (mc_reals)mc_words_choose(mc_words_equal(exponents & 1U << bit, 0), (mc_words)reals,
                                          (mc_words)(reals * powers[bit]));
    return reals;
}

/* Each 8 bytes, digits from 0 to 9, become the number that they spell. */
MC_SIMD_INLINE mc_words mc_words_values(mc_words digits) {
    mc_words fours = mc_words_fours(digits);
    return mc_words_multiply_halves(fours, 10000) + (fours >> 32);
}

/* Not zero unless each byte is a digit from 0 to 9. */
MC_SIMD_INLINE mc_words mc_words_faults(mc_words digits) {
    return (mc_words)mc_vector_excess((mc_vector)digits, 9);
}

#endif
