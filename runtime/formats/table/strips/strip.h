/* Reads or prints one column of a batch at once, in vectors. Only the usual spellings and sizes are dealt
   with here. */
#ifndef MC_FORMATS_TABLE_STRIPS_STRIP_H
#define MC_FORMATS_TABLE_STRIPS_STRIP_H

#include "base/simd.h"
#include "engine/stage.h"
#include "values/column.h"

/* One column of some rows, and its texts. */
typedef struct mc_strip {
    char *slots;
    size_t row_size, count;
    mc_text *cells;
    size_t cell_stride; /* 1 for reading */
} mc_strip;

/* Some rows of a strip. */
typedef struct mc_picks {
    size_t count;
    uint16_t rows[MC_BATCH_ROWS];
} mc_picks;

/* Fills the slots, of any kind but text, and lists the rows that it leaves to mc_column_parse. 32 bytes after
   each cell must be readable. An unused column is only checked. */
typedef void mc_strip_reader(const mc_column *column, const mc_strip *strip, mc_picks *missed);
MC_SIMD_DECLARE(mc_strip_reader, mc_read_strip);

/* Fills the cells with text in the arena, null as its zero, and gives a bound of their size. It gives 0 if it
   leaves the whole strip to mc_column_format. */
typedef size_t mc_strip_printer(mc_arena *arena, const mc_column *column, const mc_strip *strip);
MC_SIMD_DECLARE(mc_strip_printer, mc_print_strip);

#endif
