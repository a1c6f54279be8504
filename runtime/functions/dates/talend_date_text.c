/* The part of TalendDate that reads and writes dates. */
#include "functions/dates/talend_date.h"

#include "functions/numbers/numbers.h"
#include "values/dates/pattern_parts.h"
#include "values/prepared.h"

#define DEFAULT_PATTERN MC_TEXT("yyyy-MM-dd HH:mm:ss")

static mc_text format_in(mc_task *task, const mc_date_pattern *pattern, mc_datetime value,
                         const mc_zone *zone) {
    mc_datetime instant = mc_zone_to_instant(mc_job_zone(), value);
    const mc_zone_period *period = mc_zone_at(zone, instant);
    mc_datetime local = mc_datetime_checked(task, instant + period->offset * MC_SECOND);
    return mc_date_pattern_write(task, pattern, &mc_english_names, period, local);
}

mc_text mc_talend_format_in_utc(mc_task *task, const mc_date_pattern *pattern, mc_datetime value) {
    return format_in(task, pattern, value, &mc_utc);
}

mc_text mc_talend_format_in_zone(mc_task *task, const mc_date_pattern *pattern, mc_datetime value,
                                 mc_text zone) {
    return format_in(task, pattern, value, mc_zone_named(task, zone));
}

mc_text mc_talend_format_in_locale(mc_task *task, const mc_date_pattern *pattern, mc_datetime value,
                                   mc_text code) {
    return mc_date_pattern_write(task, pattern, mc_date_names_for(task, code), NULL, value);
}

mc_text mc_talend_format_with_offset(mc_task *task, mc_datetime value) {
    const mc_date_pattern *pattern = mc_date_pattern_prepare(task, MC_TEXT("yyyy-MM-dd HH:mm:ss.SSSXXX"));
    mc_text text = mc_date_pattern_format(task, pattern, value);
    if (text.size == 0 || text.data[text.size - 1] != 'Z')
        return text;
    return mc_text_concat(task, 2, (mc_text[]){{text.data, text.size - 1}, MC_TEXT("+00:00")});
}

typedef struct rewrite {
    const char *from, *to;
} rewrite;

/* Outside quotes, the first rule that fits at each place applies. */
static void *rewrite_pattern(mc_task *task, mc_text format, const rewrite *rules) {
    char *out = mc_arena_room(&task->arena, 5 * format.size);
    bool quoted = false;
    for (const char *next = format.data, *end = next + format.size; next < end;) {
        const rewrite *rule = rules;
        while (rule->from && (quoted || strncmp(next, rule->from, strlen(rule->from)) != 0))
            rule++;
        quoted ^= *next == '\'';
        out = mc_text_copy(out, rule->from ? mc_text_of(rule->to) : (mc_text){next, 1});
        next += rule->from ? strlen(rule->from) : 1;
    }
    const mc_date_pattern *pattern = mc_date_pattern_prepare(task, mc_text_claim(task, out));
    return task->failed ? NULL : (void *)pattern;
}

static void *make_clock_pattern(mc_task *task, mc_text format) {
    static const rewrite rules[] = {{"CC", "yy"}, {"YY", "yy"}, {"DD", "dd"}, {"hh", "HH"}, {0}};
    return rewrite_pattern(task, format, rules);
}

static void *make_sql_pattern(mc_task *task, mc_text format) {
    static const rewrite rules[] = {
        {"Y", "y"},     {"RR", "yy"},  {"MONTH", "MMMM"}, {"MON", "MMM"},      {"MM", "MM"},
        {"MI", "mm"},   {"MS", "SSS"}, {"WW", "w"},       {"W", "F"},          {"AM", "a"},
        {"PM", "a"},    {"A.M.", "a"}, {"P.M.", "a"},     {"DAY", "EEEE"},     {"DY", "EEE"},
        {"DDD", "DDD"}, {"DD", "dd"},  {"HH24", "HH"},    {"HH12", "hh"},      {"HH", "hh"},
        {"SSS", "SSS"}, {"SS", "ss"},  {"US", "SSSSSS"},  {"NS", "SSSSSSSSS"}, {0},
    };
    return rewrite_pattern(task, format, rules);
}

static mc_prepared clock_patterns = {.plural = "date patterns", .make = make_clock_pattern};
static mc_prepared sql_patterns = {.plural = "date patterns", .make = make_sql_pattern};

mc_text mc_talend_format_now(mc_task *task, mc_opt_text pattern) {
    const mc_date_pattern *found =
        mc_prepared_find(task, &clock_patterns, pattern.present ? pattern.value : DEFAULT_PATTERN);
    return found ? mc_date_pattern_format(task, found, mc_now()) : (mc_text){0};
}

mc_opt_datetime mc_talend_to_date(mc_task *task, mc_opt_text text, mc_opt_text format) {
    if (text.value.size == 0)
        return (mc_opt_datetime){0};
    if (mc_text_equals(format.value, MC_TEXT("J")))
        return mc_some_datetime(mc_datetime_from_milliseconds(task, mc_long_parse(task, text.value)));
    const mc_date_pattern *pattern = mc_prepared_find(
        task, &sql_patterns, format.value.size ? format.value : MC_TEXT("MM/DD/YYYY HH24:MI:SS.MS"));
    return mc_some_datetime(pattern ? mc_date_pattern_parse(task, pattern, text.value) : 0);
}

mc_opt_datetime mc_talend_to_date_by_default(mc_task *task, mc_opt_text text) {
    return mc_talend_to_date(task, text, (mc_opt_text){0});
}

mc_text mc_talend_date_to_char(mc_task *task, mc_datetime value, mc_opt_text format) {
    if (mc_text_equals(format.value, MC_TEXT("J")))
        return mc_long_to_text(task, mc_datetime_to_milliseconds(value));
    const mc_date_pattern *pattern = mc_prepared_find(
        task, &sql_patterns, format.value.size ? format.value : MC_TEXT("MM/DD/YYYY HH24:MI:SS"));
    return pattern ? mc_date_pattern_format(task, pattern, value) : (mc_text){0};
}

mc_date mc_talend_parse_day(mc_task *task, const mc_date_pattern *pattern, mc_text text) {
    return mc_datetime_to_date(mc_date_pattern_parse(task, pattern, text));
}

mc_date mc_talend_parse_day_lenient(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                    bool lenient) {
    (void)lenient;
    return mc_talend_parse_day(task, pattern, text);
}

mc_datetime mc_talend_parse_lenient(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                    bool lenient) {
    (void)lenient;
    return mc_date_pattern_parse(task, pattern, text);
}

mc_datetime mc_talend_parse_in_utc(mc_task *task, const mc_date_pattern *pattern, mc_text text) {
    return mc_date_pattern_parse_in(task, pattern, &mc_english_names, &mc_utc, text);
}

mc_datetime mc_talend_parse_in_utc_lenient(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                           bool lenient) {
    (void)lenient;
    return mc_talend_parse_in_utc(task, pattern, text);
}

mc_datetime mc_talend_parse_in_locale(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                      mc_text code) {
    return mc_date_pattern_parse_in(task, pattern, mc_date_names_for(task, code), NULL, text);
}

mc_date mc_talend_parse_day_in_locale(mc_task *task, const mc_date_pattern *pattern, mc_text text,
                                      mc_text code) {
    return mc_datetime_to_date(mc_talend_parse_in_locale(task, pattern, text, code));
}

/* The text as the pattern writes it, or null if it is no date. An offset has many spellings, so text with one
   comes back as it is. */
static mc_opt_text written_again(mc_task *task, mc_opt_text text, const mc_date_pattern *pattern) {
    mc_moment moment;
    if (mc_layout_scan(&pattern->layout, text.value, &moment.local))
        return text;
    if (!text.present || mc_date_pattern_read(pattern, &mc_english_names, text.value, &moment))
        return (mc_opt_text){0};
    return pattern->has_zone ? text : mc_some_text(mc_date_pattern_format(task, pattern, moment.local));
}

bool mc_talend_is_date(mc_task *task, mc_opt_text text, const mc_date_pattern *pattern) {
    mc_opt_text again = written_again(task, text, pattern);
    return again.present && (mc_text_equals(again.value, text.value) ||
                             mc_text_is_word(text.value, mc_text_to_string(task, again.value)));
}

bool mc_talend_is_date_by_default(mc_task *task, mc_opt_text text, mc_opt_text pattern) {
    return mc_talend_is_date(
        task, text, mc_date_pattern_prepare(task, pattern.present ? pattern.value : DEFAULT_PATTERN));
}

bool mc_talend_is_date_sized(mc_task *task, mc_opt_text text, const mc_date_pattern *pattern,
                             bool ignore_zone) {
    (void)ignore_zone; /* a datetime has none, so no hour is ever missing from a day */
    mc_opt_text again = written_again(task, text, pattern);
    return again.present && again.value.size == text.value.size;
}

bool mc_talend_is_date_strict(mc_task *task, mc_opt_text text, const mc_date_pattern *pattern) {
    mc_opt_text again = written_again(task, text, pattern);
    return again.present && mc_text_equals(again.value, text.value);
}

int32_t mc_talend_compare_formatted(mc_task *task, mc_opt_datetime left, mc_opt_datetime right,
                                    const mc_date_pattern *pattern) {
    if (!left.present || !right.present)
        return mc_talend_compare_dates(left, right);
    mc_text first = mc_date_pattern_format(task, pattern, left.value);
    return mc_text_compare(first, mc_date_pattern_format(task, pattern, right.value));
}

mc_text mc_talend_add_to_text(mc_task *task, mc_text text, const mc_date_pattern *pattern, int32_t count,
                              mc_text unit) {
    mc_datetime value = mc_date_pattern_parse(task, pattern, text);
    return mc_date_pattern_format(task, pattern, mc_talend_add(task, value, count, unit));
}
