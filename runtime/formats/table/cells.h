/* Turns rows into cells for a writer, a column of a batch at a time, in a tight loop for each type. */
#ifndef MC_FORMATS_TABLE_CELLS_H
#define MC_FORMATS_TABLE_CELLS_H

#include "formats/table/table.h"
#include "io/target.h"

/* The texts of some rows, row by row. In a column that may be null, null has no `data`. What is
   printed lies in the task's arena. */
typedef struct mc_cells {
    mc_text *texts;
    size_t row_count;
    size_t size;         /* of all the texts together */
    bool has_empty_text; /* in a `string?`, where it points to mc_empty_text */
} mc_cells;

/* Does an encoder's `encode`: prints as many rows at a time as suit the cache, and hands them to `write`,
   which lowers `row_count` at a row error. The task may have failed already, on the row after these. */
size_t mc_encode_cells(mc_encoder *encoder, mc_task *task, const mc_tabular *table, mc_batch batch,
                       mc_buffer *out,
                       void (*write)(mc_encoder *encoder, mc_task *task, mc_cells *cells, mc_buffer *out));

/* The columns' names in the file, as one row. */
mc_cells mc_header_cells(mc_task *task, const mc_tabular *table);

/* The cell as a message shows it. */
const char *mc_show_cell(mc_task *task, const mc_column *column, mc_text cell);

#endif
