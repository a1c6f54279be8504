/* The scan for formats whose records are single lines. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_TABLE_LINE_COUNT_H
#define MC_FORMATS_TABLE_LINE_COUNT_H

#include "formats/table/line_ends.h"

/* One bit for each line end in the block at `data`: the LF of a CRLF, and any other LF or CR. */
MC_SIMD static inline uint64_t mc_block_line_ends(const char *data, uint64_t feeds, uint64_t returns) {
    return feeds | (returns & ~(feeds >> 1 | (uint64_t)(data[MC_BLOCK_SIZE] == '\n') << 63));
}

MC_SIMD static inline void mc_count_lines(mc_piece *piece) {
    uint64_t lines = 0, any_returns = 0;
    mc_utf8_check check;
    mc_utf8_begin(&check, piece->data);
    for (const char *at = piece->data, *end = at + piece->size; at < end; at += MC_BLOCK_SIZE) {
        mc_block block = mc_block_load(at);
        uint64_t returns = mc_block_equals(block, '\r');
        lines +=
            (uint64_t)__builtin_popcountll(mc_block_line_ends(at, mc_block_equals(block, '\n'), returns));
        any_returns |= returns;
        mc_utf8_add(&check, at, mc_block_high(block));
    }
    piece->lines = lines;
    piece->has_cr = any_returns != 0;
    piece->valid_utf8 = mc_utf8_end(&check);
}

#endif
