/* Java's date patterns, read strictly. */
#ifndef MC_VALUES_DATE_PATTERN_H
#define MC_VALUES_DATE_PATTERN_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_date_pattern mc_date_pattern;

/* Never NULL: a bad pattern fails the task and gives an empty one. A pattern that was prepared before is
   found again quickly, and threads may share it. */
const mc_date_pattern *mc_date_pattern_prepare(mc_task *task, mc_text pattern);
bool mc_date_pattern_has_time(const mc_date_pattern *pattern);

mc_datetime mc_date_pattern_parse(mc_task *task, const mc_date_pattern *pattern, mc_text text);
mc_text mc_date_pattern_format(mc_task *task, const mc_date_pattern *pattern, mc_datetime value);

/* The job's `timezone`, to which times with an offset are converted. An unknown name fails the task. */
void mc_set_timezone(mc_task *task, mc_text name);

#endif
