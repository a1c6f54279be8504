/* A date and time as a text gives it, before its offset is applied. */
#ifndef MC_VALUES_DATES_MOMENT_H
#define MC_VALUES_DATES_MOMENT_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_moment {
    mc_datetime local;
    bool has_offset;
    int offset; /* seconds ahead of UTC */
} mc_moment;

/* In the job's zone. */
mc_datetime mc_moment_value(mc_task *task, mc_moment moment);

/* Each gives NULL, or the cause why there is no such date or time. The second adds to the first. */
const char *mc_moment_set_date(mc_moment *moment, int year, int month, int day);
const char *mc_moment_add_time(mc_moment *moment, int hour, int minute, int second, int nanosecond);

/* Reads any spelling that cannot be misread. Gives NULL, or the cause why not, which is empty if the spelling
   is not one of them. */
const char *mc_moment_read(mc_text text, mc_moment *moment);

#endif
