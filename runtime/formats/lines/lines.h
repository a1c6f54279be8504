/* Each line is a row of one column: see docs/csv.md. */
#ifndef MC_FORMATS_LINES_LINES_H
#define MC_FORMATS_LINES_LINES_H

#include "formats/csv/csv.h"

typedef mc_csv_options mc_lines_options;

mc_source *mc_lines_source(mc_task *task, const mc_binding *binding, const mc_lines_options *options);
mc_operator *mc_lines_target(mc_task *task, const mc_binding *binding, const mc_lines_options *options);

#endif
