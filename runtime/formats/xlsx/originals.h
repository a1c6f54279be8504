/* The workbooks that this run has read. To write a sheet to one would replace it whole, where its user most
   likely means to add that sheet. */
#ifndef MC_FORMATS_XLSX_ORIGINALS_H
#define MC_FORMATS_XLSX_ORIGINALS_H

#include "formats/xlsx/book.h"
#include "formats/xlsx/package.h"
#include "io/files/output.h"

void mc_xlsx_note_original(const char *path, const mc_xlsx_book *book);

/* Ends the step if `output`, at the resolved path `key`, replaces such a workbook and lacks a sheet of it. */
void mc_xlsx_protect_original(mc_task *task, const char *key, const mc_output *output,
                              const mc_xlsx_draft *sheets);

#endif
