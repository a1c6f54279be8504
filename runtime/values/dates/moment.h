/* A date and time as a text gives it, before its offset is applied. */
#ifndef MC_VALUES_DATES_MOMENT_H
#define MC_VALUES_DATES_MOMENT_H

#include "base/task.h"
#include "values/calendar.h"

typedef struct mc_moment {
    mc_datetime local;
    bool has_offset;
    int offset; /* seconds ahead of UTC */
} mc_moment;

/* In the job's zone. */
mc_datetime mc_moment_value(mc_task *task, mc_moment moment);

/* Each gives NULL, or the cause why there is no such date or time. The second adds to the first. */
static inline const char *mc_moment_set_date(mc_moment *moment, int year, int month, int day) {
    if (!mc_date_exists(year, month, day))
        return year < 1 || year > 9999   ? "the year is not from 1 to 9999"
               : month < 1 || month > 12 ? "there is no such month"
                                         : "that month has no such day";
    moment->local = mc_date_to_datetime(mc_date_of(year, month, day));
    return NULL;
}

static inline const char *mc_moment_add_time(mc_moment *moment, int hour, int minute, int second,
                                             int nanosecond) {
    if (hour > 23 || minute > 59 || second > 59)
        return "there is no such time of day";
    if (nanosecond % 1000)
        return "a datetime holds microseconds, and the fraction is finer";
    moment->local += mc_time_of(hour, minute, second) + nanosecond / 1000;
    return NULL;
}

/* Reads any spelling that cannot be misread. Gives NULL, or the cause why not, which is empty if the spelling
   is not one of them. */
const char *mc_moment_read(mc_text text, mc_moment *moment);

#endif
