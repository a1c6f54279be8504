#include "values/dates/pattern_parts.h"

#include "values/cursor.h"
#include "values/date.h"
#include "values/dates/fields.h"
#include "values/dates/name_matching.h"
#include "values/text.h"

/* Java's own window moves with the clock, which would let one input give two results. */
enum { FIRST_SHORT_YEAR = 1950 };

static const char MISMATCH[] = "it does not have that form";
static const char CONFLICT[] = "its parts contradict each other";

/* What was read, under the letters that stand for it. */
typedef struct fields {
    uint64_t seen;
    int value[64];
} fields;

static bool has(const fields *found, char letter) {
    return found->seen & mc_field_bit(letter);
}

static int get(const fields *found, char letter, int absent) {
    return has(found, letter) ? found->value[letter - 'A'] : absent;
}

static const char *set(fields *found, char letter, int value) {
    if (get(found, letter, value) != value)
        return CONFLICT;
    found->seen |= mc_field_bit(letter);
    found->value[letter - 'A'] = value;
    return NULL;
}

static inline const char *read_year(mc_cursor *cursor, const mc_pattern_part *part, int *year) {
    const char *start = cursor->next;
    if (!mc_take_number(cursor, part->least, part->most, year))
        return MISMATCH;
    if (cursor->next - start == 2 && part->count <= 2)
        *year += FIRST_SHORT_YEAR / 100 * 100 + 100 * (*year < FIRST_SHORT_YEAR % 100);
    else if (cursor->next - start < 4)
        return part->count <= 2 ? MISMATCH : "the year needs four digits; yy reads two";
    return NULL;
}

/* The job's own zone comes first, since an abbreviation such as CST has several meanings. */
static bool take_zone_name(mc_cursor *cursor, int *offset) {
    static const struct {
        const char *name;
        int hours;
    } usual[] = {{"EST", -5}, {"EDT", -4}, {"CST", -6}, {"CDT", -5}, {"MST", -7},
                 {"MDT", -6}, {"PST", -8}, {"PDT", -7}, {"WET", 0},  {"WEST", 1},
                 {"CET", 1},  {"CEST", 2}, {"EET", 2},  {"EEST", 3}, {"JST", 9}};
    mc_text name = {cursor->next, 0};
    for (; mc_is_ascii_letter(mc_cursor_peek(cursor)); cursor->next++)
        name.size++;
    const mc_zone_period *period = name.size ? mc_zone_period_named(mc_job_zone(), name) : NULL;
    if (period) {
        *offset = period->offset;
        return true;
    }
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++)
        if (mc_text_is_word(name, usual[i].name)) {
            *offset = usual[i].hours * 3600;
            return true;
        }
    return false;
}

__attribute__((noinline)) static const char *read_other(mc_cursor *cursor, const mc_pattern_part *part,
                                                        const mc_date_names *names, int *value) {
    switch (part->letter) {
    case 'S':
        return mc_take_fraction(cursor, part->least, part->most, value) ? NULL : MISMATCH;
    case 'E':
        if (!mc_take_name(cursor, names->weekdays, names->short_weekdays, 7, value))
            return "a weekday's name is missing";
        ++*value;
        return NULL;
    case 'G':
        *value = 0;
        return mc_take_word(cursor, "AD") ? NULL : MISMATCH;
    default:
        return mc_take_offset(cursor, value) || take_zone_name(cursor, value)
                   ? NULL
                   : "an offset or a known zone is missing";
    }
}

static inline const char *read_value(mc_cursor *cursor, const mc_pattern_part *part,
                                     const mc_date_names *names, int *value) {
    if (part->kind == MC_PART_NUMBER)
        return mc_take_number(cursor, part->least, part->most, value) ? NULL : MISMATCH;
    if (part->kind == MC_PART_YEAR)
        return read_year(cursor, part, value);
    if (part->kind == MC_PART_MONTH_NAME)
        return mc_take_month(cursor, names, value) ? NULL : "a month's name is missing";
    if (part->letter == 'a')
        return mc_take_half(cursor, names, value) ? NULL : "AM or PM is missing";
    mc_cursor rest = *cursor; /* a copy, so that the cursor can stay in registers */
    const char *cause = read_other(&rest, part, names, value);
    cursor->next = rest.next;
    return cause;
}

static inline const char *read_part(mc_cursor *cursor, const mc_pattern_part *part,
                                    const mc_date_names *names, fields *found) {
    if (MC_UNLIKELY(!part->letter))
        return mc_take(cursor, part->literal) ? NULL : MISMATCH;
    int *value = &found->value[part->field - 'A'], earlier = MC_UNLIKELY(part->repeats_field) ? *value : -1;
    const char *cause = read_value(cursor, part, names, value);
    if (MC_UNLIKELY(cause))
        return cause;
    if (MC_UNLIKELY(part->repeats_field && *value != earlier))
        return CONFLICT;
    return !part->literal || mc_take(cursor, part->literal) ? NULL : MISMATCH;
}

static bool agrees(const fields *found, mc_date date) {
    mc_date_parts parts = mc_date_split(date);
    for (const char *letter = "uwWFDYyMd"; *letter; letter++) {
        bool names_week_year = *letter == 'y' && has(found, 'w') && !has(found, 'M') && !has(found, 'D');
        if (has(found, *letter) &&
            get(found, *letter, 0) != mc_date_field(date, parts, (char)(names_week_year ? 'Y' : *letter)))
            return false;
    }
    return true;
}

static const char *resolve_date(const fields *found, mc_moment *moment) {
    int year = get(found, 'y', get(found, 'Y', 1970));
    const char *cause = mc_moment_set_date(moment, year, get(found, 'M', 1), get(found, 'd', 1));
    if (cause || !(found->seen & MC_WEEK_FIELDS))
        return cause;

    /* The first day that agrees with every field, among those that the weeks leave. */
    mc_date first = mc_datetime_to_date(moment->local), count = 1;
    if (has(found, 'D')) {
        first = mc_date_of(year, 1, 1) + get(found, 'D', 1) - 1;
    } else if (has(found, 'w') && !has(found, 'd')) {
        first = mc_date_of(year, 1, 1) + 7 * (get(found, 'w', 1) % 100) - 13;
        count = 13;
    } else if (!has(found, 'd')) {
        count = 31;
    } else if (!has(found, 'y') && !has(found, 'Y')) {
        return NULL; /* without a year, a weekday says nothing */
    }
    for (mc_date date = first; date < first + count; date++)
        if (date >= MC_FIRST_DATE && date <= MC_LAST_DATE && agrees(found, date)) {
            moment->local = mc_date_to_datetime(date);
            return NULL;
        }
    return "no day fits all its parts";
}

/* Without AM or PM, h reads the hour as it is written, where Java would turn 12 into midnight. */
static const char *resolve_time(fields *found, mc_moment *moment) {
    enum { NO_HOUR = 24 };
    int half = get(found, 'a', -1), k = get(found, 'k', 1), h = get(found, 'h', 1),
        upper_k = get(found, 'K', 0);
    bool conflict = has(found, 'k') && set(found, 'H', k >= 1 && k <= 24 ? k % 24 : NO_HOUR);
    if (has(found, 'h'))
        conflict |= !!set(found, 'H', half < 0 ? h : h >= 1 && h <= 12 ? h % 12 + 12 * half : NO_HOUR);
    if (has(found, 'K'))
        conflict |= !!set(found, 'H', upper_k < 12 ? upper_k + 12 * (half > 0) : NO_HOUR);
    int hour = get(found, 'H', 12 * (half > 0));
    if (conflict || (half >= 0 && hour < NO_HOUR && half != (hour >= 12)))
        return CONFLICT;
    return mc_moment_add_time(moment, hour, get(found, 'm', 0), get(found, 's', 0), get(found, 'S', 0));
}

__attribute__((noinline)) static const char *
read_parts(const mc_date_pattern *pattern, const mc_date_names *names, mc_text text, mc_moment *moment) {
    mc_cursor cursor = mc_cursor_of(text);
    fields found;
    found.seen = pattern->fields;
    for (const mc_pattern_part *part = pattern->parts, *end = part + pattern->count; part < end; part++) {
        const char *cause = read_part(&cursor, part, names, &found);
        if (cause)
            return cause;
    }
    if (!mc_cursor_ended(&cursor))
        return "more text follows";
    moment->has_offset = has(&found, 'Z') && pattern->has_time;
    moment->offset = get(&found, 'Z', 0);
    const char *cause = resolve_date(&found, moment);
    return cause || !pattern->has_time ? cause : resolve_time(&found, moment);
}

const char *mc_date_pattern_read(const mc_date_pattern *pattern, const mc_date_names *names, mc_text text,
                                 mc_moment *moment) {
    *moment = (mc_moment){0};
    return mc_layout_scan(&pattern->layout, text, &moment->local) ? NULL
                                                                  : read_parts(pattern, names, text, moment);
}

mc_datetime mc_date_pattern_parse_in(mc_task *task, const mc_date_pattern *pattern,
                                     const mc_date_names *names, const mc_zone *zone, mc_text text) {
    mc_moment moment;
    const char *cause = mc_date_pattern_read(pattern, names, text, &moment);
    if (cause) {
        mc_fail(task, "format", "%s is not a date of the pattern %s: %s", mc_show(task, text.data, text.size),
                mc_show(task, pattern->source.data, pattern->source.size), cause);
        return 0;
    }
    if (moment.has_offset || !zone)
        return mc_moment_value(task, moment);
    return mc_datetime_checked(task, mc_zone_to_local(mc_job_zone(), mc_zone_to_instant(zone, moment.local)));
}

mc_datetime mc_date_pattern_parse(mc_task *task, const mc_date_pattern *pattern, mc_text text) {
    return mc_date_pattern_parse_in(task, pattern, &mc_english_names, NULL, text);
}
