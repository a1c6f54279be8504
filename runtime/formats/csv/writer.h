/* Joins cells into lines of CSV. */
#ifndef MC_FORMATS_CSV_WRITER_H
#define MC_FORMATS_CSV_WRITER_H

#include "base/simd.h"
#include "formats/csv/dialect.h"
#include "formats/table/cells.h"

/* Added to the size of a cell that needs quotes whatever it holds. */
#define MC_CSV_MUST_QUOTE ((size_t)1 << 63)

enum { MC_CSV_WRITER_SLACK = 128 };

typedef struct mc_csv_writer {
    mc_tabular table;
    mc_csv_dialect dialect;
    char newline[2];
    size_t newline_size;
    const bool *harmless; /* for each column, whether no value of it needs quotes */
} mc_csv_writer;

/* Both need room for twice the cells' size, for each cell's quotes and separator and each line end, and for
   MC_CSV_WRITER_SLACK. They give the end of what they wrote. */
typedef struct mc_csv_joiner {
    /* Copies first and checks afterwards. NULL if any cell may need quotes. */
    char *(*join_bare)(mc_task *task, const mc_csv_writer *writer, mc_cells cells, char *out);
    /* Checks each cell. At a row error it lowers `row_count`. */
    char *(*join)(mc_task *task, const mc_csv_writer *writer, mc_cells *cells, char *out, bool *any_special);
} mc_csv_joiner;

MC_SIMD_DECLARE(const mc_csv_joiner, mc_csv_joiner);

/* A cell that holds a special byte, in a dialect other than the usual. NULL at a row error. */
char *mc_csv_write_exactly(mc_task *task, const mc_csv_writer *writer, size_t column, mc_text cell,
                           char *out);

#endif
