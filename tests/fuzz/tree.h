/* What the fuzz targets of nested formats share: a recursive schema, and the test. */
#ifndef TESTS_FUZZ_TREE_H
#define TESTS_FUZZ_TREE_H

#include "../unit/transcript.h"

typedef struct node {
    mc_opt_long id, batch;
    mc_opt_text text, own;
    mc_opt_decimal price;
    mc_opt_double ratio;
    mc_opt_bool open;
    mc_opt_datetime at;
    mc_list counts, parts;
} node;

#define OPTIONAL(member, of_kind)                                                                            \
    .name = #member, .offset = offsetof(node, member), .type = {.kind = (of_kind), .nullable = true}

static const mc_record node_record;
static const mc_type count_type = {.kind = MC_KIND_INT},
                     part_type = {.kind = MC_KIND_RECORD, .record = &node_record};
static const mc_field node_fields[] = {
    {OPTIONAL(id, MC_KIND_LONG), .attribute = true},
    {OPTIONAL(text, MC_KIND_TEXT)},
    {OPTIONAL(own, MC_KIND_TEXT), .text = true},
    {OPTIONAL(price, MC_KIND_DECIMAL), .path = "cost/@price"},
    {OPTIONAL(ratio, MC_KIND_DOUBLE)},
    {OPTIONAL(open, MC_KIND_BOOL)},
    {OPTIONAL(at, MC_KIND_DATETIME)},
    {.name = "counts", .offset = offsetof(node, counts), .type = {.kind = MC_KIND_LIST, .item = &count_type}},
    {.name = "parts", .offset = offsetof(node, parts), .type = {.kind = MC_KIND_LIST, .item = &part_type}},
    {OPTIONAL(batch, MC_KIND_LONG), .path = "../batch"},
};
enum { NODE_FIELDS = sizeof node_fields / sizeof *node_fields };
static const mc_record node_record = {"Node", sizeof(node), node_fields, NODE_FIELDS - 1};
static const mc_record batched_node_record = {"BatchedNode", sizeof(node), node_fields, NODE_FIELDS};

static inline void note_node(mc_buffer *out, mc_task *task, const void *row) {
    mc_text text = mc_row_to_text(task, &node_record, row);
    mc_buffer_append(out, text.data, text.size);
}

/* The first byte is the caller's, and the second chooses the size of the chunks. */
static inline void read_whole_and_cut(const uint8_t *data, size_t size, reading how) {
    mc_text bytes = {(const char *)data + 2, size - 2};
    transcript whole = {0}, cut = {0};
    transcribe_with(&whole, bytes, how, size, 1);
    transcribe_with(&cut, bytes, how, 1 + (data[1] & 63), 1);
    /* Decoding runs ahead of parsing, so of two faults of different kinds either may come first. */
    if (whole.stopped_at && cut.stopped_at ? whole.broken && cut.broken && whole.stopped_at != cut.stopped_at
                                           : !same_transcript(&whole, &cut))
        abort();
    free_transcript(&whole);
    free_transcript(&cut);
}

#endif
