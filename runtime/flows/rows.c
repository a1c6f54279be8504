/* The sources rows([...]) and generate(n). */
#include "flows/flows.h"

#include "base/memory.h"
#include "base/settings.h"
#include "flows/batch.h"
#include <inttypes.h>

enum { TYPICAL_ROW_BYTES = 64 };

typedef struct counted_source {
    mc_source base;
    const mc_record *record;
    const char *rows; /* the literal rows, or the one that generated rows start from */
    size_t stride;    /* 0 for generated rows */
    const mc_field *counter;
    mc_arena arena;
    mc_origin origin;
    size_t next, end;
} counted_source;

typedef struct range {
    size_t first, end;
} range;

static void *start(mc_source *source, mc_stage *stage) {
    (void)source, (void)stage;
    return mc_allocate(sizeof(range));
}

static bool claim(mc_source *source, mc_stage *stage) {
    counted_source *self = (counted_source *)source;
    range *chunk = stage->local;
    chunk->first = self->next;
    self->next += mc_smaller(self->end - self->next, mc_current_settings.chunk_size / TYPICAL_ROW_BYTES + 1);
    chunk->end = self->next;
    return chunk->first < chunk->end;
}

static void add_row(const counted_source *self, mc_stage *stage, size_t index) {
    stage->origin = self->origin + index + 1;
    char *row = memcpy(mc_add_row(stage, 0), self->rows + index * self->stride, self->record->size);
    if (self->counter && self->counter->type.kind == MC_KIND_INT)
        *(int32_t *)(row + self->counter->offset) = (int32_t)(index + 1);
    else if (self->counter)
        *(int64_t *)(row + self->counter->offset) = (int64_t)(index + 1);
}

static void read_chunk(mc_source *source, mc_stage *stage) {
    const range *chunk = stage->local;
    for (size_t index = chunk->first; index < chunk->end;) {
        for (size_t end = mc_smaller(chunk->end, index + MC_BATCH_ROWS); index < end; index++)
            add_row((counted_source *)source, stage, index);
        if (!mc_deliver(stage))
            return;
    }
}

static void stop(mc_source *source, mc_stage *stage) {
    (void)source;
    mc_free(stage->local);
}

static void destroy(mc_source *source) {
    mc_arena_free(&((counted_source *)source)->arena);
    mc_free(source);
}

static counted_source *new_source(const mc_binding *binding, size_t count) {
    counted_source *self = mc_allocate(sizeof *self);
    self->base =
        (mc_source){.start = start, .claim = claim, .read = read_chunk, .stop = stop, .destroy = destroy};
    self->record = binding->record;
    self->origin = mc_origin_register(binding->flow);
    self->end = count;
    return self;
}

mc_source *mc_rows_source(mc_task *task, const mc_binding *binding, const mc_rows_options *options) {
    if (task->failed)
        return NULL;
    counted_source *self = new_source(binding, options->rows.count);
    mc_type row = {.kind = MC_KIND_RECORD, .record = binding->record};
    mc_list rows = options->rows;
    mc_slot_own(&self->arena, &(mc_type){.kind = MC_KIND_LIST, .item = &row}, &rows);
    self->rows = rows.items;
    self->stride = binding->record->size;
    return &self->base;
}

static void prepare_generated_row(counted_source *self) {
    char *row = mc_arena_zeroed(&self->arena, self->record->size);
    for (size_t i = 0; i < self->record->field_count; i++) {
        const mc_field *field = &self->record->fields[i];
        if (!self->counter && (field->type.kind == MC_KIND_INT || field->type.kind == MC_KIND_LONG)) {
            self->counter = field;
            mc_slot_fill(&self->arena, &field->type, row + field->offset);
        } else if (field->type.kind == MC_KIND_DECIMAL && !field->type.nullable) {
            ((mc_decimal *)(row + field->offset))->scale = field->type.scale;
        }
    }
    self->rows = row;
}

mc_source *mc_generate_source(mc_task *task, const mc_binding *binding, const mc_generate_options *options) {
    counted_source *self = new_source(binding, (size_t)options->count);
    prepare_generated_row(self);
    if (options->count < 0)
        mc_stop(task, MC_BAD_DATA, "cannot generate %" PRId64 " rows of %s", options->count, binding->flow);
    else if (self->counter && self->counter->type.kind == MC_KIND_INT && options->count > INT32_MAX)
        mc_stop(task, MC_BAD_DATA, "%s.%s is an int and cannot count %" PRId64 " rows: make it a long",
                binding->flow, self->counter->name, options->count);
    return &self->base;
}
