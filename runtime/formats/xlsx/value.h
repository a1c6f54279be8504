/* A cell's value as text, with its kind. */
#ifndef MC_FORMATS_XLSX_VALUE_H
#define MC_FORMATS_XLSX_VALUE_H

#include "values/value.h"

typedef enum mc_xlsx_kind {
    MC_XLSX_EMPTY,
    MC_XLSX_TEXT,
    MC_XLSX_NUMBER,   /* 1234.5, to the 15 digits that Excel shows; 00042 if its format pads it */
    MC_XLSX_BOOL,     /* true */
    MC_XLSX_DATE,     /* 2024-01-31 */
    MC_XLSX_DATETIME, /* 2024-01-31 08:05:00 */
    MC_XLSX_TIME,     /* 08:05:00 */
    MC_XLSX_DURATION, /* 36:05:00 */
    MC_XLSX_ERROR,    /* #N/A */
    MC_XLSX_UNSAVED,  /* a formula without its result; the text is empty */
    MC_XLSX_BAD_DATE, /* the number of a date that does not exist */
} mc_xlsx_kind;

/* 32 bytes after the text may be read. */
typedef struct mc_xlsx_value {
    mc_xlsx_kind kind;
    mc_text text;
} mc_xlsx_value;

#endif
