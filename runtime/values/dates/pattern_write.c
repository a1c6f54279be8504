#include "values/dates/pattern_parts.h"

#include "values/dates/fields.h"
#include "values/print.h"
#include "values/text.h"
#include <stdlib.h>

enum { PART_ROOM = 16 }; /* no part writes more */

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

static char *print_padded(char *out, int value, int count) {
    if (count == 2 && value < 100)
        return mc_print_pair(out, value);
    for (; count > 8; count--)
        *out++ = '0';
    return mc_print_significant(out, mc_digits_of((uint32_t)value), count);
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
    mc_date date;
    mc_date_parts parts;
    mc_time_parts time;
} writing;

static int number_of(const writing *value, mc_pattern_part part) {
    int hour = value->time.hour;
    switch (part.letter) {
    case 'H':
        return hour;
    case 'k':
        return hour ? hour : 24;
    case 'K':
        return hour % 12;
    case 'h':
        return (hour + 11) % 12 + 1;
    case 'm':
        return value->time.minute;
    case 's':
        return value->time.second;
    case 'y':
    case 'Y': {
        int year = mc_date_field(value->date, value->parts, part.letter);
        return part.count == 2 ? year % 100 : year;
    }
    default:
        return mc_date_field(value->date, value->parts, part.letter);
    }
}

static const char *name_of(const writing *value, mc_pattern_part part) {
    const mc_date_names *names = value->names;
    switch (part.letter) {
    case 'M':
        return (part.count > 3 ? names->months : names->short_months)[value->parts.month - 1];
    case 'E':
        return (part.count > 3 ? names->weekdays : names->short_weekdays)[mc_date_weekday(value->date) - 1];
    case 'a':
        return names->halves[value->time.hour >= 12];
    case 'z':
        return value->period->name;
    default:
        return "AD";
    }
}

static char *print_part(char *out, const writing *value, mc_pattern_part part) {
    if (!part.letter) {
        *out = part.literal;
        return out + 1;
    }
    if (part.letter == 'S')
        return print_fraction(out, value->time.microsecond, part.count);
    if (part.most)
        return print_padded(out, number_of(value, part), part.count);
    if (part.letter == 'Z' || part.letter == 'X')
        return print_offset(out, value->period->offset, part);
    return mc_text_put(out, mc_text_of(name_of(value, part)));
}

mc_text mc_date_pattern_write(mc_task *task, const mc_date_pattern *pattern, const mc_date_names *names,
                              const mc_zone_period *period, mc_datetime value) {
    if (pattern->layout.size)
        return write_layout(task, pattern, value);
    if (pattern->has_zone && !period)
        period = mc_zone_at(mc_job_zone(), mc_zone_to_instant(mc_job_zone(), value));
    mc_date date = mc_datetime_to_date(value);
    writing parts = {names, period, date, mc_date_split(date), mc_time_split(value)};
    char *out = mc_arena_room(&task->arena, pattern->count * PART_ROOM);
    for (size_t i = 0; i < pattern->count; i++)
        out = print_part(out, &parts, pattern->parts[i]);
    return mc_text_claim(task, out);
}

mc_text mc_date_pattern_format(mc_task *task, const mc_date_pattern *pattern, mc_datetime value) {
    return mc_date_pattern_write(task, pattern, &mc_english_names, NULL, value);
}
