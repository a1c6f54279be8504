/* What the two ways of scanning CSV share. A stretch is turned into masks first and into entries afterwards,
   so that the CPU need not wait for either. */
#ifndef MC_FORMATS_CSV_STRETCH_H
#define MC_FORMATS_CSV_STRETCH_H

#include "formats/csv/index.h"
#include "formats/table/line_ends.h"

enum { MC_CSV_STRETCH = 4096, MC_CSV_STRETCH_BLOCKS = MC_CSV_STRETCH / MC_BLOCK_SIZE };

/* A word for each block of a stretch, with room for one before it and a vector after it. */
typedef struct mc_csv_masks {
    uint64_t before, of[MC_CSV_STRETCH_BLOCKS + MC_LANES];
} mc_csv_masks;

typedef struct mc_csv_stretch {
    size_t count; /* of blocks */
    uint64_t any_quotes;
    mc_csv_masks quotes, ends, lines, returns; /* an end is a line end, or the first byte of a separator */
} mc_csv_stretch;

/* What a scan carries from block to block. The single bits say what holds for the next block's first byte. */
typedef struct mc_csv_scan {
    const char *data;
    uint32_t *end;
    size_t at;
    size_t usual, most; /* ends in a block: as expected from the stretch before, and so far in this one */
    size_t blocks_noted;
    uint64_t lines, drops, breaks, any_quotes, any_returns;
    uint64_t inside; /* all ones or zero */
    uint64_t at_start, after_closing, awaiting_end, escaped;
    uint64_t separator_cover, separator_end; /* of a separator that began in the block before */
} mc_csv_scan;

MC_SIMD_INLINE uint64_t mc_csv_count(uint64_t bits) {
    return (uint64_t)__builtin_popcountll(bits);
}

MC_SIMD_INLINE uint64_t mc_csv_count_before(mc_csv_bits bits, size_t offset) {
    return bits.before + mc_csv_count(bits.bits & ((UINT64_C(1) << offset % MC_BLOCK_SIZE) - 1));
}

/* Writes at least the usual number of entries, so that the loop's end is predictable. The surplus is junk. */
MC_SIMD_INLINE void mc_csv_list_ends(mc_csv_scan *scan, uint64_t ends) {
    size_t count = mc_csv_count(ends);
    mc_list_bits(ends, (uint32_t)scan->at, scan->end, count > scan->usual ? count : scan->usual);
    scan->end += count;
    scan->most = count > scan->most ? count : scan->most;
}

MC_SIMD_INLINE void mc_csv_classify(mc_csv_scan *scan, const mc_csv_dialect *dialect, mc_utf8_check *check,
                                    size_t stop, mc_csv_stretch *stretch) {
    char separator = dialect->separator[0], quote = (char)dialect->quote;
    uint64_t quotable = -(uint64_t)(dialect->quote != MC_CSV_NONE), any_quotes = 0;
    size_t count = 0;
    for (const char *data = scan->data + scan->at; data < scan->data + stop; data += MC_BLOCK_SIZE, count++) {
        mc_block block = mc_block_load(data);
        uint64_t returns = stretch->returns.of[count] = mc_block_equals(block, '\r');
        uint64_t lines = stretch->lines.of[count] =
            mc_block_line_ends(data, mc_block_equals(block, '\n'), returns);
        stretch->ends.of[count] = lines | mc_block_equals(block, separator);
        any_quotes |= stretch->quotes.of[count] = mc_block_equals(block, quote) & quotable;
        scan->lines += mc_csv_count(lines);
        scan->any_returns |= returns;
        mc_utf8_add(check, data, mc_block_high(block));
    }
    stretch->count = count;
    stretch->any_quotes = any_quotes;
}

/* Blocks are noted only from the first that may have a drop or a break. This makes up for those before. */
MC_SIMD_INLINE void mc_csv_catch_up(mc_csv_scan *scan, mc_csv_index *index, const mc_csv_stretch *stretch) {
    size_t first = scan->at / MC_BLOCK_SIZE;
    memset((mc_csv_block *)index->blocks.data + scan->blocks_noted, 0,
           (first - scan->blocks_noted) * sizeof(mc_csv_block));
    scan->blocks_noted = first + stretch->count;
}

MC_SIMD_INLINE void mc_csv_note_block(mc_csv_scan *scan, mc_csv_block *block, uint64_t drops,
                                      uint64_t breaks) {
    *block = (mc_csv_block){{drops, scan->drops}, {breaks, scan->breaks}};
    scan->drops += mc_csv_count(drops);
    scan->breaks += mc_csv_count(breaks);
}

#endif
