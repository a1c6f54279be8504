/* The rows of a `rejects` flow, and the schema's checks, which add to them. */
#include "engine/worker.h"

#include "values/text.h"
#include <string.h>

static const mc_field reject_fields[] = {
    {.name = "file", .offset = offsetof(mc_reject, file), .type = {.kind = MC_KIND_TEXT}},
    {.name = "line", .offset = offsetof(mc_reject, line), .type = {.kind = MC_KIND_LONG}},
    {.name = "raw", .offset = offsetof(mc_reject, raw), .type = {.kind = MC_KIND_TEXT}},
    {.name = "errorCode", .offset = offsetof(mc_reject, errorCode), .type = {.kind = MC_KIND_TEXT}},
    {.name = "errorMessage", .offset = offsetof(mc_reject, errorMessage), .type = {.kind = MC_KIND_TEXT}},
};

const mc_record mc_reject_record = {"Reject", sizeof(mc_reject), reject_fields,
                                    sizeof reject_fields / sizeof *reject_fields};

mc_text mc_repair_text(mc_task *task, mc_text raw) {
    static const char digits[] = "0123456789ABCDEF";
    enum { ESCAPE_SIZE = 4 };
    if (raw.size == 0)
        return raw;
    size_t valid = mc_utf8_valid_size(raw.data, raw.size), size = 0;
    char *out = mc_arena_room(&task->arena, valid + (raw.size - valid) * ESCAPE_SIZE);
    for (;;) {
        memcpy(out + size, raw.data, valid);
        size += valid;
        if (valid == raw.size)
            return (mc_text){mc_arena_claim(&task->arena, size), size};
        unsigned char byte = (unsigned char)raw.data[valid];
        memcpy(out + size, (char[]){'\\', 'x', digits[byte >> 4], digits[byte & 15]}, ESCAPE_SIZE);
        size += ESCAPE_SIZE;
        raw = (mc_text){raw.data + valid + 1, raw.size - valid - 1};
        valid = mc_utf8_valid_size(raw.data, raw.size);
    }
}

/* For the row error that has just been cleared. */
static void add_reject(mc_stage *stage, mc_origin origin, mc_text raw) {
    mc_task *task = stage->task;
    mc_reject reject = {
        .file = mc_repair_text(task, mc_text_of(mc_origin_file(origin))),
        .line = mc_origin_line(origin),
        .raw = mc_repair_text(task, raw),
        .errorCode = mc_text_of(task->fault.code),
        .errorMessage = mc_text_of(mc_fault_explain(task)),
    };
    stage->origin = origin;
    *(mc_reject *)mc_add_row(stage, stage->output_count - 1) = reject;
}

bool mc_reject_row(mc_stage *stage, const mc_binding *binding, mc_origin origin, mc_text raw) {
    mc_fault_from(stage->task, origin);
    if (!binding->rejects || !mc_recover(stage->task))
        return false;
    add_reject(stage, origin, raw);
    return true;
}

mc_text mc_row_to_text(mc_task *task, const mc_record *record, const void *row) {
    for (size_t i = 0; i < record->field_count; i++)
        if (record->fields[i].secret)
            return MC_TEXT("(withheld, because the row holds a secret)");
    return mc_slot_to_text(task, &(mc_type){.kind = MC_KIND_RECORD, .record = record}, row);
}

/* Moves the newest reject back among those that the source made of the same batch. */
static void sort_in_reject(mc_port *port, size_t first) {
    mc_reject *rejects = (mc_reject *)port->rows;
    size_t at = port->count - 1;
    mc_reject newest = rejects[at];
    mc_origin origin = port->origins[at];
    for (; at > first && port->origins[at - 1] > origin; at--) {
        rejects[at] = rejects[at - 1];
        port->origins[at] = port->origins[at - 1];
    }
    rejects[at] = newest;
    port->origins[at] = origin;
}

static bool reject_checked_row(mc_worker *worker, const void *row, mc_origin origin) {
    mc_stage *stage = &worker->stations->stage;
    mc_fault_from(stage->task, origin);
    if (stage->output_count < 2 || !mc_recover(stage->task))
        return false;
    const mc_record *record = worker->crew->pass->links->part->outlets->record;
    add_reject(stage, origin, mc_row_to_text(stage->task, record, row));
    sort_in_reject(stage->outputs[1], worker->checked_rejects);
    return true;
}

void mc_worker_check_rows(mc_worker *worker) {
    mc_stage *stage = &worker->stations->stage;
    mc_port *port = stage->outputs[0];
    size_t kept = worker->checked_rows;
    for (size_t i = kept; i < port->count; i++) {
        const char *row = port->rows + i * port->row_size;
        worker->crew->pass->check(stage->task, row);
        if (!stage->task->failed) {
            if (kept != i)
                memcpy(port->rows + kept * port->row_size, row, port->row_size);
            port->origins[kept++] = port->origins[i];
        } else if (!reject_checked_row(worker, row, port->origins[i])) {
            mc_worker_set_fault_aside(worker, worker->stations);
            break;
        }
    }
    worker->checked_rows = port->count = kept;
    worker->checked_rejects = stage->output_count > 1 ? stage->outputs[1]->count : 0;
}
