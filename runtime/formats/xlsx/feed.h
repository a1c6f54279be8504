/* The pieces of XML that an input's workbooks come to: each one's shared strings, then its chosen sheets. */
#ifndef MC_FORMATS_XLSX_FEED_H
#define MC_FORMATS_XLSX_FEED_H

#include "formats/xlsx/book.h"
#include "formats/xlsx/xlsx.h"

/* Zeroed is ready. It keeps its book alive. */
typedef struct mc_xlsx_load {
    mc_xlsx_book *book;
    const mc_xlsx_sheet *sheet; /* NULL for shared strings */
    mc_origin origin;           /* the sheet's row 0 */
    bool one_of_several;
    mc_xml_piece piece;
} mc_xlsx_load;

void mc_xlsx_load_free(mc_xlsx_load *load);

typedef struct mc_xlsx_feed {
    mc_input *input;
    mc_arena arena;
    const char **names; /* or patterns */
    size_t name_count;
    mc_opt_long number;
    bool several;

    mc_xlsx_archive *archive;
    mc_xlsx_book *book;
    mc_buffer chosen; /* of const mc_xlsx_sheet *, where NULL is the shared strings */
    size_t next;
    mc_xlsx_part *part;
    const mc_xlsx_sheet *sheet;
    mc_origin origin;
} mc_xlsx_feed;

/* It copies the choice of sheets. The caller sets `input`, which the feed then owns. */
mc_xlsx_feed mc_xlsx_feed_new(mc_task *task, const mc_xlsx_options *options);
void mc_xlsx_feed_free(mc_xlsx_feed *feed);

/* False at the end, or on a fault. One thread at a time. */
bool mc_xlsx_feed_next(mc_xlsx_feed *feed, mc_task *task, mc_xlsx_load *load);

#endif
