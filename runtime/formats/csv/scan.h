/* Fills a CSV index from bit masks. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_CSV_SCAN_H
#define MC_FORMATS_CSV_SCAN_H

#include "formats/csv/scan_exactly.h"

MC_SIMD_INLINE mc_words mc_csv_masks_at(const mc_csv_masks *masks, size_t block) {
    return (mc_words)mc_vector_load((const char *)masks + offsetof(mc_csv_masks, of) +
                                    block * sizeof(uint64_t));
}

/* The top bit of each block before, as the lowest. */
MC_SIMD_INLINE mc_words mc_csv_carries_at(const mc_csv_masks *masks, size_t block) {
    return (mc_words)mc_vector_load((const char *)masks + block * sizeof(uint64_t)) >> 63;
}

MC_SIMD_INLINE void mc_csv_masks_put(mc_csv_masks *masks, size_t block, mc_words lanes) {
    mc_vector_store((char *)(masks->of + block), (mc_vector)lanes);
}

/* The bytes inside quotes, with each opening quote, if every quote opens or closes. */
MC_SIMD_INLINE void mc_csv_pair_quotes(const mc_csv_scan *scan, const mc_csv_stretch *stretch,
                                       mc_csv_masks *inside) {
    uint64_t carry = inside->before = scan->inside;
    for (size_t i = 0; i < stretch->count; i++) {
        inside->of[i] = carry;
        carry ^= mc_single(-(mc_csv_count(stretch->quotes.of[i]) & 1));
    }
    mc_csv_masks_put(inside, stretch->count, (mc_words){0});
    for (size_t i = 0; i < stretch->count; i += MC_LANES) {
        mc_words parity = mc_csv_masks_at(&stretch->quotes, i);
        for (int shift = 1; shift < 64; shift *= 2)
            parity ^= parity << shift;
        mc_csv_masks_put(inside, i, parity ^ mc_csv_masks_at(inside, i));
    }
}

/* Takes the ends inside quotes out of a stretch, several blocks at a time. False, with nothing changed,
   unless each quote stands where RFC 4180 has it. */
MC_SIMD_INLINE bool mc_csv_settle_quotes(mc_csv_scan *scan, mc_csv_index *index, mc_csv_stretch *stretch) {
    mc_csv_masks inside, drops,
        *unpadded[] = {&stretch->quotes, &stretch->ends, &stretch->lines, &stretch->returns};
    for (size_t i = 0; i < sizeof unpadded / sizeof *unpadded; i++)
        mc_csv_masks_put(unpadded[i], stretch->count, (mc_words){0});
    stretch->ends.before = scan->at_start << 63;
    stretch->quotes.before = scan->after_closing << 63;
    mc_csv_pair_quotes(scan, stretch, &inside);
    mc_words odd = {0}, to_note = {0};
    for (size_t i = 0; i < stretch->count; i += MC_LANES) {
        mc_words quotes = mc_csv_masks_at(&stretch->quotes, i), ends = mc_csv_masks_at(&stretch->ends, i),
                 within = mc_csv_masks_at(&inside, i);
        mc_words after_closing = (quotes & ~within) << 1 |
                                 (mc_csv_carries_at(&stretch->quotes, i) & ~mc_csv_carries_at(&inside, i));
        odd |= quotes & within & ~(ends << 1 | mc_csv_carries_at(&stretch->ends, i) | after_closing);
        odd |= after_closing & ~(quotes | ends | mc_csv_masks_at(&stretch->returns, i));
        mc_csv_masks_put(&drops, i, after_closing & quotes);
        to_note |= (after_closing & quotes) | (mc_csv_masks_at(&stretch->lines, i) & within);
    }
    if (mc_words_any(odd))
        return false;

    if (scan->drops + scan->breaks > 0 || mc_words_any(to_note)) {
        mc_csv_catch_up(scan, index, stretch);
        mc_csv_block *blocks = (mc_csv_block *)index->blocks.data + scan->at / MC_BLOCK_SIZE;
        for (size_t i = 0; i < stretch->count; i++)
            mc_csv_note_block(scan, blocks + i, drops.of[i], stretch->lines.of[i] & inside.of[i]);
    }
    size_t last = stretch->count - 1;
    scan->any_quotes |= stretch->any_quotes;
    scan->inside = -(inside.of[last] >> 63);
    scan->after_closing = (stretch->quotes.of[last] & ~inside.of[last]) >> 63;
    for (size_t i = 0; i < stretch->count; i += MC_LANES)
        mc_csv_masks_put(&stretch->ends, i,
                         mc_csv_masks_at(&stretch->ends, i) & ~mc_csv_masks_at(&inside, i));
    return true;
}

/* For a separator of one byte, without escapes or blanks around quotes. False if the stretch needs a closer
   look. */
MC_SIMD_INLINE bool mc_csv_scan_simply(mc_csv_scan *scan, mc_csv_index *index, mc_csv_stretch *stretch) {
    bool is_bare = !(stretch->any_quotes | scan->inside | scan->after_closing | scan->drops | scan->breaks);
    if (!is_bare && !mc_csv_settle_quotes(scan, index, stretch))
        return false;
    for (size_t i = 0; i < stretch->count; i++, scan->at += MC_BLOCK_SIZE)
        mc_csv_list_ends(scan, stretch->ends.of[i]);
    scan->at_start = stretch->ends.of[stretch->count - 1] >> 63;
    return true;
}

/* Gives where the stretch stops. */
MC_SIMD_INLINE size_t mc_csv_begin_stretch(mc_csv_scan *scan, mc_csv_index *index, size_t size) {
    mc_buffer *ends = &index->end_buffer;
    size_t added = ((size_t)((char *)scan->end - ends->data) - ends->size) / sizeof(uint32_t);
    size_t generous = added / MC_CSV_STRETCH_BLOCKS + 6;
    scan->usual = scan->most < generous ? scan->most : generous;
    scan->most = 0;
    ends->size += added * sizeof(uint32_t);
    scan->end = (uint32_t *)mc_buffer_room(ends, (MC_CSV_STRETCH + 2 * MC_BLOCK_SIZE) * sizeof(uint32_t));
    return size - scan->at < MC_CSV_STRETCH ? size : scan->at + MC_CSV_STRETCH;
}

/* Leaves out a last record whose quote is still open. */
MC_SIMD_INLINE void mc_csv_finish_index(const mc_csv_scan *scan, mc_csv_index *index, mc_piece *piece) {
    const uint32_t *ends = index->ends = (const uint32_t *)index->end_buffer.data + 1, *end = scan->end;
    while (end > ends && !mc_is_line_end(scan->data[end[-1]]))
        end--;
    index->end_count = (size_t)(end - ends);
    index->record_count = piece->lines = scan->lines - scan->breaks;
    index->has_quotes = scan->any_quotes != 0;
    index->has_drops = scan->drops != 0;
    index->has_breaks = scan->breaks != 0;
    index->has_cr = piece->has_cr = scan->any_returns != 0;
    piece->size = (uint32_t)(end[-1] + 1);
    if (index->has_breaks && piece->size)
        piece->lines += mc_csv_count_before(
            ((mc_csv_block *)index->blocks.data)[end[-1] / MC_BLOCK_SIZE].breaks, end[-1]);
}

MC_SIMD static void mc_csv_scan_piece(mc_csv_index *index, const mc_csv_dialect *dialect, mc_piece *piece) {
    index->data = piece->data;
    index->dialect = *dialect;
    index->end_buffer.size = index->flaws.size = 0;
    mc_buffer_append(&index->end_buffer, &(uint32_t){UINT32_MAX}, sizeof(uint32_t));
    mc_csv_scan scan = {.data = piece->data, .end = (uint32_t *)index->end_buffer.data + 1, .at_start = 1};
    mc_utf8_check check;
    mc_utf8_begin(&check, piece->data);

    size_t size = piece->size;
    mc_buffer_room(&index->blocks, (size / MC_BLOCK_SIZE + 1) * sizeof(mc_csv_block));
    bool simple = dialect->separator_size == 1 && dialect->escape == MC_CSV_NONE && !dialect->loose;
    while (scan.at < size) {
        mc_csv_stretch stretch;
        mc_csv_classify(&scan, dialect, &check, mc_csv_begin_stretch(&scan, index, size), &stretch);
        if (!simple || !mc_csv_scan_simply(&scan, index, &stretch))
            mc_csv_scan_exactly(&scan, index, *dialect, &stretch);
    }
    piece->valid_utf8 = mc_utf8_end(&check);
    mc_csv_finish_index(&scan, index, piece);
}

#endif
