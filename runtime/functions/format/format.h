/* Java's String.format, as in the root locale. */
#ifndef MC_FUNCTIONS_FORMAT_FORMAT_H
#define MC_FUNCTIONS_FORMAT_FORMAT_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_format mc_format;

/* Never NULL: a bad format fails the task and gives an empty one. It lives in the task's arena and points
   into `source`. Threads may share it. */
const mc_format *mc_format_prepare(mc_task *task, mc_text source);

/* `values` holds mc_any. */
mc_text mc_format_fill(mc_task *task, const mc_format *format, mc_list values);

/* Fails if the format is wrong for all values of the samples' kinds. */
void mc_format_check(mc_task *task, mc_text source, mc_list samples);

#endif
