/* The components that choose, order or merge whole rows. */
#include "talend/components/converters.h"

#include <stdlib.h>
#include <string.h>

static const Rows *same_rows(Import *im, Link *link, const char *otherwise, const Rows *input) {
    const Rows *rows =
        new_rows(im, link ? link->label : pool_printf("%s_%s", input->name, otherwise), input->columns);
    if (link)
        link->rows = rows;
    return rows;
}

/* A null fails every comparison but that with null. */
static const char *condition_of(Import *im, Component *c, const NameTable *row) {
    const char *name = cell(row, "INPUT_COLUMN"), *function = cell(row, "FUNCTION"),
               *sign = cell(row, "OPERATOR");
    const char *java = cell(row, "RVALUE"), *source = column_in(input_of(c), name);
    const Column *column = column_named(input_of(c)->columns, name);
    if (!column || !has_word("== != < <= > >=", sign))
        return refuse_code(im, "a condition has no column or no operator", name);
    if (*function) {
        const char *template = replaced(replaced(function, "$operator", sign), "$target", java);
        return java_operand(im, replaced(template, "$source", pool_printf("input_row.%s", name)));
    }
    const char *text = java_text(java), *constant = text ? constant_of(im, *column, text) : NULL;
    const char *test = pool_printf("%s %s %s", source, sign,
                                   constant && !is_private_text(text) ? constant : java_operand(im, java));
    bool passes_null =
        column->nullable && !same_text(java, "null") && (*sign == '!' || (*sign == '=' && !text));
    return passes_null ? pool_printf("(%s != null && %s)", source, test) : test;
}

void convert_filter(Import *im, Component *c) {
    const Rows *input = input_of(c);
    TableRows rows = table_setting(c, "CONDITIONS");
    Strings conditions = {0};
    add_alias(im, "input_row", input->name);
    FOR_EACH (row, rows)
        PUSH(conditions, condition_of(im, c, row));
    const char *advanced = setting(c, "ADVANCED_COND"),
               *joint = same_text(setting(c, "LOGICAL_OP"), "||") ? " || " : " && ";
    if (is_on(c, "USE_ADVANCED") && !is_blank_java(advanced))
        PUSH(conditions, (conditions.count ? java_operand : java_value)(im, advanced));
    const char *condition = conditions.count ? join_strings(conditions, joint) : "true";
    Link *kept = output_from(c, "FILTER"), *rejected = output_from(c, "REJECT");
    const Rows *others =
        rejected ? new_rows(im, pool_printf("%s_raw", rejected->label), input->columns) : NULL;
    say(im, "flow %s = filter %s where %s%s%s;", same_rows(im, kept, "kept", input)->name, input->name,
        condition, others ? " otherwise " : "", others ? others->name : "");
    if (!others)
        return;
    Values values = copied_values(others, wanted_columns(im, rejected));
    set_value(&values, "errorMessage", as_literal(pool_printf("%s failed", unmarked(condition))));
    remark(im, "errorMessage gives the whole condition, and in Talend the parts that failed");
    say_map(im, others, "", rejected, values);
}

void convert_sort(Import *im, Component *c) {
    const Rows *input = input_of(c);
    TableRows criteria = table_setting(c, "CRITERIA");
    Strings keys = {0};
    FOR_EACH (criterion, criteria) {
        const Column *column = column_named(input->columns, cell(criterion, "COLNAME"));
        const char *key = as_name(cell(criterion, "COLNAME"));
        if (column && same_text(cell(criterion, "SORT"), "alpha") &&
            !has_word("String Character Object", column->java_type))
            key = same_text(column->java_type, "Date")
                      ? pool_printf("%s.format(" JAVA_DATE_PATTERN ") ?? \"null\"",
                                    column_in(input, column->name))
                      : pool_printf("String.valueOf(%s) ?? \"null\"", column_in(input, column->name));
        else if (column && same_text(column->java_type, "String") &&
                 !same_text(cell(criterion, "SORT"), "alpha"))
            remark(im, "Talend cannot sort text as numbers or dates; mapc sorts it as text");
        PUSH(keys, pool_printf("%s%s", key, same_text(cell(criterion, "ORDER"), "desc") ? " desc" : ""));
    }
    if (keys.count == 0)
        pass_rows_on(c, input);
    else
        say(im, "flow %s = sort %s by %s;", same_rows(im, main_output(c), "sorted", input)->name, input->name,
            join_strings(keys, ", "));
}

static const char *unique_keys(Import *im, Component *c, const Rows *rows) {
    TableRows choices = table_setting(c, "UNIQUE_KEY");
    Strings keys = {0};
    bool by_value = is_on(c, "CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL");
    FOR_EACH (column, rows->columns) {
        const NameTable *choice = row_for_column(choices, column.name);
        if (!cell_is_on(choice, "KEY_ATTRIBUTE"))
            continue;
        if (same_text(column.java_type, "BigDecimal") && !by_value)
            remark(im, "the keys 1.0 and 1.00 differ in Talend, and match in mapc");
        bool folds = same_text(column.java_type, "String") && !cell_is_on(choice, "CASE_SENSITIVE");
        PUSH(keys,
             folds ? pool_printf("%s.toLowerCase()", column_in(rows, column.name)) : as_name(column.name));
    }
    return join_strings(keys, ", ");
}

void convert_unique(Import *im, Component *c) {
    const Rows *input = input_of(c);
    Link *first = output_from(c, "UNIQUE"), *again = output_from(c, "DUPLICATE");
    const char *keys = unique_keys(im, c, input);
    bool once = is_on(c, "ONLY_ONCE_EACH_DUPLICATED_KEY");
    const Rows *unique = same_rows(im, first, "unique", input),
               *others = again ? same_rows(im, once ? NULL : again, "again", input) : NULL;
    if (*keys)
        say(im, "flow %s = distinct %s by %s%s%s;", unique->name, input->name, keys,
            others ? " duplicates " : "", others ? others->name : "");
    else
        say(im, "flow %s = filter %s where true%s%s;", unique->name, input->name, others ? " otherwise " : "",
            others ? others->name : "");
    if (others && once)
        say(im, "flow %s = distinct %s by %s;", same_rows(im, again, "", input)->name, others->name,
            *keys ? unique_keys(im, c, others) : "1");
}

void convert_sample(Import *im, Component *c) {
    const Rows *input = input_of(c);
    const char *text = java_text(setting(c, "RANGE")),
               *range = replaced(replaced(text ? text : "", " ", ""), "\n", "");
    const char *name = same_rows(im, main_output(c), "sample", input)->name;
    if (!fits_pattern(range, "^([0-9]{1,9}(\\.\\.[0-9]{1,9})?(,|$))+$")) {
        refuse_code(im, "the range must be a plain list of numbers", setting(c, "RANGE"));
        return;
    }
    if (fits_pattern(range, "^[01]\\.\\.[0-9]+$")) {
        say(im, "flow %s = limit %s %ld;", name, input->name, strtol(range + strlen("1.."), NULL, 10));
        return;
    }
    Strings parts = split_text(range, ","), tests = {0};
    FOR_EACH (part, parts) {
        char *rest;
        long first = strtol(part, &rest, 10);
        if (*part)
            PUSH(tests, *rest ? pool_printf("Var.number >= %ld && Var.number <= %ld", first,
                                            strtol(rest + 2, NULL, 10))
                              : pool_printf("Var.number == %ld", first));
    }
    say(im, "map %s {\nstate number: long = 0;\nVar.number += 1;\noutput %s where %s {\n%s.*;\n}\n}",
        input->name, name, join_strings(tests, " || "), input->name);
}

const char *union_of(Import *im, Link *link, RowsList inputs) {
    Columns columns = {0};
    Strings names = {0};
    FOR_EACH (column, inputs.items[0]->columns) {
        FOR_EACH (input, inputs)
            column.nullable |=
                column_index >= input->columns.count || input->columns.items[column_index].nullable;
        PUSH(columns, column);
    }
    FOR_EACH (input, inputs)
        PUSH(names, input->name);
    link->rows = new_rows(im, link->label, columns);
    return pool_printf("flow %s = union %s;", link->rows->name, join_strings(names, ", "));
}

void say_union(Import *im, Link *link, RowsList inputs) {
    if (inputs.count == 1)
        link->rows = inputs.items[0];
    else
        say(im, "%s", union_of(im, link, inputs));
}

/* Talend pairs the columns of the link, whatever their order in the mapc flow. */
const Rows *as_sent(Import *im, const Link *link) {
    Columns sent = link_columns(link), renamed = {0};
    FOR_EACH (column, sent) {
        const Column *have = column_named(link->rows->columns, column.name);
        PUSH(renamed, have ? *have : column);
    }
    return conformed(im, link->rows, renamed, false);
}

static const Rows *by_position(Import *im, const Link *link, Columns wanted) {
    return conformed(im, as_sent(im, link), wanted, true);
}

void convert_replicate(Import *im, Component *c) {
    Columns own = columns_of(c), sent = link_columns(c->inputs.items[0]);
    bool is_renamed = false;
    FOR_EACH (column, own)
        is_renamed |= column_index >= sent.count || !same_text(sent.items[column_index].name, column.name);
    pass_rows_on(c, is_renamed ? by_position(im, c->inputs.items[0], own) : input_of(c));
}

/* Whether an Iterate link repeats the head of the flow. */
static bool is_repeated(const Link *link) {
    const Component *head = link->source;
    while (head->inputs.count > 0)
        head = head->inputs.items[0]->source;
    return head->causes.count > 0 && head->causes.items[0]->kind == LINK_ITERATE && !listed_by(head);
}

void convert_unite(Import *im, Component *c) {
    if (!main_output(c))
        return;
    RowsList inputs = {0};
    FOR_EACH (link, c->inputs)
        if (is_repeated(link))
            refuse(im, "mapc cannot gather the rows of several iterations into one flow");
    FOR_EACH (link, c->inputs)
        PUSH(inputs, by_position(im, link, wanted_columns(im, main_output(c))));
    say_union(im, main_output(c), inputs);
}
