#include "formats/table/cells.h"

#include "formats/table/strips/strip.h"
#include "values/print.h"
#include "values/text.h"

/* For a strip that the vectors have left. Null is printed as its zero. */
static size_t print_plainly(mc_arena *arena, mc_kind kind, mc_strip column) {
    char *start = mc_arena_room(arena, column.count * MC_PRINT_ROOM), *out = start;
    for (size_t row = 0; row < column.count; row++) {
        char *end = mc_print_kind(out, kind, column.slots + row * column.row_size);
        column.cells[row * column.cell_stride] = (mc_text){out, (size_t)(end - out)};
        out = end;
    }
    mc_arena_claim(arena, (size_t)(out - start));
    return (size_t)(out - start);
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
        size_t present = *(const bool *)(column.slots + row * column.row_size + value_size);
        *cell = (mc_text){(const char *)((uintptr_t)cell->data & -present), cell->size & -present};
    }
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
    size_t size = MC_SIMD_CHOOSE(mc_print_strip)(&task->arena, column, rows);
    if (size == 0 && (column->pattern || column->style.thousands.size || column->style.decimal.size))
        return print_in_full(task, column, rows);
    if (size == 0)
        size = print_plainly(&task->arena, type->kind, *rows);
    if (type->nullable)
        clear_nulls(*rows, mc_value_sizes[type->kind]);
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
        column.slots = (char *)rows + table->columns[i].field->offset;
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
