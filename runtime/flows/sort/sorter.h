/* A stable sort of any number of entries. They are gathered into runs, which workers sort side by side and
   keep in memory or on disk. */
#ifndef MC_FLOWS_SORT_SORTER_H
#define MC_FLOWS_SORT_SORTER_H

#include "flows/sort/merger.h"
#include "flows/storage/spool.h"

/* Entries that are not sorted yet. */
typedef struct mc_pile {
    mc_region memory;
    size_t size, count;
} mc_pile;

/* Zeroed is empty. */
typedef struct mc_sorter {
    mc_pile filling;
    size_t allowance, run_weight;
    mc_store store;
    mc_run *runs;
    size_t run_count;
    mc_unpack *unpack; /* of its source */
    const void *context;
} mc_sorter;

/* What one thread needs to feed a sorter. Zeroed is ready. */
typedef struct mc_feeder {
    mc_entries entries;
    mc_pile full;
    mc_place place; /* of the run that `full` becomes */
    mc_region scratch;
} mc_feeder;

/* Takes the feeder's entries. In order, one thread at a time; mc_feeder_settle must follow, in parallel. */
void mc_sorter_add(mc_sorter *sorter, mc_feeder *feeder);
void mc_feeder_settle(mc_feeder *feeder, mc_task *task);
void mc_feeder_free(mc_feeder *feeder);

/* Both of these, for one thread alone. */
void mc_sorter_put(mc_sorter *sorter, mc_feeder *feeder, mc_task *task);

/* Either of these ends the input and gives the entries in order. */
mc_source *mc_sorter_source(mc_sorter *sorter, mc_task *task, mc_unpack *unpack, const void *context);
void mc_sorter_visit(mc_sorter *sorter, mc_task *task, mc_visit *visit, void *context);

static inline bool mc_sorter_is_empty(const mc_sorter *sorter) {
    return sorter->filling.count == 0 && sorter->run_count == 0;
}

void mc_sorter_free(mc_sorter *sorter);

#endif
