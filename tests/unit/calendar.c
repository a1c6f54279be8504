/* The calendar, date patterns and time zones against the C library, and the clock. */
#include "functions/dates/talend_date.h"
#include "values/text.h"
#include "values_check.h"
#include <time.h>

static mc_task task;

static void check_text(mc_text text, const char *wanted) {
    CHECK(!task.failed && mc_text_equals(text, mc_text_of(wanted)), "%s, found %.*s", wanted, (int)text.size,
          text.data);
}

static void check_every_day(void) {
    mc_date date = MC_FIRST_DATE;
    for (int year = 1; year <= 9999; year++)
        for (int month = 1; month <= 12; month++)
            for (int day = 1; mc_date_exists(year, month, day); day++, date++) {
                mc_date_parts parts = mc_date_split(date);
                CHECK(parts.year == year && parts.month == month && parts.day == day &&
                          mc_date_of(year, month, day) == date,
                      "%d-%d-%d", year, month, day);
            }
    CHECK(date == MC_LAST_DATE + 1, "%d", date);
}

static void check_patterns(void) {
    static const char *const patterns[][2] = {
        {"dd/MM/yyyy HH:mm:ss", "%d/%m/%Y %H:%M:%S"},
        {"yyyyMMddHHmmss", "%Y%m%d%H%M%S"},
        {"EEEE, MMMM dd yyyy 'at' hh:mm:ss a", "%A, %B %d %Y at %I:%M:%S %p"},
        {"yyyy-DDD u EEE HH''mm''ss", "%Y-%j %u %a %H'%M'%S"},
    };
    time_t second = (time_t)(random_below(3280000) - 350000) * 86400 + random_below(86400);
    struct tm parts;
    gmtime_r(&second, &parts);
    char wanted[100];
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        const mc_date_pattern *pattern = mc_date_pattern_prepare(&task, mc_text_of(patterns[i][0]));
        strftime(wanted, sizeof wanted, patterns[i][1], &parts);
        check_text(mc_date_pattern_format(&task, pattern, second * MC_SECOND), wanted);
        CHECK(mc_date_pattern_parse(&task, pattern, mc_text_of(wanted)) == second * MC_SECOND, "%s", wanted);
    }
    const mc_date_pattern *weeks = mc_date_pattern_prepare(&task, MC_TEXT("YYYY-ww-u HH:mm:ss"));
    mc_text text = mc_date_pattern_format(&task, weeks, second * MC_SECOND);
    CHECK(mc_date_pattern_parse(&task, weeks, text) == second * MC_SECOND, "%s", wanted);
    strftime(wanted, sizeof wanted, "%G%V", &parts);
    check_text(mc_long_to_text(&task, mc_datetime_iso_year(second * MC_SECOND) * 100 +
                                          mc_datetime_iso_week(second * MC_SECOND)),
               wanted);
    mc_arena_reset(&task.arena);
}

static mc_text random_pieces(const char *const *pieces, int count, char *out) {
    char *end = out;
    for (int i = random_below(7); i > 0; i--)
        end = mc_text_copy(end, mc_text_of(pieces[random_below(count)]));
    return (mc_text){out, (size_t)(end - out)};
}

/* Any pattern and any text give a date in range or a row error. */
static void check_odd_input(void) {
    static const char *const letters[] = {
        "yyyy", "yy", "Y", "M",  "MMM", "dd", "D",         "wwwwwwwww", "w", "W", "F", "E", "u", "a", "H",
        "k",    "K",  "h", "mm", "s",   "S",  "SSSSSSSSS", "z",         "X", "G", "-", " ", "'", "é"};
    static const char *const words[] = {"0001", "9999", "999999999", "0",  "1", "12",     "31",
                                        "53",   "Jan",  "Sun",       "PM", "Z", "+18:00", "CET",
                                        "-",    " ",    ":",         "T",  ",", ".",      "é"};
    char source[80], written[80];
    mc_text text = random_pieces(words, sizeof words / sizeof *words, written);
    mc_moment moment;
    CHECK(mc_moment_read(text, &moment) || mc_datetime_in_range(moment.local), "%.*s", (int)text.size,
          written);
    const mc_date_pattern *pattern =
        mc_date_pattern_prepare(&task, random_pieces(letters, sizeof letters / sizeof *letters, source));
    mc_text edge = mc_date_pattern_format(
        &task, pattern, random_below(2) ? MC_FIRST_DATE * MC_DAY : (MC_LAST_DATE + 1) * MC_DAY - 1);
    CHECK(mc_datetime_in_range(mc_date_pattern_parse(&task, pattern, text)), "%.*s", (int)text.size, written);
    CHECK(mc_datetime_in_range(mc_date_pattern_parse(&task, pattern, edge)), "%.*s", (int)edge.size,
          edge.data);
    mc_recover(&task);
    mc_arena_reset(&task.arena);
}

static void check_zone(const char *name, long count) {
    const mc_zone *zone = mc_zone_named(&task, mc_text_of(name));
    CHECK(!task.failed, "%s", name);
    setenv("TZ", name, 1);
    tzset();
    while (count-- > 0) { /* quarters of an hour from 1880 to 2110, and the second before each */
        time_t second = (time_t)(random_below(8000000) - 3150000) * 900 - random_below(2);
        struct tm parts;
        localtime_r(&second, &parts);
        const mc_zone_period *period = mc_zone_at(zone, second * MC_SECOND);
        CHECK(period->offset == parts.tm_gmtoff && strcmp(period->name, parts.tm_zone) == 0, "%s at %ld",
              name, (long)second);
        mc_datetime local = mc_zone_to_local(zone, second * MC_SECOND),
                    back = mc_zone_to_instant(zone, local);
        CHECK(back >= second * MC_SECOND && mc_zone_to_local(zone, back) == local, "%s at %ld", name,
              (long)second);
    }
}

static void check_clock(void) {
    CHECK(llabs(mc_now() / MC_SECOND - time(NULL)) < 60, "a clock that ignores TZ");
    mc_set_timezone(&task, MC_TEXT("Europe/Paris"));
    mc_set_clock(mc_datetime_from_parts(&task, 2024, 7, 1, 15, 4, 5));
    check_text(mc_talend_format_now(&task, mc_some_text(MC_TEXT("CCYY-MM-DD hh:mm:ss z"))),
               "2024-07-01 15:04:05 CEST");
    check_text(mc_long_to_text(&task, mc_now_in_milliseconds()), "1719839045000");
}

int main(int count, char **arguments) {
    static const char *const zones[] = {"Europe/Paris",      "America/New_York", "Australia/Lord_Howe",
                                        "Africa/Casablanca", "Europe/Dublin",    "Asia/Kathmandu",
                                        "America/Santiago",  "Pacific/Apia",     "America/Nuuk"};
    check_every_day();
    for (long i = rounds(count, arguments, 10000); i > 0; i--)
        check_patterns();
    for (size_t i = 0; i < sizeof zones / sizeof *zones; i++)
        check_zone(zones[i], rounds(count, arguments, 10000));
    check_clock();
    for (long i = rounds(count, arguments, 20000); i > 0; i--) /* last, as it uses up the room for patterns */
        check_odd_input();
    mc_task_free(&task);
    return 0;
}
