#include "values/dates/zone.h"

#include "base/memory.h"
#include "values/calendar.h"
#include "values/cursor.h"
#include "values/dates/zone_file.h"
#include "values/prepared.h"
#include "values/text.h"
#include <stdio.h>
#include <stdlib.h>

enum { NAME_LIMIT = 64, FILE_LIMIT = 1 << 16, DAY_SECONDS = 86400 };

const mc_zone mc_utc = {.standard = {.name = "UTC"}};

static const mc_zone *job_zone = &mc_utc;
static mc_text job_zone_name = {"UTC", 3};

static mc_zone *fixed_zone(int offset, mc_text name) {
    mc_zone *zone = mc_allocate(sizeof *zone);
    unsigned minutes = (unsigned)abs(offset) / 60;
    zone->standard.offset = offset;
    if (offset)
        snprintf(zone->standard.name, sizeof zone->standard.name, "GMT%c%02u:%02u", offset < 0 ? '-' : '+',
                 minutes / 60 % 100, minutes % 60);
    else
        memcpy(zone->standard.name, mc_text_is_word(name, "GMT") ? "GMT" : "UTC", 3);
    return zone;
}

/* Zones start with a capital, unlike the folder's `localtime` and `posixrules`. No dot leads out of it. */
bool mc_is_zone_name(mc_text name) {
    for (size_t i = 0; i < name.size; i++)
        if (!mc_is_ascii_letter(name.data[i]) && !mc_is_digit(name.data[i]) &&
            !memchr("/_+-", name.data[i], 4))
            return false;
    return name.size && name.size <= NAME_LIMIT && *name.data >= 'A' && *name.data <= 'Z';
}

static mc_zone *embedded_zone(mc_text name) {
    for (const char *entry = mc_embedded_zones; *entry;) {
        size_t name_size = strlen(entry);
        uint32_t size;
        memcpy(&size, entry + name_size + 1, sizeof size);
        const char *data = entry + name_size + 1 + sizeof size;
        if (name_size == name.size && memcmp(entry, name.data, name_size) == 0)
            return mc_zone_decode(data, size);
        entry = data + size;
    }
    return NULL;
}

static mc_zone *load_zone(mc_text name) {
    if (mc_embedded_zones)
        return embedded_zone(name);
    char path[sizeof MC_ZONE_FOLDER + 1 + NAME_LIMIT];
    snprintf(path, sizeof path, MC_ZONE_FOLDER "/%.*s", (int)name.size, name.data);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    char *data = mc_allocate(FILE_LIMIT);
    mc_zone *zone = mc_zone_decode(data, fread(data, 1, FILE_LIMIT, file));
    mc_free(data);
    fclose(file);
    return zone;
}

static void *make_zone(mc_task *task, mc_text name) {
    mc_cursor cursor = mc_cursor_of(name);
    int offset;
    if (mc_take_offset(&cursor, &offset) && mc_cursor_ended(&cursor))
        return fixed_zone(offset, name);
    mc_zone *zone = mc_is_zone_name(name) ? load_zone(name) : NULL;
    if (!zone)
        mc_fail(task, "timezone",
                "unknown time zone %s: give an offset such as \"+01:00\", or a name such as \"Europe/Paris\" "
                "that the tzdata package has in " MC_ZONE_FOLDER,
                mc_show(task, name.data, name.size));
    return zone;
}

const mc_zone *mc_zone_named(mc_task *task, mc_text name) {
    static mc_prepared zones = {.plural = "time zones", .make = make_zone};
    const mc_zone *zone = mc_prepared_find(task, &zones, name);
    return zone ? zone : &mc_utc;
}

void mc_set_timezone(mc_task *task, mc_text name) {
    job_zone = mc_zone_named(task, name);
    job_zone_name = name;
}

mc_text mc_job_zone_name(void) {
    return job_zone_name;
}

const mc_zone *mc_job_zone(void) {
    return job_zone;
}

static int64_t change_second(mc_zone_rule rule, int year, const mc_zone_period *before) {
    mc_date first = mc_date_of(year, rule.month, 1);
    int days = (rule.weekday + 7 - mc_date_weekday(first)) % 7 + 7 * (rule.week - 1);
    if (days >= mc_days_in_month(year, rule.month))
        days -= 7;
    return (int64_t)(first + days) * DAY_SECONDS + rule.seconds - before->offset;
}

static const mc_zone_period *period_by_rule(const mc_zone *zone, int64_t second) {
    if (!zone->summer_start.month || second < (int64_t)MC_FIRST_DATE * DAY_SECONDS)
        return &zone->standard;
    int year = mc_date_split(mc_datetime_to_date(second * MC_SECOND)).year;
    int64_t start = change_second(zone->summer_start, year, &zone->standard);
    int64_t end = change_second(zone->summer_end, year, &zone->summer);
    bool summer = start < end ? second >= start && second < end : second >= start || second < end;
    return summer ? &zone->summer : &zone->standard;
}

const mc_zone_period *mc_zone_at(const mc_zone *zone, mc_datetime instant) {
    int64_t second = instant / MC_SECOND - (instant % MC_SECOND < 0);
    size_t count = zone->change_count;
    if (count == 0 || second >= zone->changes[count - 1].second)
        return period_by_rule(zone, second);
    if (second < zone->changes[0].second)
        return &zone->first;
    const mc_zone_change *change = zone->changes;
    for (; count > 1; count -= count / 2)
        change += change[count / 2].second <= second ? count / 2 : 0;
    return &change->period;
}

static int64_t offset_at(const mc_zone *zone, mc_datetime instant) {
    return zone == &mc_utc ? 0 : mc_zone_at(zone, instant)->offset * MC_SECOND;
}

mc_datetime mc_zone_to_local(const mc_zone *zone, mc_datetime instant) {
    return instant + offset_at(zone, instant);
}

mc_datetime mc_zone_to_instant(const mc_zone *zone, mc_datetime local) {
    int64_t later = offset_at(zone, local + MC_DAY);
    return local - (offset_at(zone, local - later) == later ? later : offset_at(zone, local - MC_DAY));
}

const mc_zone_period *mc_zone_period_named(const mc_zone *zone, mc_text name) {
    if (name.size == 0 || mc_text_is_word(name, zone->standard.name))
        return &zone->standard;
    return mc_text_is_word(name, zone->summer.name) ? &zone->summer : NULL;
}
