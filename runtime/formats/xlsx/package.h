/* Puts finished sheets, and the parts that describe them, into a ZIP archive. */
#ifndef MC_FORMATS_XLSX_PACKAGE_H
#define MC_FORMATS_XLSX_PACKAGE_H

#include "formats/xlsx/deflation.h"
#include "formats/xlsx/encoder.h"
#include "formats/xlsx/storage.h"

/* The XML of its rows lies in the spill file, and the last of it in memory. */
typedef struct mc_xlsx_draft {
    struct mc_xlsx_draft *next;
    const char *name;
    const mc_encoder *encoder;
    uint32_t rows;
    mc_buffer extents; /* of mc_xlsx_extent */
    mc_buffer waiting;
    size_t kept_number; /* or else it is this sheet, from 1, of the earlier workbook */
} mc_xlsx_draft;

/* The same sheets always give the same bytes. `earlier` may be NULL if no sheet is kept. */
void mc_xlsx_package(mc_xlsx_storage *storage, const mc_xlsx_draft *sheets, const mc_xlsx_looks *looks,
                     zip_t *earlier);

void mc_xlsx_stop_packing(mc_task *task, zip_error_t *error);

#endif
