/* What the cells of a workbook refer to: its sheets, styles, shared strings and date system. */
#ifndef MC_FORMATS_XLSX_BOOK_H
#define MC_FORMATS_XLSX_BOOK_H

#include "formats/xlsx/archive.h"
#include "formats/xlsx/styles.h"

typedef struct mc_xlsx_sheet {
    const char *name;
    const char *part; /* NULL for a chart or macros */
    bool hidden;
} mc_xlsx_sheet;

typedef enum mc_xlsx_dates {
    MC_XLSX_DATES_1900,
    MC_XLSX_DATES_1904,
    MC_XLSX_DATES_CALC, /* LibreOffice counts through 1900 without Excel's false leap day */
} mc_xlsx_dates;

typedef struct mc_xlsx_book {
    _Atomic int users;
    mc_arena arena;
    mc_origin origin;
    const mc_xlsx_sheet *sheets;
    size_t sheet_count;
    mc_xlsx_dates dates;
    mc_buffer styles;         /* of mc_xlsx_style */
    const char *strings_part; /* or NULL */
    mc_buffer strings;        /* filled later, from that part */
    mc_buffer string_starts;  /* of uint32_t, and the end of the last */
} mc_xlsx_book;

/* With one user. NULL on a fault. */
mc_xlsx_book *mc_xlsx_book_open(mc_xlsx_archive *archive, mc_task *task);
void mc_xlsx_book_let_go(mc_xlsx_book **holder); /* which may hold NULL, and does afterwards */

/* For messages. It lives in the task's arena. */
const char *mc_xlsx_list_sheets(mc_task *task, const mc_xlsx_book *book);

static inline size_t mc_xlsx_string_count(const mc_xlsx_book *book) {
    return book->string_starts.size / sizeof(uint32_t) - 1;
}

static inline mc_text mc_xlsx_string(const mc_xlsx_book *book, size_t index) {
    const uint32_t *start = (const uint32_t *)(const void *)book->string_starts.data + index;
    return (mc_text){book->strings.data + start[0], start[1] - start[0]};
}

#endif
