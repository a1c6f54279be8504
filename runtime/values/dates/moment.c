#include "values/dates/moment.h"

#include "values/cursor.h"
#include "values/date.h"
#include "values/dates/name_matching.h"
#include "values/dates/zone.h"

mc_datetime mc_moment_value(mc_task *task, mc_moment moment) {
    if (!moment.has_offset)
        return moment.local;
    return mc_datetime_checked(task,
                               mc_zone_to_local(mc_job_zone(), moment.local - moment.offset * MC_SECOND));
}

static const char UNKNOWN[] = "";
static const mc_date_names *const ENGLISH = &mc_english_names;

static bool take_blanks(mc_cursor *cursor) {
    const char *start = cursor->next;
    while (mc_take(cursor, ' ') || mc_take_word(cursor, "\u00a0") || mc_take_word(cursor, "\u202f")) {
    }
    return cursor->next != start;
}

/* What may stand on either side of a month's name. */
static bool take_gap(mc_cursor *cursor) {
    bool marked = mc_take(cursor, '-') || mc_take(cursor, '/') || mc_take(cursor, '.');
    marked |= mc_take(cursor, ',');
    return take_blanks(cursor) || marked;
}

static bool take_month_name(mc_cursor *cursor, int *month) {
    if (!mc_take_month(cursor, ENGLISH, month))
        return false;
    if (*month == 9)
        mc_take_word(cursor, "t");
    take_gap(cursor);
    return true;
}

static bool take_day(mc_cursor *cursor, int *day) {
    static const mc_name endings[] = {"st", "nd", "rd", "th"};
    int ending;
    if (!mc_take_number(cursor, 1, 2, day))
        return false;
    mc_take_name(cursor, endings, endings, 4, &ending);
    return true;
}

/* After the year: -01-31, /1/31, .01.31, 0131 or -Jan-31. */
static bool take_month_and_day(mc_cursor *cursor, mc_date_parts *date) {
    char mark = mc_cursor_peek(cursor);
    if (mc_is_digit(mark))
        return mc_take_number(cursor, 2, 2, &date->month) && mc_take_number(cursor, 2, 2, &date->day);
    take_gap(cursor);
    if (take_month_name(cursor, &date->month))
        return take_day(cursor, &date->day);
    return mark != ' ' && mark != ',' && mc_take_number(cursor, 1, 2, &date->month) &&
           mc_take(cursor, mark) && mc_take_number(cursor, 1, 2, &date->day);
}

static bool take_date(mc_cursor *cursor, mc_date_parts *date) {
    if (mc_take_number(cursor, 4, 4, &date->year))
        return take_month_and_day(cursor, date);
    bool named;
    if (take_day(cursor, &date->day)) {
        take_gap(cursor);
        named = take_month_name(cursor, &date->month);
    } else {
        named = take_month_name(cursor, &date->month) && take_day(cursor, &date->day) && take_gap(cursor);
    }
    return named && mc_take_number(cursor, 4, 4, &date->year);
}

/* 8:05, 08:05:00.123, 080500 or 8:05 PM. */
static const char *take_time(mc_cursor *cursor, mc_moment *moment) {
    int hour, minute, second = 0, nanosecond = 0, half;
    if (!mc_take_number(cursor, 1, 2, &hour))
        return UNKNOWN;
    bool colons = mc_take(cursor, ':');
    if (!mc_take_number(cursor, 2, 2, &minute))
        return UNKNOWN;
    if (colons ? mc_take(cursor, ':') : mc_is_digit(mc_cursor_peek(cursor)))
        if (!mc_take_number(cursor, 2, 2, &second) ||
            ((mc_take(cursor, '.') || mc_take(cursor, ',')) && !mc_take_fraction(cursor, 1, 9, &nanosecond)))
            return UNKNOWN;
    take_blanks(cursor);
    if (mc_take_half(cursor, ENGLISH, &half))
        hour = hour >= 1 && hour <= 12 ? hour % 12 + 12 * half : 24;
    take_blanks(cursor);
    moment->has_offset = mc_take_offset(cursor, &moment->offset);
    return mc_moment_add_time(moment, hour, minute, second, nanosecond);
}

/* XML Schema lets Z or +01:00 follow a date. With no time to convert, the date stays as it is. */
static bool is_date_zone(mc_cursor rest) {
    ptrdiff_t size = rest.end - rest.next;
    int offset;
    return (size == 1 || size == 6) && mc_take_offset(&rest, &offset) && mc_cursor_ended(&rest);
}

const char *mc_moment_read(mc_text text, mc_moment *moment) {
    mc_cursor cursor = mc_cursor_of(text);
    mc_date_parts date;
    int weekday = -1;
    *moment = (mc_moment){0};
    if (mc_take_name(&cursor, ENGLISH->weekdays, ENGLISH->short_weekdays, 7, &weekday))
        take_gap(&cursor);
    if (!take_date(&cursor, &date))
        return UNKNOWN;
    const char *cause = mc_moment_set_date(moment, date.year, date.month, date.day);
    if (cause) /* 31012024 is no mistake, but another order */
        return text.size >= 8 && !mc_digits_faults(mc_digits_load(text.data, 8)) ? UNKNOWN : cause;
    if (weekday >= 0 && weekday + 1 != mc_date_weekday(mc_datetime_to_date(moment->local)))
        return "that date falls on another weekday";
    if (mc_cursor_ended(&cursor) || is_date_zone(cursor))
        return NULL;
    mc_take(&cursor, ',');
    cause = mc_take_word(&cursor, "T") || take_blanks(&cursor) ? take_time(&cursor, moment) : UNKNOWN;
    return cause ? cause : mc_cursor_ended(&cursor) ? NULL : UNKNOWN;
}
