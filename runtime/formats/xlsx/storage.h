/* The bytes of a ZIP archive as libzip reaches them: an input file, or a temporary one. */
#ifndef MC_FORMATS_XLSX_STORAGE_H
#define MC_FORMATS_XLSX_STORAGE_H

#include "io/input.h"
#include <zip.h>

typedef struct mc_xlsx_storage {
    mc_task *task;       /* of whoever calls libzip */
    mc_input_file *file; /* or NULL for `descriptor` */
    int descriptor;
    uint64_t size, position;
    zip_error_t error;
} mc_xlsx_storage;

/* Each gives false on a fault, and needs mc_xlsx_storage_close even so. A pipe is copied to a temporary file,
   since an archive's directory comes last. */
bool mc_xlsx_storage_of_file(mc_xlsx_storage *storage, mc_task *task, mc_input_file *file);
bool mc_xlsx_storage_temporary(mc_xlsx_storage *storage, mc_task *task);
void mc_xlsx_storage_close(mc_xlsx_storage *storage);

size_t mc_xlsx_storage_read(mc_xlsx_storage *storage, char *buffer, size_t size, uint64_t offset);

/* `flags` are zip_open's. NULL leaves the cause in the storage's `error`. */
zip_t *mc_xlsx_storage_unzip(mc_xlsx_storage *storage, int flags);

#endif
