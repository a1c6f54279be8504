/* csv(path), and its kin fixed(path) and lines(path), which take the options that apply to them. */
#include "check/formats.h"
#include "check/type.h"
#include "syntax/diagnostics.h"

/* clang-format off */
#define OPTIONS_OF_TEXT_FILES                                                                 \
    {.name = "path", .type = "path", .flags = OPTION_BOTH | OPTION_POSITIONAL},               \
    {.name = "encoding", .type = "string", .flags = OPTION_BOTH},                             \
    {.name = "skip", .type = "long", .flags = OPTION_READ},                                   \
    {.name = "footer", .type = "long", .flags = OPTION_READ},                                 \
    {.name = "limit", .type = "long", .flags = OPTION_READ | OPTION_NO_SHARDS},               \
    {.name = "trim", .type = "bool", .flags = OPTION_READ},                                   \
    {.name = "empty_rows", .type = "string", .flags = OPTION_READ, .choices = "skip|skip_bare|keep"}, \
    {.name = "null", .type = "string", .flags = OPTION_BOTH},                                 \
    {.name = "decimal", .type = "string", .flags = OPTION_BOTH},                              \
    {.name = "thousands", .type = "string", .flags = OPTION_BOTH},                            \
    {.name = "newline", .type = "string", .flags = OPTION_WRITE},                             \
    {.name = "bom", .type = "bool", .flags = OPTION_WRITE},                                   \
    {.name = "append", .type = "bool", .flags = OPTION_WRITE}
/* clang-format on */

static const FormatOption csv_options[] = {
    OPTIONS_OF_TEXT_FILES,
    {.name = "header", .type = "bool", .flags = OPTION_BOTH},
    {.name = "ragged", .type = "bool", .flags = OPTION_READ},
    {.name = "separator", .type = "string", .flags = OPTION_BOTH},
    {.name = "quote", .type = "string", .flags = OPTION_BOTH},
    {.name = "quote_all", .type = "bool", .flags = OPTION_WRITE},
    {.name = "escape", .type = "string", .flags = OPTION_BOTH},
    {0},
};

static const FormatOption fixed_options[] = {
    OPTIONS_OF_TEXT_FILES,
    {.name = "header", .type = "bool", .flags = OPTION_BOTH},
    {.name = "ragged", .type = "bool", .flags = OPTION_READ},
    {0},
};

static const FormatOption lines_options[] = {OPTIONS_OF_TEXT_FILES, {0}};

static bool is_in_file(const Field *field, bool writing) {
    return writing || !holds_origin(field);
}

static size_t count_columns(const Record *record, bool writing) {
    size_t count = 0;
    for (size_t i = 0; i < record->fields.count; i++)
        count += is_in_file(record->fields.items[i], writing);
    return count;
}

void check_any_column(Diagnostics *diagnostics, const Type *type, bool writing) {
    if (count_columns(type->record, writing) == 0)
        report_error(diagnostics, type->record->span, "a table needs at least one column%s",
                     writing ? "" : " that is not @file or @line");
}

static void check_widths(Diagnostics *diagnostics, const Type *type, bool writing) {
    check_any_column(diagnostics, type, writing);
    for (size_t i = 0; i < type->record->fields.count; i++) {
        const Field *field = type->record->fields.items[i];
        const Annotation *width = find_annotation(field, "width");
        if (is_in_file(field, writing) && (!width || width->number < 1))
            report_error(diagnostics, field->span,
                         "'%s' needs a width in a fixed-width file, such as @width(8)", field->name);
    }
}

static void check_one_column(Diagnostics *diagnostics, const Type *type, bool writing) {
    size_t count = count_columns(type->record, writing);
    if (count != 1)
        report_error(diagnostics, type->record->span, "lines() takes one column%s, not %zu",
                     writing ? "" : " besides @file and @line", count);
}

const Format csv_format = {
    .name = "csv",
    .header = "formats/csv/csv.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_PARSE | FORMAT_SHARDS,
    .options = csv_options,
    .check_record = check_any_column,
};

const Format fixed_format = {
    .name = "fixed",
    .header = "formats/fixed/fixed.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_PARSE | FORMAT_SHARDS,
    .options = fixed_options,
    .check_record = check_widths,
};

const Format lines_format = {
    .name = "lines",
    .header = "formats/lines/lines.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_SHARDS,
    .options = lines_options,
    .check_record = check_one_column,
};
