/* Turns cells into rows, a column of a batch at a time, in a tight loop for each type. */
#ifndef MC_FORMATS_TABLE_BATCH_H
#define MC_FORMATS_TABLE_BATCH_H

#include "engine/operator.h"
#include "formats/table/table.h"

typedef struct mc_tabular_batch {
    mc_task *task;
    const mc_tabular *table;
    char *rows;
    mc_origin *origins; /* the format fills these */
    size_t count;       /* the format may lower it before the first column */
    bool any_fault;
    struct mc_kept_fault *faults[MC_BATCH_ROWS]; /* each row's first; only set if there is any */
} mc_tabular_batch;

/* Makes room at the stage's first output for as many rows as suit the cache, but at most `most`. */
void mc_batch_begin(mc_tabular_batch *batch, mc_stage *stage, const mc_tabular *table, uint64_t most);

/* Whether a cell is the column's value as it stands, so that the format may put it straight into the row. */
static inline bool mc_column_is_plain_text(const mc_column *column) {
    const mc_type *type = column->type;
    return type->kind == MC_KIND_TEXT && !type->nullable && !type->length && !column->fallback;
}

/* Whether any cell will do, and nothing reads it. */
static inline bool mc_column_is_ignored(const mc_column *column) {
    return column->field->unused && column->type->kind == MC_KIND_TEXT && !column->type->length;
}

/* One cell for each row. 32 bytes after each must be readable. */
void mc_batch_parse_column(mc_tabular_batch *batch, const mc_column *column, const mc_text *cells);

/* Takes a row error off the task, for mc_batch_end, unless the row has one already. `column` may be NULL. */
void mc_batch_keep_fault(mc_tabular_batch *batch, const mc_column *column, size_t row);

/* Adds the good rows and rejects the others, whose text `raw` gives. False if a fault stands. */
bool mc_batch_end(mc_tabular_batch *batch, mc_stage *stage, const mc_binding *binding,
                  mc_text (*raw)(const void *context, size_t row), const void *context);

/* Calls mc_deliver once about a batch of rows and rejects is waiting. */
bool mc_deliver_when_due(mc_stage *stage);

#endif
