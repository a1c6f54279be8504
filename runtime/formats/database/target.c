/* table(...) as a target. Workers check and encode their chunks, and send them in turn. Where a bulk load can
   stay open, several chunks go into one, and are kept until the database has accepted it. */
#include "base/memory.h"
#include "base/settings.h"
#include "formats/database/parcel.h"

enum { EARLY_BYTES = 4 << 20, MOST_CHUNKS_IN_STREAM = 48 };

typedef struct target {
    mc_operator base;
    mc_db_write write;
    mc_db_parcel streamed; /* not empty while a stream is open */
    size_t stream_size;    /* at which it ends; it grows while nothing is refused */
    mc_source ending;      /* gives the last stream's rejects, as its one chunk */
    bool is_ending;
} target;

typedef struct worker {
    mc_db_parcel parcel;
    mc_any values[];
} worker;

static bool is_streaming(const target *self) {
    return self->streamed.entries.size > 0;
}

static bool is_doomed(const target *self, const mc_db_parcel *parcel) {
    return parcel->has_misfit && !self->write.binding.rejects;
}

static size_t next_stream_size(size_t size) {
    size_t chunk = mc_current_settings.chunk_size, most = chunk * MOST_CHUNKS_IN_STREAM;
    return size < most / 2 ? 2 * size + chunk : most;
}

static void end_stream(target *self, mc_stage *stage) {
    mc_db_write_end_stream(&self->write, stage->task);
    bool is_refused = mc_recover(stage->task);
    self->stream_size = is_refused ? 0 : next_stream_size(self->stream_size);
    mc_db_parcel_deliver(&self->streamed, &self->write, stage, !is_refused);
}

static void stream(target *self, mc_stage *stage, mc_db_parcel *parcel) {
    if (!is_streaming(self) && !mc_db_write_begin_stream(&self->write, stage->task))
        return;
    self->write.load.stream->feed(&self->write.load, (mc_text){parcel->bytes.data, parcel->bytes.size});
    mc_db_parcel_move(&self->streamed, parcel);
    if (mc_db_parcel_size(&self->streamed) >= self->stream_size || is_doomed(self, &self->streamed))
        end_stream(self, stage);
}

static void send_parcel(mc_operator *base, mc_stage *stage) {
    target *self = (target *)base;
    mc_db_parcel *parcel = &((worker *)stage->local)->parcel;
    if (parcel->entries.size == 0)
        return;
    bool has_entered = mc_db_enter(self->write.connection, stage->task);
    if (has_entered && self->write.load.stream)
        stream(self, stage, parcel);
    else if (has_entered)
        mc_db_parcel_deliver(parcel, &self->write, stage, false);
    mc_db_leave(self->write.connection);
}

static void open_target(mc_operator *base, mc_task *task) {
    mc_db_write_open(&((target *)base)->write, task);
}

static void *start(mc_operator *base, mc_stage *stage) {
    (void)stage;
    return mc_allocate(sizeof(worker) + ((target *)base)->write.binding.record->field_count * sizeof(mc_any));
}

static void consume(mc_operator *base, mc_stage *stage, mc_batch batch) {
    const target *self = (target *)base;
    worker *own = stage->local;
    const char *row = batch.rows;
    for (size_t i = 0; i < batch.count && !stage->task->failed;
         i++, row += self->write.binding.record->size) {
        mc_db_parcel_add(&own->parcel, &self->write, stage->task, row, batch.origins[i], own->values);
        if (!is_doomed(self, &own->parcel) && mc_db_parcel_size(&own->parcel) < EARLY_BYTES)
            continue;
        if (stage->task->failed || !mc_take_turn(stage))
            return;
        send_parcel(base, stage);
    }
}

static void stop(mc_operator *base, mc_stage *stage) {
    (void)base;
    mc_db_parcel_free(&((worker *)stage->local)->parcel);
    mc_free(stage->local);
}

static target *owner_of(mc_source *ending) {
    return (target *)((char *)ending - offsetof(target, ending));
}

static bool claim_ending(mc_source *ending, mc_stage *stage) {
    (void)stage;
    target *self = owner_of(ending);
    bool is_first = !self->is_ending;
    self->is_ending = true;
    return is_first;
}

static void read_ending(mc_source *ending, mc_stage *stage) {
    target *self = owner_of(ending);
    if (mc_db_enter(self->write.connection, stage->task))
        end_stream(self, stage);
    mc_db_leave(self->write.connection);
}

static mc_source *finish(mc_operator *base, mc_task *task) {
    (void)task;
    target *self = (target *)base;
    self->ending = (mc_source){.claim = claim_ending, .read = read_ending};
    return is_streaming(self) ? &self->ending : NULL;
}

/* A stream that is still open belongs to a step that has failed. */
static void destroy(mc_operator *base) {
    target *self = (target *)base;
    mc_task failed = {.failed = true};
    if (is_streaming(self))
        mc_db_write_end_stream(&self->write, &failed);
    mc_task_free(&failed);
    mc_db_parcel_free(&self->streamed);
    mc_db_write_free(&self->write);
    mc_free(self);
}

mc_operator *mc_db_table_target(mc_task *task, const mc_binding *binding,
                                const mc_db_table_options *options) {
    target *self = mc_allocate(sizeof *self);
    self->base = (mc_operator){.store = options->connection,
                               .open = open_target,
                               .start = start,
                               .consume = consume,
                               .commit = send_parcel,
                               .stop = stop,
                               .finish = finish,
                               .destroy = destroy};
    mc_db_write_init(&self->write, task, binding, options);
    return &self->base;
}
