/* One worker's view of one source or operator: where its rows go. Generated maps see only this. */
#ifndef MC_ENGINE_STAGE_H
#define MC_ENGINE_STAGE_H

#include "base/task.h"
#include "values/schema.h"

/* Sources add about this many rows before they let them flow on, so that a batch stays in the cache. */
enum { MC_BATCH_ROWS = 128 };

typedef struct mc_batch {
    const void *rows;
    const mc_origin *origins;
    size_t count;
} mc_batch;

/* At most `most` rows, from `start` on. */
static inline mc_batch mc_batch_part(mc_batch batch, size_t row_size, size_t start, size_t most) {
    size_t left = batch.count - start;
    return (mc_batch){(const char *)batch.rows + start * row_size, batch.origins + start,
                      left < most ? left : most};
}

/* The rows of one flow that wait, in one worker, for the flow's consumers. */
typedef struct mc_port {
    char *rows;
    mc_origin *origins;
    size_t count, capacity, row_size;
    size_t mark; /* `count` at mc_mark_outputs */
} mc_port;

typedef struct mc_stage {
    mc_task *task;
    mc_port **outputs;
    size_t output_count;
    void *local;       /* what `start` returned for this worker */
    uint64_t chunk;    /* the number of the chunk in hand; it grows in input order, across passes too */
    mc_origin origin;  /* of the row in hand; rows that are added inherit it */
    bool claimed;      /* the row in hand has reached an output */
    uint64_t dropped;  /* for the statistics: rows that reached no output, or lines that a source skipped */
    uint64_t written;  /* rows that a target has handed to its file or table */
    int calls_to_skip; /* for mc_relieve, as is `block_seen` */
    const struct mc_arena_block *block_seen;
    struct mc_worker *worker;
} mc_stage;

void mc_port_grow(mc_port *port, size_t more);

/* Room for `more` rows and their origins. The caller fills both, and adds what it used to `count`. */
static inline void *mc_port_room(mc_port *port, size_t more) {
    if (__builtin_expect(port->capacity - port->count < more, 0))
        mc_port_grow(port, more);
    return port->rows + port->count * port->row_size;
}

/* A new row of an output, not zeroed. */
static inline void *mc_add_row(mc_stage *stage, size_t output) {
    mc_port *port = stage->outputs[output];
    void *row = mc_port_room(port, 1);
    port->origins[port->count++] = stage->origin;
    stage->claimed = true;
    return row;
}

/* Drives a loop over a batch: for (size_t i = 0; mc_next_row(stage, batch, i); i++). It ends at a fault,
   which it gives the origin of the row in hand. */
static inline bool mc_next_row(mc_stage *stage, mc_batch batch, size_t index) {
    if (index > 0 && !stage->claimed)
        stage->dropped++;
    if (__builtin_expect(stage->task->failed, 0)) {
        mc_fault_from(stage->task, stage->origin);
        return false;
    }
    if (index == batch.count)
        return false;
    stage->origin = batch.origins[index];
    stage->claimed = false;
    return true;
}

/* For an `errors` output: mc_undo_outputs takes back every row that was added since the mark. */
static inline void mc_mark_outputs(mc_stage *stage) {
    for (size_t i = 0; i < stage->output_count; i++)
        stage->outputs[i]->mark = stage->outputs[i]->count;
}

void mc_undo_outputs(mc_stage *stage);

void mc_relieve_if_due(mc_stage *stage, mc_arena_mark mark);

/* For an operator that can make many rows of one. When enough rows wait, or the arena has grown large, this
   runs them through all that follows, and gives back the arena from `mark` on. Rows that have flowed on
   cannot be taken back, so a map with an `errors` output calls it only between rows. */
static inline void mc_relieve(mc_stage *stage, mc_arena_mark mark) {
    if (stage->calls_to_skip-- == 0 || stage->task->arena.blocks != stage->block_seen)
        mc_relieve_if_due(stage, mark);
}

#endif
