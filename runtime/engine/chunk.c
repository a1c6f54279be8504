/* The way of one chunk's rows through the tree of stations. */
#include "engine/worker.h"

/* How much may wait at one station before it flows on. Gathered rows should last to the chunk's end. */
enum { WAITING_ROWS = 4 * MC_BATCH_ROWS, WAITING_BYTES = 1 << 20, GATHERED_BYTES = 3 << 20 };

enum { SKIPPED_CALLS = 15 }; /* of mc_relieve, between two that count what waits */

static mc_station *station_of(mc_stage *stage) {
    return (mc_station *)stage;
}

static bool take_turn(mc_worker *worker, mc_station *station) {
    if (station->in_turn)
        return true;
    mc_turn_wait(&worker->crew->turns, worker->seat, station->turn);
    station->in_turn = !mc_earlier_chunk_failed(worker);
    worker->halted |= !station->in_turn;
    return station->in_turn;
}

static void pass_turn(mc_worker *worker, mc_station *station) {
    station->in_turn = false;
    if (station->turn != worker->crew->state_turn)
        mc_turn_pass(worker->seat, station->turn);
}

static void settle(mc_worker *worker, const mc_station *station) {
    if (__builtin_expect(worker->task.failed, 0))
        mc_worker_set_fault_aside(worker, station);
}

static void consume(mc_worker *worker, mc_station *station, mc_batch batch) {
    mc_operator *run = station->run;
    if (batch.count == 0 || (run->ordered && !run->takes_own_turn && !take_turn(worker, station)))
        return;
    station->rows_in += batch.count;
    run->consume(run, &station->stage, batch);
    settle(worker, station);
}

static void call(mc_worker *worker, mc_station *station, void (*hook)(mc_operator *, mc_stage *)) {
    if (!hook || worker->halted)
        return;
    hook(station->run, &station->stage);
    settle(worker, station);
}

static void commit(mc_worker *worker, mc_station *station) {
    if (!worker->halted && station->run->commit && take_turn(worker, station))
        call(worker, station, station->run->commit);
    if (!worker->halted)
        pass_turn(worker, station);
}

/* Takes each new row of the station, one at a time, through the consumers that are in lockstep. What those
   add for other consumers waits, to flow on in batches. */
static void step_through(mc_worker *worker, mc_station *station) {
    bool was_halted = worker->halted;
    for (mc_lane *lane = station->lanes; lane < station->lanes + station->stage.output_count; lane++) {
        const mc_port *port = &lane->port;
        for (size_t i = lane->stepped; i < port->count && worker->halted == was_halted; i++) {
            for (mc_station *next = lane->consumers; next; next = next->next_consumer) {
                if (!next->in_lockstep)
                    continue;
                consume(worker, next, (mc_batch){port->rows + i * port->row_size, port->origins + i, 1});
                step_through(worker, next);
            }
        }
        lane->stepped = port->count;
    }
}

static void drain(mc_worker *worker, mc_station *station, bool last);

/* The last batch of a chunk may be empty. It ends a turn before the rows go further, so that what follows an
   ordered operator runs in parallel again. */
static void offer(mc_worker *worker, const mc_lane *lane, bool last) {
    for (mc_station *station = lane->consumers; station; station = station->next_consumer) {
        if (!station->in_lockstep)
            consume(worker, station, (mc_batch){lane->port.rows, lane->port.origins, lane->port.count});
        if (last)
            call(worker, station, station->run->seal);
        if (last && station->commits_early) {
            commit(worker, station);
            call(worker, station, station->run->committed);
        }
        drain(worker, station, last);
    }
}

static void drain(mc_worker *worker, mc_station *station, bool last) {
    mc_lane *end = station->lanes + station->stage.output_count;
    if (worker->crew->lockstep)
        step_through(worker, station);
    for (mc_lane *lane = station->lanes; lane < end; lane++)
        if (lane->port.count > 0 || last || worker->crew->lockstep)
            offer(worker, lane, last);
    /* The source's rows stay until here, since they put faults in order. */
    for (mc_lane *lane = station->lanes; lane < end; lane++) {
        lane->rows += lane->port.count;
        lane->port.count = lane->port.mark = lane->stepped = 0;
    }
}

static bool has_enough_waiting(const mc_station *station, mc_arena_mark mark) {
    size_t rows = 0, bytes = mc_arena_size_since(&station->stage.task->arena, mark);
    for (size_t i = 0; i < station->stage.output_count; i++) {
        const mc_port *port = &station->lanes[i].port;
        rows += port->count;
        bytes += port->count * (port->row_size + sizeof(mc_origin));
    }
    const mc_crew *crew = station->stage.worker->crew;
    if (crew->gathers)
        return bytes >= GATHERED_BYTES;
    return (rows >= WAITING_ROWS && rows >= crew->spread_rows) || bytes >= WAITING_BYTES;
}

void mc_relieve_if_due(mc_stage *stage, mc_arena_mark mark) {
    mc_worker *worker = stage->worker;
    stage->calls_to_skip = SKIPPED_CALLS;
    stage->block_seen = stage->task->arena.blocks;
    if (stage->task->failed || !has_enough_waiting(station_of(stage), mark))
        return;
    bool was_halted = worker->halted;
    drain(worker, station_of(stage), false);
    mc_arena_release(&stage->task->arena, mark);
    if (worker->halted != was_halted || mc_earlier_chunk_failed(worker))
        mc_worker_halt(worker);
}

static void admit_rows(mc_worker *worker) {
    settle(worker, worker->stations);
    if (worker->crew->pass->check)
        mc_worker_check_rows(worker);
}

static void drain_source(mc_worker *worker, bool last) {
    drain(worker, worker->stations, last);
    worker->checked_rows = worker->checked_rejects = 0;
}

bool mc_deliver(mc_stage *stage) {
    mc_worker *worker = stage->worker;
    if (!worker->halted) {
        admit_rows(worker);
        if (worker->halted || !(worker->crew->gathers || worker->crew->spread_rows) ||
            has_enough_waiting(worker->stations, (mc_arena_mark){0})) {
            drain_source(worker, false);
            mc_arena_reset(&worker->task.arena);
        }
    }
    if (!worker->halted && !mc_earlier_chunk_failed(worker))
        return true;
    mc_worker_halt(worker);
    return false;
}

bool mc_take_turn(mc_stage *stage) {
    if (take_turn(stage->worker, station_of(stage)))
        return true;
    mc_worker_halt(stage->worker);
    return false;
}

bool mc_enter_source_turn(mc_stage *stage) {
    return mc_take_turn(stage);
}

/* After a fault the next chunk must not go on from what this one left, so the turn stays. */
void mc_leave_source_turn(mc_stage *stage) {
    if (!stage->task->failed)
        pass_turn(stage->worker, station_of(stage));
}

/* All turns pass before the first file is written, so that the next chunk does not wait for a write. */
static void commit_the_rest(mc_worker *worker, mc_station *first, const mc_station *end) {
    for (mc_station *station = first; station < end; station++)
        if (!station->commits_early)
            commit(worker, station);
    for (mc_station *station = first; station < end; station++)
        if (!station->commits_early)
            call(worker, station, station->run->committed);
}

static void leave_shared_state(mc_worker *worker) {
    if (!worker->halted)
        mc_turn_pass(worker->seat, worker->crew->state_turn);
}

void mc_worker_run_chunk(mc_worker *worker) {
    const mc_pass *pass = worker->crew->pass;
    mc_station *first = worker->stations, *end = first + pass->link_count;
    for (mc_station *station = first + 1; station < end; station++)
        station->stage.chunk = first->stage.chunk;

    pass->source->read(pass->source, &first->stage);
    if (worker->halted) {
        worker->task.failed = false;
        return;
    }
    mc_leave_source_turn(&first->stage);
    admit_rows(worker);
    if (worker->crew->lockstep && !worker->commits_in_lockstep) {
        step_through(worker, first);
        leave_shared_state(worker);
    }
    drain_source(worker, true);
    if (worker->commits_in_lockstep)
        leave_shared_state(worker);
    commit_the_rest(worker, first + 1, end);
    mc_arena_reset(&worker->task.arena);
}
