/* Java's date patterns, read strictly. */
#ifndef MC_VALUES_DATES_PATTERN_H
#define MC_VALUES_DATES_PATTERN_H

#include "base/task.h"
#include "values/date_layout.h"
#include "values/dates/moment.h"
#include "values/dates/names.h"
#include "values/dates/zone.h"
#include "values/value.h"

typedef struct mc_date_pattern mc_date_pattern;

/* Never NULL: a bad pattern fails the task and gives an empty one. A pattern that was prepared before is
   found again quickly, and threads may share it. */
const mc_date_pattern *mc_date_pattern_prepare(mc_task *task, mc_text pattern);
bool mc_date_pattern_mend(char *source); /* changes slips such as YYYY in place; false if it has none */
bool mc_date_pattern_has_time(const mc_date_pattern *pattern);
const mc_date_layout *mc_date_pattern_layout(const mc_date_pattern *pattern);
mc_text mc_date_pattern_source(const mc_date_pattern *pattern);

mc_datetime mc_date_pattern_parse(mc_task *task, const mc_date_pattern *pattern, mc_text text);
mc_text mc_date_pattern_format(mc_task *task, const mc_date_pattern *pattern, mc_datetime value);

/* Reads the text as it stands, and gives NULL or the cause why it does not fit. */
const char *mc_date_pattern_read(const mc_date_pattern *pattern, const mc_date_names *names, mc_text text,
                                 mc_moment *moment);

/* For a text in another language. Times without an offset belong to `zone`, unless that is NULL. */
mc_datetime mc_date_pattern_parse_in(mc_task *task, const mc_date_pattern *pattern,
                                     const mc_date_names *names, const mc_zone *zone, mc_text text);

/* Writes the value as it stands. `period` is what the letters z, Z and X show; NULL means the job's zone. */
mc_text mc_date_pattern_write(mc_task *task, const mc_date_pattern *pattern, const mc_date_names *names,
                              const mc_zone_period *period, mc_datetime value);

#endif
