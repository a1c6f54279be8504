/* Planning an aggregate, and giving its results. */
#include "flows/aggregate/groups.h"

#include "base/memory.h"
#include "base/settings.h"

size_t mc_groups_results(const mc_groups *self, mc_task *task, char *const *states, char *rows,
                         const mc_origin *origins, size_t count) {
    if (task->failed)
        return 0;
    bool failed = false;
    for (size_t i = 0; i < self->spec.accumulator_count; i++) {
        task->failed = false; /* a fault in an earlier row takes the place of one that was met before */
        count = mc_fold_results(&self->folds[i], task, states, rows, self->spec.result->size, count);
        failed |= task->failed;
    }
    if ((task->failed = failed))
        mc_fault_from(task, origins[count]);
    return count;
}

void mc_groups_read_log(const mc_groups *self, mc_arena *arena, const char **entries, size_t count,
                        int64_t *states, mc_origin *origins) {
    mc_skip_keys(entries, count);
    mc_decode(&mc_number_codec, arena, states, count, entries);
    for (size_t i = 0; i < count; i++)
        mc_prefetch_range(mc_state_at(states[i]) - 1, self->state_size + 1);
    mc_decode(&mc_origin_codec, arena, origins, count, entries);
    if (!self->keys_are_lossless)
        return;
    int64_t sizes[MC_BATCH_ROWS];
    mc_decode(&mc_number_codec, arena, sizes, count, entries);
    for (size_t i = 0; i < count; i++)
        entries[i] = mc_keyset_key_of(mc_state_at(states[i]), (size_t)sizes[i]);
}

static void unpack(const void *context, mc_stage *stage, const char **entries, size_t count) {
    const mc_groups *self = context;
    mc_arena *arena = &stage->task->arena;
    int64_t addresses[MC_BATCH_ROWS];
    char *states[MC_BATCH_ROWS];
    mc_origin *origins;
    char *rows = mc_add_rows(stage->outputs[0], count, &origins);
    mc_groups_read_log(self, arena, entries, count, addresses, origins);
    for (size_t i = 0; i < count; i++)
        states[i] = mc_state_at(addresses[i]);
    mc_decode(&self->result_keys, arena, rows, count, entries);
    stage->outputs[0]->count -= count - mc_groups_results(self, stage->task, states, rows, origins, count);
}

static void add_empty_group(mc_groups *self, mc_task *task) {
    mc_key key = {(const char[MC_STORE_SLACK]){0}, 0};
    uint64_t hash;
    char *state;
    mc_hash_keys(&key, 1, &hash);
    mc_keyset_add(&self->partitions[0].groups, &key, &hash, 1, &state, &(bool){false});
    mc_entries log = {0};
    mc_entries_add_rows(&log, &task->arena,
                        &(mc_recipe){.payload = {{&mc_number_codec, &(int64_t){(intptr_t)state}},
                                                 {&mc_origin_codec, &(mc_origin){0}},
                                                 {&mc_number_codec, &(int64_t){0}}}},
                        1);
    mc_spool_add(&self->log, task, &log);
    mc_buffer_free(&log.bytes);
}

static mc_source *finish(mc_operator *base, mc_task *task) {
    mc_groups *self = (mc_groups *)base;
    for (size_t i = 0; i < self->turns.seat_count; i++)
        mc_tallies_merge(&self->tallies[i], &self->partitions[0].memory.arena);
    for (size_t i = 0; i < self->partition_count; i++)
        mc_keyset_drop_index(&self->partitions[i].groups);
    if (self->spec.key_count == 0 && self->row_count == 0)
        add_empty_group(self, task);
    if (!mc_sorter_is_empty(&self->deferred))
        return mc_groups_replay(self, task);
    for (size_t i = 0; i < self->partition_count; i++)
        mc_keyset_free(&self->partitions[i].memory.seen);
    return mc_spool_source(&self->log, unpack, self);
}

void mc_groups_free_partitions(mc_groups *self) {
    for (size_t i = 0; i < self->partition_count; i++) {
        mc_partition *partition = &self->partitions[i];
        mc_keyset_free(&partition->groups);
        mc_keyset_free(&partition->memory.seen);
        mc_arena_free(&partition->memory.arena);
        mc_budget_give(partition->charged);
    }
    self->partition_count = 0;
}

static void destroy(mc_operator *base) {
    mc_groups *self = (mc_groups *)base;
    for (size_t i = 0; i < self->spec.accumulator_count; i++) {
        mc_codec_free(&self->folds[i].codec);
        mc_free((void *)self->folds[i].spec.separator.data);
    }
    mc_free(self->folds);
    mc_codec_free(&self->keys);
    mc_codec_free(&self->key_values);
    mc_codec_free(&self->result_keys);
    mc_codec_free(&self->arguments);
    mc_codec_free(&self->result);
    mc_groups_free_partitions(self);
    mc_free(self->partitions);
    for (size_t i = 0; i < self->turns.seat_count; i++)
        mc_tallies_free(&self->tallies[i]);
    mc_free(self->tallies);
    mc_turns_free(&self->turns);
    mc_spool_free(&self->log);
    mc_sorter_free(&self->deferred);
    mc_sorter_free(&self->results);
    mc_free(self);
}

static void plan_folds(mc_groups *self) {
    self->folds = mc_allocate(self->spec.accumulator_count * sizeof(mc_fold));
    for (size_t i = 0; i < self->spec.accumulator_count; i++) {
        mc_fold *fold = &self->folds[i];
        self->state_size += mc_fold_plan(fold, &self->spec, i, self->state_size);
        fold->spec.separator.data = mc_duplicate(fold->spec.separator.data, fold->spec.separator.size);
        mc_aggregate_function function = fold->spec.function;
        self->states_grow |= function == MC_JOIN || function == MC_LIST || function == MC_COUNT_DISTINCT;
    }
}

static void plan_codecs(mc_groups *self) {
    const mc_record *values = self->spec.values.record, *result = self->spec.result;
    size_t key_count = self->spec.key_count;
    self->keys = mc_fields_codec(values, 0, key_count, MC_FORM_KEY);
    self->keys_are_lossless = true;
    for (size_t i = 0; i < key_count; i++)
        self->keys_are_lossless &= mc_key_is_lossless(&self->keys.columns[i]);
    mc_form form = self->keys_are_lossless ? MC_FORM_KEY : MC_FORM_COMPACT;
    self->key_values = mc_fields_codec(values, 0, key_count, form);
    self->arguments = mc_fields_codec(values, key_count, values->field_count, MC_FORM_COMPACT);
    self->result = mc_row_codec(result, NULL);
    self->result_keys.stride = result->size;
    for (size_t i = 0; i < key_count; i++)
        mc_codec_add(&self->result_keys, (mc_coded_column){.type = &values->fields[i].type,
                                                           .offset = result->fields[i].offset,
                                                           .form = form});
}

static void plan_partitions(mc_groups *self) {
    size_t threads = (size_t)mc_current_settings.threads;
    size_t wanted = self->spec.key_count > 0 ? mc_smaller(4 * (threads - 1), MC_MOST_PARTITIONS) : 1;
    for (self->partition_count = 1; self->partition_count < wanted;)
        self->partition_count *= 2;
    self->partitions = mc_allocate(self->partition_count * sizeof(mc_partition));
    for (size_t i = 0; i < self->partition_count; i++)
        self->partitions[i].groups.state_size = self->state_size;
    self->turns = mc_turns_new(threads, self->partition_count + 1);
    self->tallies = mc_allocate(threads * sizeof(mc_tallies));
    for (size_t i = 0; i < threads; i++)
        self->tallies[i] = mc_tallies_new(self->folds, self->spec.accumulator_count, self->state_size);
}

mc_operator *mc_aggregate(const mc_aggregate_spec *spec) {
    static const mc_record no_values = {.name = ""};
    mc_groups *self = mc_allocate(sizeof *self);
    self->base = (mc_operator){.blocking = true,
                               .start = mc_groups_start,
                               .consume = mc_groups_consume,
                               .commit = mc_groups_commit,
                               .committed = mc_groups_committed,
                               .stop = mc_groups_stop,
                               .finish = finish,
                               .destroy = destroy};
    self->spec = *spec;
    if (!spec->values.record)
        self->spec.values.record = &no_values;
    self->log.store.share = MC_SHARE_LOG;
    plan_folds(self);
    plan_codecs(self);
    plan_partitions(self);
    return &self->base;
}
