/* How a workbook spells columns, dates and the characters that XML lacks. Reader and writer share it. */
#ifndef MC_FORMATS_XLSX_SPELLING_H
#define MC_FORMATS_XLSX_SPELLING_H

#include "base/task.h"
#include "values/value.h"

enum {
    MC_XLSX_ROWS = 1 << 20,
    MC_XLSX_COLUMNS = 1 << 14,
    MC_XLSX_DIGITS = 15, /* that Excel shows, and keeps when a cell is edited */

    /* A date is a count of days. Excel takes 1900 for a leap year, so it counts one less until March. */
    MC_XLSX_DAY_ZERO = -25569,      /* 1899-12-30 */
    MC_XLSX_DAY_ZERO_1904 = -24107, /* 1904-01-01 */
    MC_XLSX_FIRST_TRUE_DAY = 61,    /* 1900-03-01 */
};

typedef struct mc_xlsx_letters {
    char text[4];
} mc_xlsx_letters;

mc_xlsx_letters mc_xlsx_column_letters(uint32_t column); /* "A" for 0 */

/* The text with _xHHHH_ for what XML cannot carry: itself, or a copy in the task's arena. */
mc_text mc_xlsx_escape(mc_task *task, mc_text text);

/* The reverse, in place. Gives the new size. */
size_t mc_xlsx_unescape(char *text, size_t size);

/* As Excel counts it, in UTF-16 units. */
size_t mc_xlsx_length(mc_text text);

/* Sheets' names are the same in any letter case. */
bool mc_xlsx_same_name(mc_text left, mc_text right);

#endif
