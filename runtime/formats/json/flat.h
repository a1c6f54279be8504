/* Writes compact objects for rows that hold only scalars. Those are printed a column at a time, as for
   CSV. */
#ifndef MC_FORMATS_JSON_FLAT_H
#define MC_FORMATS_JSON_FLAT_H

#include "formats/table/cells.h"
#include "formats/tree/plan.h"

typedef struct mc_json_flat {
    mc_tabular table;
    const struct mc_json_flat_column *columns;
    mc_text ending;    /* of each row */
    size_t marks_size; /* the most that a row takes beside its cells */
} mc_json_flat;

/* `before` and `after` stand around each object, and the plan's members have their `opening`. It lives in the
   plan. NULL if the rows are not flat. */
const mc_json_flat *mc_json_flat_new(mc_task *task, mc_tree_plan *plan, const char *before,
                                     const char *after);

/* For mc_encode_cells. */
void mc_json_write_flat(const mc_json_flat *flat, mc_task *task, mc_cells *cells, mc_buffer *out);

#endif
