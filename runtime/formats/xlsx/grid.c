#include "formats/xlsx/grid.h"

#include "values/text.h"

void mc_xlsx_grid_clear(mc_xlsx_grid *grid) {
    grid->rows.size = grid->cells.size = grid->text.size = grid->strings_needed = 0;
    mc_buffer_room(&grid->text, 1);
}

void mc_xlsx_grid_free(mc_xlsx_grid *grid) {
    mc_buffer_free(&grid->rows);
    mc_buffer_free(&grid->cells);
    mc_buffer_free(&grid->text);
}

void mc_xlsx_add_strings(mc_task *task, mc_xlsx_book *book, const mc_xlsx_grid *grid) {
    if (book->strings.size + book->string_starts.size + grid->text.size > INT32_MAX) {
        mc_stop(task, MC_BAD_DATA, "the workbook's shared strings are larger than the limit of 2 GiB");
        mc_fault_from(task, book->origin);
        return;
    }
    const mc_xlsx_cell *cells = (const void *)grid->cells.data;
    size_t count = grid->cells.size / sizeof *cells;
    uint32_t *ends = (void *)mc_buffer_room(&book->string_starts, count * sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[i] = (uint32_t)book->strings.size + cells[i].start + cells[i].size;
    book->string_starts.size += count * sizeof *ends;
    mc_buffer_append(&book->strings, grid->text.data, grid->text.size);
}

static bool is_empty(const mc_xlsx_book *book, const mc_xlsx_grid *grid, mc_xlsx_row row) {
    for (size_t i = 0; i < row.cell_count; i++) {
        const mc_xlsx_cell *cell = mc_xlsx_cells(grid, row) + i;
        if (cell->style.kind != MC_XLSX_TEXT || cell->keeping == MC_XLSX_INLINE ||
            mc_text_without_blanks(mc_xlsx_stored_text(book, grid, cell)).size > 0)
            return false;
    }
    return true;
}

void mc_xlsx_grid_settle(mc_task *task, const mc_xlsx_book *book, mc_xlsx_grid *grid, mc_origin sheet,
                         uint32_t *last) {
    if (grid->strings_needed > mc_xlsx_string_count(book))
        mc_xlsx_stop_damaged(task, sheet, "a cell refers to a shared string that is not there");
    mc_xlsx_row *rows = mc_xlsx_rows(grid);
    size_t kept = 0;
    grid->last_bare = 0;
    for (size_t i = 0; i < mc_xlsx_row_count(grid) && !task->failed; i++) {
        uint32_t number = rows[i].number ? rows[i].number : *last + 1;
        if (number <= *last)
            mc_xlsx_stop_damaged(task, sheet + number, "this row comes after row %u", *last);
        rows[i].number = *last = number;
        grid->last_bare = rows[i].bare ? number : grid->last_bare;
        if (!is_empty(book, grid, rows[i]))
            rows[kept++] = rows[i];
    }
    grid->rows.size = kept * sizeof *rows;
}

void mc_xlsx_copy_rows(mc_xlsx_grid *to, const mc_xlsx_grid *from, size_t first, size_t end) {
    mc_buffer_room(&to->text, 1);
    for (size_t i = first; i < end; i++) {
        mc_xlsx_row row = mc_xlsx_rows(from)[i];
        const mc_xlsx_cell *cells = mc_xlsx_cells(from, row);
        row.first_cell = (uint32_t)(to->cells.size / sizeof *cells);
        mc_buffer_append(&to->rows, &row, sizeof row);
        for (size_t j = 0; j < row.cell_count; j++) {
            mc_xlsx_cell cell = cells[j];
            if (cell.keeping != MC_XLSX_SHARED) {
                cell.start = (uint32_t)to->text.size;
                mc_buffer_append(&to->text, from->text.data + cells[j].start, cell.size);
            }
            mc_buffer_append(&to->cells, &cell, sizeof cell);
        }
    }
}
