/* Any bytes read the same in one chunk and in many. The first byte chooses the options and the chunk's
   size. */
#include "formats/edi/edi.h"
#include "base/buffer.h"
#include "base/settings.h"
#include "engine/pass.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct values {
    mc_opt_text text;
    mc_opt_decimal cents;
    mc_opt_datetime time;
    mc_list parts;
} values;

/* The row, a loop and a level alike. */
typedef struct node {
    values first;
    const values *qualified;
    mc_list blobs, loops, levels;
    mc_opt_text sender;
} node;

static const mc_field part_fields[] = {{.name = "n", .type = {MC_KIND_LONG, .nullable = true}, .element = 2}};
static const mc_record part_record = {"Part", sizeof(mc_opt_long), part_fields, 1};
static const mc_type part_type = {MC_KIND_RECORD, .record = &part_record};

#define VALUE(member, kind)                                                                                  \
    .name = #member, .offset = offsetof(values, member), .type = {kind, .nullable = true}
static const mc_field value_fields[] = {
    {VALUE(text, MC_KIND_TEXT), .element = 2},
    {VALUE(cents, MC_KIND_DECIMAL), .element = 3, .component = 1, .implied = 2},
    {VALUE(time, MC_KIND_DATETIME), .element = 4},
    {.name = "parts",
     .offset = offsetof(values, parts),
     .type = {MC_KIND_LIST, .item = &part_type},
     .element = 5},
};
static const mc_record values_record = {"Values", sizeof(values), value_fields, 4};
static const mc_type values_type = {MC_KIND_RECORD, .record = &values_record};

static const mc_record loop_record, level_record;
static const mc_type loop_type = {MC_KIND_RECORD, .record = &loop_record};
static const mc_type level_type = {MC_KIND_RECORD, .record = &level_record};

#define MEMBER(member) .name = #member, .offset = offsetof(node, member)
static const mc_field node_fields[] = {
    {MEMBER(first), .type = {MC_KIND_RECORD, .record = &values_record}, .segment = "LIN"},
    {MEMBER(qualified), .type = {MC_KIND_RECORD, .nullable = true, .record = &values_record}, .segment = "N1",
     .qualifier = "ST"},
    {MEMBER(blobs), .type = {MC_KIND_LIST, .item = &values_type}, .segment = "BIN"},
    {MEMBER(loops), .type = {MC_KIND_LIST, .item = &loop_type}},
    {MEMBER(levels), .type = {MC_KIND_LIST, .item = &level_type}, .level = "P"},
    {MEMBER(sender), .type = {MC_KIND_TEXT, .nullable = true}, .envelope = "ISA06"},
};
static const mc_record loop_record = {"Loop", sizeof(node), node_fields, 3};
static const mc_record level_record = {"Level", sizeof(node), node_fields + 1, 4};
static const mc_record row_record = {"Row", sizeof(node), node_fields + 1, 5};

typedef struct listener {
    mc_operator operator;
    mc_buffer *out;
} listener;

static void note_rows(mc_operator *self, mc_stage *stage, mc_batch batch) {
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        mc_text text = mc_row_to_text(stage->task, &row_record, (const node *)batch.rows + i);
        mc_buffer_printf(((listener *)self)->out, "\n%ld ", (long)mc_origin_line(stage->origin));
        mc_buffer_append(((listener *)self)->out, text.data, text.size);
    }
}

/* The rows, or else the fault. */
static mc_buffer transcript(const char *path, unsigned flags, size_t chunk_size) {
    mc_buffer out = {0};
    mc_task task = {0};
    mc_edi_options options = {.path = {path, strlen(path)}, .check_counts = mc_some_bool(flags & 2)};
    listener rows = {{.consume = note_rows}, &out};
    mc_current_settings.chunk_size = chunk_size;
    mc_source *source = (flags & 1 ? mc_edifact_source : mc_x12_source)(
        &task, &(mc_binding){.flow = "r", .record = &row_record}, &options);
    mc_run_alone(&task, source, &row_record, &rows.operator);
    if (task.failed) {
        out.size = 0;
        mc_buffer_append_string(&out, mc_fault_describe(&task));
    }
    mc_buffer_string(&out);
    mc_source_destroy(source);
    mc_task_free(&task);
    return out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 3 || (data[1] != 'I' && data[1] != 'U') || data[2] == 0)
        return 0;
    int file = memfd_create("edi", 0);
    if (file < 0 || write(file, data + 1, size - 1) != (ssize_t)size - 1)
        abort();
    char path[64];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    mc_buffer whole = transcript(path, data[0], size), cut = transcript(path, data[0], 1 + (data[0] >> 2));
    if (whole.size != cut.size || memcmp(whole.data, cut.data, whole.size) != 0)
        abort();
    mc_buffer_free(&whole);
    mc_buffer_free(&cut);
    close(file);
    return 0;
}
