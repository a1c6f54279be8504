/* tJoin, tIntervalMatch, and the start of any lookup. */
#include "talend/components/converters.h"
#include <string.h>

const Rows *looked_up_rows(Import *im, const Link *link) {
    bool has_own_name = same_text(link->rows->name, as_name(link->label));
    Rows *row = has_own_name ? NEW(Rows) : new_rows(im, link->label, (Columns){0});
    row->name = has_own_name ? link->rows->name : row->name;
    FOR_EACH (column, link->rows->columns) {
        column.nullable = true;
        PUSH(row->columns, column);
    }
    return row;
}

const char *lookup_head(const Link *link, const Rows *row, const char *arguments) {
    bool is_renamed = !same_text(row->name, link->rows->name);
    return pool_printf("lookup %s%s%s%s", link->rows->name, arguments, is_renamed ? " as " : "",
                       is_renamed ? row->name : "");
}

/* A setting may name it with the lookup's link in front. */
static const char *looked_up_column(const Rows *row, const char *path) {
    return column_in(row, strchr(path, '.') ? strrchr(path, '.') + 1 : path);
}

static Values main_values(Import *im, const Rows *main, const Link *link) {
    Values values = blank_values(wanted_columns(im, link));
    Columns sent = link_columns(link->source->inputs.items[0]);
    for (size_t i = 0; i < values.count && i < sent.count; i++)
        values.items[i].text = column_in(main, sent.items[i].name);
    return values;
}

static Values joined_values(Import *im, Component *c, const Rows *row, const Link *link) {
    Values values = main_values(im, input_of(c), link);
    TableRows taken = is_on(c, "USE_LOOKUP_COLS") ? table_setting(c, "LOOKUP_COLS") : (TableRows){0};
    FOR_EACH (pair, taken) {
        const Column *column = column_named(link_columns(link), cell(pair, "OUTPUT_COLUMN"));
        const char *text = looked_up_column(row, cell(pair, "LOOKUP_COLUMN"));
        if (column)
            set_value(&values, column->name,
                      column->nullable ? text : pool_printf("%s ?? %s", text, blank_of(*column)));
    }
    return values;
}

void convert_join(Import *im, Component *c) {
    if (c->inputs.count != 2) {
        refuse(im, "a tJoin needs a main input and a lookup");
        return;
    }
    const Rows *main = input_of(c), *row = looked_up_rows(im, c->inputs.items[1]);
    TableRows pairs = table_setting(c, "JOIN_KEY");
    Strings keys = {0};
    FOR_EACH (pair, pairs) {
        PUSH(keys, pool_printf("%s == %s", looked_up_column(row, cell(pair, "LOOKUP_COLUMN")),
                               column_in(main, cell(pair, "INPUT_COLUMN"))));
    }
    bool inner = is_on(c, "USE_INNER_JOIN");
    RowsList inputs = {0};
    PUSH(inputs, main);
    PUSH(inputs, row);
    Link *joined = main_output(c), *missed = output_from(c, "REJECT");
    const char *first = joined ? output_for(im, joined, "", joined_values(im, c, row, joined), inputs) : "";
    const char *second = missed ? output_for(im, missed, inner ? "unmatched" : "where false",
                                             main_values(im, main, missed), inputs)
                                : "";
    say(im, "map %s {\n%s%s last on %s nulls match;\n%s%s}", main->name, inner ? "inner " : "",
        lookup_head(c->inputs.items[1], row, ""), keys.count ? join_strings(keys, " && ") : "true", first,
        second);
}

/* A null bound is open, unless both are null. */
static const char *interval_test(Component *c, const Rows *row) {
    const char *value = column_in(input_of(c), setting(c, "MAIN_COLUMN"));
    const char *low = looked_up_column(row, setting(c, "LOOKUP_MIN")),
               *high = looked_up_column(row, setting(c, "LOOKUP_MAX"));
    const char *above =
        pool_printf("%s %s %s", value, switch_or(c, "LOOKUP_MIN_BOUNDS", true) ? ">=" : ">", low);
    const char *below = pool_printf("%s %s %s", value, is_on(c, "LOOKUP_MAX_BOUNDS") ? "<=" : "<", high);
    return pool_printf("(%s && (%s || %s == null)) || (%s && %s == null)", above, below, high, below, low);
}

void convert_interval_match(Import *im, Component *c) {
    Link *link = main_output(c);
    const Column *found = link ? column_named(link_columns(link), "LOOKUP") : NULL;
    if (c->inputs.count != 2 || !found) {
        refuse(im, "a tIntervalMatch needs a main input, a lookup and an output");
        return;
    }
    const Rows *row = looked_up_rows(im, c->inputs.items[1]);
    Values values = copied_values(input_of(c), wanted_columns(im, link));
    set_value(&values, found->name, or_zero(*found, looked_up_column(row, setting(c, "LOOKUP_COLUMN"))));
    remark(im, "mapc tries the intervals in turn and takes the first that fits; Talend halves a sorted list");
    say_map(im, input_of(c),
            pool_printf("%s first on %s;\n", lookup_head(c->inputs.items[1], row, ""), interval_test(c, row)),
            link, values);
}
