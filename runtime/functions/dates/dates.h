/* The methods of dates: java.util.Date's and mapc's own. */
#ifndef MC_FUNCTIONS_DATES_DATES_H
#define MC_FUNCTIONS_DATES_DATES_H

#include "values/date.h"
#include "values/dates/pattern.h"
#include "values/number.h"

/* In the job's zone, as of the system's last tick, in whole milliseconds. */
mc_datetime mc_now(void);
int64_t mc_now_in_milliseconds(void);

/* Stops the clock at that time in the job's zone, for tests. Call it before any thread starts. */
void mc_set_clock(mc_datetime now);

/* Milliseconds since 1970 in UTC. */
int64_t mc_datetime_to_milliseconds(mc_datetime value);
mc_datetime mc_datetime_from_milliseconds(mc_task *task, int64_t milliseconds);

mc_date mc_date_from_parts(mc_task *task, int32_t year, int32_t month, int32_t day);
mc_datetime mc_datetime_from_parts(mc_task *task, int32_t year, int32_t month, int32_t day, int32_t hour,
                                   int32_t minute, int32_t second);

/* `unit` is in microseconds. */
static inline mc_datetime mc_datetime_plus(mc_task *task, mc_datetime value, int64_t count, int64_t unit) {
    if (MC_UNLIKELY(__builtin_mul_overflow(count, unit, &count) ||
                    __builtin_add_overflow(value, count, &value)))
        return mc_fail_date_range(task);
    return mc_datetime_checked(task, value);
}

/* `unit` is in months. A day that the new month lacks becomes its last. */
mc_datetime mc_datetime_plus_in_months(mc_task *task, mc_datetime value, int64_t count, int64_t unit);

/* Defines mc_TYPE_plus_NAME and mc_TYPE_minus_NAME for a datetime, or for both a datetime and a date. */
#define MC_DEFINE_TIME_STEP(name, plus, unit)                                                                \
    static inline mc_datetime mc_datetime_plus_##name(mc_task *task, mc_datetime value, int64_t count) {     \
        return plus(task, value, count, unit);                                                               \
    }                                                                                                        \
    static inline mc_datetime mc_datetime_minus_##name(mc_task *task, mc_datetime value, int64_t count) {    \
        return plus(task, value, count, -(unit));                                                            \
    }
#define MC_DEFINE_DATE_STEP(name, plus, unit)                                                                \
    MC_DEFINE_TIME_STEP(name, plus, unit)                                                                    \
    static inline mc_date mc_date_plus_##name(mc_task *task, mc_date date, int64_t count) {                  \
        return mc_datetime_to_date(plus(task, mc_date_to_datetime(date), count, unit));                      \
    }                                                                                                        \
    static inline mc_date mc_date_minus_##name(mc_task *task, mc_date date, int64_t count) {                 \
        return mc_datetime_to_date(plus(task, mc_date_to_datetime(date), count, -(unit)));                   \
    }

MC_DEFINE_TIME_STEP(seconds, mc_datetime_plus, MC_SECOND)
MC_DEFINE_TIME_STEP(minutes, mc_datetime_plus, MC_MINUTE)
MC_DEFINE_TIME_STEP(hours, mc_datetime_plus, MC_HOUR)
MC_DEFINE_DATE_STEP(days, mc_datetime_plus, MC_DAY)
MC_DEFINE_DATE_STEP(weeks, mc_datetime_plus, 7 * MC_DAY)
MC_DEFINE_DATE_STEP(months, mc_datetime_plus_in_months, 1)
MC_DEFINE_DATE_STEP(years, mc_datetime_plus_in_months, 12)

static inline int32_t mc_date_year(mc_date date) {
    return mc_date_split(date).year;
}

static inline int32_t mc_datetime_year(mc_datetime value) {
    return mc_date_year(mc_datetime_to_date(value));
}

static inline int32_t mc_date_month(mc_date date) {
    return mc_date_split(date).month;
}

static inline int32_t mc_datetime_month(mc_datetime value) {
    return mc_date_month(mc_datetime_to_date(value));
}

static inline int32_t mc_date_day(mc_date date) {
    return mc_date_split(date).day;
}

static inline int32_t mc_datetime_day(mc_datetime value) {
    return mc_date_day(mc_datetime_to_date(value));
}

static inline int32_t mc_datetime_hour(mc_datetime value) {
    return mc_time_split(value).hour;
}

static inline int32_t mc_datetime_minute(mc_datetime value) {
    return mc_time_split(value).minute;
}

static inline int32_t mc_datetime_second(mc_datetime value) {
    return mc_time_split(value).second;
}

static inline int32_t mc_datetime_microsecond(mc_datetime value) {
    return mc_time_split(value).microsecond;
}

static inline int32_t mc_datetime_quarter(mc_datetime value) {
    return (mc_datetime_month(value) + 2) / 3;
}

static inline int32_t mc_datetime_weekday(mc_datetime value) {
    return mc_date_weekday(mc_datetime_to_date(value));
}

static inline int32_t mc_datetime_day_of_year(mc_datetime value) {
    return mc_date_day_of_year(mc_datetime_to_date(value));
}

/* An ISO week belongs to the year of its Thursday. */
static inline mc_date mc_datetime_thursday(mc_datetime value) {
    return mc_datetime_to_date(value) + 4 - mc_datetime_weekday(value);
}

static inline int32_t mc_datetime_iso_week(mc_datetime value) {
    return (mc_date_day_of_year(mc_datetime_thursday(value)) + 6) / 7;
}

static inline int32_t mc_datetime_iso_year(mc_datetime value) {
    return mc_date_year(mc_datetime_thursday(value));
}

static inline int32_t mc_datetime_month_length(mc_datetime value) {
    return mc_days_in_month(mc_datetime_year(value), mc_datetime_month(value));
}

static inline bool mc_datetime_in_leap_year(mc_datetime value) {
    return mc_is_leap_year(mc_datetime_year(value));
}

static inline int32_t mc_datetime_java_year(mc_datetime value) {
    return mc_datetime_year(value) - 1900;
}

static inline int32_t mc_datetime_java_month(mc_datetime value) {
    return mc_datetime_month(value) - 1;
}

static inline int32_t mc_datetime_java_weekday(mc_datetime value) {
    return mc_datetime_weekday(value) % 7;
}

static inline bool mc_datetime_before(mc_datetime left, mc_datetime right) {
    return left < right;
}

static inline bool mc_datetime_after(mc_datetime left, mc_datetime right) {
    return left > right;
}

static inline int32_t mc_datetime_days_until(mc_datetime start, mc_datetime end) {
    return mc_datetime_to_date(end) - mc_datetime_to_date(start);
}

static inline mc_text mc_datetime_format(mc_task *task, mc_datetime value, const mc_date_pattern *pattern) {
    return mc_date_pattern_format(task, pattern, value);
}

#endif
