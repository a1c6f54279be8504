/* What a cell's style says about its number. Nothing else tells a date from a count. */
#ifndef MC_FORMATS_XLSX_STYLES_H
#define MC_FORMATS_XLSX_STYLES_H

#include "formats/xlsx/archive.h"
#include "formats/xlsx/value.h"

typedef struct mc_xlsx_style {
    uint8_t kind;   /* an mc_xlsx_kind: a number, date, datetime, time or duration */
    uint8_t digits; /* of a format such as 00000, which pads with zeros; else 0 */
} mc_xlsx_style;

/* Appends the style of each number that a cell can name. */
void mc_xlsx_read_styles(mc_xlsx_archive *archive, mc_task *task, const char *part, mc_buffer *styles);

#endif
