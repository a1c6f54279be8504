/* Merges sorted runs by cutting them into buckets: each holds the lowest entries that are left, few enough to
   sort in a cache. Claiming a bucket is brief and serial; sorting it is not. */
#ifndef MC_FLOWS_SORT_MERGER_H
#define MC_FLOWS_SORT_MERGER_H

#include "engine/operator.h"
#include "flows/sort/order.h"
#include "flows/storage/store.h"

/* Sorted entries side by side. Of equal keys, those of earlier runs come first. */
typedef struct mc_run {
    mc_place place;
    size_t size;
} mc_run;

/* The most runs that all threads can merge in so much memory. */
size_t mc_merger_fan_in(size_t memory);

/* The source's `read`, for a bucket's entries in order. */
typedef void mc_visit(void *context, mc_stage *stage, const char **entries, size_t count);

mc_source *mc_merging_source(mc_task *task, const mc_run *runs, size_t count, mc_visit *visit, void *context);

#endif
