#include "talend/script/outputs.h"

#include "talend/components/component.h"
#include "talend/script/script.h"
#include <string.h>

Values blank_values(Columns columns) {
    return copied_values(&(Rows){0}, columns);
}

Values copied_values(const Rows *input, Columns columns) {
    Values values = {0};
    FOR_EACH (column, columns)
        PUSH(values, (Value){column, column_named(input->columns, column.name) ? column_in(input, column.name)
                                                                               : NULL});
    return values;
}

void set_value(Values *values, const char *column, const char *text) {
    FOR_EACH (value, *values)
        if (same_text(value.column.name, column))
            values->items[value_index].text = text;
}

Columns columns_in(Values values) {
    Columns columns = {0};
    FOR_EACH (value, values)
        PUSH(columns, value.column);
    return columns;
}

static const char *text_of(Value value) {
    return value.text ? value.text : blank_of(value.column);
}

static const char *plain_assignment(Value value) {
    return pool_printf("%s = %s;\n", as_column(value.column.name), text_of(value));
}

const char *record_text(Values values) {
    Strings lines = {0};
    FOR_EACH (value, values)
        PUSH(lines, plain_assignment(value));
    return pool_printf("{\n%s}", join_strings(lines, ""));
}

static bool has_type_of(const Column *have, const Column *want) {
    const char *had = have->type ? have->type : "string", *wanted = want->type ? want->type : "string";
    return same_text(had, wanted) || (has_prefix(had, wanted) && had[strlen(wanted)] == '(');
}

static bool is_annotated_as(const Column *have, const Column *want) {
    return (!want->format || same_text(have->format, want->format)) &&
           same_text(have->annotations, want->annotations);
}

/* The input's column that the value copies, if it needs no conversion. */
static const Column *copied_column(const Value *value, const Rows *input) {
    const char *text = value->text ? unmarked(value->text) : "";
    size_t size = strlen(input->name);
    if (strncmp(text, input->name, size) != 0 || text[size] != '.')
        return NULL;
    const Column *column = column_named(input->columns, replaced(text + size + 1, "`", ""));
    return column && has_type_of(column, &value->column) && column->nullable <= value->column.nullable
               ? column
               : NULL;
}

static bool is_carried(const Value *value, const Rows *input) {
    const Column *column = copied_column(value, input);
    return column && same_text(column->name, value->column.name) && is_annotated_as(column, &value->column);
}

static const char *assignment(Import *im, Value *value, RowsList inputs, bool replaces) {

    bool is_plain = false;
    FOR_EACH (input, inputs) {
        const Column *source = copied_column(value, input);
        if (source) {
            value->column.nullable = source->nullable;
            is_plain = !value->column.format && !value->column.annotations;
        }
    }
    if (is_plain && !replaces)
        return plain_assignment(*value);
    return pool_printf("%s: %s = %s;\n", as_column(value->column.name), column_type_text(im, value->column),
                       text_of(*value));
}

/* How many values from `start` on are best written as `input.*` and replacements; or 0. */
static size_t run_length(Values values, size_t start, const Rows *input) {
    size_t end = start, carried = 0, best = 0;
    for (const Column *last = NULL; end < values.count; end++) {
        const Value *value = &values.items[end];
        const Column *column = column_named(input->columns, value->column.name);
        if (!column || (last && column <= last) || (column->annotations && !is_carried(value, input)))
            break;
        last = column;
        carried += is_carried(value, input);
        if (carried >= 2 && carried > input->columns.count - (end + 1 - start))
            best = end + 1 - start;
    }
    return best;
}

static const char *copy_run(Import *im, Value *run, size_t count, const Rows *input, RowsList inputs) {
    Strings left_out = {0}, replacements = {0};
    size_t next = 0;
    FOR_EACH (column, input->columns) {
        if (next == count || !same_text(run[next].column.name, column.name))
            PUSH(left_out, as_column(column.name));
        else if (is_carried(&run[next], input))
            run[next++].column = column;
        else
            PUSH(replacements, assignment(im, &run[next++], inputs, true));
    }
    return pool_printf("%s.*%s;\n%s", input->name,
                       left_out.count ? pool_printf(" except (%s)", join_strings(left_out, ", ")) : "",
                       join_strings(replacements, ""));
}

static Strings column_statements(Import *im, Values values, RowsList inputs) {
    Strings lines = {0};
    for (size_t i = 0; i < values.count;) {
        size_t count = 0;
        FOR_EACH (input, inputs)
            if (!count && (count = run_length(values, i, input)))
                PUSH(lines, copy_run(im, values.items + i, count, input, inputs));
        if (!count)
            PUSH(lines, assignment(im, &values.items[i], inputs, false));
        i += count ? count : 1;
    }
    return lines;
}

static bool is_automatic(const Value *value, RowsList inputs) {
    size_t holders = 0;
    bool copies = false;
    FOR_EACH (input, inputs) {
        const Column *column =
            same_text(input->name, "Var") ? NULL : column_named(input->columns, value->column.name);
        holders += column != NULL;
        copies |= column && copied_column(value, input) == column;
    }
    return holders == 1 && copies;
}

static Strings statements_with_automap(Values values, RowsList inputs) {
    Strings lines = {0};
    FOR_EACH (value, values)
        if (!is_automatic(&value, inputs))
            PUSH(lines, plain_assignment(value));
    if (lines.count < values.count)
        PUSH(lines, "automap;\n");
    return lines;
}

const char *output_for(Import *im, Link *link, const char *clauses, Values values, RowsList inputs) {
    Strings lines = column_statements(im, values, inputs), shorter = statements_with_automap(values, inputs);
    Columns columns = columns_in(values);
    if (columns.count == 0)
        refuse(im, "a link has no columns");
    const char *schema = shorter.count < lines.count ? schema_for(im, NULL, columns) : NULL;
    link->rows = new_rows(im, link->label, columns);
    return pool_printf("%soutput %s%s%s %s {\n%s}\n", take_remarks(im), link->rows->name, schema ? ": " : "",
                       schema ? schema : "", clauses, join_strings(schema ? shorter : lines, ""));
}

void say_map(Import *im, const Rows *input, const char *statements, Link *link, Values values) {
    RowsList inputs = {0};
    PUSH(inputs, input);
    say(im, "map %s {\n%s%s}", input->name, statements, output_for(im, link, "", values, inputs));
}

const Rows *conformed(Import *im, const Rows *rows, Columns wanted, bool by_position) {
    bool fits = rows->columns.count == wanted.count;
    Values values = {0};
    FOR_EACH (column, wanted) {
        const Column *placed = column_index < rows->columns.count ? &rows->columns.items[column_index] : NULL;
        const Column *have = by_position ? placed : column_named(rows->columns, column.name);
        if (!have)
            refuse_code(im, "its schema has a column that its input lacks", column.name);
        fits &= have && have == placed && same_text(have->name, column.name) && has_type_of(have, &column) &&
                is_annotated_as(have, &column);
        column.nullable = !have || have->nullable;
        PUSH(values, (Value){column, have ? column_in(rows, have->name) : NULL});
    }
    if (fits || wanted.count == 0)
        return rows;
    Link link = {.label = pool_printf("%s_out", rows->name)};
    say_map(im, rows, "", &link, values);
    return link.rows;
}

void pass_rows_on(Component *c, const Rows *rows) {
    FOR_EACH (link, c->outputs)
        if (has_word("FLOW MAIN", link->connector))
            link->rows = rows;
}

const Rows *rows_to_write(Import *im, Component *c) {
    pass_rows_on(c, input_of(c));
    if (columns_of(c).count == 0)
        remark(im, "its schema has no columns, so Talend writes no values; mapc writes those of its input");
    return conformed(im, input_of(c), c->type->written(im, c), false);
}
