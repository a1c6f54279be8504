/* table(...) as a target. Workers check and encode their chunks, and send them in turn. If the database
   refuses a chunk, ever smaller parts of it are sent, until the rows at fault are known. */
#include "base/memory.h"
#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include "formats/database/write.h"

enum { EARLY_BYTES = 4 << 20 };

typedef struct target {
    mc_operator base;
    mc_binding binding;
    mc_db_write write;
    bool has_secret;
} target;

/* A row of a parcel. Its bytes and its copy end where the next row's start. */
typedef struct entry {
    mc_origin origin;
    size_t start, copy;
    const struct refusal *refusal; /* if it did not fit its columns */
} entry;

typedef struct refusal {
    const char *code, *column, *message;
} refusal;

/* One worker's rows that have not been sent. */
typedef struct parcel {
    mc_buffer bytes, entries;
    mc_buffer copies; /* of the flow's rows, packed, for the text of a reject */
    mc_arena refusals;
    bool is_doomed; /* it holds a row error that nothing catches */
    mc_any values[];
} parcel;

static void open_target(mc_operator *base, mc_task *task) {
    mc_db_write_open(&((target *)base)->write, task);
}

static void *start(mc_operator *base, mc_stage *stage) {
    (void)stage;
    return mc_allocate(sizeof(parcel) + ((target *)base)->binding.record->field_count * sizeof(mc_any));
}

static const refusal *keep_refusal(mc_task *task, mc_arena *arena) {
    refusal kept = {task->fault.code, mc_sql_copy(arena, task->fault.column),
                    mc_sql_copy(arena, task->fault.message)};
    return mc_arena_copy(arena, &kept, sizeof kept);
}

static void add_entry(parcel *own, entry added) {
    *(entry *)mc_buffer_room(&own->entries, sizeof added) = added;
    own->entries.size += sizeof added;
}

static void add_row(const target *self, mc_task *task, parcel *own, const void *row, mc_origin origin) {
    const mc_record *record = self->binding.record;
    entry added = {origin, own->bytes.size, own->copies.size, NULL};
    if (self->binding.rejects) {
        for (size_t i = 0; i < record->field_count; i++)
            mc_db_take_field(&own->values[i], &record->fields[i], row);
        mc_db_pack(&own->copies, own->values, record->field_count);
    }
    if (!mc_db_write_encode(&self->write, task, row, own->values, &own->bytes) && mc_recover(task)) {
        added.refusal = keep_refusal(task, &own->refusals);
        own->is_doomed = !self->binding.rejects;
    }
    add_entry(own, added);
}

static mc_text text_of_row(const target *self, mc_task *task, parcel *own, const entry *row) {
    const mc_record *record = self->binding.record;
    char *copy = mc_arena_zeroed(&task->arena, record->size);
    mc_db_unpack(own->copies.data + row->copy, own->values, record->field_count);
    for (size_t i = 0; i < record->field_count; i++) {
        const mc_field *field = &record->fields[i];
        if (own->values[i].present)
            mc_db_copy_value(mc_slot_fill(&task->arena, &field->type, copy + field->offset),
                             &own->values[i].as_decimal, field->type.kind);
    }
    return mc_row_to_text(task, record, copy);
}

static void reject(const target *self, mc_stage *stage, const entry *row) {
    mc_task *task = stage->task;
    if (row->refusal) {
        mc_fail(task, row->refusal->code, "%s", row->refusal->message);
        mc_fault_at(task, NULL, row->refusal->column);
    } else if (mc_recover(task)) {
        mc_fail(task, task->fault.code, "%s refuses the row: %s", self->write.load.table.title,
                task->fault.message);
    }
    if (self->has_secret)
        mc_fault_withhold(task);
    mc_text raw = self->binding.rejects ? text_of_row(self, task, stage->local, row) : (mc_text){0};
    mc_reject_row(stage, &self->binding, row->origin, raw);
}

/* The rows that a parcel sends in one go: at most `span` of them, up to one that is already refused. */
static size_t count_sendable(const entry *rows, const entry *end, size_t span) {
    size_t count = 0;
    while (count < span && rows + count < end && !rows[count].refusal)
        count++;
    return count;
}

static void send_entries(target *self, mc_stage *stage, const entry *row, const entry *end) {
    const parcel *own = stage->local;
    mc_task *task = stage->task;
    for (size_t span = (size_t)(end - row); row < end && !task->failed;) {
        size_t count = count_sendable(row, end, span);
        if (count > 0)
            mc_db_write_send(&self->write, task,
                             (mc_text){own->bytes.data + row->start, row[count].start - row->start}, count);
        if (count == 0 || (count == 1 && task->failed && task->fault.row_error)) {
            reject(self, stage, row++);
        } else if (mc_recover(task)) {
            span = count / 2;
        } else {
            row += count;
            span += count;
        }
    }
}

static void send_parcel(mc_operator *base, mc_stage *stage) {
    target *self = (target *)base;
    parcel *own = stage->local;
    size_t count = own->entries.size / sizeof(entry);
    if (count == 0)
        return;
    add_entry(own, (entry){.start = own->bytes.size});
    const entry *rows = (const entry *)own->entries.data;
    if (mc_db_enter(self->write.connection, stage->task))
        send_entries(self, stage, rows, rows + count);
    mc_db_leave(self->write.connection);
    own->bytes.size = own->entries.size = own->copies.size = 0;
    mc_arena_reset(&own->refusals);
}

static void consume(mc_operator *base, mc_stage *stage, mc_batch batch) {
    const target *self = (target *)base;
    parcel *own = stage->local;
    const char *row = batch.rows;
    for (size_t i = 0; i < batch.count && !stage->task->failed; i++, row += self->binding.record->size) {
        add_row(self, stage->task, own, row, batch.origins[i]);
        if (!own->is_doomed && own->bytes.size + own->copies.size + own->entries.size < EARLY_BYTES)
            continue;
        if (stage->task->failed || !mc_take_turn(stage))
            return;
        send_parcel(base, stage);
    }
}

static void stop(mc_operator *base, mc_stage *stage) {
    (void)base;
    parcel *own = stage->local;
    mc_buffer_free(&own->bytes);
    mc_buffer_free(&own->entries);
    mc_buffer_free(&own->copies);
    mc_arena_free(&own->refusals);
    mc_free(own);
}

static void destroy(mc_operator *base) {
    mc_db_write_free(&((target *)base)->write);
    mc_free(base);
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
                               .destroy = destroy};
    self->binding = *binding;
    for (size_t i = 0; i < binding->record->field_count; i++)
        self->has_secret |= binding->record->fields[i].secret;
    mc_db_write_init(&self->write, task, binding->record, options);
    return &self->base;
}
