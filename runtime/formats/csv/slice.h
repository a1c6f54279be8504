/* Takes fields out of a CSV index. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_CSV_SLICE_H
#define MC_FORMATS_CSV_SLICE_H

#include "formats/csv/scan.h"
#include "values/digits.h"

MC_SIMD_INLINE const mc_csv_block *mc_csv_block_at(const mc_csv_index *index, size_t offset) {
    return (const mc_csv_block *)index->blocks.data + offset / MC_BLOCK_SIZE;
}

MC_SIMD_INLINE bool mc_csv_has_drops(const mc_csv_index *index, size_t start, size_t end) {
    return mc_csv_count_before(mc_csv_block_at(index, start)->drops, start) !=
           mc_csv_count_before(mc_csv_block_at(index, end)->drops, end);
}

/* Copies a block's worth from the start, and again after each drop, one byte further back. */
MC_SIMD_INLINE mc_text mc_csv_copy_without_drops(const mc_csv_index *index, mc_arena *arena, size_t at,
                                                 size_t end) {
    char *start = mc_arena_room(arena, end - at), *out = start;
    for (const char *data = index->data; at < end;) {
        size_t size = MC_BLOCK_SIZE - at % MC_BLOCK_SIZE;
        size = size < end - at ? size : end - at;
        uint64_t drops =
            mc_csv_block_at(index, at)->drops.bits >> at % MC_BLOCK_SIZE & UINT64_MAX >> (64 - size);
        mc_block_store(out, mc_block_load(data + at));
        for (; drops; drops &= drops - 1, out--)
            mc_block_store(out + mc_lowest_bit(drops), mc_block_load(data + at + mc_lowest_bit(drops) + 1));
        at += size;
        out += size;
    }
    return (mc_text){mc_arena_claim(arena, (size_t)(out - start)), (size_t)(out - start)};
}

MC_SIMD static mc_text mc_csv_unescape(const mc_csv_index *index, mc_arena *arena, mc_text text) {
    size_t start = (size_t)(text.data - index->data), end = start + text.size;
    return mc_csv_has_drops(index, start, end) ? mc_csv_copy_without_drops(index, arena, start, end) : text;
}

/* The cells that need it are sorted out first, so that no branch depends on each. */
MC_SIMD_INLINE void mc_csv_unescape_strip(const mc_csv_index *index, mc_arena *arena,
                                          const mc_csv_strip *strip) {
    mc_text *marked[MC_BATCH_ROWS];
    size_t count = 0;
    const uint32_t *end = strip->end;
    for (size_t row = 0; row < strip->count; row++, end += strip->field_count) {
        marked[count] = (mc_text *)(strip->cells + row * strip->stride);
        count += mc_csv_has_drops(index, (uint32_t)(end[-1] + 1), end[0]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t start = (size_t)(marked[i]->data - index->data);
        *marked[i] = mc_csv_copy_without_drops(index, arena, start, start + marked[i]->size);
    }
}

/* Of each field of a strip, the two ends around it as one word, and its first byte. */
typedef struct mc_csv_bounds {
    uint64_t ends[MC_BATCH_ROWS];
    unsigned char firsts[MC_BATCH_ROWS];
} mc_csv_bounds;

/* `quotes` and `returns` are constants that say what the fields may have around them. */
MC_SIMD_INLINE void mc_csv_gather_bounds(const char *data, mc_csv_strip strip, bool quotes, bool returns,
                                         mc_csv_bounds *bounds) {
    _Pragma("GCC unroll 4") for (size_t row = 0; row < strip.count; row++, strip.end += strip.field_count) {
        uint64_t both = mc_load_word((const char *)(strip.end - 1));
        if (returns)
            both -= (uint64_t)(data[(ptrdiff_t)strip.end[0] - 1] == '\r') << 32;
        if (quotes)
            bounds->firsts[row] = (unsigned char)mc_single((unsigned char)data[(ptrdiff_t)(int32_t)both + 1]);
        bounds->ends[row] = mc_single(both);
    }
}

/* The compiler makes vectors of this. `quotes` is a constant. */
MC_SIMD_INLINE void mc_csv_cut_cells(const mc_csv_index *index, const mc_csv_bounds *bounds,
                                     mc_csv_strip strip, bool quotes, char *restrict cells) {
    size_t rest_of_separator = strip.last ? 0 : index->dialect.separator_size - 1;
    uint64_t data = (uintptr_t)index->data, quote = (uint64_t)index->dialect.quote;
    for (size_t row = 0; row < strip.count; row++) {
        uint64_t quoted = quotes && bounds->firsts[row] == quote,
                 start = ((bounds->ends[row] + 1) & UINT32_MAX) + quoted;
        uint64_t size = (bounds->ends[row] >> 32) - rest_of_separator - quoted - start;
        mc_store_word(cells + row * sizeof(mc_text), quoted > size ? (uintptr_t)mc_empty_text : data + start);
        mc_store_word(cells + row * sizeof(mc_text) + offsetof(mc_text, size), size);
    }
}

MC_SIMD_INLINE bool mc_csv_any_quoted(const mc_csv_bounds *bounds, size_t count, unsigned char quote) {
    unsigned char any = 0;
    for (size_t row = 0; row < count; row++)
        any |= bounds->firsts[row] == quote;
    return any;
}

/* From side by side to their places in the rows. */
MC_SIMD_INLINE void mc_csv_spread_cells(const mc_text *cells, mc_csv_strip strip) {
    _Pragma("GCC unroll 4") for (size_t row = 0; row < strip.count; row++, strip.cells += strip.stride) {
        *(mc_text *)strip.cells = cells[row];
    }
}

MC_SIMD static void mc_csv_slice(const mc_csv_index *index, mc_arena *arena, const mc_csv_strip *strip) {
    mc_csv_bounds bounds;
    bool returns = strip->last && index->has_cr;
    if (index->has_quotes && returns)
        mc_csv_gather_bounds(index->data, *strip, true, true, &bounds);
    else if (index->has_quotes)
        mc_csv_gather_bounds(index->data, *strip, true, false, &bounds);
    else if (returns)
        mc_csv_gather_bounds(index->data, *strip, false, true, &bounds);
    else
        mc_csv_gather_bounds(index->data, *strip, false, false, &bounds);

    mc_text own[MC_BATCH_ROWS];
    char *cells = strip->stride == sizeof(mc_text) ? strip->cells : (char *)own;
    bool quotes =
        index->has_quotes && mc_csv_any_quoted(&bounds, strip->count, (unsigned char)index->dialect.quote);
    if (quotes)
        mc_csv_cut_cells(index, &bounds, *strip, true, cells);
    else
        mc_csv_cut_cells(index, &bounds, *strip, false, cells);
    if (cells != strip->cells)
        mc_csv_spread_cells(own, *strip);
    if (strip->unescape && index->has_drops && (quotes || index->dialect.escape != MC_CSV_NONE))
        mc_csv_unescape_strip(index, arena, strip);
}

MC_SIMD static void mc_csv_add_breaks(const mc_csv_index *index, const uint32_t *first, size_t field_count,
                                      size_t count, mc_origin *origins) {
    for (size_t row = 0; row < count; row++, first += field_count) {
        size_t start = (uint32_t)(first[-1] + 1);
        origins[row] += mc_csv_count_before(mc_csv_block_at(index, start)->breaks, start);
    }
}

const mc_csv_scanner MC_SIMD_NAME(mc_csv_scanner) = {mc_csv_scan_piece, mc_csv_slice, mc_csv_unescape,
                                                     mc_csv_add_breaks};

#endif
