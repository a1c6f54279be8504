/* Java can name the row of an earlier link, since Talend takes one row at a time through a subjob. In mapc
   such a value travels on as a further column, named `link.column`. */
#include "talend/script/outputs.h"

#include "talend/components/component.h"
#include "talend/java/java.h"
#include "talend/script/aliases.h"

enum { MAX_DISTANCE = 20 };

static bool takes_row_by_row(const Component *c) {
    return has_word("tMap tJavaRow", c->kind) ||
           (c->type->flags & KEEPS_ROWS && !(c->type->flags & MERGES) && !same_text(c->kind, "tSortRow"));
}

static void add_expressions(Strings *javas, const Element *element) {
    PUSH(*javas, attribute(element, "expression"));
    PUSH(*javas, attribute(element, "expressionFilter"));
    FOR_EACH (child, element->children)
        add_expressions(javas, child);
}

static void add_later_java(Strings *javas, const Link *link, int distance) {
    const Component *c = link->target;
    if (distance == MAX_DISTANCE || link->kind != LINK_MAIN || c->inputs.items[0]->source != link->source)
        return;
    const Setting *code = name_table_get(&c->settings, "CODE");
    if (code)
        PUSH(*javas, code->value);
    if (c->mapping)
        add_expressions(javas, c->mapping);
    FOR_EACH (next, c->outputs)
        if (takes_row_by_row(c) && next == next->target->inputs.items[0])
            add_later_java(javas, next, distance + 1);
}

Values carried_values(Import *im, const Link *link) {
    Strings javas = {0};
    add_later_java(&javas, link, 0);
    const char *later = join_strings(javas, "\n");
    Values values = {0};
    for (int i = 0; i < MAX_DISTANCE && link->source->inputs.count > 0 && takes_row_by_row(link->source);
         i++) {
        link = link->source->inputs.items[0];
        Columns columns = link_columns(link);
        NameTable read = {0};
        note_members(&read, later, link->label);
        FOR_EACH (column, columns) {
            Column carried = plain_column(pool_printf("%s.%s", link->label, column.name), column.java_type);
            if (name_table_get(&read, column.name))
                PUSH(values, (Value){carried, java_value(im, carried.name)});
        }
    }
    return values;
}

const char *carried_column(const Import *im, const char *label, const char *column) {
    const Link *input = im->component->inputs.count > 0 ? im->component->inputs.items[0] : NULL;
    const char *name = pool_printf("%s.%s", label, column);
    const Alias *row = input ? find_alias(im, input->label) : NULL;
    return row && input->rows && column_named(input->rows->columns, name)
               ? pool_printf("%s.%s", row->text, as_column(name))
               : NULL;
}
