/* The first MC_SHORT_TEXT bytes of a text as a mask, bit i for byte i. See mc_text_has_full_piece. */
#ifndef MC_FUNCTIONS_TEXT_PIECE_H
#define MC_FUNCTIONS_TEXT_PIECE_H

#include "base/simd_base.h"
#include "values/text.h"

static inline uint64_t mc_piece_mask(mc_vector front, mc_vector back) {
    return mc_vector_mask(front) | mc_vector_mask(back) << 16;
}

/* The bytes that belong to a text of this size. */
static inline uint64_t mc_piece_lanes(size_t size) {
    return (UINT64_C(1) << (size < MC_SHORT_TEXT ? size : MC_SHORT_TEXT)) - 1;
}

static inline uint64_t mc_piece_equals(const char *data, char byte) {
    return mc_piece_mask(mc_vector_equals(mc_vector_load(data), byte),
                         mc_vector_equals(mc_vector_load(data + 16), byte));
}

static inline uint64_t mc_piece_below(const char *data, int8_t bound) {
    return mc_piece_mask((mc_vector)((mc_signed_vector)mc_vector_load(data) < bound),
                         (mc_vector)((mc_signed_vector)mc_vector_load(data + 16) < bound));
}

static inline uint64_t mc_piece_beyond_ascii(const char *data) {
    return mc_piece_below(data, 0);
}

static inline uint64_t mc_piece_continuations(const char *data) {
    return mc_piece_below(data, (int8_t)0xC0);
}

#endif
