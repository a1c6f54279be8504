#include "values/dates/pattern_parts.h"

#include "values/dates/fields.h"
#include "values/dates/name_matching.h"
#include "values/print.h"
#include "values/text.h"
#include <stdlib.h>

enum { PART_ROOM = 17 }; /* no part writes more */

static void put_pair(char *out, const mc_date_layout *layout, mc_layout_field field, int value) {
    if (layout->at[field] >= 0)
        mc_print_pair(out + layout->at[field], value);
}

static mc_text write_layout(mc_task *task, const mc_date_pattern *pattern, mc_datetime value) {
    const mc_date_layout *layout = &pattern->layout;
    char *out = memcpy(mc_arena_room(&task->arena, MC_LAYOUT_LIMIT), layout->text, MC_LAYOUT_LIMIT);
    mc_date_parts date = mc_date_split(mc_datetime_to_date(value));
    if (layout->at[MC_LAYOUT_YEAR] >= 0)
        mc_print_pair(mc_print_pair(out + layout->at[MC_LAYOUT_YEAR], date.year / 100), date.year % 100);
    put_pair(out, layout, MC_LAYOUT_MONTH, date.month);
    put_pair(out, layout, MC_LAYOUT_DAY, date.day);
    if (pattern->has_time) {
        mc_time_parts time = mc_time_split(value);
        put_pair(out, layout, MC_LAYOUT_HOUR, time.hour);
        put_pair(out, layout, MC_LAYOUT_MINUTE, time.minute);
        put_pair(out, layout, MC_LAYOUT_SECOND, time.second);
        if (layout->at[MC_LAYOUT_FRACTION] >= 0)
            *mc_print_pair(out + layout->at[MC_LAYOUT_FRACTION], time.microsecond / 10000) =
                (char)('0' + time.microsecond / 1000 % 10);
    }
    return mc_text_claim(task, out + layout->size);
}

static inline char *print_padded(char *out, unsigned value, int count) {
    if (count <= 2 && value < 100) {
        unsigned is_short = (value < 10) & (count == 1); /* which is hard to predict */
        memcpy(out, mc_digit_pairs + (2 * value + is_short), 2);
        return out + 2 - is_short;
    }
    if (count == 4 && value < 10000)
        return mc_print_pair(mc_print_pair(out, (int)(value / 100)), (int)(value % 100));
    for (; count > 8; count--)
        *out++ = '0';
    return mc_print_significant(out, mc_digits_of(value), count);
}

static inline char *print_name(char *out, const mc_name name) {
    memcpy(out, name, sizeof(mc_name));
    return out + mc_name_size(name);
}

/* S and SS show all of the milliseconds, as in Java, unless there are none. */
static char *print_fraction(char *out, int microsecond, int count) {
    *mc_print_eight(out, (uint32_t)microsecond * 100) = '0';
    return out + (count < 3 && microsecond >= 1000 ? 3 : count);
}

static char *print_offset(char *out, int offset, mc_pattern_part part) {
    int minutes = abs(offset) / 60;
    if (part.letter == 'X' && offset == 0) {
        *out = 'Z';
        return out + 1;
    }
    *out = offset < 0 ? '-' : '+';
    out = mc_print_pair(out + 1, minutes / 60);
    if (part.letter == 'X' && part.count == 1 && minutes % 60 == 0)
        return out;
    if (part.letter == 'X' && part.count == 3)
        *out++ = ':';
    return mc_print_pair(out, minutes % 60);
}

typedef struct writing {
    const mc_date_names *names;
    const mc_zone_period *period;
    int number['z' + 1]; /* under its letter */
} writing;

/* Only those that the pattern may need. */
static inline void find_numbers(int *number, const mc_date_pattern *pattern, mc_datetime value) {
    mc_date date = mc_datetime_to_date(value);
    mc_date_parts parts = mc_date_split(date);
    number['y'] = parts.year;
    number['M'] = parts.month;
    number['d'] = parts.day;
    for (uint64_t rest = pattern->fields & (MC_WEEK_FIELDS | mc_field_bit('Y')); rest; rest &= rest - 1) {
        int letter = 'A' + __builtin_ctzll(rest);
        number[letter] = mc_date_field(date, parts, (char)letter);
    }
    if (!pattern->has_time)
        return;
    mc_time_parts time = mc_time_split(value);
    number['a'] = time.hour >= 12;
    number['H'] = time.hour;
    number['k'] = time.hour + 24 * (time.hour == 0);
    number['K'] = time.hour - 12 * number['a'];
    number['h'] = number['K'] + 12 * (number['K'] == 0);
    number['m'] = time.minute;
    number['s'] = time.second;
    number['S'] = time.microsecond;
}

static char *print_other(char *out, const writing *value, const mc_pattern_part *part) {
    const mc_date_names *names = value->names;
    switch (part->letter) {
    case 'a':
        return print_name(out, names->halves[value->number['a']]);
    case 'E':
        return print_name(
            out, (part->count > 3 ? names->weekdays : names->short_weekdays)[value->number['u'] - 1]);
    case 'S':
        return print_fraction(out, value->number['S'], part->count);
    case 'Z':
    case 'X':
        return print_offset(out, value->period->offset, *part);
    case 'z':
        return mc_text_put(out, mc_text_of(value->period->name));
    default:
        return mc_text_copy(out, MC_TEXT("AD"));
    }
}

static inline char *print_part(char *out, const writing *value, const mc_pattern_part *part) {
    const mc_date_names *names = value->names;
    const int *number = &value->number[(int)part->letter];
    if (part->kind == MC_PART_NUMBER)
        out = print_padded(out, (unsigned)*number, part->count);
    else if (part->kind == MC_PART_YEAR)
        out = print_padded(out, part->count == 2 ? (unsigned)*number % 100 : (unsigned)*number, part->count);
    else if (part->kind == MC_PART_MONTH_NAME)
        out = print_name(out, (part->count > 3 ? names->months : names->short_months)[*number - 1]);
    else if (part->letter)
        out = print_other(out, value, part);
    *out = part->literal;
    return out + (part->literal || !part->letter);
}

mc_text mc_date_pattern_write(mc_task *task, const mc_date_pattern *pattern, const mc_date_names *names,
                              const mc_zone_period *period, mc_datetime value) {
    if (pattern->layout.size)
        return write_layout(task, pattern, value);
    writing parts; /* not an initializer, which would zero all the numbers */
    parts.names = names;
    parts.period = pattern->has_zone && !period
                       ? mc_zone_at(mc_job_zone(), mc_zone_to_instant(mc_job_zone(), value))
                       : period;
    find_numbers(parts.number, pattern, value);
    char *out = mc_arena_room(&task->arena, pattern->count * PART_ROOM);
    for (const mc_pattern_part *part = pattern->parts, *end = part + pattern->count; part < end; part++)
        out = print_part(out, &parts, part);
    return mc_text_claim(task, out);
}

mc_text mc_date_pattern_format(mc_task *task, const mc_date_pattern *pattern, mc_datetime value) {
    return mc_date_pattern_write(task, pattern, &mc_english_names, NULL, value);
}
