/* The vector readers and printers of whole columns against the general ones, a value at a time, in each build
   that this CPU runs. Seeded. An argument gives the number of rounds. */
#include "formats/table/strips/strip.h"
#include "values/calendar.h"
#include "values/digits.h"
#include "values/text.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PICK(array) ((array)[below(sizeof(array) / sizeof *(array))])

/* Room for a slot of any scalar. */
typedef mc_opt_decimal slot;

/* What the values of one column have in common. */
typedef struct habits {
    int digits, scale;
    bool signs, fractions;
} habits;

typedef struct tally {
    size_t cells, read, printed;
} tally;

static uint64_t seed = 1;
static tally tallies[MC_KIND_DATETIME + 1];

static uint64_t below(uint64_t limit) {
    seed = seed * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (seed ^ seed >> 32) % limit;
}

static void fail(const char *what, const mc_column *column, mc_text text) {
    printf("%s in a column of kind %d, in build %d: %.*s\n", what, column->type->kind, mc_simd_in_use,
           (int)text.size, text.data);
    exit(1);
}

static double random_double(habits kept, int64_t units) {
    if (below(50) == 0)
        return nextafter(ldexp(1, (int)below(40) - 13), PICK(((double[]){0, 1, INFINITY})));
    if (below(200) == 0)
        return PICK(((double[]){0, -0.0, NAN, -INFINITY, 1e-3, 1e7, 9999999.999999998, 5e-324, 0.5, 64}));
    if (kept.fractions)
        return ldexp((double)(below(UINT64_C(1) << 53) >> below(40) * below(2) | 1), -29 - (int)below(35)) *
               (units < 0 ? -1 : 1);
    return (double)units / (double)mc_powers_of_ten[kept.scale];
}

static void fill_randomly(mc_kind kind, habits kept, void *value) {
    uint64_t limit = mc_powers_of_ten[below(4) ? kept.digits : 1 + (int)below((uint64_t)kept.digits)];
    int64_t units = (int64_t)(below(8) ? below(limit) : limit - 1) * (kept.signs && below(2) ? -1 : 1);
    int64_t day = MC_FIRST_DATE + (int64_t)(below(50) ? below(MC_LAST_DATE - MC_FIRST_DATE + 1)
                                                      : below(2) * (MC_LAST_DATE - MC_FIRST_DATE));
    if (kind == MC_KIND_BOOL)
        *(bool *)value = below(2);
    else if (kind == MC_KIND_INT)
        *(int32_t *)value = (int32_t)(units % INT32_MAX);
    else if (kind == MC_KIND_LONG)
        *(int64_t *)value = units;
    else if (kind == MC_KIND_FLOAT)
        *(float *)value = (float)random_double(kept, units);
    else if (kind == MC_KIND_DOUBLE)
        *(double *)value = random_double(kept, units);
    else if (kind == MC_KIND_DECIMAL)
        *(mc_decimal *)value =
            (mc_decimal){units, kept.fractions ? (int)below((uint64_t)kept.scale + 2) : kept.scale};
    else if (kind == MC_KIND_DATE)
        *(mc_date *)value = (mc_date)day;
    else
        *(mc_datetime *)value =
            day * MC_DAY + (int64_t)below(86400) * MC_SECOND +
            (kept.fractions ? (int64_t)(below(1000) * PICK(((uint64_t[]){0, 1, 1000}))) : 0);
}

static void check_printing(mc_task *task, const mc_column *column, slot *slots, const mc_text *expected,
                           size_t count) {
    mc_text cells[MC_BATCH_ROWS];
    mc_strip strip = {(char *)slots, sizeof *slots, count, cells, 1};
    size_t bound = MC_SIMD_CHOOSE(mc_print_strip)(&task->arena, column, &strip), size = 0;
    for (size_t row = 0; bound > 0 && row < count; row++) {
        if (expected[row].size > 0 && !mc_text_equals(cells[row], expected[row]))
            fail("printed wrongly", column, expected[row]);
        if ((size += cells[row].size) > bound)
            fail("printed past the bound", column, cells[row]);
        tallies[column->type->kind].printed++;
    }
}

/* A number at or next to the middle between two doubles or floats. */
static mc_text near_tie(mc_task *task) {
    int bits = below(2) ? 53 : 24, shift = (int)below(bits == 53 ? 3 : 12);
    uint64_t tie = (UINT64_C(1) << bits | below(UINT64_C(1) << bits) | 1) << below(2);
    uint64_t units = tie * (mc_powers_of_ten[shift] >> shift) + below(3) - 1;
    char *text = mc_arena_bytes(&task->arena, 32);
    snprintf(text, 32, "%" PRIu64 ".%0*" PRIu64, units / mc_powers_of_ten[shift], shift,
             units % mc_powers_of_ten[shift]);
    return mc_text_of(text);
}

static mc_text with_offset(mc_task *task, mc_text text) {
    static const char *const offsets[] = {"Z",      "+00",    "-08",    "+05:30",
                                          "-00:01", "+14:00", "+19:00", "+01:60"};
    return mc_text_concat(task, 2, (mc_text[]){text, mc_text_of(PICK(offsets))});
}

/* A copy with digits after it, in which a byte may be changed, added or lost. */
static mc_text spoil(mc_task *task, mc_text text, bool changes) {
    static const char spoilers[] = "0123456789.,.-+: T/xeYn\0\x80\xAE";
    char *copy = memset(mc_arena_bytes(&task->arena, text.size + 33), '1', text.size + 33);
    mc_text_copy(copy, text);
    if (!changes)
        return (mc_text){copy, text.size};
    copy[below(text.size + 1)] = spoilers[below(sizeof spoilers - 1)];
    return (mc_text){copy, below(4) ? text.size : below(text.size + 3)};
}

static void check_reading(mc_task *task, const mc_column *column, const mc_text *texts, size_t count) {
    mc_kind kind = column->type->kind;
    mc_text cells[MC_BATCH_ROWS];
    for (size_t row = 0, odds = PICK(((size_t[]){2, 20, 1000})); row < count; row++) {
        bool is_tie = (kind == MC_KIND_DOUBLE || kind == MC_KIND_FLOAT) && below(odds) == 0;
        bool has_offset = kind == MC_KIND_DATETIME && below(odds) == 0;
        cells[row] = spoil(task,
                           is_tie       ? near_tie(task)
                           : has_offset ? with_offset(task, texts[row])
                                        : texts[row],
                           below(odds) == 0);
    }
    slot found[MC_BATCH_ROWS];
    memset(found, 0, sizeof found);
    mc_picks missed;
    MC_SIMD_CHOOSE(mc_read_strip)
    (column, &(mc_strip){(char *)found, sizeof *found, count, cells, 1}, &missed);
    for (size_t row = 0, next = 0; row < count; row++) {
        if (next < missed.count && missed.rows[next] == row) {
            next++;
            continue;
        }
        slot expected;
        memset(&expected, 0, sizeof expected);
        size_t size =
            kind == MC_KIND_DECIMAL ? offsetof(mc_decimal, scale) + sizeof(int32_t) : mc_value_sizes[kind];
        if (!mc_column_parse(task, column, cells[row], &expected) ||
            memcmp(&expected, &found[row], size) != 0 ||
            mc_slot_compare(column->type, &expected, &found[row]) != 0)
            fail("read wrongly", column, cells[row]);
        tallies[kind].read++;
    }
}

static void check_column(mc_task *task) {
    static const char *const patterns[] = {NULL,
                                           NULL,
                                           NULL,
                                           "dd.MM.yyyy HH:mm:ss",
                                           "yyyyMMdd",
                                           "yyyyMMddHHmmssSSS",
                                           "MM/yyyy",
                                           "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'",
                                           "'on' dd MM yyyy 'at' HH'h'mm 'sharp'",
                                           "d MMM yyyy"};
    mc_kind kind = (mc_kind)below(MC_KIND_DATETIME + 1);
    if (kind == MC_KIND_TEXT)
        return;
    mc_field field = {.name = "n", .type = {.kind = kind, .nullable = below(2)}, .format = PICK(patterns)};
    mc_column column = mc_column_prepare(task, &task->arena, &field, &field.type,
                                         (mc_number_style){.decimal = {",", below(4) == 0}});
    habits kept = {1 + (int)below(MC_LONG_DIGITS), (int)below(10), below(3) == 0, below(3) == 0};
    slot slots[MC_BATCH_ROWS];
    mc_text texts[MC_BATCH_ROWS] = {{0}};
    memset(slots, 0, sizeof slots);
    size_t count = 1 + below(below(4) ? 24 : MC_BATCH_ROWS);
    for (size_t row = 0; row < count; row++) {
        if (field.type.nullable && below(8) == 0)
            continue;
        fill_randomly(kind, kept, mc_slot_fill(&task->arena, &field.type, &slots[row]));
        texts[row] = mc_column_format(task, &column, &slots[row]);
    }
    tallies[kind].cells += count;
    check_printing(task, &column, slots, texts, count);
    if (kind == MC_KIND_DECIMAL && below(3)) {
        field.type.scale = kept.scale;
        field.type.precision = kept.scale + 1 + (int)below(20);
    } else if (kind == MC_KIND_LONG && below(8) == 0) {
        field.type.kind = MC_KIND_INT;
    } else if (kind == MC_KIND_DATETIME && below(8) == 0) {
        field.type.kind = MC_KIND_DATE;
    }
    check_reading(task, &column, texts, count);
}

static bool most_took_the_vector_way(void) {
    bool most = true;
    for (mc_kind kind = 0; kind <= MC_KIND_DATETIME; kind++) {
        tally counts = tallies[kind];

        if (counts.read < counts.cells / 3 || counts.printed < counts.cells / 3) {
            printf("of %zu cells of kind %d, vectors read %zu and printed %zu\n", counts.cells, kind,
                   counts.read, counts.printed);
            most = false;
        }
    }
    return most;
}

int main(int count, char **arguments) {
    long rounds = count > 1 ? strtol(arguments[1], NULL, 10) : 30000;
    mc_task task = {0};
    for (int level = (int)mc_simd_in_use; level >= 0; level--) {
        mc_simd_in_use = (mc_simd_level)level;
        for (long round = 0; round < rounds; round++, mc_arena_reset(&task.arena))
            check_column(&task);
    }
    mc_task_free(&task);
    return !most_took_the_vector_way();
}
