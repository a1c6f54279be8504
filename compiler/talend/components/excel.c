/* Excel workbooks. */
#include "talend/components/converters.h"

#include <stdlib.h>
#include <string.h>

static void add_sheets(Import *im, Component *c, Strings *options) {
    TableRows sheets = table_setting(c, "SHEETLIST");
    Strings names = {0};
    if (is_on(c, "ALL_SHEETS"))
        sheets.count = 0;
    FOR_EACH (sheet, sheets) {
        const char *name = cell(sheet, "SHEETNAME");
        if (cell_is_on(sheet, "USE_REGEX"))
            refuse_code(im, "sheets are chosen by a regular expression", name);
        bool is_position = fits_pattern(name, "^[0-9]{1,4}$");
        PUSH(names, is_position ? pool_printf("%ld", strtol(name, NULL, 10) + 1) : java_value(im, name));
    }
    PUSH(*options, pool_printf(names.count > 1 ? "sheet: [%s]" : "sheet: %s",
                               names.count ? join_strings(names, ", ") : "\"*\""));
    bool has_margins =
        !same_text(setting_or(c, "HEADER", "0"), "0") || !same_text(setting_or(c, "FOOTER", "0"), "0");
    if (!is_on(c, "AFFECT_EACH_SHEET") && names.count != 1 && has_margins)
        remark(im, "mapc skips the header of each sheet, and Talend only that of the first");
}

/* A cell that holds a date needs no pattern. */
static Columns cell_columns(Import *im, const Link *link) {
    Columns columns = as_read_text(im, columns_to_read(im, link));
    FOR_EACH (column, columns)
        if (!*column.pattern)
            columns.items[column_index].format = NULL;
    return columns;
}

static void stop_at_empty_row(Import *im, const Rows *all, Link *link) {
    Strings tests = {0};
    FOR_EACH (column, all->columns)
        PUSH(tests, pool_printf("%s == %s", column_in(all, column.name),
                                same_text(column.type, "string") && !column.nullable ? "\"\"" : "null"));
    const char *statements =
        pool_printf("state ended: bool = false;\nVar.ended = Var.ended || %s;\nwhere !Var.ended;\n",
                    join_strings(tests, " && "));
    say_map(im, all, statements, link, copied_values(all, all->columns));
}

void convert_excel_input(Import *im, Component *c) {
    Link *link = main_output(c);
    Columns columns = cell_columns(im, link);
    Strings options = {0};
    PUSH(options, file_path(im, c, link->label));
    add_sheets(im, c, &options);
    PUSH(options, "header: false");
    add_row_range(im, c, &options);
    const char *first = setting_or(c, "FIRST_COLUMN", "1"), *last = setting(c, "LAST_COLUMN");
    long skipped = strtol(first, NULL, 10) - 1;
    if (skipped < 0 || (*last && strtol(last, NULL, 10) - skipped < (long)columns.count))
        refuse(im, "the first and last column must be numbers that span the schema");
    add_count(im, &options, "skip_columns", pool_printf("%ld", skipped));
    PUSH(options, "ragged: true");
    PUSH(options, "empty_rows: \"keep\"");
    add_number_marks(im, c, &options);
    TableRows choices = table_setting(c, "TRIMSELECT");
    if (is_on(c, "TRIMALL"))
        PUSH(options, "trim: true");
    if (!is_on(c, "VERSION_2007"))
        remark(im, "mapc does not read .xls; save the workbook as .xlsx");
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    Link all = {.label = pool_printf("%s_all", link->label)};
    read_adjusted(im, is_on(c, "STOPREAD_ON_EMPTYROW") ? &all : link, columns, call_of("xlsx", options),
                  !is_on(c, "TRIMALL") && choices.count ? trimming(columns, choices) : "");
    if (all.rows)
        stop_at_empty_row(im, all.rows, link);
}

Columns as_written_cells(Import *im, Component *c) {
    Columns columns = as_written_text(im, c);
    FOR_EACH (column, columns) {
        if (same_text(column.java_type, "BigDecimal"))
            columns.items[column_index].type = "decimal";
        if (same_text(column.format, JAVA_DATE_PATTERN))
            columns.items[column_index].format = NULL;
    }
    return columns;
}

/* mapc writes a workbook whole, so only the sheets of one step can be added to it. */
void convert_excel_output(Import *im, Component *c) {
    const char *path = file_path(im, c, c->inputs.items[0]->label);
    if (is_on(c, "APPEND_FILE") && !name_table_get(&im->stage->workbooks, setting(c, "FILENAME")))
        refuse(im, "mapc writes a workbook whole, and cannot add to one");
    name_table_put(&im->stage->workbooks, setting(c, "FILENAME"), c);
    const Rows *rows = rows_to_write(im, c);
    Strings options = {0};
    if (!is_on(c, "VERSION_2007")) {
        remark(im, "mapc writes .xlsx in place of .xls");
        path = pool_printf("%s.replaceFirst(\"(?i)\\\\.xls$\", \".xlsx\")", path);
    }
    PUSH(options, path);
    PUSH(options, pool_printf("sheet: %s", java_value(im, setting_or(c, "SHEETNAME", "\"Sheet1\""))));
    if (!is_on(c, "INCLUDEHEADER"))
        PUSH(options, "header: false");
    say_write(im, rows, "xlsx", options);
}
