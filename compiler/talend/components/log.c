/* tLogRow. */
#include "talend/components/converters.h"

#include <string.h>

/* Lines with the component's name, the columns' names or fixed widths. */
static void print_decorated_lines(Import *im, Component *c, const char *separator) {
    Columns columns = as_written_text(im, c);
    Strings parts = {0};
    FOR_EACH (column, columns) {
        const char *text = as_written(column, column_in(input_of(c), column.name));
        const char *width = cell(row_for_column(table_setting(c, "LENGTHS"), column.name), "LENGTH");
        if (is_on(c, "USE_FIXED_LENGTH"))
            text = pool_printf("StringHandling.LPAD(%s, %s)", text, *width ? java_value(im, width) : "10");
        if (is_on(c, "PRINT_COLNAMES"))
            text = pool_printf("%s.concat(%s)", as_literal(pool_printf("%s: ", column.name)), text);
        PUSH(parts, pool_printf("%s ?? \"\"", text));
    }
    say(im, "map %s {\nprint(%sString.join(%s, [%s]));\n}", input_of(c)->name,
        is_on(c, "PRINT_UNIQUE_NAME") ? pool_printf("\"[%s] \" + ", c->name) : "", java_value(im, separator),
        join_strings(parts, ", "));
    pass_rows_on(c, input_of(c));
}

static void print_header(Import *im, Component *c) {
    Columns columns = columns_of(c);
    Strings names = {0};
    FOR_EACH (column, columns)
        PUSH(names, column.name);
    say_before(im, "print(%s);", as_literal(join_strings(names, "\t")));
}

void convert_log(Import *im, Component *c) {
    bool is_table = is_on(c, "TABLE_PRINT"), is_vertical = is_on(c, "VERTICAL");
    const char *separator = setting_or(c, "FIELDSEPARATOR", "\"|\""), *label = setting(c, "LABEL");
    bool is_decorated =
        is_on(c, "PRINT_UNIQUE_NAME") || is_on(c, "PRINT_COLNAMES") || is_on(c, "USE_FIXED_LENGTH");
    bool has_label = *label && !strstr(label, "__") && (is_table || is_on(c, "PRINT_LABEL"));
    if (!is_table && im->stage->logs_lines)
        remark(im, "the lines of several tLogRows alternate in Talend; here each comes whole");
    im->stage->logs_lines |= !is_table;
    if (is_on(c, "PRINT_HEADER") && !is_table && !is_vertical)
        print_header(im, c);
    if (is_decorated && !is_table && !is_vertical) {
        print_decorated_lines(im, c, separator);
        return;
    }
    Strings options = {0};
    if (!is_table)
        PUSH(options, is_vertical ? "style: \"vertical\"" : "style: \"lines\"");
    if (is_table || is_vertical)
        PUSH(options, pool_printf("title: %s", as_literal(has_label ? label : c->name)));
    else if (!same_text(separator, "\"|\""))
        PUSH(options, pool_printf("separator: %s", java_value(im, separator)));
    const Rows *rows = rows_to_write(im, c);
    say(im, "write %s to %s;", rows->name, call_of("log", options));
}
