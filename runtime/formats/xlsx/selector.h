/* Decides which rows of a sheet are records: after `skip` and the header, before `footer`, up to `limit`. */
#ifndef MC_FORMATS_XLSX_SELECTOR_H
#define MC_FORMATS_XLSX_SELECTOR_H

#include "formats/table/header.h"
#include "formats/xlsx/feed.h"
#include "formats/xlsx/grid.h"

/* What a worker takes out of its turn, beside the rows that are left in its grid. */
typedef struct mc_xlsx_selection {
    uint32_t *columns; /* in the sheet, of each of the table's columns */
    uint32_t previous; /* the rows between this one and the grid's first are empty */
    uint64_t count;    /* of the records to read, rejects included */
} mc_xlsx_selection;

typedef struct mc_xlsx_selector {
    const mc_tabular *table;
    bool has_header;
    uint64_t skip, skip_columns, footer;
    _Atomic uint64_t allowance; /* what `limit` has left */

    /* Of the sheet in hand. */
    uint32_t *columns;
    uint32_t last_seen, last_taken;
    bool searching;
    mc_task search_task;
    mc_header_search search;
    mc_xlsx_grid held; /* rows that may be the footer, from `first_held` on */
    size_t first_held;
} mc_xlsx_selector;

void mc_xlsx_selector_init(mc_xlsx_selector *selector, mc_task *task, const mc_tabular *table,
                           const mc_xlsx_options *options);
void mc_xlsx_selector_free(mc_xlsx_selector *selector);

/* Takes the pieces of sheets in order. */
void mc_xlsx_select(mc_xlsx_selector *selector, mc_task *task, const mc_xlsx_load *load, mc_xlsx_grid *grid,
                    mc_xlsx_selection *selection);

#endif
