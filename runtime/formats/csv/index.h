/* Where the fields of a piece of CSV end. One vector pass finds that, and validates UTF-8. */
#ifndef MC_FORMATS_CSV_INDEX_H
#define MC_FORMATS_CSV_INDEX_H

#include "base/buffer.h"
#include "base/simd.h"
#include "formats/csv/dialect.h"
#include "formats/table/chunks.h"
#include "values/column.h"

/* An empty row is made of fillers, which line ends are too. */
enum { MC_CSV_FILLER = 1, MC_CSV_LINE_END = 2 };

/* What one file's header settles. */
typedef struct mc_csv_layout {
    mc_csv_dialect dialect;
    size_t field_count;
    uint8_t roles[256]; /* of each byte */
    uint32_t fields[];  /* for each of the table's columns, its place in a record */
} mc_csv_layout;

/* Some bytes of a block of 64, with the count of such bytes before it, so that any range is counted at
   once. */
typedef struct mc_csv_bits {
    uint64_t bits, before;
} mc_csv_bits;

typedef struct mc_csv_block {
    mc_csv_bits drops;  /* escapes, and the second of two quotes */
    mc_csv_bits breaks; /* line ends inside quotes */
} mc_csv_block;

/* Zeroed is ready. */
typedef struct mc_csv_index {
    const char *data;
    mc_csv_dialect dialect;
    /* For each field, the offset of the last byte of its separator or line end. ends[-1] + 1 is 0. */
    const uint32_t *ends;
    size_t end_count, record_count;
    bool has_quotes, has_drops, has_breaks, has_cr;
    mc_buffer end_buffer;
    mc_buffer blocks; /* of mc_csv_block; only if there are drops or breaks */
    mc_buffer flaws;  /* of uint32_t, ascending: text after a closing quote */
} mc_csv_index;

/* The same field of consecutive records that all have `field_count` fields. */
typedef struct mc_csv_strip {
    const uint32_t *end; /* of the first record's field */
    size_t field_count, count;
    bool last; /* in its record */
    bool unescape;
    char *cells; /* mc_texts, `stride` bytes apart */
    size_t stride;
} mc_csv_strip;

typedef struct mc_csv_scanner {
    /* As mc_decoder's `scan`. */
    void (*scan)(mc_csv_index *index, const mc_csv_dialect *dialect, mc_piece *piece);
    /* Gives the strip's cells, if no blanks stand outside their quotes. */
    void (*slice)(const mc_csv_index *index, mc_arena *arena, const mc_csv_strip *strip);
    /* A part of the piece without its drops. */
    mc_text (*unescape)(const mc_csv_index *index, mc_arena *arena, mc_text text);
    /* Adds to the origins of consecutive records the line ends inside quotes that come before each. */
    void (*add_breaks)(const mc_csv_index *index, const uint32_t *first, size_t field_count, size_t count,
                       mc_origin *origins);
} mc_csv_scanner;

MC_SIMD_DECLARE(const mc_csv_scanner, mc_csv_scanner);

#endif
