/* The inside of an aggregate.

   Groups live in partitions, by hash. A worker prepares its whole chunk, and then takes it through the
   partitions, each in chunk order. So every group exists once and sees its rows in input order, while
   workers are busy in different partitions. A log lists the groups in order of first appearance. If the order
   of rows does not matter, a worker keeps those of groups that it knows to itself: see tallies.h.

   When memory runs out no more groups are made, and the other rows are sorted by key and folded at the
   end. */
#ifndef MC_FLOWS_AGGREGATE_GROUPS_H
#define MC_FLOWS_AGGREGATE_GROUPS_H

#include "engine/turn.h"
#include "flows/aggregate/tallies.h"
#include "flows/sort/sorter.h"

enum { MC_MOST_PARTITIONS = 32 };

typedef struct mc_partition {
    mc_keyset groups;
    mc_fold_memory memory;
    size_t charged;   /* for the arena */
    char padding[64]; /* partitions share no cache line */
} mc_partition;

typedef struct mc_groups {
    mc_operator base;
    mc_aggregate_spec spec;
    mc_fold *folds;
    size_t state_size;
    bool states_grow; /* with each row, so that all rows are deferred once memory has run out */

    /* For rows of the projection, but `result_keys`, which reads into results what `key_values` wrote. */
    mc_codec keys, key_values, result_keys, arguments;
    bool keys_are_lossless;

    mc_partition *partitions;
    size_t partition_count;
    mc_turns turns;      /* one for each partition, and a last one for the log */
    mc_tallies *tallies; /* for each of its seats */
    size_t workers_started;
    uint64_t ticket_count;
    int64_t row_count;
    atomic_size_t size; /* of all partitions */
    bool full;

    mc_spool log; /* of each group: its state's address, its origin, and its key values, or if the keys are
                     lossless only their size */
    mc_sorter deferred, results;
    mc_codec result;
} mc_groups;

static inline size_t mc_partition_of(size_t partition_count, uint64_t hash) {
    return (hash >> 16) & (partition_count - 1);
}

/* Rows of the projection, with what else is known of them. */
typedef struct mc_picked_rows {
    const char *values;
    int64_t numbers[MC_BATCH_ROWS]; /* of the rows in the input */
    int64_t states[MC_BATCH_ROWS];  /* the addresses of their groups' states */
    mc_origin origins[MC_BATCH_ROWS];
    size_t count;
} mc_picked_rows;

void mc_groups_defer(const mc_groups *self, mc_task *task, const mc_picked_rows *rows, mc_entries *entries);

/* Folds the deferred rows, and gives the results of all groups. */
mc_source *mc_groups_replay(mc_groups *self, mc_task *task);

/* Fills the fields after the keys, or fails at the row's origin. Gives the number of complete rows. */
size_t mc_groups_results(const mc_groups *self, mc_task *task, char *const *states, char *rows,
                         const mc_origin *origins, size_t count);

/* Reads entries of the log, and leaves each cursor at the group's key values. */
void mc_groups_read_log(const mc_groups *self, mc_arena *arena, const char **entries, size_t count,
                        int64_t *states, mc_origin *origins);

void mc_groups_free_partitions(mc_groups *self);

/* The hooks that take rows in. */
void *mc_groups_start(mc_operator *base, mc_stage *stage);
void mc_groups_consume(mc_operator *base, mc_stage *stage, mc_batch batch);
void mc_groups_commit(mc_operator *base, mc_stage *stage);
void mc_groups_committed(mc_operator *base, mc_stage *stage);
void mc_groups_stop(mc_operator *base, mc_stage *stage);

static inline char *mc_state_at(int64_t address) {
    return (char *)(intptr_t)address;
}

#endif
