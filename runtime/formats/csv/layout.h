/* Settles a file's layout from its header, or from the schema if it has none. */
#ifndef MC_FORMATS_CSV_LAYOUT_H
#define MC_FORMATS_CSV_LAYOUT_H

#include "formats/csv/index.h"

typedef struct mc_csv_schema {
    mc_tabular table;
    mc_csv_dialect dialect;
    bool has_header, knows_separator;
} mc_csv_schema;

/* As mc_decoder's `read_head`. The layout is an mc_csv_layout. */
bool mc_csv_read_head(mc_task *task, const mc_csv_schema *schema, mc_head *head);

#endif
