/* The aggregate functions. Each keeps some bytes in a group's state, which starts zeroed, and sees the
   group's rows in input order. */
#ifndef MC_FLOWS_AGGREGATE_FOLD_H
#define MC_FLOWS_AGGREGATE_FOLD_H

#include "flows/aggregate/sums.h"
#include "flows/storage/draft.h"
#include "flows/storage/keyset.h"

typedef struct mc_fold {
    mc_accumulator spec;
    const mc_field *argument, *result; /* MC_COUNT_ROWS has no argument */
    size_t state_offset;
    mc_type type;   /* of the argument, but not nullable */
    mc_codec codec; /* for an array of that type: as keys for MC_COUNT_DISTINCT, else compact */
} mc_fold;

/* The states, by function. The least, greatest, first or last value of a fixed size is an mc_opt. A sum is
 an mc_sum for doubles and else an mc_total, and an average has its count after that. */
typedef struct mc_kept_value {
    char *bytes;
    size_t capacity;
} mc_kept_value;

typedef struct mc_kept_list {
    mc_kept_value items; /* entries without a payload */
    size_t size, count;
} mc_kept_list;

/* What states point to. */
typedef struct mc_fold_memory {
    mc_arena arena;
    mc_keyset seen; /* for MC_COUNT_DISTINCT: the address of a count, then a value */
} mc_fold_memory;

/* Plans a fold in place, and gives the size of its state, a multiple of 8. */
size_t mc_fold_plan(mc_fold *fold, const mc_aggregate_spec *spec, size_t index, size_t state_offset);

static inline bool mc_kind_is_fixed(mc_kind kind) {
    return kind != MC_KIND_TEXT && kind != MC_KIND_RECORD && kind != MC_KIND_LIST;
}

static inline size_t mc_sum_size(mc_kind kind) {
    return kind == MC_KIND_DOUBLE ? sizeof(mc_sum) : sizeof(mc_total);
}

/* At most MC_BATCH_ROWS rows of the projection, each with the state of its group. */
typedef struct mc_fold_batch {
    char *const *states;
    const char *const *rows;
    size_t count;
} mc_fold_batch;

/* It leaves scratch in the task's arena. */
void mc_fold_rows(const mc_fold *fold, mc_fold_memory *memory, mc_task *task, mc_fold_batch batch);

/* Whether the order of the rows has no bearing on the result, so that states can be merged. */
bool mc_fold_commutes(const mc_fold *fold);
void mc_fold_merge(const mc_fold *fold, mc_arena *arena, char *group, const char *other);

/* Fills the fold's field of zeroed rows, `stride` bytes apart. It gives the number of rows before one that
 * fails. */
size_t mc_fold_results(const mc_fold *fold, mc_task *task, char *const *states, char *rows, size_t stride,
                       size_t count);

#endif
