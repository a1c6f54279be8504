/* Finds the fault of the earliest row. A batch goes through one operator after another, so a later row can
   fail first; the rows before it then run on, and may take its place. */
#include "engine/worker.h"

static const char halt_code[] = "halted";

void mc_worker_halt(mc_worker *worker) {
    worker->halted = true;
    mc_fault_adopt(&worker->task, &(mc_fault){.status = MC_BAD_DATA, .code = halt_code});
}

static size_t position_of(const mc_port *port, mc_origin origin) {
    size_t index = 0;
    while (index < port->count && port->origins[index] != origin)
        index++;
    return index;
}

/* Origins do not grow in the rows of a sort, so the source's batch decides where it can. */
static bool comes_before(const mc_worker *worker, mc_origin left, mc_origin right) {
    const mc_port *rows = &worker->stations->lanes->port;
    size_t left_at = position_of(rows, left), right_at = position_of(rows, right);
    return left_at < rows->count && right_at < rows->count ? left_at < right_at : left < right;
}

static void drop_half_built_rows(const mc_stage *stage) {
    for (size_t i = 0; i < stage->output_count; i++) {
        mc_port *port = stage->outputs[i];
        while (port->count > 0 && (port->origins[port->count - 1] == stage->origin ||
                                   port->origins[port->count - 1] == stage->task->fault.origin))
            port->count--;
    }
}

static void stop_later_chunks(mc_crew *crew, uint64_t chunk) {
    uint64_t known = crew->failed_chunk;
    while (chunk < known && !atomic_compare_exchange_weak(&crew->failed_chunk, &known, chunk))
        continue;
}

/* A source's fault comes after all the rows that it has added. */
static bool is_earliest(const mc_worker *worker, bool in_source, const mc_fault *fault) {
    if (worker->faulty != MC_OPERATOR_FAULT || in_source)
        return worker->faulty != MC_OPERATOR_FAULT;
    return comes_before(worker, fault->origin, worker->fault.origin);
}

void mc_worker_set_fault_aside(mc_worker *worker, const mc_station *station) {
    const mc_fault *fault = &worker->task.fault;
    bool in_source = station == worker->stations;
    if (!in_source)
        drop_half_built_rows(&station->stage);
    if (fault->code != halt_code && is_earliest(worker, in_source, fault)) {
        worker->fault = *fault;
        worker->faulty = in_source ? MC_SOURCE_FAULT : MC_OPERATOR_FAULT;
        stop_later_chunks(worker->crew, worker->stations->stage.chunk);
    }
    worker->task.failed = false;
    worker->halted = true;
}
