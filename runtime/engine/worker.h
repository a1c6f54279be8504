/* What the files of the engine share: one thread's copy of a pass. */
#ifndef MC_ENGINE_WORKER_H
#define MC_ENGINE_WORKER_H

#include "engine/pass.h"
#include "engine/turn.h"
#include <pthread.h>

typedef struct mc_station mc_station;

/* A port, and who reads it. */
typedef struct mc_lane {
    mc_port port;
    mc_station *consumers;
    uint64_t rows;
    size_t stepped; /* so many of the waiting rows have gone to the consumers that are in lockstep */
} mc_lane;

/* A link of the pass, in one worker. */
struct mc_station {
    mc_stage stage;
    mc_operator *run;
    mc_lane *lanes;
    mc_station *next_consumer;
    size_t turn;
    bool started, in_turn;
    bool in_lockstep;   /* it shares state with another, or its rows lead to one that does */
    bool commits_early; /* before its consumers end the chunk */
    uint64_t rows_in;
};

/* What the workers of a pass have in common. */
typedef struct mc_crew {
    const mc_pass *pass;
    bool gathers;       /* an operator is ordered, so rows wait for the end of the chunk */
    bool lockstep;      /* operators share state, so rows reach them one at a time */
    size_t spread_rows; /* if an operator has many outputs, so many rows wait, to give each a batch; else 0 */
    size_t state_turn;
    mc_turns turns;
    _Atomic uint64_t failed_chunk;

    pthread_mutex_t claim_lock;
    bool exhausted;

    pthread_mutex_t lock; /* for `start`, the counts and the fault */
    mc_fault fault;
    uint64_t fault_chunk;
} mc_crew;

typedef struct mc_worker {
    mc_task task;
    mc_crew *crew;
    mc_seat *seat;
    mc_arena memory;
    mc_station *stations; /* the first is the source's */
    size_t checked_rows, checked_rejects;
    bool commits_in_lockstep; /* so rows may reach shared state as late as the chunk's end */

    bool halted; /* this chunk or an earlier one has failed */
    enum { MC_NO_FAULT, MC_SOURCE_FAULT, MC_OPERATOR_FAULT } faulty;
    mc_fault fault; /* the earliest of this chunk so far */
} mc_worker;

static inline bool mc_earlier_chunk_failed(const mc_worker *worker) {
    return worker->crew->failed_chunk < worker->stations->stage.chunk;
}

/* Reads the claimed chunk, runs its rows through the operators and commits it. */
void mc_worker_run_chunk(mc_worker *worker);

/* Moves the task's fault, which arose at the station, to the worker, so that earlier rows can run on. */
void mc_worker_set_fault_aside(mc_worker *worker, const mc_station *station);

/* Fails the task, so that the code in hand returns, with a fault that is neither caught nor reported. */
void mc_worker_halt(mc_worker *worker);

/* Applies the pass's `check` to the rows that the source has added since the last call. */
void mc_worker_check_rows(mc_worker *worker);

#endif
