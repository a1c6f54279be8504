/* The workbooks of the step in hand. Each write adds a sheet, and they are saved when the last write ends. */
#ifndef MC_FORMATS_XLSX_SHELF_H
#define MC_FORMATS_XLSX_SHELF_H

#include "formats/xlsx/package.h"
#include "io/targets/dealer.h"

/* Each write joins when it is made, and leaves when it is destroyed. Its rank orders a workbook's sheets. */
size_t mc_xlsx_shelf_join(void);
void mc_xlsx_shelf_finish(mc_task *task);
void mc_xlsx_shelf_leave(void);

mc_xlsx_looks *mc_xlsx_shelf_looks(void);

/* A new sheet of the workbook at `path`, which the shelf owns. NULL on a fault. Safe on any thread. */
mc_xlsx_draft *mc_xlsx_shelf_add(mc_task *task, const mc_dealer *dealer, size_t rank, const char *path,
                                 const char *name);

/* Moves the sheet's waiting rows to the spill file. */
void mc_xlsx_spill(mc_task *task, mc_xlsx_draft *sheet);

#endif
