#include "formats/postgres/numeric.h"

#include "formats/postgres/wire.h"
#include "values/print.h"
#include "values/text.h"

enum { BASE = 10000, GROUP_DIGITS = 4, HEAD_SIZE = 8, MOST_GROUPS = 12 };
enum { POSITIVE = 0, NEGATIVE = 0x4000, PLUS_INFINITY = 0xD000, MINUS_INFINITY = 0xF000 };

static uint16_t take_digits(mc_uint128 *magnitude, uint64_t base) {
    mc_uint128 rest = *magnitude >> 64 ? *magnitude / base : (uint64_t)*magnitude / base;
    uint16_t taken = (uint16_t)(*magnitude - rest * base);
    *magnitude = rest;
    return taken;
}

char *mc_pg_put_numeric(char *out, mc_decimal value) {
    mc_uint128 magnitude = mc_units_magnitude(value.units);
    uint16_t groups[MOST_GROUPS]; /* the lowest first */
    int count = 0, odd = value.scale % GROUP_DIGITS;
    if (odd)
        groups[count++] =
            (uint16_t)(take_digits(&magnitude, mc_powers_of_ten[odd]) * mc_powers_of_ten[GROUP_DIGITS - odd]);
    while (magnitude)
        groups[count++] = take_digits(&magnitude, BASE);
    out = mc_pg_put_16(out, (uint16_t)count);
    out = mc_pg_put_16(out, (uint16_t)(count - 1 - (value.scale + GROUP_DIGITS - 1) / GROUP_DIGITS));
    out = mc_pg_put_16(out, value.units < 0 ? NEGATIVE : POSITIVE);
    out = mc_pg_put_16(out, (uint16_t)value.scale);
    while (count > 0)
        out = mc_pg_put_16(out, groups[--count]);
    return out;
}

typedef struct numeric {
    int count, weight, sign, scale;
    const char *groups;
} numeric;

static int group_at(const numeric *number, int index) {
    return index >= 0 && index < number->count ? mc_pg_get_16(number->groups + 2 * (size_t)index) : 0;
}

static char *print_group(char *out, int group) {
    return mc_print_pair(mc_print_pair(out, group / 100 % 100), group % 100);
}

static mc_text spell(mc_task *task, const numeric *number) {
    if (number->sign != POSITIVE && number->sign != NEGATIVE)
        return mc_text_of(number->sign == PLUS_INFINITY    ? "Infinity"
                          : number->sign == MINUS_INFINITY ? "-Infinity"
                                                           : "NaN");
    int whole = number->weight < 0 ? 0 : number->weight + 1;
    char *out = mc_arena_room(&task->arena, (size_t)(whole * GROUP_DIGITS + number->scale) + MC_PRINT_ROOM);
    out = mc_print_long(mc_text_copy(out, mc_text_of(number->sign ? "-" : "")),
                        whole ? group_at(number, 0) : 0);
    for (int i = 1; i < whole; i++)
        out = print_group(out, group_at(number, i));
    *out = '.';
    for (int done = 0; done < number->scale; done += GROUP_DIGITS)
        print_group(out + 1 + done, group_at(number, number->weight + 1 + done / GROUP_DIGITS));
    return mc_text_claim(task, out + (number->scale ? 1 + number->scale : 0));
}

void mc_pg_get_numeric(mc_task *task, mc_text bytes, mc_any *value) {
    numeric number = {mc_pg_get_16(bytes.data), (int16_t)mc_pg_get_16(bytes.data + 2),
                      mc_pg_get_16(bytes.data + 4), mc_pg_get_16(bytes.data + 6), bytes.data + HEAD_SIZE};
    int shift =
        GROUP_DIGITS * (number.weight + 1 - number.count) + number.scale; /* from its groups to its units */
    if (number.sign & ~NEGATIVE || number.count > 4 || number.scale > MC_LONG_DIGITS ||
        shift > MC_LONG_DIGITS || shift <= -GROUP_DIGITS) {
        value->kind = MC_KIND_TEXT;
        value->as_text = spell(task, &number);
        return;
    }
    uint64_t digits = 0;
    for (int i = 0; i < number.count; i++)
        digits = digits * BASE + (uint64_t)group_at(&number, i);
    mc_int128 units =
        shift < 0 ? digits / mc_powers_of_ten[-shift] : (mc_int128)digits * mc_powers_of_ten[shift];
    value->as_decimal = (mc_decimal){number.sign ? -units : units, number.scale};
}
