/* Talend's TalendDate routine. */
#ifndef MC_FUNCTIONS_DATES_TALEND_DATE_H
#define MC_FUNCTIONS_DATES_TALEND_DATE_H

#include "functions/dates/dates.h"
#include "values/dates/fields.h"
#include "values/text.h"

mc_text mc_talend_format_in_utc(mc_task *task, const mc_date_pattern *pattern, mc_datetime value);
mc_text mc_talend_format_in_zone(mc_task *task, const mc_date_pattern *pattern, mc_datetime value,
                                 mc_text zone);
mc_text mc_talend_format_in_locale(mc_task *task, const mc_date_pattern *pattern, mc_datetime value,
                                   mc_text code);
mc_text mc_talend_format_with_offset(mc_task *task, mc_datetime value);
mc_text mc_talend_format_now(mc_task *task, mc_opt_text pattern);

/* Reading is always strict, so these ignore `lenient`. */
mc_date mc_talend_parse_day(mc_task *task, const mc_date_pattern *pattern, mc_text text);
mc_date mc_talend_parse_day_lenient(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                    bool lenient);
mc_datetime mc_talend_parse_lenient(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                    bool lenient);
mc_datetime mc_talend_parse_in_utc(mc_task *task, const mc_date_pattern *pattern, mc_text text);
mc_datetime mc_talend_parse_in_utc_lenient(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                           bool lenient);
mc_date mc_talend_parse_day_in_locale(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                      mc_text code);
mc_datetime mc_talend_parse_in_locale(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                      mc_text code);

bool mc_talend_is_date(mc_task *task, mc_opt_text text, const mc_date_pattern *pattern);
bool mc_talend_is_date_by_default(mc_task *task, mc_opt_text text, mc_opt_text pattern);
bool mc_talend_is_date_sized(mc_task *task, mc_opt_text text, const mc_date_pattern *pattern,
                             bool ignore_zone);
bool mc_talend_is_date_strict(mc_task *task, mc_opt_text text, const mc_date_pattern *pattern);

static inline int32_t mc_talend_compare_dates(mc_opt_datetime left, mc_opt_datetime right) {
    return left.present && right.present ? mc_long_compare(left.value, right.value)
                                         : left.present - right.present;
}

int32_t mc_talend_compare_formatted(mc_task *task, mc_opt_datetime left, mc_opt_datetime right,
                                    const mc_date_pattern *pattern);

/* A unit that arrives as a pattern is one that the compiler found to have no time of day. */
mc_datetime mc_talend_add(mc_task *task, mc_datetime value, int32_t count, mc_text unit);
mc_date mc_talend_add_to_day(mc_task *task, mc_date date, int32_t count, const mc_date_pattern *unit);
mc_text mc_talend_add_to_text(mc_task *task, mc_text text, const mc_date_pattern *pattern, int32_t count,
                              mc_text unit);
mc_datetime mc_talend_set(mc_task *task, mc_datetime value, int32_t number, mc_text unit);
mc_date mc_talend_set_in_day(mc_task *task, mc_date date, int32_t number, const mc_date_pattern *unit);

static inline int64_t mc_talend_difference_in_days(mc_datetime left, mc_datetime right) {
    return (left - right) / MC_DAY;
}

int64_t mc_talend_difference(mc_task *task, mc_datetime left, mc_datetime right, mc_opt_text unit);
int64_t mc_talend_difference_dst(mc_task *task, mc_datetime left, mc_datetime right, mc_opt_text unit,
                                 bool ignore_dst);
int32_t mc_talend_difference_completed(mc_task *task, mc_datetime left, mc_datetime right, mc_opt_text unit);

/* Inline, so that of a literal `part` only its own case remains. */
static inline __attribute__((always_inline, flatten)) int32_t mc_talend_part_of_date(mc_opt_text part,
                                                                                     mc_opt_datetime value) {
    mc_text name = part.value;
    if (!value.present)
        return 0;
    mc_date date = mc_datetime_to_date(value.value);
    char letter = mc_text_is(name, "YEAR")                   ? 'y'
                  : mc_text_is(name, "MONTH")                ? 'M'
                  : mc_text_is(name, "DAY_OF_MONTH")         ? 'd'
                  : mc_text_is(name, "DAY_OF_YEAR")          ? 'D'
                  : mc_text_is(name, "WEEK_OF_YEAR")         ? 'w'
                  : mc_text_is(name, "WEEK_OF_MONTH")        ? 'W'
                  : mc_text_is(name, "DAY_OF_WEEK_IN_MONTH") ? 'F'
                                                             : 0;
    if (letter)
        return mc_date_field(date, mc_date_split(date), letter) - (letter == 'M');
    return mc_text_is(name, "DAY_OF_WEEK") ? mc_date_weekday(date) % 7 + 1
           : mc_text_is(name, "HOUR")      ? mc_datetime_hour(value.value) % 12
           : mc_text_is(name, "MINUTE")    ? mc_datetime_minute(value.value)
           : mc_text_is(name, "SECOND")    ? mc_datetime_second(value.value)
           : mc_text_is(name, "TIMEZONE")  ? mc_zone_period_named(mc_job_zone(), MC_TEXT(""))->offset / 3600
                                           : 0;
}

mc_date mc_date_first_of_month(mc_date date);
mc_date mc_date_last_of_month(mc_date date);
mc_datetime mc_datetime_first_of_month(mc_datetime value);
mc_datetime mc_datetime_last_of_month(mc_datetime value);

mc_datetime mc_talend_random_date(mc_task *task, mc_opt_text first, mc_opt_text last);

/* These take the formats of SQL: DD, MON, HH24, MI. */
mc_opt_datetime mc_talend_to_date(mc_task *task, mc_opt_text text, mc_opt_text format);
mc_opt_datetime mc_talend_to_date_by_default(mc_task *task, mc_opt_text text);
mc_text mc_talend_date_to_char(mc_task *task, mc_datetime value, mc_opt_text format);
mc_opt_datetime mc_talend_add_to_date(mc_task *task, mc_opt_datetime value, mc_opt_text unit, int32_t count);

#endif
