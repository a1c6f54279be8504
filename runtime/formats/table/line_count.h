/* The scan for formats whose records are single lines. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_TABLE_LINE_COUNT_H
#define MC_FORMATS_TABLE_LINE_COUNT_H

#include "formats/table/line_ends.h"

MC_SIMD void MC_SIMD_NAME(mc_scan_lines)(mc_piece *piece) {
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
