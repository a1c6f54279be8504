#include "formats/expectation/expectation.h"

#include "base/memory.h"
#include "values/list.h"
#include "values/text.h"
#include <stdio.h>
#include <string.h>

enum { MAX_SHOWN = 20 };

typedef struct kept_flow {
    mc_binding binding;
    mc_task memory;
    mc_list_builder rows;
    struct kept_flow *next;
} kept_flow;

typedef struct flow_keeper {
    mc_operator base;
    kept_flow *kept;
} flow_keeper;

static kept_flow *kept_flows;
static size_t difference_count;

static kept_flow *kept_rows_of(const char *flow) {
    kept_flow *kept = kept_flows;
    while (kept && strcmp(kept->binding.flow, flow) != 0)
        kept = kept->next;
    return kept;
}

static mc_type row_type(const mc_record *record) {
    return (mc_type){.kind = MC_KIND_RECORD, .record = record};
}

static void keep_rows(mc_operator *self, mc_stage *stage, mc_batch batch) {
    stage->written += batch.count;
    kept_flow *kept = ((flow_keeper *)self)->kept;
    mc_type type = row_type(kept->binding.record);
    size_t size = type.record->size;
    for (size_t i = 0; i < batch.count; i++) {
        void *row =
            memcpy(mc_list_add(&kept->memory, &kept->rows, size), (const char *)batch.rows + i * size, size);
        mc_slot_own(&kept->memory.arena, &type, row);
    }
}

static void destroy(mc_operator *self) {
    mc_free(self);
}

mc_operator *mc_expectation_target(mc_task *task, const mc_binding *binding,
                                   const mc_expectation_options *options) {
    (void)task;
    (void)options;
    flow_keeper *keeper = mc_allocate(sizeof *keeper);
    *keeper = (flow_keeper){{.ordered = true, .consume = keep_rows, .destroy = destroy},
                            kept_rows_of(binding->flow)};
    if (!keeper->kept) {
        keeper->kept = mc_allocate(sizeof(kept_flow));
        *keeper->kept = (kept_flow){.binding = *binding, .next = kept_flows};
        kept_flows = keeper->kept;
    }
    return &keeper->base;
}

static const char *shown(mc_task *task, const mc_type *type, const void *slot) {
    mc_text text = mc_slot_to_text(task, type, slot);
    if (type->kind == MC_KIND_TEXT && mc_slot_value(type, slot))
        return mc_show(task, text.data, text.size);
    return mc_text_to_string(task, text);
}

static bool is_worth_showing(void) {
    return difference_count++ < MAX_SHOWN;
}

static const mc_field *field_named(const mc_record *record, const char *name) {
    const mc_field *field = record->fields;
    while (strcmp(field->name, name) != 0)
        field++;
    return field;
}

static void compare_row(mc_task *task, const kept_flow *kept, size_t index, const mc_record *record,
                        const char *expected) {
    const char *found = kept->rows.items + index * kept->binding.record->size;
    for (const mc_field *field = record->fields; field < record->fields + record->field_count; field++) {
        const void *left = expected + field->offset;
        const void *right = found + field_named(kept->binding.record, field->name)->offset;
        if (mc_slot_compare(&field->type, left, right) != 0 && is_worth_showing())
            fprintf(stderr, "  %s, row %zu, %s: expected %s, found %s\n", kept->binding.flow, index + 1,
                    field->name, shown(task, &field->type, left), shown(task, &field->type, right));
    }
}

static void show_row(mc_task *task, const char *flow, size_t index, const char *what, const mc_record *record,
                     const char *rows) {
    mc_type type = row_type(record);
    if (is_worth_showing())
        fprintf(stderr, "  %s, row %zu is %s: %s\n", flow, index + 1, what,
                shown(task, &type, rows + index * record->size));
}

void mc_expect_rows(mc_task *task, const char *flow, const mc_record *record, mc_list expected) {
    const kept_flow *kept = kept_rows_of(flow);
    size_t count = kept ? kept->rows.count : 0;
    for (size_t i = 0; i < count || i < expected.count; i++) {
        if (i >= count)
            show_row(task, flow, i, "missing", record, expected.items);
        else if (i >= expected.count)
            show_row(task, flow, i, "not expected", kept->binding.record, kept->rows.items);
        else
            compare_row(task, kept, i, record, (const char *)expected.items + i * record->size);
    }
}

void mc_expect_end(mc_task *task) {
    if (difference_count > 0)
        mc_stop(task, MC_BAD_DATA, "%zu difference%s from the expected rows", difference_count,
                difference_count == 1 ? "" : "s");
}
