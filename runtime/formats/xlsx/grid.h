/* The cells of one piece of a sheet, as the file has them. */
#ifndef MC_FORMATS_XLSX_GRID_H
#define MC_FORMATS_XLSX_GRID_H

#include "formats/xlsx/book.h"

typedef enum mc_xlsx_keeping {
    MC_XLSX_STORED,  /* in the grid's text */
    MC_XLSX_INLINE,  /* likewise, and written out as text by a program, as a quoted field of CSV is */
    MC_XLSX_SHARED,  /* `start` is the number of a shared string */
    MC_XLSX_ISO_DATE /* in the grid's text, and not as a count of days */
} mc_xlsx_keeping;

typedef struct mc_xlsx_cell {
    uint32_t start, size;
    uint16_t column;
    uint8_t keeping;
    mc_xlsx_style style; /* with the kind of any cell, not only of a number */
} mc_xlsx_cell;

/* Its cells are those with a value, from left to right. */
typedef struct mc_xlsx_row {
    uint32_t number; /* from 1; before mc_xlsx_grid_settle, 0 if the file leaves it out */
    uint32_t first_cell, cell_count;
    bool bare; /* it has no cell and no format, so it is there only to be a row of nulls */
} mc_xlsx_row;

/* Zeroed is empty. A piece of the shared strings has a cell for each, and no rows. */
typedef struct mc_xlsx_grid {
    mc_buffer rows, cells, text;
    uint64_t strings_needed;
    uint32_t last_bare; /* after mc_xlsx_grid_settle: the number of the last bare row, or 0 */
} mc_xlsx_grid;

void mc_xlsx_grid_clear(mc_xlsx_grid *grid);
void mc_xlsx_grid_free(mc_xlsx_grid *grid);

static inline mc_xlsx_row *mc_xlsx_rows(const mc_xlsx_grid *grid) {
    return (mc_xlsx_row *)(void *)grid->rows.data;
}

static inline size_t mc_xlsx_row_count(const mc_xlsx_grid *grid) {
    return grid->rows.size / sizeof(mc_xlsx_row);
}

static inline const mc_xlsx_cell *mc_xlsx_cells(const mc_xlsx_grid *grid, mc_xlsx_row row) {
    return (const mc_xlsx_cell *)(const void *)grid->cells.data + row.first_cell;
}

static inline mc_text mc_xlsx_stored_text(const mc_xlsx_book *book, const mc_xlsx_grid *grid,
                                          const mc_xlsx_cell *cell) {
    return cell->keeping == MC_XLSX_SHARED ? mc_xlsx_string(book, cell->start)
                                           : (mc_text){grid->text.data + cell->start, cell->size};
}

/* These two take pieces in order. The second numbers the rows, from `*last` on, and drops the empty ones. */
void mc_xlsx_add_strings(mc_task *task, mc_xlsx_book *book, const mc_xlsx_grid *grid);
void mc_xlsx_grid_settle(mc_task *task, const mc_xlsx_book *book, mc_xlsx_grid *grid, mc_origin sheet,
                         uint32_t *last);

/* Appends the rows from `first` up to `end`. */
void mc_xlsx_copy_rows(mc_xlsx_grid *to, const mc_xlsx_grid *from, size_t first, size_t end);

#endif
