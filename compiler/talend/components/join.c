/* tJoin, and the start of any lookup. */
#include "talend/components/converters.h"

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
        Strings path = split_text(cell(pair, "LOOKUP_COLUMN"), ".");
        const char *text = column_in(row, path.items[path.count - 1]);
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
        Strings path = split_text(cell(pair, "LOOKUP_COLUMN"), ".");
        PUSH(keys, pool_printf("%s == %s", column_in(row, path.items[path.count - 1]),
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
