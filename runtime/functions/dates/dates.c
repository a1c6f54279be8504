#include "functions/dates/dates.h"

#include <time.h>

static mc_opt_datetime stopped_clock;

void mc_set_clock(mc_datetime now) {
    stopped_clock = mc_some_datetime(now);
}

int64_t mc_now_in_milliseconds(void) {
    if (stopped_clock.present)
        return mc_datetime_to_milliseconds(stopped_clock.value);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now); /* the exact clock costs more than the rest of a row */
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

mc_datetime mc_now(void) {
    return stopped_clock.present ? stopped_clock.value
                                 : mc_zone_to_local(mc_job_zone(), mc_now_in_milliseconds() * 1000);
}

int64_t mc_datetime_to_milliseconds(mc_datetime value) {
    mc_datetime instant = mc_zone_to_instant(mc_job_zone(), value);
    return instant / 1000 - (instant % 1000 < 0);
}

mc_datetime mc_datetime_from_milliseconds(mc_task *task, int64_t milliseconds) {
    mc_datetime instant = mc_datetime_plus(task, 0, milliseconds, 1000);
    return mc_datetime_checked(task, mc_zone_to_local(mc_job_zone(), instant));
}

mc_date mc_date_from_parts(mc_task *task, int32_t year, int32_t month, int32_t day) {
    mc_moment moment = {0};
    const char *cause = mc_moment_set_date(&moment, year, month, day);
    if (cause)
        mc_fail(task, "argument", "%04d-%02d-%02d is not a date: %s", year, month, day, cause);
    return mc_datetime_to_date(moment.local);
}

mc_datetime mc_datetime_from_parts(mc_task *task, int32_t year, int32_t month, int32_t day, int32_t hour,
                                   int32_t minute, int32_t second) {
    mc_moment moment = {.local = mc_date_to_datetime(mc_date_from_parts(task, year, month, day))};
    if ((hour | minute | second) < 0 || mc_moment_add_time(&moment, hour, minute, second, 0))
        mc_fail(task, "argument", "%02d:%02d:%02d is not a time of day", hour, minute, second);
    return moment.local;
}

mc_datetime mc_datetime_plus_in_months(mc_task *task, mc_datetime value, int64_t count, int64_t unit) {
    enum { END_MONTH = 10000 * 12 };
    mc_date_parts parts = mc_date_split(mc_datetime_to_date(value));
    int64_t months =
        mc_long_magnitude(count) < END_MONTH ? parts.year * 12 + parts.month - 1 + count * unit : 0;
    if (months < 12 || months >= END_MONTH)
        return mc_fail_date_range(task);
    int year = (int)months / 12, month = (int)months % 12 + 1, last = mc_days_in_month(year, month);
    return mc_date_to_datetime(mc_date_of(year, month, parts.day < last ? parts.day : last)) +
           mc_time_of_day(value);
}
