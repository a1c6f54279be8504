#include "engine/pass.h"

#include "base/memory.h"
#include "engine/worker.h"

enum { STACK_SIZE = 8 << 20 };

static void connect_station(mc_worker *worker, size_t index) {
    const mc_link *link = &worker->crew->pass->links[index];
    mc_station *station = &worker->stations[index], *producer = &worker->stations[link->producer];
    mc_station **last = &producer->lanes[link->outlet].consumers;
    while (*last)
        last = &(*last)->next_consumer;
    *last = station;
    producer->commits_early = true;
    station->commits_early = station->run->ordered;
    if (!worker->crew->lockstep || !station->run->shares_state)
        return;
    station->turn = worker->crew->state_turn;
    for (; index > 0; index = worker->crew->pass->links[index].producer) {
        worker->stations[index].in_lockstep = true;
        worker->commits_in_lockstep |= worker->stations[index].run->commit != NULL;
    }
}

static void build_station(mc_worker *worker, size_t index) {
    const mc_part *part = worker->crew->pass->links[index].part;
    size_t count = part->outlet_count;
    mc_lane *lanes = mc_arena_zeroed(&worker->memory, count * sizeof(mc_lane));
    mc_port **ports = mc_arena_allocate(&worker->memory, count * sizeof(mc_port *));
    for (size_t i = 0; i < count; i++) {
        lanes[i].port.row_size = part->outlets[i].record->size;
        ports[i] = &lanes[i].port;
    }
    worker->stations[index] = (mc_station){
        .stage = {.task = &worker->task, .outputs = ports, .output_count = count, .worker = worker},
        .run = index > 0 ? part->run : NULL,
        .lanes = lanes,
        .turn = index,
    };
    if (index > 0)
        connect_station(worker, index);
}

static bool is_called_off(const mc_task *task) {
    return mc_earlier_chunk_failed((const mc_worker *)task);
}

static mc_worker *new_worker(mc_crew *crew, mc_seat *seat) {
    mc_worker *worker = mc_allocate(sizeof *worker);
    worker->task.is_called_off = is_called_off;
    worker->crew = crew;
    worker->seat = seat;
    worker->stations = mc_arena_allocate(&worker->memory, crew->pass->link_count * sizeof(mc_station));
    for (size_t i = 0; i < crew->pass->link_count; i++)
        build_station(worker, i);
    return worker;
}

static bool claim_under_lock(mc_worker *worker) {
    const mc_pass *pass = worker->crew->pass;
    mc_station *first = worker->stations;
    first->stage.chunk = *pass->next_chunk;
    if (!first->started && pass->source->start)
        first->stage.local = pass->source->start(pass->source, &first->stage);
    first->started = true;
    bool claimed = !worker->task.failed && pass->source->claim(pass->source, &first->stage);
    if (worker->task.failed) {
        mc_worker_set_fault_aside(worker, first);
        return false;
    }
    if (claimed)
        mc_seat_take_chunk(worker->seat, (*pass->next_chunk)++);
    return claimed;
}

static bool claim(mc_worker *worker) {
    mc_crew *crew = worker->crew;
    if (crew->failed_chunk != MC_NO_CHUNK)
        return false;
    mc_lock_soon(&crew->claim_lock);
    bool claimed = !crew->exhausted && crew->failed_chunk == MC_NO_CHUNK && claim_under_lock(worker);
    crew->exhausted = !claimed;
    pthread_mutex_unlock(&crew->claim_lock);
    return claimed;
}

static void start_operators(mc_worker *worker) {
    pthread_mutex_lock(&worker->crew->lock);
    for (size_t i = 1; i < worker->crew->pass->link_count && !worker->task.failed; i++) {
        mc_station *station = &worker->stations[i];
        station->stage.chunk = worker->stations->stage.chunk;
        if (station->run->start)
            station->stage.local = station->run->start(station->run, &station->stage);
        station->started = true;
    }
    pthread_mutex_unlock(&worker->crew->lock);
    if (worker->task.failed)
        mc_worker_set_fault_aside(worker, worker->stations);
}

static void stop_stations(mc_worker *worker) {
    mc_source *source = worker->crew->pass->source;
    for (size_t i = 0; i < worker->crew->pass->link_count; i++) {
        mc_station *station = &worker->stations[i];
        if (station->started && i == 0 && source->stop)
            source->stop(source, &station->stage);
        if (station->started && i > 0 && station->run->stop)
            station->run->stop(station->run, &station->stage);
    }
    if (worker->task.failed && !worker->faulty)
        mc_worker_set_fault_aside(worker, worker->stations);
}

static void hand_in_results(const mc_worker *worker) {
    mc_crew *crew = worker->crew;
    pthread_mutex_lock(&crew->lock);
    for (size_t i = 0; i < crew->pass->link_count; i++) {
        const mc_station *station = &worker->stations[i];
        mc_part *part = crew->pass->links[i].part;
        part->rows_in += station->rows_in;
        part->dropped += station->stage.dropped;
        part->written += station->stage.written;
        for (size_t j = 0; j < part->outlet_count; j++)
            part->outlets[j].rows += station->lanes[j].rows;
    }
    if (worker->faulty && worker->stations->stage.chunk < crew->fault_chunk) {
        crew->fault_chunk = worker->stations->stage.chunk;
        crew->fault = worker->fault;
    }
    pthread_mutex_unlock(&crew->lock);
}

static void dismiss(mc_worker *worker) {
    stop_stations(worker);
    hand_in_results(worker);
    for (size_t i = 0; i < worker->crew->pass->link_count; i++) {
        const mc_station *station = &worker->stations[i];
        for (size_t j = 0; j < station->stage.output_count; j++) {
            mc_free(station->lanes[j].port.rows);
            mc_free(station->lanes[j].port.origins);
        }
    }
    mc_arena_free(&worker->memory);
    mc_task_free(&worker->task);
    mc_free(worker);
}

static void *work(void *argument);

static void *claim_and_work(void *worker) {
    if (claim(worker))
        return work(worker);
    dismiss(worker);
    return NULL;
}

static void start_thread(pthread_t *thread, void *(*run)(void *), mc_worker *worker) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0 || pthread_attr_setstacksize(&attributes, STACK_SIZE) != 0 ||
        pthread_create(thread, &attributes, run, worker) != 0)
        mc_die("cannot start a thread: out of memory, or past the limit on processes; try a lower --threads");
    pthread_attr_destroy(&attributes);
}

/* A thread starts only when a chunk has been claimed for it, so a small input costs none. But the chunk in
   hand must not wait for a pipe to fill the next. */
static bool recruit(const mc_worker *worker, pthread_t *thread) {
    mc_crew *crew = worker->crew;
    if (worker->seat + 1 == crew->turns.seats + crew->turns.seat_count)
        return false;
    mc_worker *next = new_worker(crew, worker->seat + 1);
    bool may_wait = next->task.reads_pipe = worker->task.reads_pipe;
    bool needed = may_wait || claim(next);
    if (needed)
        start_thread(thread, may_wait ? claim_and_work : work, next);
    else
        dismiss(next);
    return needed;
}

/* The worker comes with a chunk in hand. */
static void *work(void *argument) {
    mc_worker *worker = argument;
    pthread_t next;
    bool recruited = recruit(worker, &next);
    start_operators(worker);
    do {
        if (!worker->halted)
            mc_worker_run_chunk(worker);
        mc_seat_drop_chunk(worker->seat);
    } while (claim(worker));
    dismiss(worker);
    if (recruited)
        pthread_join(next, NULL);
    return NULL;
}

static size_t rows_to_spread(size_t output_count) {
    enum { FEW_OUTPUTS = 5, ROWS_FOR_EACH = 32 };
    return output_count > FEW_OUTPUTS ? output_count * ROWS_FOR_EACH : 0;
}

static void choose_pace(mc_crew *crew) {
    size_t sharing = 0;
    for (size_t i = 1; i < crew->pass->link_count; i++) {
        const mc_operator *run = crew->pass->links[i].part->run;
        crew->gathers |= run->ordered;
        sharing += run->shares_state;
        size_t rows = rows_to_spread(crew->pass->links[i].part->outlet_count);
        crew->spread_rows = rows > crew->spread_rows ? rows : crew->spread_rows;
    }
    crew->lockstep = sharing > 1;
}

static void run_chunks(mc_task *task, const mc_pass *pass) {
    mc_crew crew = {
        .pass = pass,
        .state_turn = pass->link_count,
        .turns = mc_turns_new((size_t)pass->threads, pass->link_count + 1),
        .failed_chunk = MC_NO_CHUNK,
        .claim_lock = PTHREAD_MUTEX_INITIALIZER,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .fault_chunk = MC_NO_CHUNK,
    };
    choose_pace(&crew);
    mc_worker *first = new_worker(&crew, crew.turns.seats);
    first->task.reads_pipe = task->reads_pipe;
    claim_and_work(first);
    if (crew.fault_chunk != MC_NO_CHUNK)
        mc_fault_adopt(task, &crew.fault);
    mc_turns_free(&crew.turns);
}

static void open_part(mc_task *task, mc_part *part) {
    if (!task->failed && !part->opened && part->run->open)
        part->run->open(part->run, task);
    part->opened = true;
}

void mc_pass_run(mc_task *task, const mc_pass *pass) {
    if (!task->failed && pass->source->open)
        pass->source->open(pass->source, task);
    for (size_t i = 1; i < pass->link_count; i++)
        open_part(task, pass->links[i].part);
    if (!task->failed)
        run_chunks(task, pass);
    if (!task->failed && pass->source->close)
        pass->source->close(pass->source, task);
}

mc_source *mc_part_finish(mc_task *task, mc_part *part) {
    open_part(task, part);
    return !task->failed && part->run->finish ? part->run->finish(part->run, task) : NULL;
}

void mc_source_destroy(mc_source *source) {
    if (source && source->destroy)
        source->destroy(source);
}

void mc_operator_destroy(mc_operator *self) {
    if (self && self->destroy)
        self->destroy(self);
}

void mc_run_alone(mc_task *task, mc_source *source, const mc_record *record, mc_operator *consumer) {
    if (task->failed)
        return;
    mc_outlet rows = {.record = record};
    mc_part reader = {.outlets = &rows, .outlet_count = 1}, taker = {.run = consumer};
    mc_link links[] = {{.part = &reader}, {.part = &taker}};
    uint64_t next_chunk = 0;
    mc_pass pass = {
        .source = source, .links = links, .link_count = 2, .threads = 1, .next_chunk = &next_chunk};
    mc_pass_run(task, &pass);
    mc_source_destroy(mc_part_finish(task, &taker));
}
