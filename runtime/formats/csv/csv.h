/* Delimited text: see docs/csv.md. */
#ifndef MC_FORMATS_CSV_CSV_H
#define MC_FORMATS_CSV_CSV_H

#include "engine/operator.h"

typedef struct mc_csv_options {
    mc_text path;
    mc_opt_text separator, quote, escape, encoding, null, decimal, thousands, empty_rows, newline;
    mc_opt_bool header, trim, ragged, append, bom, quote_all;
    mc_opt_long skip, footer, limit;
} mc_csv_options;

mc_source *mc_csv_source(mc_task *task, const mc_binding *binding, const mc_csv_options *options);
mc_operator *mc_csv_target(mc_task *task, const mc_binding *binding, const mc_csv_options *options);

/* `path` holds one record, which has no header unless the option says so. */
void mc_csv_parse(mc_task *task, const mc_record *record, const mc_csv_options *options, void *row);

#endif
