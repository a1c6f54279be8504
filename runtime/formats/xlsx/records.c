#include "formats/xlsx/records.h"

#include "formats/table/batch.h"
#include "formats/xlsx/cell_text.h"
#include "formats/xlsx/spelling.h"
#include "values/number.h"
#include "values/scan.h"
#include "values/shortest.h"
#include "values/text.h"
#include <math.h>

typedef struct run {
    const mc_xlsx_records *records;
    mc_task *task;
    mc_tabular_batch batch;
    mc_xlsx_row rows[MC_BATCH_ROWS]; /* an empty row has no cells */
} run;

static const mc_xlsx_cell *find_cell(const mc_xlsx_grid *grid, mc_xlsx_row row, uint32_t column) {
    if (row.cell_count == 0)
        return NULL;
    const mc_xlsx_cell *cells = mc_xlsx_cells(grid, row);
    uint32_t guess = column - cells->column;
    if (MC_LIKELY(guess < row.cell_count && cells[guess].column == column))
        return &cells[guess];
    size_t low = 0;
    for (size_t high = row.cell_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (cells[middle].column < column)
            low = middle + 1;
        else
            high = middle;
    }
    return low < row.cell_count && cells[low].column == column ? &cells[low] : NULL;
}

static bool takes_numbers(const mc_column *column) {
    return column->type->kind >= MC_KIND_INT && column->type->kind <= MC_KIND_DECIMAL;
}

static bool takes_times(const mc_column *column) {
    return column->type->kind == MC_KIND_DATE || column->type->kind == MC_KIND_DATETIME;
}

/* A pattern and a number style say how text is spelt, so they do not apply to numbers and dates. What they do
   apply to is spelt again plainly, and then the whole column can be read plainly. */
static mc_text respell(run *self, const mc_column *column, size_t row, mc_text text) {
    if (!column->pattern && !column->style.decimal.size && !column->style.thousands.size)
        return text;
    char *values = self->batch.rows + row * self->records->table->record->size;
    if (mc_text_without_blanks(text).size == 0 ||
        !mc_tabular_parse(self->task, self->records->table, column, text, values))
        return mc_xlsx_no_value.text;
    return mc_scalar_to_text(self->task, column->type->kind, values + column->field->offset);
}

__attribute__((cold)) static mc_text refuse(run *self, const mc_xlsx_cell *cell, size_t row,
                                            mc_xlsx_value value) {
    mc_task *task = self->task;
    const char *shown = mc_show(task, value.text.data, value.text.size);
    mc_xlsx_letters letters = mc_xlsx_column_letters(cell->column);
    uint32_t number = self->rows[row].number;
    if (value.kind == MC_XLSX_ERROR)
        mc_fail(task, "cell",
                "cell %s%u holds the error %s; to read that as null in a nullable column, add null: %s",
                letters.text, number, shown, shown);
    else if (value.kind == MC_XLSX_UNSAVED)
        mc_fail(task, "cell",
                "cell %s%u holds a formula without its result; open the workbook in a spreadsheet program "
                "and save it",
                letters.text, number);
    else if (value.kind == MC_XLSX_BAD_DATE)
        mc_fail(task, "format", "cell %s%u is formatted as a date, but no date has the number %s",
                letters.text, number, shown);
    else
        mc_fail(
            task, "format",
            "cell %s%u holds the number %s and is not formatted as a date; format it as one, or say how its "
            "digits spell a date with an annotation such as @format(\"yyyyMMdd\")",
            letters.text, number, shown);
    return mc_xlsx_no_value.text;
}

static bool is_null(const mc_tabular *table, const mc_column *column, mc_text text) {
    return table->null.size && mc_tabular_cell(table, column, text, false).size == 0;
}

static mc_text text_of_value(run *self, const mc_column *column, size_t row, const mc_xlsx_cell *cell,
                             mc_xlsx_value value) {
    const mc_tabular *table = self->records->table;
    if (value.kind != MC_XLSX_UNSAVED && value.text.size > 0 && is_null(table, column, value.text))
        return mc_xlsx_no_value.text;
    switch (value.kind) {
    case MC_XLSX_TEXT:
        return respell(self, column, row, mc_tabular_cell(table, column, value.text, value.text.size == 0));
    case MC_XLSX_NUMBER:
        if (!takes_times(column))
            return value.text;
        return column->pattern ? respell(self, column, row, value.text) : refuse(self, cell, row, value);
    case MC_XLSX_TIME: /* as a pattern without a day reads it */
        return column->pattern
                   ? mc_text_concat(self->task, 2, (mc_text[]){MC_TEXT("1970-01-01 "), value.text})
                   : value.text;
    case MC_XLSX_ERROR:
    case MC_XLSX_UNSAVED:
    case MC_XLSX_BAD_DATE:
        return refuse(self, cell, row, value);
    default:
        return value.text;
    }
}

/* The number with all its digits, if the column has room for more than Excel shows; else empty. */
static mc_text unrounded(mc_task *task, const mc_type *type, mc_text stored) {
    double number;
    if (type->kind == MC_KIND_DOUBLE || type->kind == MC_KIND_FLOAT)
        return stored;
    if (type->precision <= MC_XLSX_DIGITS || stored.size <= MC_XLSX_DIGITS ||
        !mc_scan_double(stored.data, stored.size, &number) || !isfinite(number))
        return (mc_text){0};
    int decimals = -mc_double_shortest(number).exponent;
    return decimals > 0 && decimals <= type->scale ? mc_double_to_text(task, number) : (mc_text){0};
}

/* A time or a duration counts in days. */
static mc_text text_of_cell(run *self, const mc_column *column, size_t row, mc_xlsx_cell cell) {
    const mc_xlsx_book *book = self->records->load->book;
    const mc_xlsx_grid *grid = self->records->grid;
    if (takes_numbers(column) && (cell.style.kind == MC_XLSX_TIME || cell.style.kind == MC_XLSX_DURATION))
        cell.style.kind = MC_XLSX_NUMBER;
    mc_xlsx_value value = {.kind = MC_XLSX_NUMBER};
    if (cell.style.kind == MC_XLSX_NUMBER)
        value.text = unrounded(self->task, column->type, mc_xlsx_stored_text(book, grid, &cell));
    if (value.text.size == 0)
        value = mc_xlsx_value_of(self->task, book, grid, &cell);
    return text_of_value(self, column, row, &cell, value);
}

static void read_column(run *self, const mc_column *column, uint32_t place) {
    mc_text texts[MC_BATCH_ROWS];
    for (size_t row = 0; row < self->batch.count; row++) {
        const mc_xlsx_cell *cell = find_cell(self->records->grid, self->rows[row], place);
        texts[row] = cell ? text_of_cell(self, column, row, *cell) : mc_xlsx_no_value.text;
        if (MC_LIKELY(!self->task->failed))
            continue;
        if (column->field->secret)
            mc_fault_withhold(self->task);
        mc_batch_keep_fault(&self->batch, column, row);
    }
    mc_field field = *column->field;
    field.format = NULL;
    mc_column plain = {.field = &field, .type = column->type, .fallback = column->fallback};
    mc_batch_parse_column(&self->batch, &plain, texts);
}

static void check_width(run *self, mc_xlsx_row row) {
    const mc_xlsx_records *records = self->records;
    uint32_t last = records->selection.columns[records->table->column_count - 1];
    const mc_xlsx_cell *cells = mc_xlsx_cells(records->grid, row);
    for (size_t i = row.cell_count; i-- > 0 && cells[i].column > last;)
        if (mc_text_without_blanks(mc_xlsx_stored_text(records->load->book, records->grid, &cells[i])).size >
            0)
            mc_fail(self->task, "field_count",
                    "cell %s%u lies beyond the schema's last column; to ignore such cells, add ragged: true",
                    mc_xlsx_column_letters(cells[i].column).text, row.number);
}

static void check_rows(run *self) {
    for (size_t row = 0; row < self->batch.count; row++) {
        if (self->rows[row].cell_count == 0)
            mc_tabular_keeps_empty_row(self->task, self->records->table, true);
        else if (self->records->refuses_more_columns)
            check_width(self, self->rows[row]);
        if (MC_UNLIKELY(self->task->failed))
            mc_batch_keep_fault(&self->batch, NULL, row);
    }
}

/* Its cells with tabs between them, as a spreadsheet copies a row. */
static mc_text raw_of_row(const void *context, size_t row) {
    const run *self = context;
    const mc_xlsx_records *records = self->records;
    size_t count, size = 0;
    if (!records->binding->rejects)
        return (mc_text){0};
    const mc_xlsx_value *values =
        mc_xlsx_row_values(self->task, records->load->book, records->grid, self->rows[row], &count);
    size_t shown = 0;
    for (; shown < count && size < MC_HEADER_LINE_LIMIT; shown++)
        size += values[shown].text.size + 1;
    char *out = mc_arena_room(&self->task->arena, size);
    for (size_t i = 0; i < shown; i++)
        out = mc_text_copy(mc_text_copy(out, i ? MC_TEXT("\t") : MC_TEXT("")), values[i].text);
    return mc_text_claim(self->task, out);
}

void mc_xlsx_add_records(const mc_xlsx_records *records, mc_stage *stage) {
    const mc_tabular *table = records->table;
    const mc_xlsx_row *next = mc_xlsx_rows(records->grid);
    size_t held = mc_xlsx_row_count(records->grid);
    uint32_t number = records->selection.previous;
    run self = {.records = records, .task = stage->task};
    for (uint64_t left = records->selection.count; left > 0; left -= self.batch.count) {
        mc_batch_begin(&self.batch, stage, table, left);
        for (size_t row = 0; row < self.batch.count; row++) {
            uint32_t skipped = table->empty_rows == MC_EMPTY_ROWS_SKIP ? next->number - number - 1 : 0;
            stage->dropped += skipped;
            number += skipped + 1;
            bool has_cells = held > 0 && next->number == number;
            held -= has_cells;
            self.rows[row] = has_cells ? *next++ : (mc_xlsx_row){.number = number};
            self.batch.origins[row] = records->load->origin + number;
        }
        check_rows(&self);
        for (size_t i = 0; i < table->column_count; i++)
            read_column(&self, &table->columns[i], records->selection.columns[i]);
        if (!mc_batch_end(&self.batch, stage, records->binding, raw_of_row, &self) ||
            !mc_deliver_when_due(stage))
            return;
    }
}
