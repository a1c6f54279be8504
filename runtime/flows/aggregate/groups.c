/* Takes an aggregate's rows to their groups. */
#include "flows/aggregate/groups.h"

#include "base/memory.h"
#include "engine/pass.h"
#include "values/text.h"

typedef struct item {
    mc_key key;
    uint64_t hash;
    size_t row; /* in the chunk */
} item;

/* A row that made a group, or else was deferred. */
typedef struct note {
    char *state;
    mc_key key;
} note;

typedef struct worker {
    mc_seat *seat;
    mc_tallies *tallies;
    bool full;
    int64_t first_row;

    /* The chunk in hand. */
    mc_buffer values, origins;
    size_t row_count;
    mc_arena owned;   /* the keys, and what the values point to */
    mc_buffer *items; /* for each partition */
    mc_buffer notes;  /* for each row, but only those count whose bit is set in `noted` */
    mc_buffer noted;

    mc_entries log;
    mc_feeder deferred;
} worker;

void *mc_groups_start(mc_operator *base, mc_stage *stage) {
    (void)stage;
    mc_groups *self = (mc_groups *)base;
    worker *local = mc_allocate(sizeof *local);
    size_t seat = self->workers_started++ % self->turns.seat_count;
    local->seat = &self->turns.seats[seat];
    local->tallies = &self->tallies[seat];
    local->items = mc_allocate(self->partition_count * sizeof(mc_buffer));
    return local;
}

void mc_groups_stop(mc_operator *base, mc_stage *stage) {
    worker *local = stage->local;
    for (size_t i = 0; i < ((mc_groups *)base)->partition_count; i++)
        mc_buffer_free(&local->items[i]);
    mc_free(local->items);
    mc_buffer_free(&local->values);
    mc_buffer_free(&local->origins);

    mc_arena_free(&local->owned);
    mc_buffer_free(&local->notes);
    mc_buffer_free(&local->noted);
    mc_buffer_free(&local->log.bytes);
    mc_feeder_free(&local->deferred);
    mc_free(local);
}

static void own_column(mc_arena *arena, const mc_type *type, char *slot, size_t stride, size_t count) {
    if (type->kind == MC_KIND_RECORD && !type->nullable) {
        for (const mc_field *field = type->record->fields;
             field < type->record->fields + type->record->field_count; field++)
            own_column(arena, &field->type, slot + field->offset, stride, count);
    } else if (type->kind == MC_KIND_TEXT) {
        for (size_t i = 0; i < count; i++, slot += stride) {
            mc_text *text = (mc_text *)slot;
            mc_text_put(mc_arena_room(arena, text->size), *text);
            text->data = mc_arena_claim(arena, text->size);
        }
    } else if (!mc_kind_is_fixed(type->kind)) {
        for (size_t i = 0; i < count; i++, slot += stride)
            mc_slot_own(arena, type, slot);
    }
}

/* Keys that their bytes give back need no copy. */
static void own_values(const mc_groups *self, worker *local, char *values, size_t count) {
    const mc_record *record = self->spec.values.record;
    for (size_t i = self->keys_are_lossless ? self->spec.key_count : 0; i < record->field_count; i++)
        own_column(&local->owned, &record->fields[i].type, values + record->fields[i].offset, record->size,
                   count);
}

static void route(const mc_groups *self, worker *local, const mc_draft *draft, const uint64_t *hashes) {
    item *ends[MC_MOST_PARTITIONS];
    size_t count = draft->count, first_row = local->row_count, partition_count = self->partition_count;
    for (size_t i = 0; i < partition_count; i++)
        ends[i] = (item *)mc_buffer_room(&local->items[i], count * sizeof(item));
    for (size_t i = 0; i < count; i++)
        *ends[mc_partition_of(partition_count, hashes[i])]++ =
            (item){draft->keys[i], hashes[i], first_row + i};
    for (size_t i = 0; i < partition_count; i++)
        local->items[i].size = (size_t)((char *)ends[i] - local->items[i].data);
    local->row_count += count;
}

/* Closes up the rows that the worker's tallies leave. */
static void tally(const mc_groups *self, worker *local, mc_task *task, mc_draft *draft, uint64_t *hashes,
                  char *values, mc_origin *origins) {
    uint16_t others[MC_BATCH_ROWS];
    size_t stride = self->keys.stride;
    draft->count =
        mc_tallies_fold(local->tallies, task, draft, hashes, (mc_ingredient){&self->keys, values}, others);
    for (size_t i = 0; i < draft->count; i++) {
        draft->keys[i] = draft->keys[others[i]];
        hashes[i] = hashes[others[i]];
        origins[i] = origins[others[i]];
        memmove(values + i * stride, values + others[i] * stride, stride);
    }
}

static void prepare(const mc_groups *self, worker *local, mc_task *task, mc_batch batch) {
    char *values = mc_buffer_room(&local->values, batch.count * self->keys.stride);
    mc_origin *origins = (mc_origin *)mc_buffer_room(&local->origins, batch.count * sizeof(mc_origin));
    if (mc_project(task, &self->spec.values, self->spec.record->size, batch, values) < batch.count)
        return;
    memcpy(origins, batch.origins, batch.count * sizeof(mc_origin));
    mc_arena_mark mark = mc_arena_here(&local->owned);
    mc_draft draft;
    uint64_t hashes[MC_BATCH_ROWS];
    mc_draft_rows(&draft, &local->owned, &(mc_recipe){.key = {{&self->keys, values}}}, batch.count);
    mc_hash_keys(draft.keys, draft.count, hashes);
    if (local->tallies->in_use)
        tally(self, local, task, &draft, hashes, values, origins);
    if (draft.count == 0) {
        mc_arena_release(&local->owned, mark);
        return;
    }
    local->values.size += draft.count * self->keys.stride;
    local->origins.size += draft.count * sizeof(mc_origin);
    own_values(self, local, values, draft.count);
    route(self, local, &draft, hashes);
}

void mc_groups_consume(mc_operator *base, mc_stage *stage, mc_batch batch) {
    const mc_groups *self = (mc_groups *)base;
    worker *local = stage->local;
    mc_task *task = stage->task;
    for (size_t first = 0; first < batch.count && !task->failed; first += MC_BATCH_ROWS) {
        mc_arena_mark mark = mc_arena_here(&task->arena);
        prepare(self, local, task, mc_batch_part(batch, self->spec.record->size, first, MC_BATCH_ROWS));
        mc_arena_release(&task->arena, mark);
        size_t size = local->values.size + local->row_count * sizeof(item) + local->origins.size +
                      mc_arena_size(&local->owned);
        if (!task->failed && mc_is_much(size / 2) && mc_take_turn(stage)) {
            mc_groups_commit(base, stage);
            mc_groups_committed(base, stage);
        }
    }
}

void mc_groups_commit(mc_operator *base, mc_stage *stage) {
    mc_groups *self = (mc_groups *)base;
    worker *local = stage->local;
    if (local->row_count == 0)
        return;
    self->full = self->full || (self->ticket_count > 0 && !mc_budget_allows(MC_SHARE_GROUPS, self->size, 0));
    local->full = self->full;
    local->first_row = self->row_count;
    self->row_count += (int64_t)local->row_count;
    mc_seat_take_chunk(local->seat, self->ticket_count++);
}

static inline void take_note(worker *local, item row, char *state) {
    ((note *)local->notes.data)[row.row] = (note){state, row.key};
    ((uint64_t *)local->noted.data)[row.row / 64] |= (uint64_t)1 << row.row % 64;
}

/* Leaves the rows that have a group in memory. */
static size_t find_groups(const mc_groups *self, worker *local, mc_keyset *groups, const item *items,
                          size_t count, char **states, const char **rows) {
    mc_key keys[MC_BATCH_ROWS];
    uint64_t hashes[MC_BATCH_ROWS];
    bool added[MC_BATCH_ROWS];
    const char *values = local->values.data;
    for (size_t i = 0, stride = self->keys.stride; i < count; i++) {
        keys[i] = items[i].key;
        hashes[i] = items[i].hash;
        rows[i] = values + items[i].row * stride;
    }
    if (!local->full) {
        size_t before = groups->count;
        mc_keyset_add(groups, keys, hashes, count, states, added);
        mc_tallies_adopt(local->tallies, keys, hashes, states, count);
        for (size_t i = 0; i < count && groups->count > before; i++)
            if (added[i])
                take_note(local, items[i], states[i]);
        return count;
    }
    if (!self->states_grow)
        mc_keyset_find(groups, keys, hashes, count, states);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (self->states_grow || !states[i]) {
            take_note(local, items[i], NULL);
        } else {
            states[found] = states[i];
            rows[found++] = rows[i];
        }
    }
    return found;
}

static size_t partition_size(const mc_partition *partition) {
    return mc_keyset_size(&partition->groups) + mc_keyset_size(&partition->memory.seen) + partition->charged;
}

static void visit_partition(mc_groups *self, worker *local, mc_task *task, size_t index) {
    mc_partition *partition = &self->partitions[index];
    const item *items = (const item *)local->items[index].data;
    size_t count = local->items[index].size / sizeof(item), size = partition_size(partition);
    for (size_t first = 0; first < count; first += MC_BATCH_ROWS) {
        char *states[MC_BATCH_ROWS];
        const char *rows[MC_BATCH_ROWS];
        size_t found = find_groups(self, local, &partition->groups, items + first,
                                   mc_smaller(count - first, MC_BATCH_ROWS), states, rows);
        mc_arena_mark mark = mc_arena_here(&task->arena);
        for (size_t i = 0; i < self->spec.accumulator_count && found > 0; i++)
            mc_fold_rows(&self->folds[i], &partition->memory, task, (mc_fold_batch){states, rows, found});
        mc_arena_release(&task->arena, mark);
    }
    mc_budget_take(mc_arena_size(&partition->memory.arena) - partition->charged);
    partition->charged = mc_arena_size(&partition->memory.arena);
    self->size += partition_size(partition) - size;
    local->items[index].size = 0;
}

static void grow_partition(void *context, mc_task *task, size_t index) {
    (void)task;
    mc_groups *self = context;
    mc_partition *partition = &self->partitions[index];
    size_t size = partition_size(partition);
    mc_keyset *sets[] = {&partition->groups, &partition->memory.seen};
    for (size_t i = 0; i < 2; i++)
        if (mc_keyset_is_crowded(sets[i], sets[i]->count / 8))
            mc_keyset_grow(sets[i]);
    self->size += partition_size(partition) - size;
}

/* Partitions fill evenly, and every worker would wait while one grew them in turn. So all grow at once. */
static void grow_together(mc_groups *self, const worker *local, mc_task *task) {
    const mc_partition *first = self->partitions;
    size_t more = local->items->size / sizeof(item);
    if (self->partition_count == 1 || local->full || more == 0)
        return;
    mc_turn_wait(&self->turns, local->seat, 0);
    if (!mc_keyset_is_crowded(&first->groups, mc_smaller(more, first->groups.count / 8)) &&
        !mc_keyset_is_crowded(&first->memory.seen, 0))
        return;
    for (size_t i = 1; i < self->partition_count; i++)
        mc_turn_wait(&self->turns, local->seat, i);
    mc_run_each(task, self->partition_count, (int)self->turns.seat_count, grow_partition, self);
}

static void write_notes(const mc_groups *self, worker *local, mc_task *task, const uint32_t *rows,
                        size_t count) {
    mc_arena_mark mark = mc_arena_here(&task->arena);
    size_t stride = self->keys.stride;
    char *values = mc_arena_allocate(&task->arena, count * stride);
    const char *keys[MC_BATCH_ROWS];
    int64_t key_sizes[MC_BATCH_ROWS];
    bool needs_values = local->full || !self->keys_are_lossless;
    mc_picked_rows picked = {.values = values, .count = count};
    for (size_t i = 0; i < count; i++) {
        note noted = ((const note *)local->notes.data)[rows[i]];
        if (needs_values)
            mc_copy_loosely(values + i * stride, local->values.data + rows[i] * stride, stride);
        keys[i] = noted.key.data;
        key_sizes[i] = (int64_t)noted.key.size;
        picked.numbers[i] = local->first_row + rows[i];
        picked.states[i] = (intptr_t)noted.state;
        picked.origins[i] = ((const mc_origin *)local->origins.data)[rows[i]];
    }
    if (needs_values && self->keys_are_lossless)
        mc_decode(&self->keys, &task->arena, values, count, keys);
    mc_recipe logged = {.payload = {{&mc_number_codec, picked.states},
                                    {&mc_origin_codec, picked.origins},
                                    needs_values ? (mc_ingredient){&self->key_values, values}
                                                 : (mc_ingredient){&mc_number_codec, key_sizes}}};
    if (local->full)
        mc_groups_defer(self, task, &picked, &local->deferred.entries);
    else
        mc_entries_add_rows(&local->log, &task->arena, &logged, count);
    mc_arena_release(&task->arena, mark);
}

static void write_all_notes(const mc_groups *self, worker *local, mc_task *task) {
    uint32_t rows[MC_BATCH_ROWS];
    size_t count = 0;
    for (size_t word = 0; word * 64 < local->row_count; word++) {
        for (uint64_t bits = ((const uint64_t *)local->noted.data)[word]; bits != 0; bits &= bits - 1) {
            rows[count++] = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
            if (count == MC_BATCH_ROWS) {
                write_notes(self, local, task, rows, count);
                count = 0;
            }
        }
    }
    if (count > 0)
        write_notes(self, local, task, rows, count);
}

void mc_groups_committed(mc_operator *base, mc_stage *stage) {
    mc_groups *self = (mc_groups *)base;
    worker *local = stage->local;
    size_t count = local->row_count, noted_size = (count / 64 + 1) * sizeof(uint64_t);
    if (count == 0)
        return;
    mc_buffer_room(&local->notes, count * sizeof(note));
    memset(mc_buffer_room(&local->noted, noted_size), 0, noted_size);
    grow_together(self, local, stage->task);
    for (size_t i = 0; i < self->partition_count; i++) {
        if (local->items[i].size > 0) {
            mc_turn_wait(&self->turns, local->seat, i);
            visit_partition(self, local, stage->task, i);
        }
        mc_turn_pass(local->seat, i);
    }
    write_all_notes(self, local, stage->task);
    if (local->log.count > 0 || local->deferred.entries.count > 0) {
        mc_turn_wait(&self->turns, local->seat, self->partition_count);
        mc_spool_add(&self->log, stage->task, &local->log);
        mc_sorter_add(&self->deferred, &local->deferred);
    }
    mc_seat_drop_chunk(local->seat);
    mc_feeder_settle(&local->deferred, stage->task);
    local->values.size = local->origins.size = 0;
    local->row_count = 0;
    mc_arena_reset(&local->owned);
}
