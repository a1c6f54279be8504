/* xlsx(path): the sheets of an Excel workbook. */
#include "check/formats.h"

static const FormatOption xlsx_options[] = {
    {.name = "path", .type = "path", .flags = OPTION_BOTH | OPTION_POSITIONAL},
    {.name = "sheet", .type = "string", .flags = OPTION_BOTH},
    {.name = "sheet", .type = "long", .flags = OPTION_READ, .member = "sheet_number"},
    {.name = "sheet", .type = "[string]", .flags = OPTION_READ, .member = "sheets"},
    {.name = "header", .type = "bool", .flags = OPTION_BOTH},
    {.name = "skip", .type = "long", .flags = OPTION_READ},
    {.name = "skip_columns", .type = "long", .flags = OPTION_READ},
    {.name = "footer", .type = "long", .flags = OPTION_READ},
    {.name = "limit", .type = "long", .flags = OPTION_READ | OPTION_NO_SHARDS},
    {.name = "trim", .type = "bool", .flags = OPTION_READ},
    {.name = "ragged", .type = "bool", .flags = OPTION_READ},
    {.name = "empty_rows", .type = "string", .flags = OPTION_READ, .choices = "skip|keep"},
    {.name = "null", .type = "string", .flags = OPTION_BOTH},
    {.name = "decimal", .type = "string", .flags = OPTION_READ},
    {.name = "thousands", .type = "string", .flags = OPTION_READ},
    {.name = "append",
     .type = "bool",
     .flags = OPTION_WRITE,
     .refusal = "xlsx cannot append, since a workbook is always written whole; write all its sheets in one "
                "step, and to keep its old rows, read them and join them to the new ones with 'union'"},
    {0},
};

const Format xlsx_format = {
    .name = "xlsx",
    .header = "formats/xlsx/xlsx.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_SHARES_FILE,
    .options = xlsx_options,
    .check_record = check_any_column,
};
