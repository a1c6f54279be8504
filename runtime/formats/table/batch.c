#include "formats/table/batch.h"

#include "formats/table/strips/strip.h"
#include <string.h>

/* A row error that waits until the rows before it have been added. */
typedef struct mc_kept_fault {
    const char *code, *column;
    char message[];
} kept_fault;

static size_t rows_for_cache(size_t row_size) {
    enum { BATCH_BYTES = 24 << 10, FEWEST = 8 };
    size_t rows = BATCH_BYTES / (row_size + 1);
    return rows > MC_BATCH_ROWS ? MC_BATCH_ROWS : rows < FEWEST ? FEWEST : rows;
}

void mc_batch_begin(mc_tabular_batch *batch, mc_stage *stage, const mc_tabular *table, uint64_t most) {
    mc_port *port = stage->outputs[0];
    size_t count = rows_for_cache(port->row_size);
    batch->task = stage->task;
    batch->table = table;
    batch->count = count < most ? count : (size_t)most;
    batch->rows = mc_port_room(port, batch->count);
    batch->origins = port->origins + port->count;
    batch->any_fault = false;
}

void mc_batch_keep_fault(mc_tabular_batch *batch, const mc_column *column, size_t row) {
    const mc_fault *fault = &batch->task->fault;
    if (!mc_recover(batch->task) || (batch->any_fault && batch->faults[row]))
        return;
    if (!batch->any_fault)
        memset(batch->faults, 0, batch->count * sizeof(kept_fault *));
    batch->any_fault = true;
    size_t size = strlen(fault->message) + 1;
    kept_fault *kept = batch->faults[row] = mc_arena_allocate(&batch->task->arena, sizeof *kept + size);
    kept->code = fault->code;
    kept->column = column ? column->field->name : NULL;
    memcpy(kept->message, fault->message, size);
}

static void parse_in_full(mc_tabular_batch *batch, const mc_column *column, mc_text cell, size_t row) {
    if (batch->task->failed || (batch->any_fault && batch->faults[row]))
        return;
    if (!mc_tabular_parse(batch->task, batch->table, column, cell,
                          batch->rows + row * batch->table->record->size))
        mc_batch_keep_fault(batch, column, row);
}

static void take_texts(const mc_column *column, const mc_strip *strip, mc_picks *missed) {
    const mc_text *cells = strip->cells;
    char *slot = strip->slots;
    size_t stride = strip->row_size, count = strip->count;
    missed->count = 0;
    if (column->type->nullable)
        for (size_t row = 0; row < count; row++, slot += stride) {
            bool present = (cells[row].size != 0) | (cells[row].data == mc_empty_text);
            const char *choices[] = {NULL, cells[row].data};
            *(mc_opt_text *)slot = (mc_opt_text){{choices[present], cells[row].size}, present};
        }
    else
        for (size_t row = 0; row < count; row++, slot += stride)
            *(mc_text *)slot = cells[row];

    size_t least = column->fallback != NULL,
           most = column->type->length ? (size_t)column->type->length : SIZE_MAX;
    if (least > 0 || most < SIZE_MAX)
        for (size_t row = 0; row < count; row++)
            if (cells[row].size < least || cells[row].size > most)
                missed->rows[missed->count++] = (uint16_t)row;
}

void mc_batch_parse_column(mc_tabular_batch *batch, const mc_column *column, const mc_text *cells) {
    mc_strip strip = {batch->rows + column->field->offset, batch->table->record->size, batch->count,
                      (mc_text *)cells, 1};
    mc_picks missed;
    (column->type->kind == MC_KIND_TEXT ? take_texts : MC_SIMD_CHOOSE(mc_read_strip))(column, &strip,
                                                                                      &missed);
    if (column->type->kind != MC_KIND_TEXT && 4 * missed.count > strip.count &&
        mc_may_have_blank_ends(cells[missed.rows[0]])) {
        mc_text trimmed[MC_BATCH_ROWS]; /* many files pad their numbers */
        for (size_t row = 0; row < strip.count; row++)
            trimmed[row] = mc_trim_cell(cells[row]);
        strip.cells = trimmed;
        MC_SIMD_CHOOSE(mc_read_strip)(column, &strip, &missed);
    }
    for (size_t i = 0; i < missed.count; i++)
        parse_in_full(batch, column, cells[missed.rows[i]], missed.rows[i]);
}

bool mc_batch_end(mc_tabular_batch *batch, mc_stage *stage, const mc_binding *binding,
                  mc_text (*raw)(const void *context, size_t row), const void *context) {
    mc_port *port = stage->outputs[0];
    if (batch->table->origin_field_count)
        for (size_t row = 0; row < batch->count; row++)
            mc_tabular_set_origin(stage->task, batch->table, batch->rows + row * port->row_size,
                                  batch->origins[row]);
    if (stage->task->failed)
        return false;
    if (!batch->any_fault) {
        port->count += batch->count;
        return true;
    }
    for (size_t row = 0; row < batch->count; row++) {
        const kept_fault *fault = batch->faults[row];
        if (!fault) {
            memmove(port->rows + port->count * port->row_size, batch->rows + row * port->row_size,
                    port->row_size);
            port->origins[port->count++] = batch->origins[row];
            continue;
        }
        mc_fail(stage->task, fault->code, "%s", fault->message);
        mc_fault_at(stage->task, NULL, fault->column);
        if (!mc_reject_row(stage, binding, batch->origins[row], raw(context, row)))
            return false;
    }
    return true;
}

bool mc_deliver_when_due(mc_stage *stage) {
    size_t waiting = 0;
    for (size_t i = 0; i < stage->output_count; i++)
        waiting += stage->outputs[i]->count;
    return 2 * waiting < rows_for_cache(stage->outputs[0]->row_size) || mc_deliver(stage);
}
