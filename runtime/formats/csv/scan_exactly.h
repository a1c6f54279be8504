/* Scans a stretch a block at a time, in any dialect and whatever its quotes do. */
#ifndef MC_FORMATS_CSV_SCAN_EXACTLY_H
#define MC_FORMATS_CSV_SCAN_EXACTLY_H

#include "formats/csv/stretch.h"

/* Moves each of `starts` to the first byte from there on that is not blank. */
MC_SIMD_INLINE uint64_t mc_csv_skip_blanks(uint64_t starts, uint64_t blanks, uint64_t *carry) {
    uint64_t sum;
    *carry = __builtin_add_overflow(blanks, starts & blanks, &sum);
    return (sum | starts) & ~blanks;
}

/* Gives the bytes that an escape makes plain text, and adds those escapes to `drops`. */
MC_SIMD_INLINE uint64_t mc_csv_find_escaped(mc_csv_scan *scan, const mc_csv_dialect *dialect, mc_block block,
                                            uint64_t *drops) {
    uint64_t escaped = scan->escaped, escapes = mc_block_equals(block, (char)dialect->escape) & ~escaped;
    for (; escapes; escapes &= (escapes - 1) & ~escaped) {
        unsigned bit = mc_lowest_bit(escapes);
        unsigned char next = (unsigned char)scan->data[scan->at + bit + 1];
        if (next == dialect->quote || next == dialect->escape ||
            next == (unsigned char)dialect->separator[0]) {
            *drops |= UINT64_C(1) << bit;
            escaped |= UINT64_C(2) << bit;
        }
    }
    scan->escaped = *drops >> 63;
    return escaped;
}

/* For a separator of several bytes: narrows `starts` to the separators, from the left, and gives their
   ends. */
MC_SIMD_INLINE uint64_t mc_csv_match_separators(mc_csv_scan *scan, const mc_csv_dialect *dialect,
                                                uint64_t *starts) {
    size_t size = dialect->separator_size;
    uint64_t open = *starts & ~scan->separator_cover, cover = (UINT64_C(1) << size) - 1, found = 0;
    for (size_t i = 1; i < size; i++)
        open &= mc_block_equals(mc_block_load(scan->data + scan->at + i), dialect->separator[i]);
    for (; open; open &= ~(cover * (open & -open)))
        found |= open & -open;
    uint64_t ends = found << (size - 1) | scan->separator_end;
    scan->separator_end = found >> (65 - size);
    scan->separator_cover = scan->separator_end ? 2 * scan->separator_end - 1 : 0;
    *starts = found;
    return ends;
}

/* Gives the bytes inside quotes, with each opening quote. A quote opens only at one of `starts` or straight
   after a closing quote, and any other that would open is taken out of `quotes`, since it is plain text. */
MC_SIMD_INLINE uint64_t mc_csv_find_inside(const mc_csv_scan *scan, uint64_t starts, uint64_t *quotes) {
    for (uint64_t inside = mc_prefix_xor(*quotes) ^ scan->inside;;) {
        uint64_t stray = *quotes & inside & ~(starts | *quotes << 1 | scan->after_closing);
        if (__builtin_expect(!stray, 1))
            return inside;
        *quotes ^= stray & -stray;
        inside ^= stray | -stray;
    }
}

MC_SIMD static __attribute__((noinline)) void mc_csv_list_flaws(mc_csv_index *index, size_t at,
                                                                uint64_t flaws) {
    for (; flaws; flaws &= flaws - 1)
        mc_buffer_append(&index->flaws, &(uint32_t){(uint32_t)at + mc_lowest_bit(flaws)}, sizeof(uint32_t));
}

MC_SIMD_INLINE void mc_csv_scan_block(mc_csv_scan *scan, mc_csv_index *index, const mc_csv_dialect *dialect,
                                      const mc_csv_stretch *stretch, size_t i) {
    mc_block block = mc_block_load(scan->data + scan->at);
    uint64_t quotes = stretch->quotes.of[i], lines = stretch->lines.of[i],
             separator_starts = stretch->ends.of[i] & ~lines;
    uint64_t drops = 0, blanks = 0, start_carry = 0, end_carry = 0;
    if (dialect->escape != MC_CSV_NONE) {
        uint64_t escaped = mc_csv_find_escaped(scan, dialect, block, &drops);
        quotes &= ~escaped;
        separator_starts &= ~escaped;
    }
    uint64_t ends =
        lines | (dialect->separator_size == 1 ? separator_starts
                                              : mc_csv_match_separators(scan, dialect, &separator_starts));
    if (dialect->loose)
        blanks = (mc_block_equals(block, ' ') | mc_block_equals(block, '\t')) & ~separator_starts;

    uint64_t starts = mc_csv_skip_blanks(ends << 1 | scan->at_start, blanks, &start_carry);
    uint64_t inside = mc_csv_find_inside(scan, starts, &quotes), closing = quotes & ~inside;
    uint64_t after_closing = closing << 1 | scan->after_closing;
    uint64_t awaiting =
        mc_csv_skip_blanks((after_closing & ~quotes) | scan->awaiting_end, blanks, &end_carry);
    uint64_t flaws = awaiting & ~(separator_starts | lines | stretch->returns.of[i]);
    if (__builtin_expect(flaws != 0, 0))
        mc_csv_list_flaws(index, scan->at, flaws);

    mc_csv_note_block(scan, (mc_csv_block *)index->blocks.data + scan->at / MC_BLOCK_SIZE,
                      drops | (after_closing & quotes), lines & inside);
    scan->any_quotes |= quotes;
    scan->inside = -(inside >> 63);
    scan->at_start = ends >> 63 | start_carry;
    scan->after_closing = closing >> 63;
    scan->awaiting_end = end_carry;
    mc_csv_list_ends(scan, ends & ~inside);
}

MC_SIMD_INLINE void mc_csv_scan_exactly(mc_csv_scan *scan, mc_csv_index *index, mc_csv_dialect dialect,
                                        const mc_csv_stretch *stretch) {
    mc_csv_catch_up(scan, index, stretch);
    for (size_t i = 0; i < stretch->count; i++, scan->at += MC_BLOCK_SIZE)
        mc_csv_scan_block(scan, index, &dialect, stretch, i);
}

#endif
