/* Runs one source, and the tree of operators that its rows stream through, on several threads. */
#ifndef MC_ENGINE_PASS_H
#define MC_ENGINE_PASS_H

#include "engine/operator.h"

typedef struct mc_outlet {
    const mc_record *record;
    uint64_t rows;
} mc_outlet;

/* A source or an operator with its outputs. Each pass adds to the counts. */
typedef struct mc_part {
    mc_operator *run; /* NULL for a source */
    mc_outlet *outlets;
    size_t outlet_count;
    uint64_t rows_in, dropped, written;
    bool opened;
} mc_part;

/* A part's place in a pass: it consumes one outlet of an earlier link. */
typedef struct mc_link {
    mc_part *part;
    size_t producer, outlet;
} mc_link;

typedef struct mc_pass {
    mc_source *source;
    void (*check)(mc_task *task, const void *row); /* of the source's rows; may be NULL */
    const mc_link *links;                          /* the first has the source's outputs */
    size_t link_count;
    int threads;
    uint64_t *next_chunk;
} mc_pass;

/* Opens the source and the operators that are not open yet, runs all chunks, and closes the source. */
void mc_pass_run(mc_task *task, const mc_pass *pass);

/* A pass over a source that has no outputs, for the work that its `read` does. */
static inline void mc_run_source(mc_task *task, mc_source *source, int threads) {
    mc_link link = {.part = &(mc_part){0}};
    uint64_t next_chunk = 0;
    mc_pass_run(task, &(mc_pass){.source = source,
                                 .links = &link,
                                 .link_count = 1,
                                 .threads = threads,
                                 .next_chunk = &next_chunk});
}

/* Calls `work` for each index below `count`, on up to so many threads. */
void mc_run_each(mc_task *task, size_t count, int threads,
                 void (*work)(void *context, mc_task *task, size_t index), void *context);

/* After the last pass of an operator, if it had any: its `finish`. */
mc_source *mc_part_finish(mc_task *task, mc_part *part);

/* NULL is allowed. */
void mc_source_destroy(mc_source *source);
void mc_operator_destroy(mc_operator *self);

#endif
