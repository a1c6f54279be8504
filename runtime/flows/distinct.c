/* Rows stream through while their keys fit in memory. After that the rows with unknown keys are sorted by
   key to find the first of each, and then back into input order. */
#include "flows/flows.h"

#include "base/memory.h"
#include "flows/sort/sorter.h"
#include "flows/storage/keyset.h"

typedef struct distinct {
    mc_operator base;
    mc_keying keying;
    mc_codec row;
    mc_keyset seen;
    bool full, wants_duplicates;
    int64_t row_count;

    /* The payload of an undecided row is its number as a key, the row and its origin. A decided row has
       that number as its key, and its output in one more byte. */
    mc_sorter undecided, decided;
    mc_feeder undecided_feeder, decided_feeder;
    mc_buffer last_key;
    bool has_last_key;
} distinct;

/* The keys of up to MC_BATCH_ROWS rows, which are made before the turn. */
typedef struct hashed_rows {
    mc_batch batch;
    const void *keys;
    mc_draft draft;
    uint64_t hashes[MC_BATCH_ROWS];
} hashed_rows;

/* Adds the rows whose flag is `wanted`, and gives their number. */
static size_t pass_on(mc_port *port, mc_batch batch, const bool *flags, bool wanted) {
    uint16_t picked[MC_BATCH_ROWS];
    size_t count = 0, size = port->row_size;
    for (size_t i = 0; i < batch.count; i++) {
        picked[count] = (uint16_t)i;
        count += flags[i] == wanted;
    }
    char *rows = mc_port_room(port, batch.count);
    for (size_t i = 0; i < count; i++) {
        mc_copy_loosely(rows + i * size, (const char *)batch.rows + picked[i] * size, size);
        port->origins[port->count + i] = batch.origins[picked[i]];
    }
    port->count += count;
    return count;
}

static void decide(distinct *self, const char *payload, const char *end, bool first) {
    mc_buffer *bytes = &self->decided_feeder.entries.bytes;
    size_t size = (size_t)(end - payload) - sizeof(int64_t);
    char *to = mc_entry_begin(mc_buffer_room(bytes, MC_LONG_HEADER + sizeof(int64_t) + 1 + size),
                              sizeof(int64_t) + 1, size);
    memcpy(to, payload, sizeof(int64_t));
    to[sizeof(int64_t)] = (char)!first;
    memcpy(to + sizeof(int64_t) + 1, payload + sizeof(int64_t), size);
    bytes->size = (size_t)(to - bytes->data) + sizeof(int64_t) + 1 + size;
    self->decided_feeder.entries.count++;
}

static void feed(mc_sorter *sorter, mc_feeder *feeder, mc_task *task) {
    if (mc_is_much(feeder->entries.bytes.size))
        mc_sorter_put(sorter, feeder, task);
}

static void defer(distinct *self, mc_stage *stage, const hashed_rows *rows) {
    mc_batch batch = rows->batch;
    int64_t numbers[MC_BATCH_ROWS];
    for (size_t i = 0; i < batch.count; i++)
        numbers[i] = self->row_count++;
    mc_arena_mark mark = mc_arena_here(&stage->task->arena);
    mc_recipe recipe = {
        {{&self->keying.codec, rows->keys}},
        {{&mc_number_key_codec, numbers}, {&self->row, batch.rows}, {&mc_origin_codec, batch.origins}}};
    mc_draft draft;
    char *known[MC_BATCH_ROWS];
    mc_draft_rows(&draft, &stage->task->arena, &recipe, batch.count);
    mc_keyset_find(&self->seen, draft.keys, rows->hashes, batch.count, known);
    for (size_t i = 0; i < batch.count; i++) {
        mc_key key = draft.keys[i];
        if (!known[i])
            mc_entries_add(&self->undecided_feeder.entries, key, draft.ends[i]);
        else if (self->wants_duplicates)
            decide(self, key.data + key.size, draft.ends[i], false);
        else
            stage->dropped++;
    }
    mc_arena_release(&stage->task->arena, mark);
    feed(&self->undecided, &self->undecided_feeder, stage->task);
    feed(&self->decided, &self->decided_feeder, stage->task);
}

static void sift(distinct *self, mc_stage *stage, const hashed_rows *rows) {
    char *states[MC_BATCH_ROWS];
    bool added[MC_BATCH_ROWS];
    mc_keyset_add(&self->seen, rows->draft.keys, rows->hashes, rows->batch.count, states, added);
    size_t firsts = pass_on(stage->outputs[0], rows->batch, added, true);
    if (self->wants_duplicates)
        pass_on(stage->outputs[1], rows->batch, added, false);
    else
        stage->dropped += rows->batch.count - firsts;
}

/* The rows before a key that fails go on, since one of them may fail further down. */
static void hash_rows(const distinct *self, mc_task *task, mc_batch batch, hashed_rows *rows) {
    rows->keys = mc_keying_rows(task, &self->keying, &batch);
    rows->batch = batch;
    mc_draft_rows(&rows->draft, &task->arena, &(mc_recipe){.key = {{&self->keying.codec, rows->keys}}},
                  batch.count);
    mc_hash_keys(rows->draft.keys, batch.count, rows->hashes);
}

static void consume(mc_operator *base, mc_stage *stage, mc_batch batch) {
    distinct *self = (distinct *)base;
    mc_task *task = stage->task;
    mc_arena_mark mark = mc_arena_here(&task->arena);
    hashed_rows *parts = mc_arena_allocate(&task->arena, (batch.count / MC_BATCH_ROWS + 1) * sizeof *parts),
                *end = parts;
    for (size_t first = 0; first < batch.count && !task->failed; first += MC_BATCH_ROWS)
        hash_rows(self, task, mc_batch_part(batch, self->row.stride, first, MC_BATCH_ROWS), end++);
    if (!mc_take_turn(stage))
        return;
    self->wants_duplicates = stage->output_count > 1;
    for (const hashed_rows *rows = parts; rows < end; rows++) {
        self->full = self->full || !mc_budget_allows(MC_SHARE_GROUPS, mc_keyset_size(&self->seen), 0);
        if (!self->full)
            sift(self, stage, rows);
        else if (!task->failed)
            defer(self, stage, rows);
    }
    mc_arena_release(&task->arena, mark);
}

/* A duplicate that no output takes goes on without its row, to be counted. */
static void judge(void *context, mc_stage *stage, const char **entries, size_t count) {
    distinct *self = context;
    if (!mc_enter_source_turn(stage))
        return;
    for (size_t i = 0; i < count; i++) {
        mc_entry entry = mc_entry_at(entries[i]);
        bool first = !self->has_last_key ||
                     !mc_key_equals(entry.key, (mc_key){self->last_key.data, self->last_key.size});
        if (first) {
            self->has_last_key = true;
            self->last_key.size = 0;
            mc_buffer_append(&self->last_key, entry.key.data, entry.key.size);
        }
        decide(self, entry.payload,
               first || self->wants_duplicates ? entry.end : entry.payload + sizeof(int64_t), first);
    }
    feed(&self->decided, &self->decided_feeder, stage->task);
}

static void unpack(const void *context, mc_stage *stage, const char **entries, size_t count) {
    const distinct *self = context;
    const char *cursors[2][MC_BATCH_ROWS];
    size_t counts[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const char *payload = mc_entry_at(entries[i]).payload;
        size_t output = (uint8_t)payload[-1];
        cursors[output][counts[output]++] = payload;
    }
    stage->dropped += self->wants_duplicates ? 0 : counts[1];
    for (size_t output = 0; output < stage->output_count; output++)
        if (counts[output] > 0)
            mc_decode_to_port(&self->row, &stage->task->arena, stage->outputs[output], cursors[output],
                              counts[output]);
}

static mc_source *finish(mc_operator *base, mc_task *task) {
    distinct *self = (distinct *)base;
    mc_keyset_free(&self->seen);
    if (!self->full)
        return NULL;
    mc_sorter_put(&self->undecided, &self->undecided_feeder, task);
    mc_feeder_free(&self->undecided_feeder);
    mc_sorter_visit(&self->undecided, task, judge, self);
    mc_sorter_free(&self->undecided);
    mc_sorter_put(&self->decided, &self->decided_feeder, task);
    mc_feeder_free(&self->decided_feeder);
    return mc_sorter_source(&self->decided, task, unpack, self);
}

static void destroy(mc_operator *base) {
    distinct *self = (distinct *)base;
    mc_codec_free(&self->keying.codec);
    mc_codec_free(&self->row);
    mc_keyset_free(&self->seen);
    mc_sorter_free(&self->undecided);
    mc_sorter_free(&self->decided);
    mc_feeder_free(&self->undecided_feeder);
    mc_feeder_free(&self->decided_feeder);
    mc_buffer_free(&self->last_key);
    mc_free(self);
}

mc_operator *mc_distinct(const mc_record *record, const mc_projection *keys) {
    distinct *self = mc_allocate(sizeof *self);
    self->base = (mc_operator){
        .ordered = true, .takes_own_turn = true, .consume = consume, .finish = finish, .destroy = destroy};
    self->keying = mc_keying_plan(record, keys, NULL);
    self->row = mc_row_codec(record, NULL);
    return &self->base;
}
