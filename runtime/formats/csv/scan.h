/* Fills a CSV index from bit masks. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_CSV_SCAN_H
#define MC_FORMATS_CSV_SCAN_H

#include "formats/csv/index.h"
#include "formats/table/line_ends.h"

/* A stretch is turned into masks first and into entries afterwards, so that the CPU need not wait for either.
 */
enum { MC_CSV_STRETCH = 4096, MC_CSV_STRETCH_BLOCKS = MC_CSV_STRETCH / MC_BLOCK_SIZE };

typedef struct mc_csv_masks {
    uint64_t quotes, parity; /* the second is the prefix XOR of the first */
    uint64_t separators, lines, returns;
} mc_csv_masks;

/* What a scan carries from block to block. The single bits say what holds for the next block's first byte. */
typedef struct mc_csv_scan {
    const char *data;
    uint32_t *end;
    size_t at, usual, most; /* `most` ends were in one block of this stretch */
    uint64_t records, drops, breaks, any_quotes, any_returns;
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

/* For blocks without a quote, up to the first that has one. */
MC_SIMD_INLINE bool mc_csv_scan_bare(mc_csv_scan *scan, const mc_csv_dialect *dialect, mc_utf8_check *check,
                                     size_t stop) {
    char separator = dialect->separator[0], quote = (char)dialect->quote;
    uint64_t ends[MC_CSV_STRETCH_BLOCKS], *last = ends, quotable = -(uint64_t)(dialect->quote != MC_CSV_NONE);
    for (const char *data = scan->data + scan->at; data < scan->data + stop; data += MC_BLOCK_SIZE) {
        mc_block block = mc_block_load(data);
        if (__builtin_expect((mc_block_equals(block, quote) & quotable) != 0, 0))
            break;
        uint64_t returns = mc_block_equals(block, '\r');
        uint64_t lines = mc_block_line_ends(data, mc_block_equals(block, '\n'), returns);
        scan->records += mc_csv_count(lines);
        scan->any_returns |= returns;
        mc_utf8_add(check, data, mc_block_high(block));
        *last++ = lines | mc_block_equals(block, separator);
    }
    for (const uint64_t *each = ends; each < last; each++, scan->at += MC_BLOCK_SIZE)
        mc_csv_list_ends(scan, *each);
    return scan->at >= stop;
}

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

/* For a separator of several bytes: narrows `starts` to the separators, from the left, and gives their ends.
 */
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
MC_SIMD_INLINE uint64_t mc_csv_find_inside(const mc_csv_scan *scan, uint64_t starts, uint64_t parity,
                                           uint64_t *quotes) {
    for (uint64_t inside = parity ^ scan->inside;;) {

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

/* `simple` is a constant: the dialect has a separator of one byte and no escape, and is not loose. */
MC_SIMD_INLINE void mc_csv_scan_block(mc_csv_scan *scan, mc_csv_index *index, const mc_csv_dialect *dialect,
                                      mc_csv_masks masks, bool simple) {
    mc_block block = mc_block_load(scan->data + scan->at);
    uint64_t quotes = masks.quotes, separator_starts = masks.separators, lines = masks.lines,
             returns = masks.returns;
    uint64_t drops = 0, blanks = 0, start_carry = 0, end_carry = 0;
    if (!simple && dialect->escape != MC_CSV_NONE) {
        uint64_t escaped = mc_csv_find_escaped(scan, dialect, block, &drops);
        quotes &= ~escaped;
        masks.parity = mc_prefix_xor(quotes);
        separator_starts &= ~escaped;
    }
    uint64_t ends = lines | (simple || dialect->separator_size == 1
                                 ? separator_starts
                                 : mc_csv_match_separators(scan, dialect, &separator_starts));
    if (!simple && dialect->loose)
        blanks = (mc_block_equals(block, ' ') | mc_block_equals(block, '\t')) & ~separator_starts;

    uint64_t starts = mc_csv_skip_blanks(ends << 1 | scan->at_start, blanks, &start_carry);
    uint64_t inside = mc_csv_find_inside(scan, starts, masks.parity, &quotes), closing = quotes & ~inside;
    uint64_t after_closing = closing << 1 | scan->after_closing;
    uint64_t awaiting =
        mc_csv_skip_blanks((after_closing & ~quotes) | (simple ? 0 : scan->awaiting_end), blanks, &end_carry);
    uint64_t flaws = awaiting & ~(separator_starts | lines | returns);
    if (__builtin_expect(flaws != 0, 0))
        mc_csv_list_flaws(index, scan->at, flaws);

    drops |= after_closing & quotes;
    ((mc_csv_block *)index->blocks.data)[scan->at / MC_BLOCK_SIZE] =
        (mc_csv_block){{drops, scan->drops}, {lines & inside, scan->breaks}};
    scan->drops += mc_csv_count(drops);
    scan->breaks += mc_csv_count(lines & inside);
    scan->records += mc_csv_count(lines & ~inside);
    scan->any_quotes |= quotes;
    scan->any_returns |= returns;
    scan->inside = -(inside >> 63);
    scan->at_start = ends >> 63 | start_carry;
    scan->after_closing = closing >> 63;
    scan->awaiting_end = end_carry;
    mc_csv_list_ends(scan, ends & ~inside);
}

MC_SIMD_INLINE mc_csv_masks mc_csv_classify(const char *data, const mc_csv_dialect *dialect,
                                            mc_utf8_check *check) {
    mc_block block = mc_block_load(data);
    mc_utf8_add(check, data, mc_block_high(block));
    uint64_t returns = mc_block_equals(block, '\r');
    uint64_t quotes =
        mc_block_equals(block, (char)dialect->quote) & -(uint64_t)(dialect->quote != MC_CSV_NONE);
    return (mc_csv_masks){.quotes = quotes,
                          .parity = mc_prefix_xor(quotes),
                          .separators = mc_block_equals(block, dialect->separator[0]),
                          .lines = mc_block_line_ends(data, mc_block_equals(block, '\n'), returns),
                          .returns = returns};
}

MC_SIMD_INLINE void mc_csv_scan_blocks(mc_csv_scan *scan, mc_csv_index *index, mc_csv_dialect dialect,
                                       mc_utf8_check *check, size_t stop, bool simple) {
    mc_csv_masks masks[MC_CSV_STRETCH_BLOCKS], *last = masks;
    for (size_t at = scan->at; at < stop; at += MC_BLOCK_SIZE)
        *last++ = mc_csv_classify(scan->data + at, &dialect, check);
    for (const mc_csv_masks *each = masks; each < last; each++, scan->at += MC_BLOCK_SIZE)
        mc_csv_scan_block(scan, index, &dialect, *each, simple);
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
    index->record_count = piece->lines = scan->records;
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
    mc_csv_scan scan = {.data = piece->data, .end = (uint32_t *)index->end_buffer.data + 1};
    mc_utf8_check check;
    mc_utf8_begin(&check, piece->data);

    size_t size = piece->size;
    bool simple = dialect->separator_size == 1 && dialect->escape == MC_CSV_NONE && !dialect->loose;
    for (bool bare = simple; bare && scan.at < size;)
        bare = mc_csv_scan_bare(&scan, dialect, &check, mc_csv_begin_stretch(&scan, index, size));
    if (scan.at < size) {
        size_t block_size = sizeof(mc_csv_block);
        memset(mc_buffer_room(&index->blocks, (size / MC_BLOCK_SIZE + 1) * block_size), 0,
               scan.at / MC_BLOCK_SIZE * block_size);
        scan.at_start = (uint32_t)(scan.end[-1] + 1) == scan.at;
    }
    while (scan.at < size) {
        size_t stop = mc_csv_begin_stretch(&scan, index, size);
        if (simple)
            mc_csv_scan_blocks(&scan, index, *dialect, &check, stop, true);
        else
            mc_csv_scan_blocks(&scan, index, *dialect, &check, stop, false);
    }
    piece->valid_utf8 = mc_utf8_end(&check);
    mc_csv_finish_index(&scan, index, piece);
}

#endif
