#include "formats/xlsx/selector.h"

#include "base/memory.h"
#include "formats/table/chunks.h"
#include "formats/xlsx/cell_text.h"
#include "formats/xlsx/spelling.h"
#include "values/text.h"
#include <stdio.h>
#include <string.h>

static uint64_t smaller(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

void mc_xlsx_selector_init(mc_xlsx_selector *self, mc_task *task, const mc_tabular *table,
                           const mc_xlsx_options *options) {
    self->table = table;
    self->has_header = !options->header.present || options->header.value;
    self->skip = smaller(mc_count_option(task, "skip", options->skip, 0), INT32_MAX);
    self->skip_columns =
        smaller(mc_count_option(task, "skip_columns", options->skip_columns, 0), MC_XLSX_COLUMNS);
    self->footer = mc_count_option(task, "footer", options->footer, 0);
    self->allowance = mc_count_option(task, "limit", options->limit, UINT64_MAX);
    self->columns = mc_allocate(table->column_count * sizeof *self->columns);
    for (size_t i = 0; i < table->column_count; i++)
        self->columns[i] = (uint32_t)(self->skip_columns + i);
}

void mc_xlsx_selector_free(mc_xlsx_selector *self) {
    mc_free(self->columns);
    mc_task_free(&self->search_task);
    mc_xlsx_grid_free(&self->held);
}

static void begin_sheet(mc_xlsx_selector *self) {
    self->last_seen = 0;
    self->last_taken = (uint32_t)self->skip;
    self->searching = self->has_header;
    self->search = (mc_header_search){.table = self->table};
    mc_arena_reset(&self->search_task.arena);
    mc_xlsx_grid_clear(&self->held);
    self->first_held = 0;
}

static void try_as_header(mc_xlsx_selector *self, const mc_xlsx_load *load, const mc_xlsx_grid *grid,
                          mc_xlsx_row row) {
    mc_task *task = &self->search_task;
    size_t count, size = 0;
    const mc_xlsx_value *values = mc_xlsx_row_values(task, load->book, grid, row, &count);
    for (size_t i = 0; i < count; i++)
        size += values[i].text.size;
    if (size > MC_HEADER_LINE_LIMIT) {
        mc_stop(task, MC_BAD_DATA, "the row is longer than a header's limit of %d MiB",
                MC_HEADER_LINE_LIMIT >> 20);
        mc_fault_from(task, load->origin + row.number);
        return;
    }
    mc_text *names = mc_arena_allocate(&task->arena, count * sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = mc_text_own(&task->arena, values[i].text);
    const mc_header *header = mc_header_try(task, &self->search, names, count, load->origin + row.number, 0);
    if (!header || !mc_header_accept(task, &self->search, header))
        return;
    memcpy(self->columns, header->fields, self->table->column_count * sizeof *self->columns);
    self->last_taken = row.number;
    self->searching = false;
}

static void give_up(mc_xlsx_selector *self, const mc_xlsx_load *load, bool has_later_rows) {
    mc_task *task = &self->search_task;
    if (self->search.tried)
        mc_header_give_up(task, &self->search, load->origin);
    else if (has_later_rows)
        mc_stop(task, MC_BAD_DATA, "the first 100 rows are empty; add `skip` to look further for the header");
    else if (!load->one_of_several)
        mc_stop(task, MC_BAD_DATA, "the sheet is empty, so it has no header");
    if (!task->failed)
        return;
    mc_fault_from(task, load->origin);
    size_t used = strlen(task->fault.message);
    if (load->book->sheet_count > 1 && !load->one_of_several)
        snprintf(task->fault.message + used, MC_MESSAGE_SIZE - used,
                 "; this is the sheet %s, and `sheet` chooses among %s",
                 mc_show(task, load->sheet->name, strlen(load->sheet->name)),
                 mc_xlsx_list_sheets(task, load->book));
}

static void drop_head(mc_xlsx_selector *self, mc_task *task, const mc_xlsx_load *load, mc_xlsx_grid *grid) {
    const mc_xlsx_row *rows = mc_xlsx_rows(grid);
    size_t at = 0, count = mc_xlsx_row_count(grid);
    while (at < count && rows[at].number <= self->skip)
        at++;
    for (; self->searching && at < count && !self->search_task.failed; at++)
        if (rows[at].number - self->skip > MC_HEADER_LINES)
            give_up(self, load, true);
        else
            try_as_header(self, load, grid, rows[at]);
    if (self->searching && load->piece.last && !self->search_task.failed)
        give_up(self, load, false);
    if (self->search_task.failed)
        mc_fault_adopt(task, &self->search_task.fault);
    mc_buffer_drop_front(&grid->rows, at * sizeof *rows);
}

/* The grid's rows join a queue, and it takes those that can no longer be the footer. */
static void hold_footer(mc_xlsx_selector *self, mc_task *task, const mc_xlsx_load *load, mc_xlsx_grid *grid) {
    mc_xlsx_grid *held = &self->held;
    mc_xlsx_copy_rows(held, grid, 0, mc_xlsx_row_count(grid));
    size_t count = mc_xlsx_row_count(held), end = count - smaller(self->footer, count - self->first_held);
    mc_xlsx_grid_clear(grid);
    mc_xlsx_copy_rows(grid, held, self->first_held, end);
    self->first_held = end;
    if (2 * end > count) {
        mc_xlsx_grid rest = {0};
        mc_xlsx_copy_rows(&rest, held, end, count);
        mc_xlsx_grid_free(held);
        *held = rest;
        self->first_held = 0;
    }
    if (held->cells.size + held->text.size > 2 * (size_t)MC_RECORD_LIMIT) {
        mc_stop(task, MC_BAD_DATA, "the footer is longer than the limit of %d MiB", MC_RECORD_LIMIT >> 20);
        mc_fault_from(task, load->origin);
    }
}

void mc_xlsx_select(mc_xlsx_selector *self, mc_task *task, const mc_xlsx_load *load, mc_xlsx_grid *grid,
                    mc_xlsx_selection *selection) {
    if (load->piece.first)
        begin_sheet(self);
    mc_xlsx_grid_settle(task, load->book, grid, load->origin, &self->last_seen);
    if (!task->failed)
        drop_head(self, task, load, grid);
    if (!task->failed && self->footer > 0)
        hold_footer(self, task, load, grid);
    size_t count = task->failed ? 0 : mc_xlsx_row_count(grid);
    selection->previous = self->last_taken;
    if (count > 0)
        self->last_taken = mc_xlsx_rows(grid)[count - 1].number;
    if (self->table->empty_rows != MC_EMPTY_ROWS_SKIP) {
        if (!task->failed && !self->searching && self->footer == 0 && grid->last_bare > self->last_taken)
            self->last_taken = grid->last_bare;
        count = self->last_taken - selection->previous;
    }
    selection->count = smaller(count, self->allowance);
    self->allowance -= selection->count;
    memcpy(selection->columns, self->columns, self->table->column_count * sizeof *self->columns);
}
