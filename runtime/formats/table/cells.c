#include "formats/table/cells.h"

#include "base/simd.h"
#include "formats/table/strip.h"
#include "values/print.h"
#include "values/text.h"

#define SPECIALISED static inline __attribute__((always_inline))

/* Nulls are sorted out first, so that no branch depends on them. `size` is that of the value. */
SPECIALISED char *print_values(mc_kind kind, size_t size, bool nullable, mc_strip column, char *out) {
    if (!nullable) {
        for (size_t row = 0; row < column.count; row++) {
            char *end = mc_print_kind(out, kind, column.slots + row * column.row_size);
            column.cells[row * column.cell_stride] = (mc_text){out, (size_t)(end - out)};
            out = end;
        }
        return out;
    }
    uint16_t filled[MC_BATCH_ROWS] = {0};
    size_t filled_count = 0;
    for (size_t row = 0; row < column.count; row++) {
        column.cells[row * column.cell_stride] = (mc_text){0};
        filled[filled_count] = (uint16_t)row;
        filled_count += *(const bool *)(column.slots + row * column.row_size + size);
    }
    for (size_t i = 0; i < filled_count; i++) {
        char *end = mc_print_kind(out, kind, column.slots + filled[i] * column.row_size);
        column.cells[filled[i] * column.cell_stride] = (mc_text){out, (size_t)(end - out)};
        out = end;
    }
    return out;
}

static char *print_doubles(bool nullable, mc_strip column, char *out) {
    uint16_t filled[MC_BATCH_ROWS];
    double values[MC_BATCH_ROWS];
    mc_text texts[MC_BATCH_ROWS];
    size_t count = 0;
    for (size_t row = 0; row < column.count; row++) {
        const mc_opt_double *slot = (const mc_opt_double *)(column.slots + row * column.row_size);
        column.cells[row * column.cell_stride] = (mc_text){0};
        filled[count] = (uint16_t)row;
        values[count] = *(const double *)slot;
        count += !nullable || slot->present;
    }
    if (count == 0)
        return out;
    mc_print_doubles(values, count, out, texts);
    for (size_t i = 0; i < count; i++)
        column.cells[filled[i] * column.cell_stride] = texts[i];
    return (char *)texts[count - 1].data + texts[count - 1].size;
}

static char *print_plainly(const mc_type *type, mc_strip column, char *out) {
    switch (type->kind) {
    case MC_KIND_BOOL:
        return print_values(MC_KIND_BOOL, sizeof(bool), type->nullable, column, out);
    case MC_KIND_INT:
        return print_values(MC_KIND_INT, sizeof(int32_t), type->nullable, column, out);
    case MC_KIND_LONG:
        return print_values(MC_KIND_LONG, sizeof(int64_t), type->nullable, column, out);
    case MC_KIND_FLOAT:
        return print_values(MC_KIND_FLOAT, sizeof(float), type->nullable, column, out);
    case MC_KIND_DOUBLE:
        return print_doubles(type->nullable, column, out);
    case MC_KIND_DECIMAL:
        return print_values(MC_KIND_DECIMAL, sizeof(mc_decimal), type->nullable, column, out);
    case MC_KIND_DATE:
        return print_values(MC_KIND_DATE, sizeof(mc_date), type->nullable, column, out);
    default:
        return print_values(MC_KIND_DATETIME, sizeof(mc_datetime), type->nullable, column, out);
    }
}

static size_t list_texts(bool nullable, mc_strip column, mc_cells *cells) {
    size_t size = 0;
    for (size_t row = 0; row < column.count; row++) {
        const mc_text *text = (const mc_text *)(column.slots + row * column.row_size);
        column.cells[row * column.cell_stride] = *text;
        size += text->size;
    }
    if (nullable)
        for (size_t row = 0; row < column.count; row++) {
            const mc_opt_text *text = (const mc_opt_text *)(column.slots + row * column.row_size);
            if (MC_UNLIKELY(text->value.size < text->present)) { /* one branch, which nulls do not take */
                column.cells[row * column.cell_stride].data = mc_empty_text;
                cells->has_empty_text = true;
            }
        }
    return size;
}

static void clear_nulls(mc_strip column, size_t value_size) {
    for (size_t row = 0; row < column.count; row++) {
        mc_text *cell = &column.cells[row * column.cell_stride];
        const mc_text *choices[] = {&(mc_text){0}, cell};
        *cell = *choices[*(const bool *)(column.slots + row * column.row_size + value_size)];
    }
}

static void replace_points(char *start, size_t size, char mark) {
    for (size_t i = 0; i < size; i++)
        start[i] = start[i] == '.' ? mark : start[i];
}

/* Lowers `count` at a fault, which replaces one that a later row had. */
static size_t print_in_full(mc_task *task, const mc_column *column, mc_strip *rows) {
    size_t size = 0;
    bool failed_later = task->failed;
    task->failed = false;
    for (size_t row = 0; row < rows->count; row++) {
        const void *value = mc_slot_value(column->type, rows->slots + row * rows->row_size);
        mc_text text = value ? mc_column_format(task, column, value) : (mc_text){0};
        if (mc_failed(task, NULL, column->field->name))
            rows->count = row;
        rows->cells[row * rows->cell_stride] = text;
        size += text.size;
    }
    task->failed |= failed_later;
    return size;
}

static size_t print_column(mc_task *task, const mc_column *column, mc_strip *rows, mc_cells *cells) {
    const mc_type *type = column->type;
    if (type->kind == MC_KIND_TEXT)
        return list_texts(type->nullable, *rows, cells);
    bool is_number = type->kind >= MC_KIND_INT && type->kind <= MC_KIND_DECIMAL;
    if (column->field->format ||
        (is_number && (column->style.thousands.size || column->style.decimal.size > 1)))
        return print_in_full(task, column, rows);
    size_t size = column->style.decimal.size && type->kind == MC_KIND_DECIMAL
                      ? 0
                      : MC_SIMD_CHOOSE(mc_print_numbers)(&task->arena, type->kind, *rows);
    if (size > 0) {
        if (type->nullable)
            clear_nulls(*rows, mc_slot_size(&(mc_type){.kind = type->kind}));
        return size;
    }
    char *start = mc_arena_room(&task->arena, rows->count * MC_PRINT_ROOM);
    size = (size_t)(print_plainly(type, *rows, start) - start);
    if (is_number && column->style.decimal.size)
        replace_points(start, size, column->style.decimal.data[0]);
    mc_arena_claim(&task->arena, size);
    return size;
}

static mc_cells print_cells(mc_task *task, const mc_tabular *table, const void *rows, size_t count) {
    enum { CELLS_IN_CACHE = 1024, FEWEST_ROWS = 8 };
    size_t most = CELLS_IN_CACHE / (table->column_count + 1);
    most = most > MC_BATCH_ROWS ? MC_BATCH_ROWS : most < FEWEST_ROWS ? FEWEST_ROWS : most;
    if (count > most)
        count = count < most + most / 2 ? (count + 1) / 2 : most;
    mc_cells cells = {.texts =
                          mc_arena_allocate(&task->arena, count * table->column_count * sizeof(mc_text))};
    mc_strip column = {.row_size = table->record->size, .count = count, .cell_stride = table->column_count};
    for (size_t i = 0; i < table->column_count; i++) {
        column.slots = (const char *)rows + table->columns[i].field->offset;
        column.cells = cells.texts + i;
        size_t size = print_column(task, &table->columns[i], &column, &cells);
        cells.size += size;
    }
    cells.row_count = column.count;
    return cells;
}

size_t mc_encode_cells(mc_encoder *encoder, mc_task *task, const mc_tabular *table, mc_batch batch,
                       mc_buffer *out,
                       void (*write)(mc_encoder *encoder, mc_task *task, mc_cells *cells, mc_buffer *out)) {
    size_t done = 0;
    while (done < batch.count && !task->failed) {
        mc_arena_mark mark = mc_arena_here(&task->arena);
        mc_cells cells = print_cells(task, table, (const char *)batch.rows + done * table->record->size,
                                     batch.count - done);
        write(encoder, task, &cells, out);
        done += cells.row_count;
        mc_arena_release(&task->arena, mark);
    }
    return done;
}

mc_cells mc_header_cells(mc_task *task, const mc_tabular *table) {
    mc_cells cells = {.texts = mc_arena_allocate(&task->arena, table->column_count * sizeof(mc_text)),
                      .row_count = 1};
    for (size_t i = 0; i < table->column_count; i++) {
        cells.texts[i] = mc_text_of(mc_field_external_name(table->columns[i].field));
        cells.size += cells.texts[i].size;
    }
    return cells;
}

const char *mc_show_cell(mc_task *task, const mc_column *column, mc_text cell) {
    return column->field->secret ? "the value" : mc_show(task, cell.data, cell.size);
}
