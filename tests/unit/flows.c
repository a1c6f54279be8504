/* Properties of the row and key codecs, the sort kernel and the exact sums, on seeded random values. */
#include "flows/aggregate/sums.h"
#include "flows/sort/order.h"
#include "flows/storage/draft.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct node {
    mc_opt_bool flag;
    mc_opt_decimal decimal;
    mc_text text;
    mc_list children;
    const struct node *next;
    double real;
    mc_opt_long whole;
} node;

static const mc_record node_record;
static const mc_type node_type = {.kind = MC_KIND_RECORD, .record = &node_record};
static const mc_field node_fields[] = {
    {.name = "flag", .offset = offsetof(node, flag), .type = {.kind = MC_KIND_BOOL, .nullable = true}},
    {.name = "decimal",
     .offset = offsetof(node, decimal),
     .type = {.kind = MC_KIND_DECIMAL, .nullable = true}},
    {.name = "text", .offset = offsetof(node, text), .type = {.kind = MC_KIND_TEXT}},
    {.name = "children",
     .offset = offsetof(node, children),
     .type = {.kind = MC_KIND_LIST, .item = &node_type}},
    {.name = "next",
     .offset = offsetof(node, next),
     .type = {.kind = MC_KIND_RECORD, .nullable = true, .record = &node_record}},
    {.name = "real", .offset = offsetof(node, real), .type = {.kind = MC_KIND_DOUBLE}},
    {.name = "whole", .offset = offsetof(node, whole), .type = {.kind = MC_KIND_LONG, .nullable = true}},
};
enum { FIELDS = sizeof node_fields / sizeof *node_fields, ROWS = 40 * MC_BATCH_ROWS };
static const mc_record node_record = {"Node", sizeof(node), node_fields, FIELDS};

static mc_task task;

static void expect(bool holds, const char *what) {
    if (!holds) {
        printf("failed: %s\n", what);
        exit(1);
    }
}

static uint64_t random_bits(void) {
    static uint64_t state = 1;
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static size_t below(size_t limit) {
    return (random_bits() >> 8) % limit;
}

static mc_decimal random_decimal(void) {
    mc_int128 units = (mc_int128)below(21) - 10;
    for (size_t digits = below(2) ? below(3) : below(37); digits > 0; digits--)
        units = units * 10 + (mc_int128)(below(8) == 0);
    return (mc_decimal){units, (int32_t)(below(2) ? below(3) : below(39))};
}

/* Long runs of one letter make keys that differ only far in, or not at all. */
static mc_text random_text(void) {
    size_t size = below(4) ? below(20) : below(600);
    char *text = memset(mc_arena_bytes(&task.arena, size), 'a', size);
    if (size > 0 && below(2))
        text[below(size)] = "\0\1b\x7f"[below(4)];
    return (mc_text){text, size};
}

static node *random_nodes(size_t count, int depth) {
    static const double reals[] = {0.0, -0.0, NAN, -NAN, INFINITY, -INFINITY, 1.5, -1.5, 5e-324};
    node *nodes = mc_arena_zeroed(&task.arena, count * sizeof(node));
    for (node *row = nodes; row < nodes + count; row++) {
        if (below(2))
            row->flag = mc_some_bool(below(2));
        if (below(2))
            row->decimal = mc_some_decimal(random_decimal());
        if (below(2))
            row->whole = mc_some_long((int64_t)random_bits() >> below(64));
        size_t children = depth > 0 ? below(3) : 0;
        row->children = (mc_list){random_nodes(children, depth - 1), children};
        row->next = depth > 0 && below(2) ? random_nodes(1, depth - 1) : NULL;
        row->text = random_text();
        row->real = reals[below(sizeof reals / sizeof *reals)];
    }
    return nodes;
}

static int compare_fields(const mc_codec *keys, const node *left, const node *right) {
    for (const mc_coded_column *key = keys->columns; key < keys->columns + keys->column_count; key++) {
        int order =
            mc_slot_compare(key->type, (const char *)left + key->offset, (const char *)right + key->offset);
        if (order != 0)
            return key->descending ? -order : order;
    }
    return 0;
}

static mc_origin decode_and_compare(const mc_codec *codec, mc_entry entry, const node *rows,
                                    mc_origin first) {
    node row = {0};
    mc_origin origin;
    mc_decode(codec, &task.arena, &row, 1, &entry.payload);
    mc_decode(&mc_origin_codec, &task.arena, &origin, 1, &entry.payload);
    expect(entry.payload == entry.end && origin - first < ROWS, "an entry is read to its end");
    mc_text found = mc_slot_to_text(&task, &node_type, &row),
            wanted = mc_slot_to_text(&task, &node_type, &rows[origin - first]);
    expect(found.size == wanted.size && memcmp(found.data, wanted.data, found.size) == 0,
           "a row comes back as it was");
    return origin - first;
}

static void check_sort(size_t first_key, size_t key_count) {
    const node *rows = random_nodes(ROWS, 1);
    mc_codec row = mc_row_codec(&node_record, NULL), keys = {.stride = sizeof(node)};
    for (size_t i = 0; i < key_count; i++) {
        const mc_field *field = &node_fields[(first_key + i) % FIELDS];
        mc_codec_add(&keys, (mc_coded_column){&field->type, field->offset, MC_FORM_KEY, below(2), false});
    }
    mc_entries entries = {0};
    mc_origin origins[MC_BATCH_ROWS], first = (mc_origin)below(20) << MC_ORIGIN_LINE_BITS;
    for (size_t done = 0; done < ROWS; done += MC_BATCH_ROWS) {
        for (size_t i = 0; i < MC_BATCH_ROWS; i++)
            origins[i] = first + done + i;
        mc_recipe recipe = {{{&keys, rows + done}}, {{&row, rows + done}, {&mc_origin_codec, origins}}};
        mc_entries_add_rows(&entries, &task.arena, &recipe, MC_BATCH_ROWS);
    }
    mc_region scratch = {0};
    const char **sorted = mc_order_entries(
        &scratch, &(mc_span){entries.bytes.data, entries.bytes.data + entries.bytes.size}, 1, ROWS);
    size_t before = decode_and_compare(&row, mc_entry_at(sorted[0]), rows, first);
    for (size_t i = 1; i < ROWS; i++) {
        size_t index = decode_and_compare(&row, mc_entry_at(sorted[i]), rows, first);
        int order = compare_fields(&keys, &rows[before], &rows[index]);
        expect(order < 0 || (order == 0 && before < index), "keys sort as values do, stably");
        expect((order == 0) == mc_key_equals(mc_entry_at(sorted[i - 1]).key, mc_entry_at(sorted[i]).key),
               "only equal values have equal keys");
        before = index;
    }
    mc_region_free(&scratch);
    mc_buffer_free(&entries.bytes);
    mc_codec_free(&row);
    mc_codec_free(&keys);
    mc_arena_reset(&task.arena);
}

static double random_double(int exponents) {
    return ldexp((double)((int64_t)random_bits() >> 11), (int)below((size_t)exponents) - exponents / 2 - 80);
}

/* Terms that cancel must leave exactly the two others, whose sum the hardware rounds correctly. */
static void check_double_sum(int exponents) {
    double terms[8], left = random_double(exponents), right = random_double(exponents);
    mc_sum sum = {0};
    mc_sum_add_double(&sum, &task.arena, left);
    for (size_t i = 0; i < 8; i++)
        mc_sum_add_double(&sum, &task.arena, terms[i] = random_double(exponents));
    mc_sum_add_double(&sum, &task.arena, right);
    for (size_t i = 0; i < 8; i++)
        mc_sum_add_double(&sum, &task.arena, -terms[i]);
    expect(mc_sum_to_double(&sum) == left + right, "a sum of doubles is rounded once");
}

static void check_decimal_sum(void) {
    mc_decimal terms[8], kept = {(mc_int128)below(19) - 9, 37};
    mc_sum sum = {0};
    for (size_t i = 0; i < 8; i++) {
        terms[i] = random_decimal();
        terms[i].scale %= 38;
        mc_sum_add_decimal(&sum, &task.arena, &terms[i]);
    }
    mc_sum_add_decimal(&sum, &task.arena, &kept);
    for (size_t i = 0; i < 8; i++)
        mc_sum_add_decimal(&sum, &task.arena, &(mc_decimal){-terms[i].units, terms[i].scale});
    mc_decimal total = mc_sum_to_decimal(&task, &sum);
    expect(!task.failed && total.units == kept.units && total.scale == kept.scale, "only the total must fit");
}

int main(void) {
    for (size_t key = 0; key < FIELDS; key++) {
        check_sort(key, 1);
        check_sort(key, 3);
    }
    for (int i = 0; i < 5000; i++) {
        check_double_sum((int[]){4, 70, 200, 2080}[i % 4]);
        check_decimal_sum();
    }
    mc_task_free(&task);
    return 0;
}
