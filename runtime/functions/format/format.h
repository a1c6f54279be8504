/* Java's String.format, as in the root locale. */
#ifndef MC_FUNCTIONS_FORMAT_FORMAT_H
#define MC_FUNCTIONS_FORMAT_FORMAT_H

#include "base/task.h"
#include "values/value.h"

/* `values` holds mc_any. */
mc_text mc_format(mc_task *task, mc_text format, mc_list values);

/* Fails if the format is wrong for all values of the samples' kinds. */
void mc_format_check(mc_task *task, mc_text format, mc_list samples);

#endif
