/* The workbooks that this run has written, so that a later step adds its sheets to theirs. One is known by
   its checksum: a step may have failed since, or the job may have put another file in its place. */
#ifndef MC_FORMATS_XLSX_EDITIONS_H
#define MC_FORMATS_XLSX_EDITIONS_H

#include "formats/xlsx/package.h"
#include "io/files/output.h"

/* `key` is the workbook's resolved path, and `storage` holds it whole. */
void mc_xlsx_remember_edition(const char *key, mc_xlsx_storage *storage, const mc_xlsx_draft *sheets);

typedef struct mc_xlsx_edition {
    zip_t *zip;
    mc_text names; /* of its sheets, each with a NUL; empty if there is no such workbook */
    mc_input *input;
    mc_input_file *file;
    mc_xlsx_storage storage;
} mc_xlsx_edition;

/* Opens what `output` will replace, if this run wrote it. `output` may be NULL. */
void mc_xlsx_edition_open(mc_xlsx_edition *edition, mc_task *task, const char *key, const mc_output *output);
void mc_xlsx_edition_close(mc_xlsx_edition *edition);

#endif
