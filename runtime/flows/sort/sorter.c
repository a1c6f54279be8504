#include "flows/sort/sorter.h"

#include "base/memory.h"
#include "base/settings.h"
#include "engine/pass.h"

/* Runs start small enough for a cache, and double now and then so that they stay few. */
enum {
    FIRST_RUN_CHUNKS = 8,
    RUNS_OF_A_SIZE = 64,
    HEAVIEST_RUN = 256 << 20,
    WRITE_SIZE = 256 << 10,
    AHEAD = 16
};

/* Each thread has a pile and scratch for it, and one more pile is being filled. */
static size_t heaviest_run(const mc_sorter *sorter) {
    return mc_smaller(sorter->allowance / (2 * (size_t)mc_current_settings.threads + 1), HEAVIEST_RUN);
}

static mc_place add_run(mc_sorter *sorter, size_t size) {
    sorter->store.share = MC_SHARE_SEQUENTIAL;
    mc_place place = mc_store_place(&sorter->store, mc_store_reserve(&sorter->store, size + MC_STORE_SLACK));
    sorter->runs = mc_reallocate(sorter->runs, (sorter->run_count + 1) * sizeof(mc_run));
    sorter->runs[sorter->run_count++] = (mc_run){place, size};
    return place;
}

static void close_run(mc_sorter *sorter, mc_feeder *feeder) {
    mc_pile empty = feeder->full;
    feeder->full = sorter->filling;
    feeder->place = add_run(sorter, feeder->full.size);
    sorter->filling = empty;
    if (sorter->run_count % RUNS_OF_A_SIZE == 0)
        sorter->run_weight = mc_smaller(2 * sorter->run_weight, heaviest_run(sorter));
}

void mc_sorter_add(mc_sorter *sorter, mc_feeder *feeder) {
    mc_pile *pile = &sorter->filling;
    size_t size = feeder->entries.bytes.size, count = feeder->entries.count;
    if (count == 0)
        return;
    if (sorter->allowance == 0) {
        sorter->allowance = mc_budget_left() / 8 * 3 + 1;
        sorter->run_weight =
            mc_smaller(FIRST_RUN_CHUNKS * mc_current_settings.chunk_size, heaviest_run(sorter));
    }
    if (pile->count > 0 && pile->size + size + (pile->count + count) * MC_ORDER_OVERHEAD > sorter->run_weight)
        close_run(sorter, feeder);
    if (pile->count == 0)
        mc_region_fit(&pile->memory, mc_larger(size, sorter->run_weight) + MC_STORE_SLACK);
    memcpy(pile->memory.data + pile->size, feeder->entries.bytes.data, size);
    pile->size += size;
    pile->count += count;
    mc_entries_clear(&feeder->entries);
}

/* Writes entries one after another to a place that has slack after it. */
typedef struct run_writer {
    mc_place place;
    size_t written;
    mc_buffer waiting;
} run_writer;

static void flush(run_writer *writer, mc_task *task) {
    if (writer->waiting.size > 0)
        mc_place_write(task, writer->place, writer->written, writer->waiting.data, writer->waiting.size);
    writer->written += writer->waiting.size;
    writer->waiting.size = 0;
}

static void write_entries(run_writer *writer, mc_task *task, const char **entries, size_t count) {
    char *memory = writer->place.memory;
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            __builtin_prefetch(entries[i + AHEAD]);
            __builtin_prefetch(entries[i + AHEAD] + 63);
        }
        size_t size = (size_t)(mc_entry_at(entries[i]).end - entries[i]);
        if (memory) {
            mc_copy_loosely(memory + writer->written, entries[i], size);
            writer->written += size;
            continue;
        }
        mc_copy_loosely(mc_buffer_room(&writer->waiting, size), entries[i], size);
        if ((writer->waiting.size += size) >= WRITE_SIZE)
            flush(writer, task);
    }
}

static void close_writer(run_writer *writer, mc_task *task) {
    flush(writer, task);
    mc_buffer_free(&writer->waiting);
}

void mc_feeder_settle(mc_feeder *feeder, mc_task *task) {
    mc_pile *pile = &feeder->full;
    if (pile->count == 0)
        return;
    mc_span all = {pile->memory.data, pile->memory.data + pile->size};
    run_writer writer = {.place = feeder->place};
    if (writer.place.memory)
        mc_expect_writes(writer.place.memory, pile->size);
    write_entries(&writer, task, mc_order_entries(&feeder->scratch, &all, 1, pile->count), pile->count);
    close_writer(&writer, task);
    pile->size = pile->count = 0;
}

void mc_sorter_put(mc_sorter *sorter, mc_feeder *feeder, mc_task *task) {
    mc_sorter_add(sorter, feeder);
    mc_feeder_settle(feeder, task);
}

void mc_feeder_free(mc_feeder *feeder) {
    mc_buffer_free(&feeder->entries.bytes);
    mc_region_free(&feeder->full.memory);
    mc_region_free(&feeder->scratch);
    *feeder = (mc_feeder){0};
}

static void visit_runs(const mc_run *runs, size_t count, mc_task *task, mc_visit *visit, void *context) {
    mc_source *source = mc_merging_source(task, runs, count, visit, context);
    mc_run_source(task, source, mc_current_settings.threads);
    mc_source_destroy(source);
}

static void write_bucket(void *writer, mc_stage *stage, const char **entries, size_t count) {
    if (mc_enter_source_turn(stage))
        write_entries(writer, stage->task, entries, count);
}

static void merge_runs(mc_sorter *sorter, mc_task *task, size_t fan_in) {
    mc_sorter merged = {.allowance = sorter->allowance};
    for (size_t first = 0; first < sorter->run_count && !task->failed; first += fan_in) {
        size_t count = mc_smaller(sorter->run_count - first, fan_in), size = 0;
        for (size_t i = first; i < first + count; i++)
            size += sorter->runs[i].size;
        run_writer writer = {.place = add_run(&merged, size)};
        visit_runs(sorter->runs + first, count, task, write_bucket, &writer);
        close_writer(&writer, task);
    }
    mc_sorter_free(sorter);
    *sorter = merged;
}

static void end_input(mc_sorter *sorter, mc_task *task) {
    mc_feeder feeder = {0};
    if (sorter->filling.count > 0)
        close_run(sorter, &feeder);
    mc_feeder_settle(&feeder, task);
    mc_feeder_free(&feeder);
    size_t fan_in = mc_merger_fan_in(sorter->allowance);
    while (sorter->run_count > fan_in && !task->failed)
        merge_runs(sorter, task, fan_in);
}

void mc_sorter_visit(mc_sorter *sorter, mc_task *task, mc_visit *visit, void *context) {
    end_input(sorter, task);
    if (!task->failed)
        visit_runs(sorter->runs, sorter->run_count, task, visit, context);
}

void mc_sorter_free(mc_sorter *sorter) {
    mc_region_free(&sorter->filling.memory);
    mc_store_free(&sorter->store);
    mc_free(sorter->runs);
    *sorter = (mc_sorter){0};
}

static void unpack_bucket(void *context, mc_stage *stage, const char **entries, size_t count) {
    const mc_sorter *sorter = context;
    for (size_t first = 0; first < count; first += MC_BATCH_ROWS) {
        size_t size = mc_smaller(count - first, MC_BATCH_ROWS);
        for (size_t i = 0; i < size; i++)
            __builtin_prefetch(entries[first + i] + 32);
        sorter->unpack(sorter->context, stage, entries + first, size);
        if (!mc_deliver(stage))
            return;
    }
}

mc_source *mc_sorter_source(mc_sorter *sorter, mc_task *task, mc_unpack *unpack, const void *context) {
    end_input(sorter, task);
    sorter->unpack = unpack;
    sorter->context = context;
    return task->failed ? NULL
                        : mc_merging_source(task, sorter->runs, sorter->run_count, unpack_bucket, sorter);
}
