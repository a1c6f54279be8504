/* A step: a graph of flows, which it cuts into passes and runs. */
#ifndef MC_JOB_STEP_H
#define MC_JOB_STEP_H

#include "engine/operator.h"

typedef struct mc_step mc_step;
typedef struct mc_flow mc_flow;

/* For the function that wires a large step: to optimize it would take half of the job's build. */
#ifdef __clang__
#define MC_RUNS_ONCE __attribute__((optnone))
#else
#define MC_RUNS_ONCE __attribute__((optimize("O0")))
#endif

mc_step *mc_step_new(mc_task *task);

/* A flow whose name is NULL is left out of the statistics. */
mc_flow *mc_flow_new(mc_step *step, const char *name, const mc_record *record);

/* The step owns each source and operator that it is given. One may be NULL if the task has failed. */
typedef struct mc_reading {
    const char *place; /* in the job, for a fault in the source's options; may be NULL */
    mc_source *source;
    mc_flow *rows, *rejects;
    void (*check)(mc_task *task, const void *row); /* the schema's checks: a failure is a row error */
} mc_reading;

void mc_step_read(mc_step *step, mc_reading reading);

typedef struct mc_node {
    const char *kind; /* for the statistics: "map", "write", "lookup", "sort", ... */
    mc_flow *input;
    mc_operator *run;
    mc_flow *const *outputs;       /* ends with NULL; NULL for none */
    struct mc_added *const *after; /* nodes that must have finished first, such as its lookups; likewise */
    const char *place;             /* as in mc_reading, for a target */
} mc_node;

typedef struct mc_added mc_added;
mc_added *mc_step_add(mc_step *step, mc_node node);

/* All rows of each input in turn. `inputs` ends with NULL, and all have the record of `output`. */
void mc_step_union(mc_step *step, mc_flow *const *inputs, mc_flow *output);

/* Runs the step, unless the task has failed, and frees it. Each source is read once: rows whose consumer
   is not ready yet are held. The caller brackets it with mc_commit_begin and mc_commit_end. */
void mc_step_run(mc_step *step);

#endif
