/* The list of formats. Each is defined, with its options, in a file of check/formats/. */
#include "check/formats.h"

extern const Format csv_format;
extern const Format edifact_format;
extern const Format fixed_format;
extern const Format generate_format;
extern const Format json_format;
extern const Format jsonl_format;
extern const Format lines_format;
extern const Format log_format;
extern const Format mysql_format;
extern const Format odbc_format;
extern const Format postgres_format;
extern const Format query_format;
extern const Format rows_format;
extern const Format sqlite_format;
extern const Format table_format;
extern const Format x12_format;
extern const Format xlsx_format;
extern const Format xml_format;

/* clang-format off */
const Format *const formats[] = {
    &csv_format,
    &edifact_format,
    &fixed_format,
    &generate_format,
    &json_format,
    &jsonl_format,
    &lines_format,
    &log_format,
    &mysql_format,
    &odbc_format,
    &postgres_format,
    &query_format,
    &rows_format,
    &sqlite_format,
    &table_format,
    &x12_format,
    &xlsx_format,
    &xml_format,
    NULL,
};
/* clang-format on */
