/* The list of formats. Each is defined, with its options, in a file of check/formats/. */
#include "check/formats.h"

/* clang-format off */
#define FORMATS(ROW) \
    ROW(csv) \
    ROW(edifact) \
    ROW(fixed) \
    ROW(generate) \
    ROW(json) \
    ROW(jsonl) \
    ROW(lines) \
    ROW(log) \
    ROW(mysql) \
    ROW(odbc) \
    ROW(postgres) \
    ROW(query) \
    ROW(rows) \
    ROW(sqlite) \
    ROW(table) \
    ROW(x12) \
    ROW(xlsx) \
    ROW(xml)
/* clang-format on */

#define DECLARE(name) extern const Format name##_format;
#define ADDRESS(name) &name##_format,

FORMATS(DECLARE)

const Format *const formats[] = {FORMATS(ADDRESS) NULL};
