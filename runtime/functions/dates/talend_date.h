/* Talend's TalendDate routine. */
#ifndef MC_FUNCTIONS_DATES_TALEND_DATE_H
#define MC_FUNCTIONS_DATES_TALEND_DATE_H

#include "functions/dates/dates.h"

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

int32_t mc_talend_rarer_part(mc_text name, mc_datetime value);

/* For a literal `part`, which it nearly always is, the C compiler leaves only one case. */
static inline int32_t mc_talend_part_of_date(mc_opt_text part, mc_opt_datetime value) {
    mc_text name = part.value;
    if (!value.present)
        return 0;
    if (name.size == 4 && memcmp(name.data, "YEAR", 4) == 0)
        return mc_datetime_year(value.value);
    if (name.size == 5 && memcmp(name.data, "MONTH", 5) == 0)
        return mc_datetime_java_month(value.value);
    if (name.size == 12 && memcmp(name.data, "DAY_OF_MONTH", 12) == 0)
        return mc_datetime_day(value.value);
    return mc_talend_rarer_part(name, value.value);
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
