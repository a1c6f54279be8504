/* The operators that reshape flows. Each gives the same rows whatever the thread count and --memory. */
#ifndef MC_FLOWS_FLOWS_H
#define MC_FLOWS_FLOWS_H

#include "engine/operator.h"

/* Generated code that computes a small record from a row, such as its keys. */
typedef struct mc_projection {
    const mc_record *record;
    void (*compute)(mc_task *task, const void *row, void *result);
    /* For each field of the result, the index of the row's field that it merely copies, or -1. */
    const int *copies;
} mc_projection;

typedef struct mc_map_spec {
    void (*run)(mc_stage *stage, mc_batch batch);
    bool ordered, shares_state, reloads;
} mc_map_spec;

mc_operator *mc_map(const mc_map_spec *spec);

typedef struct mc_sort_spec {
    const mc_record *record;
    mc_projection keys;
    const bool *descending; /* for each key */
} mc_sort_spec;

mc_operator *mc_sort(const mc_sort_spec *spec);
mc_operator *mc_sort_first(const mc_sort_spec *spec, int64_t count); /* drops the rows after so many */

/* Output 0 takes the first row of each key, and output 1, if there is one, the others. */
mc_operator *mc_distinct(const mc_record *record, const mc_projection *keys);

mc_operator *mc_limit(mc_task *task, int64_t count);

typedef enum mc_aggregate_function {
    MC_COUNT_ROWS,
    MC_COUNT,
    MC_COUNT_DISTINCT,
    MC_SUM, /* of a long, a double or a decimal */
    MC_AVG, /* likewise; the result is a double? or a decimal(p, s)? */
    MC_MIN,
    MC_MAX,
    MC_FIRST,
    MC_LAST,
    MC_JOIN,
    MC_LIST,
    MC_ANY,
    MC_ALL,
} mc_aggregate_function;

typedef struct mc_accumulator {
    mc_aggregate_function function;
    int argument;      /* a field of the projection; it may be nullable */
    mc_text separator; /* of MC_JOIN */
    const char *place; /* in the job, for faults */
} mc_accumulator;

/* With no keys there is one group, even of no rows. */
typedef struct mc_aggregate_spec {
    const mc_record *record;
    mc_projection values; /* the keys, then the arguments */
    size_t key_count;
    const mc_accumulator *accumulators;
    size_t accumulator_count;
    const mc_record *result; /* the keys, then a field for each accumulator, nullable or not */
} mc_aggregate_spec;

mc_operator *mc_aggregate(const mc_aggregate_spec *spec);

/* Blocking: keeps its rows, on disk if need be, and gives them back unchanged. */
mc_operator *mc_hold(const mc_record *record, size_t most_resident); /* 0 for its share of --memory */

/* rows([...]) and generate(n). A generated row is zeroed, but for its first int or long, which counts from
   1. */
typedef struct mc_rows_options {
    mc_list rows;
} mc_rows_options;

typedef struct mc_generate_options {
    int64_t count;
} mc_generate_options;

mc_source *mc_rows_source(mc_task *task, const mc_binding *binding, const mc_rows_options *options);
mc_source *mc_generate_source(mc_task *task, const mc_binding *binding, const mc_generate_options *options);

#endif
