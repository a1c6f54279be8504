/* Parses a piece of a sheet, or of the shared strings, into a grid. Pieces need no order. */
#ifndef MC_FORMATS_XLSX_SCANNER_H
#define MC_FORMATS_XLSX_SCANNER_H

#include "formats/xlsx/feed.h"
#include "formats/xlsx/grid.h"

typedef struct mc_xlsx_scanner mc_xlsx_scanner;

/* For one thread. It leaves out the cells before `first_column`. */
mc_xlsx_scanner *mc_xlsx_scanner_new(uint64_t first_column);
void mc_xlsx_scanner_free(mc_xlsx_scanner *scanner);

/* The grid is the scanner's, and valid until its next piece. */
mc_xlsx_grid *mc_xlsx_scan(mc_xlsx_scanner *scanner, mc_task *task, const mc_xlsx_load *load);

#endif
