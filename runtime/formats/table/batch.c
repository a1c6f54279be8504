#include "formats/table/batch.h"

#include "base/simd_base.h"
#include "values/scan.h"
#include "values/text.h"

#define SPECIALISED static inline __attribute__((always_inline))

/* A row error that waits until the rows before it have been added. */
typedef struct mc_kept_fault {
    const char *code, *column;
    char message[];
} kept_fault;

/* Some rows of a batch. */
typedef struct picks {
    size_t count;
    uint16_t rows[MC_BATCH_ROWS];
} picks;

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
    if (!mc_tabular_parse(batch->task, column, cell, batch->rows + row * batch->table->record->size))
        mc_batch_keep_fault(batch, column, row);
}

/* Beside the kinds of value: dates and datetimes that have a @format. */
enum { LAID_OUT_DATE = -1, LAID_OUT_DATETIME = -2 };

typedef struct shape {
    int precision, scale;
    mc_date_layout layout;
} shape;

SPECIALISED bool scan_laid_out_date(const mc_date_layout *layout, mc_text cell, mc_date *value) {
    mc_datetime time;
    if (!mc_layout_scan(layout, cell, &time))
        return false;
    *value = mc_datetime_to_date(time);
    return mc_date_to_datetime(*value) == time;
}

SPECIALISED bool scan_value(int kind, const shape *form, mc_text cell, void *value) {
    switch (kind) {
    case LAID_OUT_DATE:
        return scan_laid_out_date(&form->layout, cell, value);
    case LAID_OUT_DATETIME:
        return mc_layout_scan(&form->layout, cell, value);
    default:
        return mc_scan_scalar((mc_kind)kind, form->precision, form->scale, cell, value);
    }
}

/* Nulls are sorted out first, so that no branch depends on them. `size` is that of the value. */
SPECIALISED void scan_cells(int kind, size_t size, const mc_tabular_batch *batch, const mc_column *column,
                            const mc_text *cells, picks *missed) {
    char *slots = batch->rows + column->field->offset;
    size_t stride = batch->table->record->size, count = batch->count;
    shape form = {.precision = column->type->precision, .scale = column->type->scale};
    if (kind == LAID_OUT_DATE || kind == LAID_OUT_DATETIME)
        form.layout = *mc_date_pattern_layout(column->pattern);
    if (!column->type->nullable) {
        for (size_t row = 0; row < count; row++, slots += stride)
            if (MC_UNLIKELY(!scan_value(kind, &form, cells[row], slots)))
                missed->rows[missed->count++] = (uint16_t)row;
        return;
    }
    uint16_t filled[MC_BATCH_ROWS];
    size_t filled_count = 0;
    bool has_default = column->fallback != NULL;
    for (size_t row = 0; row < count; row++) {
        bool present = (cells[row].size != 0) | has_default;
        memset(slots + row * stride, 0, size);
        *(bool *)(slots + row * stride + size) = present;
        filled[filled_count] = (uint16_t)row;
        filled_count += present;
    }
    for (size_t i = 0; i < filled_count; i++)
        if (MC_UNLIKELY(!scan_value(kind, &form, cells[filled[i]], slots + filled[i] * stride)))
            missed->rows[missed->count++] = filled[i];
}

static void take_texts(const mc_tabular_batch *batch, const mc_column *column, const mc_text *cells,
                       picks *missed) {
    char *slot = batch->rows + column->field->offset;
    size_t stride = batch->table->record->size, count = batch->count;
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

static void scan_column(const mc_tabular_batch *batch, const mc_column *column, const mc_text *cells,
                        picks *missed) {
    switch (column->type->kind) {
    case MC_KIND_BOOL:
        scan_cells(MC_KIND_BOOL, sizeof(bool), batch, column, cells, missed);
        break;
    case MC_KIND_INT:
        scan_cells(MC_KIND_INT, sizeof(int32_t), batch, column, cells, missed);
        break;
    case MC_KIND_LONG:
        scan_cells(MC_KIND_LONG, sizeof(int64_t), batch, column, cells, missed);
        break;
    case MC_KIND_FLOAT:
        scan_cells(MC_KIND_FLOAT, sizeof(float), batch, column, cells, missed);
        break;
    case MC_KIND_DOUBLE:
        scan_cells(MC_KIND_DOUBLE, sizeof(double), batch, column, cells, missed);
        break;
    case MC_KIND_DECIMAL:
        scan_cells(MC_KIND_DECIMAL, sizeof(mc_decimal), batch, column, cells, missed);
        break;
    case MC_KIND_DATE:
        if (column->pattern)
            scan_cells(LAID_OUT_DATE, sizeof(mc_date), batch, column, cells, missed);
        else
            scan_cells(MC_KIND_DATE, sizeof(mc_date), batch, column, cells, missed);
        break;
    case MC_KIND_DATETIME:
        if (column->pattern)
            scan_cells(LAID_OUT_DATETIME, sizeof(mc_datetime), batch, column, cells, missed);
        else
            scan_cells(MC_KIND_DATETIME, sizeof(mc_datetime), batch, column, cells, missed);
        break;
    default:
        take_texts(batch, column, cells, missed);
    }
}

/* Scans copies of the cells in which the decimal mark and the point have changed places. */
static void scan_with_mark(const mc_tabular_batch *batch, const mc_column *column, const mc_text *cells,
                           picks *missed) {
    enum { SIZE = 32 };
    char copies[MC_BATCH_ROWS + 1][SIZE], mark = column->style.decimal.data[0];
    mc_text swapped[MC_BATCH_ROWS];
    for (size_t row = 0; row < batch->count; row++) {
        for (size_t at = 0; at < SIZE; at += MC_VECTOR_SIZE) {
            mc_vector bytes = mc_vector_load(cells[row].data + at);
            mc_vector either = mc_vector_equals(bytes, mark) | mc_vector_equals(bytes, '.');
            mc_vector_store(copies[row] + at, bytes ^ (either & (uint8_t)(mark ^ '.')));
        }
        swapped[row] =
            cells[row].size <= SIZE ? (mc_text){copies[row], cells[row].size} : (mc_text){mc_empty_text, 1};
    }
    scan_column(batch, column, swapped, missed);
}

void mc_batch_parse_column(mc_tabular_batch *batch, const mc_column *column, const mc_text *cells) {
    mc_kind kind = column->type->kind;
    bool has_fraction = kind == MC_KIND_FLOAT || kind == MC_KIND_DOUBLE || kind == MC_KIND_DECIMAL;
    bool styled = has_fraction && column->style.decimal.size > 0;
    if ((has_fraction && column->style.decimal.size > 1) ||
        (has_fraction && !styled && mc_text_equals(column->style.thousands, MC_TEXT(".")))) {
        for (size_t row = 0; row < batch->count; row++)
            parse_in_full(batch, column, cells[row], row);
        return;
    }
    picks missed;
    missed.count = 0;
    (styled ? scan_with_mark : scan_column)(batch, column, cells, &missed);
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
