/* Rows of cells, from a CSV file or a sheet: where the header is, and what each column holds. */
#ifndef MAPC_INFER_TABLE_H
#define MAPC_INFER_TABLE_H

#include "infer/evidence.h"

typedef struct Cell {
    mc_text text;
    unsigned allowed; /* its Readings */
} Cell;

typedef struct TableRow {
    const Cell *cells;
    size_t count;
    int64_t first_line, last_line;
} TableRow;

/* The caller sets the sample, and the rest starts as zeros. */
typedef struct SampleTable {
    const Sample *sample;
    bool is_sheet;         /* its rows end at their last value */
    VECTOR(TableRow) head; /* the first rows wait here until the header is known */
    bool is_settled;
    TableRow header;   /* without cells if there is none */
    int64_t title_end; /* the line of the last row above the table */
    VECTOR(Evidence) columns;
    uint64_t row_count;
    size_t narrowest, widest_empty; /* of the rows with and without values */
} SampleTable;

void add_table_row(SampleTable *table, TableRow row);

/* Gives the input its schema, and the options that the table needs. False if it has no cells at all. */
bool conclude_table(SampleTable *table, const char *label, StarterInput *input);

#endif
