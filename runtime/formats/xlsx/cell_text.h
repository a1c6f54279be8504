/* Turns a stored cell into text that the rules of values/column.h can read. Nothing here fails. */
#ifndef MC_FORMATS_XLSX_CELL_TEXT_H
#define MC_FORMATS_XLSX_CELL_TEXT_H

#include "formats/xlsx/grid.h"

extern const mc_xlsx_value mc_xlsx_no_value;

/* The text lives in the book, the grid or the task's arena. */
mc_xlsx_value mc_xlsx_value_of(mc_task *task, const mc_xlsx_book *book, const mc_xlsx_grid *grid,
                               const mc_xlsx_cell *cell);

/* A value for each column up to the row's last, in the task's arena. */
mc_xlsx_value *mc_xlsx_row_values(mc_task *task, const mc_xlsx_book *book, const mc_xlsx_grid *grid,
                                  mc_xlsx_row row, size_t *count);

#endif
