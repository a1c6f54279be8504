/* Cuts sorted runs into buckets: each holds the lowest entries that are left, few enough to sort in a cache.
   Claiming a bucket is brief and serial; sorting it is not. */
#ifndef MC_FLOWS_MERGER_H
#define MC_FLOWS_MERGER_H

#include "flows/order.h"
#include "flows/store.h"

/* Sorted entries side by side. Of equal keys, those of earlier runs come first. */
typedef struct mc_run {
    mc_place place;
    size_t size;
} mc_run;

/* Zeroed is ready. */
typedef struct mc_bucket {
    mc_run *slices;
    mc_span *spans;
    size_t slice_count, count;
    mc_region copies, scratch;
} mc_bucket;

typedef struct mc_merger mc_merger;

/* The most runs that all threads can merge in so much memory. */
size_t mc_merger_fan_in(size_t memory);

mc_merger *mc_merger_new(mc_task *task, const mc_run *runs, size_t count);
bool mc_merger_claim(mc_merger *merger, mc_task *task, mc_bucket *bucket); /* false at the end */
void mc_merger_free(mc_merger *merger);

/* The bucket's `count` entries in order, valid until its next claim. NULL after a fault. */
const char **mc_bucket_sort(mc_bucket *bucket, mc_task *task);
void mc_bucket_free(mc_bucket *bucket);

#endif
