/* A step's flows and nodes, as the scheduler and the statistics see them. */
#ifndef MC_JOB_GRAPH_H
#define MC_JOB_GRAPH_H

#include "engine/pass.h"
#include "job/step.h"

struct mc_flow {
    const char *name;
    const mc_record *record;
    mc_added *consumers;
    size_t open_producers;
    uint64_t rows; /* once the step has run */
};

/* A reading, which has no input, or an operator. */
struct mc_added {
    mc_added *next, *next_consumer;
    const char *kind;             /* NULL for a hold */
    const mc_flow *written_input; /* before any hold came between */
    mc_flow *input, **outputs;
    mc_added **after; /* ends with NULL */
    mc_part part;

    mc_source *source; /* what it still has to give to its outputs */
    void (*check)(mc_task *task, const void *row);
    const mc_added *held_for;
    bool finished, done;

    const mc_added *visitor; /* the last source whose search has been here */
};

struct mc_step {
    mc_task *task;
    mc_arena memory;
    mc_added *nodes, **last_node;
    size_t node_count;
    uint64_t next_chunk;
};

void mc_flow_connect(mc_flow *flow, mc_added *consumer);
void mc_step_order_stores(mc_step *step);

#endif
