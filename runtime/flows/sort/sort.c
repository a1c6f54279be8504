#include "flows/flows.h"

#include "base/memory.h"
#include "flows/sort/shortlist.h"
#include "flows/sort/sorter.h"

typedef struct sort {
    mc_operator base;
    mc_keying keying;
    mc_codec from_keys; /* the columns that the first keys give back */
    mc_codec rest;
    mc_sorter sorter;
    size_t wanted; /* 0 for all rows */
    size_t given;
} sort;

typedef struct worker {
    mc_feeder feeder;
    mc_shortlist shortlist;
} worker;

static void *start(mc_operator *base, mc_stage *stage) {
    (void)base, (void)stage;
    return mc_allocate(sizeof(worker));
}

static void seal(mc_operator *base, mc_stage *stage) {
    const sort *self = (sort *)base;
    worker *local = stage->local;
    if (self->wanted > 0)
        stage->dropped += mc_shortlist_cut(&local->shortlist, &local->feeder.entries, self->wanted);
}

static void commit(mc_operator *base, mc_stage *stage) {
    mc_sorter_add(&((sort *)base)->sorter, &((worker *)stage->local)->feeder);
}

static void committed(mc_operator *base, mc_stage *stage) {
    (void)base;
    mc_feeder_settle(&((worker *)stage->local)->feeder, stage->task);
}

static mc_batch drop_late_rows(const sort *self, mc_stage *stage, mc_batch batch) {
    const worker *local = stage->local;
    if (local->shortlist.bound.size == 0)
        return batch;
    const void *keys = mc_keying_rows(stage->task, &self->keying, &batch);
    if (stage->task->failed)
        return batch;
    mc_draft draft;
    mc_draft_rows(&draft, &stage->task->arena, &(mc_recipe){.key = {{&self->keying.codec, keys}}},
                  batch.count);
    mc_batch left =
        mc_shortlist_filter(&local->shortlist, &stage->task->arena, batch, self->rest.stride, &draft);
    stage->dropped += batch.count - left.count;
    return left;
}

static void consume(mc_operator *base, mc_stage *stage, mc_batch batch) {
    sort *self = (sort *)base;
    mc_task *task = stage->task;
    mc_feeder *feeder = &((worker *)stage->local)->feeder;
    for (size_t first = 0; first < batch.count && !task->failed; first += MC_BATCH_ROWS) {
        mc_arena_mark mark = mc_arena_here(&task->arena);
        mc_batch part =
            drop_late_rows(self, stage, mc_batch_part(batch, self->rest.stride, first, MC_BATCH_ROWS));
        const void *keys = task->failed ? NULL : mc_keying_rows(task, &self->keying, &part);
        if (task->failed)
            return;
        mc_recipe recipe = {{{&self->keying.codec, keys}},
                            {{&self->rest, part.rows}, {&mc_origin_codec, part.origins}}};
        mc_entries_add_rows(&feeder->entries, &task->arena, &recipe, part.count);
        mc_arena_release(&task->arena, mark);
        if (mc_is_much(feeder->entries.bytes.size))
            seal(base, stage);
        if (mc_is_much(feeder->entries.bytes.size) && mc_take_turn(stage))
            mc_sorter_put(&self->sorter, feeder, task);
    }
}

static void stop(mc_operator *base, mc_stage *stage) {
    (void)base;
    worker *local = stage->local;
    mc_feeder_free(&local->feeder);
    mc_shortlist_free(&local->shortlist);
    mc_free(local);
}

static void unpack(const void *context, mc_stage *stage, const char **entries, size_t count) {
    const sort *self = context;
    const char *keys[MC_BATCH_ROWS];
    for (size_t i = 0; i < count; i++) {
        mc_entry entry = mc_entry_at(entries[i]);
        keys[i] = entry.key.data;
        entries[i] = entry.payload;
    }
    char *rows = mc_decode_to_port(&self->rest, &stage->task->arena, stage->outputs[0], entries, count);
    mc_decode(&self->from_keys, &stage->task->arena, rows, count, keys);
}

static void unpack_first(const void *context, mc_stage *stage, const char **entries, size_t count) {
    sort *self = (sort *)context;
    if (!mc_enter_source_turn(stage))
        return;
    size_t taken = mc_smaller(count, self->wanted - self->given);
    self->given += taken;
    stage->dropped += count - taken;
    if (taken > 0)
        unpack(self, stage, entries, taken);
}

static mc_source *finish(mc_operator *base, mc_task *task) {
    sort *self = (sort *)base;
    return mc_sorter_source(&self->sorter, task, self->wanted > 0 ? unpack_first : unpack, self);
}

static void destroy(mc_operator *base) {
    sort *self = (sort *)base;
    mc_sorter_free(&self->sorter);
    mc_codec_free(&self->keying.codec);
    mc_codec_free(&self->from_keys);
    mc_codec_free(&self->rest);
    mc_free(self);
}

static void plan_columns(sort *self, const mc_sort_spec *spec) {
    bool *kept = mc_allocate(spec->record->field_count);
    memset(kept, true, spec->record->field_count);
    self->from_keys.stride = spec->record->size;
    for (size_t i = 0; i < self->keying.codec.column_count; i++) {
        const mc_field *copied = mc_copied_field(spec->record, &spec->keys, i);
        mc_coded_column column = self->keying.codec.columns[i];
        if (!copied || !mc_key_is_lossless(&column))
            break;
        column.offset = copied->offset;
        mc_codec_add(&self->from_keys, column);
        kept[copied - spec->record->fields] = false;
    }
    self->rest = mc_row_codec(spec->record, kept);
    mc_free(kept);
}

mc_operator *mc_sort_first(const mc_sort_spec *spec, int64_t count) {
    sort *self = mc_allocate(sizeof *self);
    self->base = (mc_operator){.blocking = true,
                               .start = start,
                               .consume = consume,
                               .seal = seal,
                               .commit = commit,
                               .committed = committed,
                               .stop = stop,
                               .finish = finish,
                               .destroy = destroy};
    self->keying = mc_keying_plan(spec->record, &spec->keys, spec->descending);
    self->wanted = count > 0 ? (size_t)count : 0;
    plan_columns(self, spec);
    return &self->base;
}

mc_operator *mc_sort(const mc_sort_spec *spec) {
    return mc_sort_first(spec, 0);
}
