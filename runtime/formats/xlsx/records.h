/* Turns a grid's rows into a flow's, a column of a batch at a time. */
#ifndef MC_FORMATS_XLSX_RECORDS_H
#define MC_FORMATS_XLSX_RECORDS_H

#include "formats/xlsx/selector.h"

typedef struct mc_xlsx_records {
    const mc_binding *binding;
    const mc_tabular *table;
    bool refuses_more_columns; /* than the table has */
    const mc_xlsx_load *load;
    const mc_xlsx_grid *grid;
    mc_xlsx_selection selection;
} mc_xlsx_records;

/* Adds the rows and rejects, and delivers them. */
void mc_xlsx_add_records(const mc_xlsx_records *records, mc_stage *stage);

#endif
