/* If the database refuses some rows, ever fewer of them are sent, until the one at fault is known. */
#include "formats/database/parcel.h"

#include "formats/database/packed.h"

/* A row's bytes end where the next row's start, so a misfit has none. Its notes are a packed copy of it, if
   there are rejects, and then a misfit's fault: its code, column and message. */
typedef struct entry {
    mc_origin origin;
    size_t start, notes;
} entry;

static void add_entry(mc_db_parcel *self, entry added) {
    *(entry *)mc_buffer_room(&self->entries, sizeof added) = added;
    self->entries.size += sizeof added;
}

static void add_string(mc_buffer *notes, const char *string) {
    mc_buffer_append(notes, string, strlen(string) + 1);
}

void mc_db_parcel_add(mc_db_parcel *self, const mc_db_write *write, mc_task *task, const void *row,
                      mc_origin origin, mc_any *values) {
    const mc_record *record = write->binding.record;
    add_entry(self, (entry){origin, self->bytes.size, self->notes.size});
    if (write->binding.rejects) {
        for (size_t i = 0; i < record->field_count; i++)
            mc_db_take_field(&values[i], &record->fields[i], row);
        mc_db_pack(&self->notes, values, record->field_count);
    }
    if (mc_db_write_encode(write, task, row, values, &self->bytes) || !mc_recover(task))
        return;
    self->has_misfit = true;
    mc_buffer_append(&self->notes, &task->fault.code, sizeof task->fault.code);
    add_string(&self->notes, task->fault.column);
    add_string(&self->notes, task->fault.message);
}

static void clear(mc_db_parcel *self) {
    self->bytes.size = self->entries.size = self->notes.size = 0;
    self->has_misfit = false;
}

void mc_db_parcel_move(mc_db_parcel *to, mc_db_parcel *from) {
    const entry *entries = (const entry *)from->entries.data;
    for (size_t i = 0; i < from->entries.size / sizeof(entry); i++)
        add_entry(to, (entry){entries[i].origin, to->bytes.size + entries[i].start,
                              to->notes.size + entries[i].notes});
    mc_buffer_append(&to->bytes, from->bytes.data, from->bytes.size);
    mc_buffer_append(&to->notes, from->notes.data, from->notes.size);
    to->has_misfit |= from->has_misfit;
    clear(from);
}

static bool is_misfit(const entry *row) {
    return row[1].start == row->start;
}

/* Moves `notes` past the copy. */
static mc_text text_of_copy(mc_task *task, const mc_record *record, const char **notes) {
    char *row = mc_arena_zeroed(&task->arena, record->size);
    for (const mc_field *field = record->fields; field < record->fields + record->field_count; field++) {
        mc_any value;
        *notes = mc_db_unpack(*notes, &value, 1);
        if (value.present)
            mc_db_copy_value(mc_slot_fill(&task->arena, &field->type, row + field->offset), &value.as_decimal,
                             value.kind);
    }
    return mc_row_to_text(task, record, row);
}

static void restore_fault(mc_task *task, const char *notes) {
    const char *code, *column = notes + sizeof code;
    memcpy(&code, notes, sizeof code);
    mc_fail(task, code, "%s", column + strlen(column) + 1);
    mc_fault_at(task, NULL, column);
}

/* The database's message may show any of the row's values. */
static void reject(const mc_db_parcel *self, const mc_db_write *write, mc_stage *stage, const entry *row) {
    mc_task *task = stage->task;
    const mc_record *record = write->binding.record;
    bool is_refused = mc_recover(task);
    const char *notes = self->notes.size ? self->notes.data + row->notes : "";
    mc_text raw = write->binding.rejects ? text_of_copy(task, record, &notes) : (mc_text){0};
    if (is_refused)
        mc_fail(task, task->fault.code, "%s refuses the row: %s", write->load.table.title,
                task->fault.message);
    else
        restore_fault(task, notes);
    for (size_t i = 0; i < record->field_count; i++)
        if (record->fields[i].secret)
            mc_fault_withhold(task);
    mc_reject_row(stage, &write->binding, row->origin, raw);
}

static size_t count_fitting(const entry *rows, const entry *end, size_t most) {
    size_t count = 0;
    while (count < most && rows + count < end && !is_misfit(rows + count))
        count++;
    return count;
}

void mc_db_parcel_deliver(mc_db_parcel *self, mc_db_write *write, mc_stage *stage, bool is_loaded) {
    mc_task *task = stage->task;
    size_t span = self->entries.size / sizeof(entry);
    add_entry(self, (entry){.start = self->bytes.size});
    for (const entry *row = (const entry *)self->entries.data, *end = row + span;
         row < end && !task->failed;) {
        size_t count = count_fitting(row, end, span);
        if (count > 0 && !is_loaded)
            mc_db_write_send(write, task,
                             (mc_text){self->bytes.data + row->start, row[count].start - row->start}, count);
        if (count == 0 || (count == 1 && task->failed && task->fault.row_error)) {
            reject(self, write, stage, row++);
        } else if (mc_recover(task)) {
            span = count / 2;
        } else {
            row += count;
            span += count;
            stage->written += count;
        }
    }
    clear(self);
}

void mc_db_parcel_free(mc_db_parcel *self) {
    mc_buffer_free(&self->bytes);
    mc_buffer_free(&self->entries);
    mc_buffer_free(&self->notes);
}
