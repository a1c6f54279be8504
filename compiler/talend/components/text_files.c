/* Delimited and positional files, and whole lines. */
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
    const char *path = file_path(im, c, main_output(c)->label);
    if (is_on(c, "UNCOMPRESS")) {
        const char *folder = fresh_name(im, "unzipped");
        say_before(im, "var %s = temporaryFolder();\nunzip(%s, %s, flat: true);", folder, path, folder);
        path = pool_printf("%s + \"/*\"", folder);
    }
    PUSH(options, path);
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

static void remark_on_reading(Import *im, Component *c, Columns columns) {
    bool dies = is_on(c, "DIE_ON_ERROR"), rejects = !dies && output_from(c, "REJECT"),
         checks_fields = is_on(c, "CHECK_FIELDS_NUM");
    if (!dies)
        remark(im, "Talend goes on after %sa missing file; mapc stops", rejects ? "" : "a bad row or ");
    FOR_EACH (column, columns) {
        if (!dies && has_word("Integer Long Short", column.java_type))
            remark(im, "a whole number such as 7.0 makes a bad row in Talend, and is read here");
        if (same_text(column.java_type, "Byte"))
            remark(im, "Talend reads 010 in a Byte column as 8, and mapc as 10");
        if (rejects && same_text(column.java_type, "Date") && !checks_fields && !is_on(c, "CHECK_DATE"))
            remark(im, "a date such as 31 February rolls over in Talend, and is rejected here");
        if (is_on(c, "CSV_OPTION") && !checks_fields && column_index > 0 &&
            same_text(column.java_type, "String"))
            remark(im, "text that a short row lacks is null in Talend, and empty here");
    }
}

/* Talend's rejects have the columns that could be read, so the raw line is read again, as text. */
static void convert_rejects(Import *im, Component *c, Link *link, const Rows *raw, Columns columns,
                            const char *dialect) {
    Columns texts = {0};
    Values values = copied_values(raw, wanted_columns(im, link));
    FOR_EACH (column, columns) {
        PUSH(texts, plain_column(column.name, "String"));
        const char *field = pool_printf("Var.fields.%s", as_column(column.name));
        if (is_on(c, "ADVANCED_SEPARATOR") && has_word("int long float double decimal", column.type))
            field = pool_printf("%s.replace(%s, \"\").replace(%s, \".\")", field,
                                java_value(im, setting(c, "THOUSANDS_SEPARATOR")),
                                java_value(im, setting(c, "DECIMAL_SEPARATOR")));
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
    Columns columns = as_read_text(im, columns_to_read(im, link));
    Strings options = reading_options(im, c), dialect = {0};
    add_dialect(im, c, &dialect, true);
    PUSH(options, join_strings(dialect, ", "));
    if (is_on(c, "TRIMALL"))
        PUSH(dialect, "trim: true");
    PUSH(options, "header: false");
    if (!is_on(c, "CHECK_FIELDS_NUM"))
        PUSH(options, "ragged: true");
    add_number_marks(im, c, &options);
    const char *adjustments = add_trim(c, columns, &options, false), *source = call_of("csv", options);
    remark_on_reading(im, c, columns);
    const Rows *raw = NULL;
    if (rejects && !is_on(c, "DIE_ON_ERROR")) {
        Columns reasons = {0};
        PUSH(reasons, plain_column("errorMessage", "String"));
        raw = new_rows(im, pool_printf("%s_raw", rejects->label), reasons);
        source = pool_printf("%s rejects %s", source, raw->name);
    }
    read_adjusted(im, link, columns, source, adjustments);
    if (raw)
        convert_rejects(im, c, rejects, raw, columns, join_strings(dialect, ", "));
}

void convert_line_input(Import *im, Component *c) {
    remark_on_reading(im, c, (Columns){0});
    read_from(im, main_output(c), as_read_text(im, link_columns(main_output(c))),
              call_of("lines", reading_options(im, c)));
}

/* Talend passes over a line without a match, even if it is to die on errors. */
void convert_regex_input(Import *im, Component *c) {
    Link *link = main_output(c), lines = {.label = pool_printf("%s_lines", link->label)};
    Column line = plain_column("line", "String");
    remark_on_reading(im, c, (Columns){0});
    read_from(im, &lines, as_read_text(im, (Columns){&line, 1, 0}), call_of("lines", reading_options(im, c)));
    const char *text = column_in(lines.rows, line.name),
               *regex = java_concatenation(im, TEXTS(setting(c, "REGEX")), false);
    Strings statements = {0};
    PUSH(statements, pool_printf("where %s.find(%s);\n", text, regex));
    Values values = blank_values(wanted_columns(im, link));
    FOR_EACH (value, values) {
        Column column = value.column;
        column.type = type_for_column(column);
        if (*column.fallback)
            refuse_code(im, "an empty group is to give the column's default", column.name);
        PUSH(statements, pool_printf("var group%zu = %s.extract(%s, %zu)!;\n", value_index + 1, text, regex,
                                     value_index + 1));
        values.items[value_index].text =
            parsed_unless_empty(im, column, pool_printf("Var.group%zu", value_index + 1));
    }
    remark(im, "lines without a match are not printed");
    say_map(im, lines.rows, join_strings(statements, ""), link, values);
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
    remark_on_reading(im, c, columns);
    read_adjusted(im, main_output(c), columns, call_of("fixed", options), adjustments);
}

/* Gives the path to write to. The zip is named after the file, which is its one entry. */
static const char *zipped_path(Import *im, const char *path, const char **zipping) {
    const char *folder = fresh_name(im, "to_zip");
    say_before(im, "var %s = temporaryFolder();", folder);
    *zipping = pool_printf("zip(%s, %s.replaceFirst(\"(\\\\.[^./]*)?$\", \".zip\"), overwrite: true);",
                           folder, path);
    return pool_printf("%s + \"/\" + fileName(%s)", folder, path);
}

static void add_writing_options(Import *im, Component *c, Strings *options) {
    const char *newline = row_separator(im, c);
    if (!same_text(java_text(newline), "\n"))
        PUSH(*options, pool_printf("newline: %s", java_value(im, newline)));
    add_encoding(im, c, options);
    add_number_marks(im, c, options);
    if (is_on(c, "APPEND"))
        PUSH(*options, "append: true");
}

void convert_positional_output(Import *im, Component *c) {
    Columns columns = as_written_text(im, c);
    Values values = {0};
    FOR_EACH (column, columns) {
        const NameTable *format = row_for_column(table_setting(c, "FORMATS"), column.name);
        const char *size = cell(format, "SIZE"), *pad = java_text(cell(format, "PADDING_CHAR")),
                   *side = java_text(cell(format, "ALIGN"));
        if (!fits_pattern(size, "^[1-9][0-9]{0,5}$") || !pad || !side || !has_word("L R", side)) {
            refuse_code(im, "a column needs a plain size and padding, and must be aligned left or right",
                        column.name);
            return;
        }
        const char *text = as_written(column, column_in(input_of(c), column.name)),
                   *fill = pool_printf("%s.repeat(%s)", as_literal(pad), size);
        const char *kept = same_text(java_text(cell(format, "KEEP")), "L")   ? "LEFT"
                           : same_text(java_text(cell(format, "KEEP")), "R") ? "RIGHT"
                                                                             : NULL;
        text = kept ? pool_printf("StringHandling.%s(%s, %s)", kept, text, size) : text;
        Value value = {plain_column(column.name, "String"),
                       pool_printf("StringHandling.%cPAD(%s, %s, %s) ?? %s", *side == 'L' ? 'R' : 'L', text,
                                   size, as_literal(pad), fill)};
        value.column.annotations = pool_printf(" @width(%s)", size);
        PUSH(values, value);
    }
    Link padded = {.label = pool_printf("%s_padded", c->inputs.items[0]->label)};
    say_map(im, input_of(c), "", &padded, values);
    Strings options = {0};
    PUSH(options, file_path(im, c, c->inputs.items[0]->label));
    if (is_on(c, "INCLUDEHEADER"))
        PUSH(options, "header: true");
    if (is_on(c, "ADVANCED_SEPARATOR"))
        refuse(im, "a positional file has separators in its numbers");
    add_writing_options(im, c, &options);
    say_write(im, padded.rows, "fixed", options);
    pass_rows_on(c, input_of(c));
}

void convert_delimited_output(Import *im, Component *c) {
    Strings options = {0};
    const char *path = file_path(im, c, c->inputs.items[0]->label), *zipping = NULL;
    bool appends = is_on(c, "APPEND");
    if (is_on(c, "FILE_EXIST_EXCEPTION") && !appends)
        say_before(im, "if (fileExists(%s)) {\nfail(\"the file \" + %s + \" already exists\");\n}", path,
                   path);
    PUSH(options, is_on(c, "COMPRESS") && !appends ? zipped_path(im, path, &zipping) : path);
    const Rows *rows = rows_to_write(im, c);
    add_dialect(im, c, &options, false);
    if (is_on(c, "CSV_OPTION"))
        PUSH(options, "quote_all: true");
    if (!is_on(c, "INCLUDEHEADER"))
        PUSH(options, "header: false");
    add_writing_options(im, c, &options);
    say_write(im, rows, "csv", options);
    if (zipping)
        say_after(im, "%s", zipping);
    else if (!appends && is_on(c, "DELETE_EMPTYFILE"))
        say_after(im, "if (count(r for r in %s) == 0) {\ndelete(%s);\n}", rows->name, path);
}
