/* The parts of a workbook's ZIP archive, as streams of XML. One thread at a time. */
#ifndef MC_FORMATS_XLSX_ARCHIVE_H
#define MC_FORMATS_XLSX_ARCHIVE_H

#include "formats/xlsx/storage.h"
#include "formats/xml/parser.h"

typedef struct mc_xlsx_archive {
    mc_input_file *file;
    mc_xlsx_storage storage;
    zip_t *zip;
    uint64_t allowance; /* of bytes that its parts may still expand to */
} mc_xlsx_archive;

/* It takes over the caller's hold on the file. NULL on a fault, which says what else the file is. */
mc_xlsx_archive *mc_xlsx_archive_open(mc_task *task, mc_input_file *file);
void mc_xlsx_archive_close(mc_xlsx_archive *archive); /* NULL is allowed */

bool mc_xlsx_archive_has(mc_xlsx_archive *archive, const char *name);

/* Ends the step. */
void mc_xlsx_stop_damaged(mc_task *task, mc_origin origin, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

typedef struct mc_xlsx_part mc_xlsx_part;

/* No piece ends inside an element on the path `records`, which is a constant. NULL on a fault. */
mc_xlsx_part *mc_xlsx_part_open(mc_xlsx_archive *archive, mc_task *task, const char *name,
                                const char *records);
bool mc_xlsx_part_cut(mc_xlsx_part *part, mc_task *task,
                      mc_xml_piece *piece);  /* false at the end or a fault */
void mc_xlsx_part_close(mc_xlsx_part *part); /* NULL is allowed */

#endif
