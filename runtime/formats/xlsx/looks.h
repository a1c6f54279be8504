/* The styles of the cells that are written. A cell names its style by number. */
#ifndef MC_FORMATS_XLSX_LOOKS_H
#define MC_FORMATS_XLSX_LOOKS_H

#include "base/buffer.h"
#include "values/schema.h"

enum {
    MC_XLSX_LOOK_PLAIN,
    MC_XLSX_LOOK_HEADER,
    MC_XLSX_LOOK_QUOTED, /* text that would become a formula or a number if the cell were edited */
    MC_XLSX_LOOK_FIRST_FORMAT,
    MC_XLSX_MOST_DECIMALS = 30,
};

/* Zeroed is empty. */
typedef struct mc_xlsx_looks {
    mc_buffer codes; /* of the number formats, each with its NUL */
    unsigned count;
} mc_xlsx_looks;

/* Each adds the style unless it is there. */
unsigned mc_xlsx_look_of_number(mc_xlsx_looks *looks, int decimals); /* up to MC_XLSX_MOST_DECIMALS */
unsigned mc_xlsx_look_of_time(mc_xlsx_looks *looks, const mc_field *field, bool with_milliseconds);

/* The content of the root of styles.xml. */
void mc_xlsx_write_looks(const mc_xlsx_looks *looks, mc_buffer *out);

#endif
