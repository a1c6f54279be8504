/* An aggregate that has run out of memory. Its deferred entries are sorted by the key of their group and
   then by a tag, so that each group can be folded alone. The results are sorted back by first appearance.

   The tags, with what follows each:
   - RESIDENT, for a group that is in memory: its state's address, and its head;
   - ROW: the arguments, and the head that its group has if this row is the first;
   - DISTINCT plus the number of a fold: a value of countDistinct, still in the key.
   A head is a number that orders the results, an origin and the key values. */
#include "flows/aggregate/groups.h"

#include "flows/storage/scalars.h"

enum { RESIDENT, ROW, DISTINCT };

static const mc_type tag_type = {.kind = MC_KIND_INT};
static const mc_codec tag_codec = {0, &(const mc_coded_column){.type = &tag_type, .form = MC_FORM_KEY}, 1};

static void add_heads(const mc_groups *self, mc_task *task, const mc_picked_rows *rows, int32_t tag,
                      mc_entries *entries) {
    mc_recipe recipe = {{{&self->keys, rows->values}, {&tag_codec, &tag}},
                        {tag == ROW ? (mc_ingredient){&self->arguments, rows->values}
                                    : (mc_ingredient){&mc_number_codec, rows->states},
                         {&mc_number_codec, rows->numbers},
                         {&mc_origin_codec, rows->origins},
                         {&self->key_values, rows->values}}};
    mc_entries_add_rows(entries, &task->arena, &recipe, rows->count);
}

static void add_distinct_values(const mc_groups *self, mc_task *task, const mc_picked_rows *rows,
                                size_t index, mc_entries *entries) {
    const mc_fold *fold = &self->folds[index];
    size_t stride = self->keys.stride, size = fold->codec.stride, count = 0;
    char *keys = mc_arena_allocate(&task->arena, rows->count * stride),
         *values = mc_arena_allocate(&task->arena, rows->count * size);
    for (const char *row = rows->values; row < rows->values + rows->count * stride; row += stride) {
        const void *value = mc_slot_value(&fold->argument->type, row + fold->argument->offset);
        if (value) {
            memcpy(keys + count * stride, row, stride);
            memcpy(values + count++ * size, value, size);
        }
    }
    int32_t tag = DISTINCT + (int32_t)index;
    mc_entries_add_rows(
        entries, &task->arena,
        &(mc_recipe){.key = {{&self->keys, keys}, {&tag_codec, &tag}, {&fold->codec, values}}}, count);
}

void mc_groups_defer(const mc_groups *self, mc_task *task, const mc_picked_rows *rows, mc_entries *entries) {
    add_heads(self, task, rows, ROW, entries);
    for (size_t i = 0; i < self->spec.accumulator_count; i++)
        if (self->folds[i].spec.function == MC_COUNT_DISTINCT)
            add_distinct_values(self, task, rows, i, entries);
}

/* Their numbers are below that of any deferred row, since each took a row to make. */
static void defer_residents(mc_groups *self, mc_task *task) {
    mc_feeder feeder = {0};
    mc_scan scan = {0};
    mc_picked_rows rows;
    int64_t number = 0;
    for (size_t block = 0; block < self->log.block_count && !task->failed; block++) {
        mc_scan_block(&scan, task, &self->log, block);
        while ((rows.count = mc_scan_batch(&scan)) > 0) {
            mc_arena_mark mark = mc_arena_here(&task->arena);
            char *values = mc_arena_zeroed(&task->arena, rows.count * self->keys.stride);
            mc_groups_read_log(self, &task->arena, scan.entries, rows.count, rows.states, rows.origins);
            mc_decode(&self->key_values, &task->arena, values, rows.count, scan.entries);
            rows.values = values;
            for (size_t i = 0; i < rows.count; i++)
                rows.numbers[i] = number++;
            add_heads(self, task, &rows, RESIDENT, &feeder.entries);
            mc_arena_release(&task->arena, mark);
        }
        mc_sorter_put(&self->deferred, &feeder, task);
    }
    mc_region_free(&scan.scratch);
    mc_feeder_free(&feeder);
    mc_spool_free(&self->log);
}

typedef struct replay {
    const mc_groups *groups;
    mc_fold_memory memory; /* its arena also holds the open groups */
    mc_entries results;

    /* Groups that wait to be given out. Only the last can get more rows. */
    char *states[MC_BATCH_ROWS];
    const char *heads[MC_BATCH_ROWS];
    size_t group_count;
    mc_key key;           /* of the last */
    const char *resident; /* its state before the replay, or NULL */
    mc_buffer last_distinct;

    /* Rows that wait to be folded. */
    char *row_states[MC_BATCH_ROWS];
    const char *arguments[MC_BATCH_ROWS];
    size_t row_count;
} replay;

static void fold_rows(replay *self, mc_task *task) {
    const mc_groups *groups = self->groups;
    size_t stride = groups->arguments.stride, count = self->row_count;
    char *values = mc_arena_zeroed(&task->arena, count * stride);
    mc_decode(&groups->arguments, &task->arena, values, count, self->arguments);
    for (size_t i = 0; i < count; i++)
        self->arguments[i] = values + i * stride;
    for (size_t i = 0; i < groups->spec.accumulator_count; i++)
        if (groups->folds[i].spec.function != MC_COUNT_DISTINCT)
            mc_fold_rows(&groups->folds[i], &self->memory, task,
                         (mc_fold_batch){self->row_states, self->arguments, count});
    self->row_count = 0;
}

static void give_groups(replay *self, mc_task *task) {
    const mc_groups *groups = self->groups;
    size_t count = self->group_count;
    int64_t numbers[MC_BATCH_ROWS];
    mc_origin origins[MC_BATCH_ROWS];
    char *rows = mc_arena_zeroed(&task->arena, count * groups->result.stride);
    mc_decode(&mc_number_codec, &task->arena, numbers, count, self->heads);
    mc_decode(&mc_origin_codec, &task->arena, origins, count, self->heads);
    mc_decode(&groups->result_keys, &task->arena, rows, count, self->heads);
    count = mc_groups_results(groups, task, self->states, rows, origins, count);
    mc_recipe recipe = {{{&mc_number_key_codec, numbers}},
                        {{&groups->result, rows}, {&mc_origin_codec, origins}}};
    mc_entries_add_rows(&self->results, &task->arena, &recipe, count);
    mc_arena_reset(&self->memory.arena);
    self->group_count = 0;
}

static int32_t tag_at(const char *tag) {
    return (int32_t)mc_get_key_integer(tag, sizeof(int32_t), 0);
}

/* A group starts with a RESIDENT or a ROW, whose key ends with the tag. */
static void open_group(replay *self, mc_task *task, mc_entry first) {
    const mc_groups *groups = self->groups;
    mc_arena *arena = &self->memory.arena;
    if (self->group_count == MC_BATCH_ROWS || (self->group_count > 0 && mc_is_much(mc_arena_size(arena)))) {
        fold_rows(self, task);
        give_groups(self, task);
    }
    const char *copy = mc_arena_copy(arena, first.key.data, (size_t)(first.end - first.key.data)),
               *head = copy + first.key.size;
    self->key = (mc_key){copy, first.key.size - sizeof(int32_t)};
    int64_t address = 0;
    if (tag_at(copy + self->key.size) == RESIDENT)
        mc_decode(&mc_number_codec, arena, &address, 1, &head);
    else
        mc_decode(&groups->arguments, &task->arena, mc_arena_zeroed(&task->arena, groups->arguments.stride),
                  1, &head);
    self->resident = mc_state_at(address);
    self->states[self->group_count] = address ? mc_arena_copy(arena, self->resident, groups->state_size)
                                              : mc_arena_zeroed(arena, groups->state_size);
    self->heads[self->group_count++] = head;
    self->last_distinct.size = 0;
}

static bool was_seen_in_memory(const replay *self, mc_task *task, const mc_fold *fold, mc_key value) {
    char *bytes = mc_arena_bytes(&task->arena, sizeof(int64_t) + value.size), *found;
    memcpy(mc_put_key_integer(bytes, (intptr_t)(self->resident + fold->state_offset), sizeof(int64_t), 0),
           value.data, value.size);
    mc_key keys[] = {{bytes, sizeof(int64_t) + value.size}, self->key};
    uint64_t hashes[2];
    mc_hash_keys(keys, 2, hashes);
    mc_keyset_find(
        &self->groups->partitions[mc_partition_of(self->groups->partition_count, hashes[1])].memory.seen,
        keys, hashes, 1, &found);
    return found != NULL;
}

static void count_distinct(replay *self, mc_task *task, mc_key key, const mc_fold *fold) {
    if (mc_key_equals(key, (mc_key){self->last_distinct.data, self->last_distinct.size}))
        return;
    self->last_distinct.size = 0;
    mc_buffer_append(&self->last_distinct, key.data, key.size);
    size_t skipped = self->key.size + sizeof(int32_t);
    if (!self->resident ||
        !was_seen_in_memory(self, task, fold, (mc_key){key.data + skipped, key.size - skipped}))
        ++*(int64_t *)(self->states[self->group_count - 1] + fold->state_offset);
}

static void replay_batch(replay *self, mc_task *task, const char **entries, size_t count) {
    mc_arena_mark mark = mc_arena_here(&task->arena);
    for (size_t i = 0; i < count && !task->failed; i++) {
        mc_entry entry = mc_entry_at(entries[i]);
        if (self->group_count == 0 || mc_key_compare(self->key, entry.key, 0) != 0)
            open_group(self, task, entry);
        int32_t tag = tag_at(entry.key.data + self->key.size);
        if (tag == ROW) {
            self->row_states[self->row_count] = self->states[self->group_count - 1];
            self->arguments[self->row_count++] = entry.payload;
        } else if (tag >= DISTINCT) {
            count_distinct(self, task, entry.key, &self->groups->folds[tag - DISTINCT]);
        }
    }
    fold_rows(self, task);
    mc_arena_release(&task->arena, mark);
}

static void replay_entries(replay *self, mc_task *task, const char **entries, size_t count) {
    for (size_t first = 0; first < count && !task->failed; first += MC_BATCH_ROWS)
        replay_batch(self, task, entries + first, mc_smaller(count - first, MC_BATCH_ROWS));
}

static void end_replay(replay *self, mc_task *task) {
    mc_arena_mark mark = mc_arena_here(&task->arena);
    if (!task->failed && self->group_count > 0)
        give_groups(self, task);
    mc_arena_release(&task->arena, mark);
    mc_arena_free(&self->memory.arena);
    mc_buffer_free(&self->last_distinct);
}

/* What buckets take turns at. */
typedef struct shared_replay {
    replay edges; /* of the first and last group of each bucket, which may go on in another */
    mc_sorter *results;
    mc_feeder feeder;
} shared_replay;

static void hand_in(shared_replay *shared, mc_task *task, mc_entries *results) {
    mc_entries empty = shared->feeder.entries;
    shared->feeder.entries = *results;
    mc_sorter_put(shared->results, &shared->feeder, task);
    *results = shared->feeder.entries;
    shared->feeder.entries = empty;
}

static bool starts_group(const char **entries, size_t index) {
    mc_entry entry = mc_entry_at(entries[index]);
    mc_key group = {entry.key.data, entry.key.size - sizeof(int32_t)};
    return entry.payload < entry.end && mc_key_compare(group, mc_entry_at(entries[index - 1]).key, 0) != 0;
}

static void replay_bucket(void *context, mc_stage *stage, const char **entries, size_t count) {
    shared_replay *shared = context;
    size_t first = 1, end = count;
    while (first < count && !starts_group(entries, first))
        first++;
    while (first < count && !starts_group(entries, --end))
        continue;
    replay inner = {.groups = shared->edges.groups};
    replay_entries(&inner, stage->task, entries + first, end - first);
    end_replay(&inner, stage->task);
    if (!stage->task->failed && mc_enter_source_turn(stage)) {
        replay_entries(&shared->edges, stage->task, entries, first);
        replay_entries(&shared->edges, stage->task, entries + end, count - end);
        hand_in(shared, stage->task, &inner.results);
        hand_in(shared, stage->task, &shared->edges.results);
    }
    mc_buffer_free(&inner.results.bytes);
}

mc_source *mc_groups_replay(mc_groups *groups, mc_task *task) {
    shared_replay shared = {.edges.groups = groups, .results = &groups->results};
    defer_residents(groups, task);
    mc_sorter_visit(&groups->deferred, task, replay_bucket, &shared);
    end_replay(&shared.edges, task);
    hand_in(&shared, task, &shared.edges.results);
    mc_buffer_free(&shared.edges.results.bytes);
    mc_feeder_free(&shared.feeder);
    mc_sorter_free(&groups->deferred);
    mc_groups_free_partitions(groups);
    return mc_sorter_source(&groups->results, task, mc_unpack_rows, &groups->result);
}
