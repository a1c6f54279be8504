/* The part of TalendDate that computes with dates. */
#include "functions/dates/talend_date.h"

#include "functions/random.h"
#include "values/dates/fields.h"
#include "values/text.h"

/* One of the two is 0. */
typedef struct time_unit {
    int months;
    int64_t microseconds;
} time_unit;

static void refuse_unit(mc_task *task, mc_text name, const char *known) {
    mc_fail(task, "argument", "%s is not a unit here; use one of %s", mc_show(task, name.data, name.size),
            known);
}

static time_unit unit_named(mc_task *task, mc_text name) {
    if (mc_text_is(name, "dd") || mc_text_is_word(name, "dd"))
        return (time_unit){0, MC_DAY};
    if (mc_text_is(name, "MM") || mc_text_is_word(name, "yyyy"))
        return (time_unit){name.size == 2 ? 1 : 12, 0};
    if (mc_text_is(name, "HH") || mc_text_is(name, "mm"))
        return (time_unit){0, *name.data == 'H' ? MC_HOUR : MC_MINUTE};
    if (mc_text_is_word(name, "ss"))
        return (time_unit){0, MC_SECOND};
    if (!mc_text_is_word(name, "SSS"))
        refuse_unit(task, name, "yyyy, MM, dd, HH, mm, ss and SSS");
    return (time_unit){0, 1000};
}

static mc_datetime add(mc_task *task, mc_datetime value, int32_t count, time_unit unit) {
    return unit.months ? mc_datetime_plus_in_months(task, value, count, unit.months)
                       : mc_datetime_plus(task, value, count, unit.microseconds);
}

mc_datetime mc_talend_add(mc_task *task, mc_datetime value, int32_t count, mc_text unit) {
    return add(task, value, count, unit_named(task, unit));
}

mc_date mc_talend_add_to_day(mc_task *task, mc_date date, int32_t count, const mc_date_pattern *unit) {
    return mc_datetime_to_date(
        mc_talend_add(task, mc_date_to_datetime(date), count, mc_date_pattern_source(unit)));
}

mc_opt_datetime mc_talend_add_to_date(mc_task *task, mc_opt_datetime value, mc_opt_text unit, int32_t count) {
    static const struct {
        const char *name;
        time_unit unit;
    } units[] = {
        {"DD", {0, MC_DAY}},    {"MM", {1, 0}},         {"YYYY", {12, 0}},    {"HH", {0, MC_HOUR}},
        {"MI", {0, MC_MINUTE}}, {"SS", {0, MC_SECOND}}, {"Y", {12, 0}},       {"YY", {12, 0}},
        {"YYY", {12, 0}},       {"MON", {1, 0}},        {"MONTH", {1, 0}},    {"D", {0, MC_DAY}},
        {"DDD", {0, MC_DAY}},   {"DY", {0, MC_DAY}},    {"DAY", {0, MC_DAY}}, {"HH12", {0, MC_HOUR}},
        {"HH24", {0, MC_HOUR}}, {"MS", {0, 1000}},
    };
    if (!value.present || unit.value.size == 0)
        return (mc_opt_datetime){0};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (mc_text_is_word(unit.value, units[i].name))
            return mc_some_datetime(add(task, value.value, count, units[i].unit));
    int per_millisecond = mc_text_is_word(unit.value, "US")   ? 1000
                          : mc_text_is_word(unit.value, "NS") ? 1000000
                                                              : 0;
    if (per_millisecond)
        return mc_some_datetime(mc_datetime_plus(task, value.value, count / per_millisecond, 1000));
    refuse_unit(task, unit.value, "YYYY, MM, DD, HH, MI, SS, MS, US and NS");
    return (mc_opt_datetime){0};
}

mc_datetime mc_talend_set(mc_task *task, mc_datetime value, int32_t number, mc_text unit) {
    mc_date_parts date = mc_date_split(mc_datetime_to_date(value));
    mc_time_parts time = mc_time_split(value);
    int *part = mc_text_is_word(unit, "yyyy") ? &date.year
                : mc_text_is(unit, "MM")      ? &date.month
                : mc_text_is_word(unit, "dd") ? &date.day
                : mc_text_is(unit, "HH")      ? &time.hour
                : mc_text_is(unit, "mm")      ? &time.minute
                                              : NULL;
    if (part)
        *part = number;
    else
        refuse_unit(task, unit, "yyyy, MM, dd, HH and mm");
    return mc_datetime_from_parts(task, date.year, date.month, date.day, time.hour, time.minute,
                                  time.second) +
           time.microsecond;
}

mc_date mc_talend_set_in_day(mc_task *task, mc_date date, int32_t number, const mc_date_pattern *unit) {
    return mc_datetime_to_date(
        mc_talend_set(task, mc_date_to_datetime(date), number, mc_date_pattern_source(unit)));
}

/* By the calendar's fields alone. */
static int32_t months_between(mc_datetime left, mc_datetime right) {
    return 12 * (mc_datetime_year(left) - mc_datetime_year(right)) + mc_datetime_month(left) -
           mc_datetime_month(right);
}

int64_t mc_talend_difference(mc_task *task, mc_datetime left, mc_datetime right, mc_opt_text unit) {
    time_unit step = unit_named(task, unit.present ? unit.value : MC_TEXT("SSS"));
    if (step.months)
        return step.months == 1 ? months_between(left, right)
                                : mc_datetime_year(left) - mc_datetime_year(right);
    return step.microseconds == MC_DAY ? mc_talend_difference_in_days(left, right)
                                       : (left - right) / step.microseconds;
}

int64_t mc_talend_difference_dst(mc_task *task, mc_datetime left, mc_datetime right, mc_opt_text unit,
                                 bool ignore_dst) {
    if (!ignore_dst && !unit_named(task, unit.present ? unit.value : MC_TEXT("SSS")).months) {
        left = mc_zone_to_instant(mc_job_zone(), left);
        right = mc_zone_to_instant(mc_job_zone(), right);
    }
    return mc_talend_difference(task, left, right, unit);
}

int32_t mc_talend_difference_completed(mc_task *task, mc_datetime left, mc_datetime right, mc_opt_text unit) {
    int step = !unit.present || mc_text_is_word(unit.value, "yyyy") ? 12 : 1;
    if (step == 1 && !mc_text_is(unit.value, "MM"))
        refuse_unit(task, unit.value, "yyyy and MM");
    mc_datetime later = left > right ? left : right, earlier = left > right ? right : left;
    int32_t months = months_between(later, earlier);
    months -= mc_datetime_plus_months(task, earlier, months) > later;
    return (left > right ? months : -months) / step;
}

int32_t mc_talend_rarer_part(mc_text name, mc_datetime value) {
    mc_date date = mc_datetime_to_date(value);
    char letter = mc_text_is(name, "DAY_OF_YEAR")            ? 'D'
                  : mc_text_is(name, "WEEK_OF_YEAR")         ? 'w'
                  : mc_text_is(name, "WEEK_OF_MONTH")        ? 'W'
                  : mc_text_is(name, "DAY_OF_WEEK_IN_MONTH") ? 'F'
                                                             : 0;
    if (letter)
        return mc_date_field(date, mc_date_split(date), letter);
    return mc_text_is(name, "DAY_OF_WEEK") ? mc_date_weekday(date) % 7 + 1
           : mc_text_is(name, "HOUR")      ? mc_datetime_hour(value) % 12
           : mc_text_is(name, "MINUTE")    ? mc_datetime_minute(value)
           : mc_text_is(name, "SECOND")    ? mc_datetime_second(value)
           : mc_text_is(name, "TIMEZONE")  ? mc_zone_period_named(mc_job_zone(), MC_TEXT(""))->offset / 3600
                                           : 0;
}

mc_date mc_date_first_of_month(mc_date date) {
    return date + 1 - mc_date_day(date);
}

mc_date mc_date_last_of_month(mc_date date) {
    mc_date_parts parts = mc_date_split(date);
    return date + mc_days_in_month(parts.year, parts.month) - parts.day;
}

mc_datetime mc_datetime_first_of_month(mc_datetime value) {
    return mc_date_to_datetime(mc_date_first_of_month(mc_datetime_to_date(value))) + mc_time_of_day(value);
}

mc_datetime mc_datetime_last_of_month(mc_datetime value) {
    return mc_date_to_datetime(mc_date_last_of_month(mc_datetime_to_date(value))) + mc_time_of_day(value);
}

mc_datetime mc_talend_random_date(mc_task *task, mc_opt_text first, mc_opt_text last) {
    const mc_date_pattern *pattern = mc_date_pattern_prepare(task, MC_TEXT("yyyy-MM-dd"));
    mc_datetime start =
        mc_date_pattern_parse(task, pattern, first.present ? first.value : MC_TEXT("1970-01-01"));
    mc_datetime end = mc_date_pattern_parse(task, pattern, last.present ? last.value : MC_TEXT("2099-12-31"));
    if (end < start) {
        mc_fail(task, "argument", "the last date is before the first");
        return 0;
    }
    return start + mc_time_of_day(mc_now()) +
           1000 * (int64_t)mc_random_below((uint64_t)(end - start) / 1000 + 1);
}
