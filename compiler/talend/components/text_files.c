/* Delimited and positional files, whole lines, and tLogRow. */
#include "talend/components/converters.h"

#include <stdlib.h>
#include <string.h>

static const char *row_separator(Import *im, Component *c) {
    const char *plain = setting_or(c, "ROWSEPARATOR", "\"\\n\""),
               *quoted = setting_or(c, "CSVROWSEPARATOR", "\"\\n\"");
    const char *java = is_on(c, "CSV_OPTION") ? quoted : plain, *text = java_text(java);
    if (!text)
        remark(im, "the row separator must be a line end");
    else if (!same_text(text, "\n") && !same_text(text, "\r\n") && !same_text(text, "\r"))
        refuse_code(im, "the row separator is not a line end", java);
    return java;
}

static void add_dialect(Import *im, Component *c, Strings *options, bool reading) {
    const char *separator = setting_or(c, "FIELDSEPARATOR", "\";\""), *text = java_text(separator);
    const char *quote = setting_or(c, "TEXT_ENCLOSURE", "\"\"\""),
               *escape = java_text(setting_or(c, "ESCAPE_CHAR", "\"\"\""));
    bool has_quotes = is_on(c, "CSV_OPTION"), is_cut = has_quotes && text && strlen(text) > 1 && *text > 0;
    PUSH(*options,
         pool_printf("separator: %s", is_cut ? as_literal(pool_copy(text, 1)) : java_value(im, separator)));
    if (!has_quotes || !same_text(java_text(quote), "\""))
        PUSH(*options, pool_printf("quote: %s", has_quotes ? java_value(im, quote) : "\"\""));
    if (!has_quotes || same_text(escape, java_text(quote)))
        return;
    if (!escape || same_text(escape, "\\") || (!reading && *escape))
        PUSH(*options, pool_printf("escape: %s",
                                   escape ? as_literal(escape) : java_value(im, setting(c, "ESCAPE_CHAR"))));
    if (reading && same_text(escape, "\\"))
        remark(im, "inside quotes Talend reads \\n and \\t as a line end and a tab; mapc keeps them");
}

static Strings reading_options(Import *im, Component *c) {
    Strings options = {0};
    PUSH(options, file_path(im, c, main_output(c)->label));
    row_separator(im, c);
    add_encoding(im, c, &options);
    add_row_range(im, c, &options);
    PUSH(options,
         switch_or(c, "REMOVE_EMPTY_ROW", true) ? "empty_rows: \"skip_bare\"" : "empty_rows: \"keep\"");
    return options;
}

static const char *add_trim(Component *c, Columns columns, Strings *options, bool by_default) {
    TableRows choices = table_setting(c, "TRIMSELECT");
    if (!switch_or(c, "TRIMALL", by_default))
        return choices.count ? trimming(columns, choices) : "";
    PUSH(*options, "trim: true");
    return "";
}

/* Talend's rejects have the columns that could be read, so the raw line is read again, as text. */
static void convert_rejects(Import *im, Link *link, const Rows *raw, Columns columns, const char *dialect) {
    Columns texts = {0};
    Values values = copied_values(raw, wanted_columns(im, link));
    FOR_EACH (column, columns) {
        PUSH(texts, plain_column(column.name, "String"));
        const char *field = pool_printf("Var.fields.%s", as_column(column.name));
        set_value(&values, column.name,
                  same_text(column.type, "string")
                      ? pool_printf("%s ?? \"\"", field)
                      : pool_printf("try %s%s else %s", from_text(im, column, field),
                                    column.nullable ? "" : "!", blank_of(column)));
    }
    set_value(&values, "errorCode", NULL);
    remark(im, "errorMessage has mapc's words");
    const char *schema = schema_for(im, pool_printf("%s_fields", link->label), texts);
    say_map(im, raw,
            pool_printf("var fields = try parse(%s, csv(%s.raw, %s, ragged: true)) else null;\n", schema,
                        raw->name, dialect),
            link, values);
}

void convert_delimited_input(Import *im, Component *c) {
    Link *link = main_output(c), *rejects = output_from(c, "REJECT");
    Columns columns = as_read_text(im, link_columns(link));
    Strings options = reading_options(im, c), dialect = {0};
    add_dialect(im, c, &dialect, true);
    PUSH(options, join_strings(dialect, ", "));
    PUSH(options, "header: false");
    if (!is_on(c, "CHECK_FIELDS_NUM"))
        PUSH(options, "ragged: true");
    add_number_marks(im, c, &options);
    const char *adjustments = add_trim(c, columns, &options, false), *source = call_of("csv", options);
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    const Rows *raw = NULL;
    if (rejects && !is_on(c, "DIE_ON_ERROR")) {
        Columns reasons = {0};
        PUSH(reasons, plain_column("errorMessage", "String"));
        raw = new_rows(im, pool_printf("%s_raw", rejects->label), reasons);
        source = pool_printf("%s rejects %s", source, raw->name);
    }
    read_adjusted(im, link, columns, source, adjustments);
    if (raw)
        convert_rejects(im, rejects, raw, columns, join_strings(dialect, ", "));
}

void convert_line_input(Import *im, Component *c) {
    setting(c, "DIE_ON_ERROR");
    read_from(im, main_output(c), as_read_text(im, link_columns(main_output(c))),
              call_of("lines", reading_options(im, c)));
}

void convert_positional_input(Import *im, Component *c) {
    enum { REST_OF_LINE = 10000 };
    Columns columns = as_read_text(im, link_columns(main_output(c)));
    const char *pattern = java_text(setting(c, "PATTERN"));
    Strings widths = split_text(pattern ? replaced(pattern, " ", "") : "", ","),
            options = reading_options(im, c);
    if (!pattern || widths.count < columns.count || !fits_pattern(pattern, "^([ 0-9]+,)* *([0-9]+|\\*) *$")) {
        refuse_code(im, "the pattern must be a plain list with a width for each column",
                    setting(c, "PATTERN"));
        return;
    }
    for (size_t i = 0; i < columns.count; i++) {
        long width = same_text(widths.items[i], "*") ? REST_OF_LINE : strtol(widths.items[i], NULL, 10);
        columns.items[i].annotations = pool_printf(" @width(%ld)", width);
    }
    PUSH(options, "ragged: true");
    add_number_marks(im, c, &options);
    if (!switch_or(c, "TRIMALL", true))
        PUSH(options, "trim: false");
    const char *adjustments = add_trim(c, columns, &options, true);
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    read_adjusted(im, main_output(c), columns, call_of("fixed", options), adjustments);
}

void convert_delimited_output(Import *im, Component *c) {
    Strings options = {0};
    const char *path = file_path(im, c, c->inputs.items[0]->label), *newline = row_separator(im, c);
    bool appends = is_on(c, "APPEND");
    if (is_on(c, "FILE_EXIST_EXCEPTION") && !appends)
        say_before(im, "if (fileExists(%s)) {\nfail(\"the file \" + %s + \" already exists\");\n}", path,
                   path);
    const Rows *rows = rows_to_write(im, c);
    PUSH(options, path);
    add_dialect(im, c, &options, false);
    if (is_on(c, "CSV_OPTION"))
        PUSH(options, "quote_all: true");
    if (!is_on(c, "INCLUDEHEADER"))
        PUSH(options, "header: false");
    if (!same_text(java_text(newline), "\n"))
        PUSH(options, pool_printf("newline: %s", java_value(im, newline)));
    add_encoding(im, c, &options);
    add_number_marks(im, c, &options);
    if (appends)
        PUSH(options, "append: true");
    say_write(im, rows, "csv", options);
    if (is_on(c, "DELETE_EMPTYFILE") && !appends)
        say_after(im, "if (count(r for r in %s) == 0) {\ndelete(%s);\n}", rows->name, path);
}

void convert_log(Import *im, Component *c) {
    bool is_table = is_on(c, "TABLE_PRINT"), is_vertical = is_on(c, "VERTICAL");
    const char *separator = setting_or(c, "FIELDSEPARATOR", "\"|\""), *label = setting(c, "LABEL");
    bool is_decorated = is_on(c, "PRINT_HEADER") | is_on(c, "PRINT_UNIQUE_NAME") |
                        is_on(c, "PRINT_COLNAMES") | is_on(c, "USE_FIXED_LENGTH");
    bool has_label = *label && !strstr(label, "__") && (is_table || is_on(c, "PRINT_LABEL"));
    Strings options = {0};
    if (!is_table)
        PUSH(options, is_vertical ? "style: \"vertical\"" : "style: \"lines\"");
    if (is_table || is_vertical)
        PUSH(options, pool_printf("title: %s", as_literal(has_label ? label : c->name)));
    else if (!same_text(separator, "\"|\""))
        PUSH(options, pool_printf("separator: %s", java_value(im, separator)));
    if (!is_table && !is_vertical && is_decorated)
        remark(im, "mapc prints the values alone, without a header, names or fixed widths");
    const Rows *rows = rows_to_write(im, c);
    say(im, "write %s to %s;", rows->name, call_of("log", options));
}
