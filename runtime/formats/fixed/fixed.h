/* Columns of a fixed width in characters: see docs/csv.md. */
#ifndef MC_FORMATS_FIXED_FIXED_H
#define MC_FORMATS_FIXED_FIXED_H

#include "formats/csv/csv.h"

typedef mc_csv_options mc_fixed_options;

mc_source *mc_fixed_source(mc_task *task, const mc_binding *binding, const mc_fixed_options *options);
mc_operator *mc_fixed_target(mc_task *task, const mc_binding *binding, const mc_fixed_options *options);

/* `path` holds one line. */
void mc_fixed_parse(mc_task *task, const mc_record *record, const mc_fixed_options *options, void *row);

#endif
