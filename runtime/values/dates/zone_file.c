#include "values/dates/zone_file.h"

#include "base/memory.h"
#include "values/cursor.h"
#include "values/text.h"

enum { HEADER_SIZE = 44, TYPE_SIZE = 6 };

typedef struct section {
    size_t change_count, type_count, names_size;
    const char *times, *indexes, *types, *names;
} section;

static uint32_t big_endian(const char *data) {
    return __builtin_bswap32(mc_load_half_word(data));
}

/* A file has one section with times of 4 bytes, then one with times of 8. */
static bool take_section(mc_cursor *file, size_t time_size, section *part) {
    const char *header = file->next;
    if (file->end - header < HEADER_SIZE || memcmp(header, "TZif", 4) != 0 || header[4] < '2')
        return false;
    size_t flags = (size_t)big_endian(header + 20) + big_endian(header + 24);
    size_t changes = big_endian(header + 32), types = big_endian(header + 36),
           names = big_endian(header + 40);
    size_t size = HEADER_SIZE + changes * (time_size + 1) + types * TYPE_SIZE + names + flags;
    bool counts_leap_seconds = big_endian(header + 28);
    if (counts_leap_seconds || size > (size_t)(file->end - header))
        return false;
    *part = (section){changes, types, names, .times = header + HEADER_SIZE};
    part->indexes = part->times + changes * time_size;
    part->types = part->indexes + changes;
    part->names = part->types + types * TYPE_SIZE;
    file->next += size;
    return true;
}

static bool read_period(const section *part, size_t index, mc_zone_period *period) {
    if (index >= part->type_count)
        return false;
    const char *type = part->types + index * TYPE_SIZE;
    *period = (mc_zone_period){.offset = (int32_t)big_endian(type), .summer = type[4]};
    size_t at = (unsigned char)type[5];
    for (size_t i = 0; i < sizeof period->name - 1 && at + i < part->names_size && part->names[at + i]; i++)
        period->name[i] = part->names[at + i];
    return period->offset > -86400 && period->offset < 86400;
}

/* CET, or <+03>. */
static bool take_period_name(mc_cursor *rule, mc_zone_period *period) {
    bool quoted = mc_take(rule, '<');
    size_t size = 0;
    while (size < sizeof period->name - 1 && !mc_cursor_ended(rule) &&
           (quoted ? *rule->next != '>' : mc_is_ascii_letter(*rule->next)))
        period->name[size++] = *rule->next++;
    return size && (!quoted || mc_take(rule, '>'));
}

/* [sign] hours [:minutes [:seconds]] */
static bool take_duration(mc_cursor *rule, int sign, int *seconds) {
    int hours, minutes = 0, rest = 0;
    if (!mc_take(rule, '+') && mc_take(rule, '-'))
        sign = -sign;
    if (!mc_take_number(rule, 1, 3, &hours) ||
        (mc_take(rule, ':') && !mc_take_number(rule, 1, 2, &minutes)) ||
        (mc_take(rule, ':') && !mc_take_number(rule, 1, 2, &rest)))
        return false;
    *seconds = sign * ((hours * 60 + minutes) * 60 + rest);
    return true;
}

/* ,M3.5.0/2 */
static bool take_change(mc_cursor *rule, mc_zone_rule *change) {
    change->seconds = 2 * 3600;
    return mc_take_word(rule, ",M") && mc_take_number(rule, 1, 2, &change->month) && mc_take(rule, '.') &&
           mc_take_number(rule, 1, 1, &change->week) && mc_take(rule, '.') &&
           mc_take_number(rule, 1, 1, &change->weekday) && change->month >= 1 && change->month <= 12 &&
           (!mc_take(rule, '/') || take_duration(rule, 1, &change->seconds));
}

/* A line such as CET-1CEST,M3.5.0,M10.5.0/3, whose offsets count westward. */
static bool take_rule(mc_cursor *rule, mc_zone *zone) {
    if (!mc_take(rule, '\n') || !take_period_name(rule, &zone->standard) ||
        !take_duration(rule, -1, &zone->standard.offset))
        return false;
    if (mc_take(rule, '\n'))
        return true;
    zone->summer = (mc_zone_period){.offset = zone->standard.offset + 3600, .summer = true};
    return take_period_name(rule, &zone->summer) &&
           (mc_cursor_peek(rule) == ',' || take_duration(rule, -1, &zone->summer.offset)) &&
           take_change(rule, &zone->summer_start) && take_change(rule, &zone->summer_end);
}

mc_zone *mc_zone_decode(const char *data, size_t size) {
    mc_cursor file = {data, data + size};
    section part;
    if (!take_section(&file, 4, &part) || !take_section(&file, 8, &part))
        return NULL;
    mc_zone *zone = mc_allocate(sizeof *zone + part.change_count * sizeof *zone->changes);
    zone->change_count = part.change_count;
    bool valid = read_period(&part, 0, &zone->first) && take_rule(&file, zone);
    for (size_t i = 0; valid && i < part.change_count; i++) {
        zone->changes[i].second = (int64_t)__builtin_bswap64(mc_load_word(part.times + 8 * i));
        valid = read_period(&part, (unsigned char)part.indexes[i], &zone->changes[i].period);
    }
    if (valid)
        return zone;
    mc_free(zone);
    return NULL;
}
