/* Rows that the job itself spells out: tFixedFlowInput, tRowGenerator and tSplitRow. */
#include "talend/components/converters.h"

#include <string.h>

static const char *given_value(Import *im, Column column, const char *java) {
    if (is_blank_java(java))
        java = same_text(java_text(column.fallback), "") ? "" : column.fallback;
    if (is_blank_java(java))
        return NULL;
    const char *text = java_text(java);
    return text && *text && names_secret(column.name) ? declare_param(im, column.name, "secret", NULL)
                                                      : java_value(im, java);
}

static Strings records_of_table(Import *im, Columns columns, TableRows rows) {
    Strings records = {0};
    FOR_EACH (row, rows) {
        Values values = {0};
        FOR_EACH (column, columns)
            PUSH(values, (Value){column, given_value(im, column, cell(row, column.name))});
        PUSH(records, record_text(values));
    }
    return records;
}

static Strings records_of_text(Import *im, Component *c, Columns columns) {
    const char *newline = java_text(setting_or(c, "ROWSEPARATOR", "\"\\n\"")),
               *separator = java_text(setting_or(c, "FIELDSEPARATOR", "\";\""));
    const Setting *content = name_table_get(&c->settings, "INLINECONTENT");
    Strings records = {0};
    if (is_blank_java(setting(c, "INLINECONTENT")) || !newline || !separator ||
        holds_credentials(content->value)) {
        refuse(im, "inline content needs plain separators, and no password");
        return records;
    }
    Strings lines = split_text(replaced(content->value, "\r\n", "\n"), replaced(newline, "\r\n", "\n"));
    FOR_EACH (line, lines) {
        Strings fields = split_text(line, separator);
        Values values = {0};
        FOR_EACH (column, columns) {
            const char *field = column_index < fields.count ? fields.items[column_index] : "";
            column.type = type_for_column(column);
            const char *value = names_secret(column.name) || !*field || starts_with_host(field)
                                    ? given_value(im, column, *field ? as_literal(field) : "")
                                    : constant_of(im, column, field);
            PUSH(values,
                 (Value){column, value || !*field ? value
                                                  : refuse_code(im, "inline content does not fit its column",
                                                                column.name)});
        }
        if (*line)
            PUSH(records, record_text(values));
    }
    return records;
}

static const Rows *counted_rows(Import *im, const Link *link, const char *count) {
    const Rows *numbers = new_rows(im, pool_printf("%s_numbers", link->label), (Columns){0});
    say(im, "input %s: { number: long; } from generate(%s);", numbers->name, java_value(im, count));
    return numbers;
}

static void say_records_for_each(Import *im, const Rows *input, Link *link, Columns columns,
                                 Strings records) {
    const char *schema = schema_for(im, link->label, columns), *item = fresh_name(im, "item");
    link->rows = new_rows(im, link->label, columns);
    say(im, "map %s {\nvar items: [%s] = [%s];\nfor %s in Var.items;\noutput %s {\n%s.*;\n}\n}", input->name,
        schema, join_strings(records, ", "), item, link->rows->name, item);
}

void convert_fixed_rows(Import *im, Component *c) {
    Link *link = main_output(c);
    Columns columns = wanted_columns(im, link);
    const char *count = setting_or(c, "NB_ROWS", "1");
    Strings records = {0};
    if (is_on(c, "USE_INTABLE")) {
        records = records_of_table(im, columns, table_setting(c, "INTABLE"));
    } else if (is_on(c, "USE_INLINECONTENT")) {
        records = records_of_text(im, c, columns);
    } else {
        Values values = {0};
        FOR_EACH (column, columns)
            PUSH(values,
                 (Value){column, given_value(im, column,
                                             cell(row_for_column(table_setting(c, "VALUES"), column.name),
                                                  "VALUE"))});
        PUSH(records, record_text(values));
    }
    if (same_text(count, "1"))
        read_from(im, link, columns, pool_printf("rows([%s])", join_strings(records, ", ")));
    else
        say_records_for_each(im, counted_rows(im, link, count), link, columns, records);
}

/* Of several values, one is drawn for each row. */
void convert_generator(Import *im, Component *c) {
    Link *link = main_output(c);
    Values values = blank_values(wanted_columns(im, link));
    const Rows *numbers = counted_rows(im, link, setting_or(c, "NB_ROWS", "100"));
    FOR_EACH (value, values) {
        Strings choices =
            java_values(im, cell(row_for_column(table_setting(c, "VALUES"), value.column.name), "ARRAY"));
        if (choices.count > 0)
            values.items[value_index].text =
                choices.count == 1 ? choices.items[0]
                                   : pool_printf("[%s][Numeric.random(0, %zu)]", join_strings(choices, ", "),
                                                 choices.count - 1);
    }
    say_map(im, numbers, "", link, values);
}

void convert_split(Import *im, Component *c) {
    Link *link = main_output(c);
    TableRows rows = table_setting(c, "COL_MAPPING");
    if (!link)
        return;
    Columns columns = wanted_columns(im, link);
    for (size_t i = 0; i < columns.count; i++)
        columns.items[i].fallback = "";
    say_records_for_each(im, input_of(c), link, columns, records_of_table(im, columns, rows));
}
