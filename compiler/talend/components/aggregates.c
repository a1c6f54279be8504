/* tAggregateRow and tDenormalize. */
#include "talend/components/converters.h"

#include <string.h>

typedef struct Operation {
    const char *function, *value;
    Column input, output;
    bool ignores_null, is_exact;
} Operation;

static const char *cast_to(Column column, const char *value) {
    return has_word("int long float double decimal", column.type) ? pool_printf("(%s) %s", column.type, value)
           : same_text(column.type, "string")                     ? pool_printf("String.valueOf(%s)", value)
                                                                  : value;
}

static const char *listed_text(Column column, const char *value, bool ignores_null) {
    const char *text = same_text(column.type, "string") ? value
                       : same_text(column.type, "datetime")
                           ? pool_printf("%s.format(" JAVA_DATE_PATTERN ")", value)
                           : pool_printf("String.valueOf(%s)", value);
    return column.nullable && !ignores_null ? pool_printf("%s ?? \"null\"", text) : text;
}

/* With financial precision, fractions are added as the decimals that they print as. */
static const char *total_of(const Operation *op) {
    bool is_fraction = has_word("float double", op->input.type);
    if (same_text(op->input.type, "string"))
        return pool_printf("sum(new BigDecimal(%s))", op->value);
    return pool_printf(is_fraction && op->is_exact ? "sum((decimal) %s)" : "sum(%s)", op->value);
}

static const char *sum_of(const Operation *op) {
    bool is_plain = same_text(op->input.type, op->output.type) && has_word("long decimal", op->output.type);
    const char *sum = is_plain ? total_of(op) : cast_to(op->output, total_of(op));
    return op->input.nullable && op->output.nullable
               ? pool_printf("count(%s) == 0 ? null : %s", op->value, sum)
               : sum;
}

static const char *average_of(const Operation *op) {
    enum { USUAL_SCALE = 10 };
    const char *count = op->ignores_null ? pool_printf("count(%s)", op->value) : "count()";
    bool is_exact = has_word(op->is_exact ? "float double decimal long" : "decimal long", op->output.type);
    const char *quotient =
        is_exact ? pool_printf("((decimal) %s).divide(%s, %d, RoundingMode.HALF_UP)", total_of(op), count,
                               op->output.precision > 0 ? op->output.precision : USUAL_SCALE)
                 : pool_printf("((double) %s / %s)", total_of(op), count);
    return pool_printf("%s == 0 ? 0 : %s", count, cast_to(op->output, quotient));
}

static const char *deviation_of(const Operation *op) {
    return pool_printf("(count(%s) < 2 ? Double.NaN : Math.sqrt(sum(Math.pow(each - avg((double) %s)!, 2) "
                       "for each in list((double) %s)) / (count(%s) - 1)))",
                       op->value, op->value, op->value, op->value);
}

static const char *result_of(Import *im, Component *c, const Operation *op) {
    bool counts_null = op->input.nullable && !op->ignores_null,
         is_integer = has_word("int long", op->output.type);
    const char *function = op->function, *count = NULL;
    if (same_text(function, "count"))
        count = pool_printf("count(%s)", op->ignores_null ? op->value : "");
    if (same_text(function, "distinct"))
        count = counts_null ? pool_printf("countDistinct([%s])", op->value)
                            : pool_printf("countDistinct(%s)", op->value);
    if (count)
        return is_integer ? count : cast_to(op->output, count);
    if (has_word("first last", function) && counts_null)
        return pool_printf("%s([%s])[0]", function, op->value);
    if (has_word("first last min max", function))
        return pool_printf("%s(%s)", function, op->value);
    if (same_text(function, "list"))
        return pool_printf("join(%s, %s)", listed_text(op->input, op->value, op->ignores_null),
                           java_value(im, setting_or(c, "LIST_DELIMITER", "\",\"")));
    if (same_text(function, "std_dev"))
        return cast_to(op->output, deviation_of(op));
    if (same_text(function, "sum") && is_integer && has_word("Float Double BigDecimal", op->input.java_type))
        remark(im, "Talend adds fractions up in the whole type of the output, and mapc cuts only the sum");
    if (has_word("sum avg", function))
        return (same_text(function, "sum") ? sum_of : average_of)(op);
    return refuse(im, "mapc has no counterpart of the aggregate function %s", plain_name(function));
}

typedef struct Grouping {
    Strings keys, lines;
    Columns columns;
} Grouping;

static void add_key(Grouping *group, const Rows *input, const Column *source, const char *name) {
    Column key = *source;
    bool is_renamed = !same_text(name, key.name);
    PUSH(group->keys,
         is_renamed ? pool_printf("%s = %s", as_column(name), column_in(input, key.name)) : as_name(name));
    key.name = name;
    if (is_renamed)
        key.format = key.annotations = key.default_text = NULL;
    PUSH(group->columns, key);
}

static void add_result(Import *im, Grouping *group, Column column, const char *value) {
    PUSH(group->lines,
         pool_printf("%s: %s = %s;\n", as_column(column.name), column_type_text(im, column), value));
    PUSH(group->columns, column);
}

/* Without keys Talend gives no row for no input, as a constant key does here. */
static void say_grouping(Import *im, Component *c, Grouping *group) {
    Link *link = main_output(c);
    Columns wanted = wanted_columns(im, link);
    FOR_EACH (column, wanted)
        if (!column_named(group->columns, column.name))
            add_result(im, group, column, blank_of(column));
    if (group->keys.count == 0) {
        Columns columns = {0};
        PUSH(columns, plain_column("all_rows", "Boolean"));
        FOR_EACH (column, group->columns)
            PUSH(columns, column);
        group->columns = columns;
    } else if (!has_suffix(c->kind, "SortedRow")) {
        remark(im, "groups come in order of first appearance, and in Talend in that of a hash table");
    } else {
        remark(im, "mapc also joins the rows of a group that are not next to each other");
    }
    link->rows = new_rows(im, link->label, group->columns);
    say(im, "flow %s = aggregate %s by %s {\n%s};", link->rows->name, input_of(c)->name,
        group->keys.count ? join_strings(group->keys, ", ") : "all_rows = 1 > 0",
        join_strings(group->lines, ""));
}

void convert_aggregate(Import *im, Component *c) {
    const Rows *input = input_of(c);
    TableRows keys = table_setting(c, "GROUPBYS"), operations = table_setting(c, "OPERATIONS");
    bool is_exact = switch_or(c, "USE_FINANCIAL_PRECISION", true);
    if (!main_output(c))
        return;
    Columns outputs = wanted_columns(im, main_output(c));
    Grouping group = {0};
    FOR_EACH (key, keys) {
        const Column *source = column_named(input->columns, cell(key, "INPUT_COLUMN"));
        if (!source)
            refuse_code(im, "it names a column that its input lacks", cell(key, "INPUT_COLUMN"));
        else if (!column_named(group.columns, cell(key, "OUTPUT_COLUMN")))
            add_key(&group, input, source, cell(key, "OUTPUT_COLUMN"));
        else if (!same_text(source->name, cell(key, "OUTPUT_COLUMN")))
            refuse_code(im, "two keys go to one column", cell(key, "OUTPUT_COLUMN"));
    }
    FOR_EACH (row, operations) {
        const Column *source = column_named(input->columns, cell(row, "INPUT_COLUMN")),
                     *output = column_named(outputs, cell(row, "OUTPUT_COLUMN"));
        if (!source || !output) {
            refuse_code(im, "it names a column that its input lacks", cell(row, "INPUT_COLUMN"));
            continue;
        }
        Operation op = {cell(row, "FUNCTION"),
                        column_in(input, source->name),
                        *source,
                        *output,
                        cell_is_on(row, "IGNORE_NULL"),
                        is_exact};
        op.output.type = type_for_column(*output);
        add_result(im, &group, *output, result_of(im, c, &op));
    }
    say_grouping(im, c, &group);
}

void convert_denormalize(Import *im, Component *c) {
    const Rows *input = input_of(c);
    TableRows rows = table_setting(c, "DENORMALIZE_COLUMNS");
    if (!main_output(c))
        return;
    NameTable joined = {0};
    Grouping group = {0};
    FOR_EACH (row, rows)
        name_table_put(&joined, cell(row, "INPUT_COLUMN"), row);
    FOR_EACH (column, input->columns)
        if (!name_table_get(&joined, column.name))
            add_key(&group, input, &column, column.name);
    FOR_EACH (column, input->columns) {
        const NameTable *row = name_table_get(&joined, column.name);
        if (!row)
            continue;
        const char *text = listed_text(column, column_in(input, column.name), false);
        if (cell_is_on(row, "MERGE"))
            text = pool_printf("[item for item in list(%s) distinct by item]", text);
        add_result(im, &group, plain_column(column.name, "String"),
                   pool_printf("join(%s, %s)", text, java_value(im, cell(row, "DELIMITER"))));
    }
    say_grouping(im, c, &group);
}
