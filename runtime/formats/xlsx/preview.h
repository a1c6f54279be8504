/* A sheet's cells without a schema, as text with their kinds, from which one can be inferred. */
#ifndef MC_FORMATS_XLSX_PREVIEW_H
#define MC_FORMATS_XLSX_PREVIEW_H

#include "formats/xlsx/value.h"
#include "formats/xlsx/xlsx.h"

/* A row that is not empty. It is valid during the call that it is passed to. */
typedef struct mc_xlsx_preview_row {
    const char *sheet;
    uint32_t number;
    const mc_xlsx_value *values; /* from column A */
    size_t count;
} mc_xlsx_preview_row;

/* Visits rows in order, on this thread, until `visit` returns false. Of the options, only the path and the
   choice of sheets count. */
void mc_xlsx_preview(mc_task *task, const mc_xlsx_options *options,
                     bool (*visit)(void *user, const mc_xlsx_preview_row *row), void *user);

/* Reports the rows of the sheets that a name or pattern picks, as formats/probe/probe.h says. Gives the exit
   status. */
int mc_xlsx_probe(mc_task *task, const char *path, const char *sheets);

#endif
