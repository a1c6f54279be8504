/* A map as a whole, and its variables. */
#include "talend/components/mapper/mapper.h"

/* A variable that is read before it is set has its value from the row before. */
static NameTable state_variables(const Mapper *m) {
    Elements tables = mapper_tables(m, "var");
    NameTable read = {0}, states = {0};
    FOR_EACH (table, tables) {
        Elements variables = table_entries(table);
        FOR_EACH (variable, variables) {
            note_members(&read, attribute(variable, "expression"), "Var");
            if (name_table_get(&read, attribute(variable, "name")))
                name_table_put(&states, attribute(variable, "name"), variable);
        }
    }
    return states;
}

static bool takes_both_rejects(const Element *table) {
    return attribute_is_on(table, "reject") && attribute_is_on(table, "rejectInnerJoin");
}

static bool works_on_missed_rows(const Mapper *m) {
    Elements variables = mapper_tables(m, "var"), outputs = mapper_tables(m, "output");
    FOR_EACH (table, variables)
        if (count_readers(table, "Numeric.sequence") + count_readers(table, "globalMap.put") > 0)
            return true;
    FOR_EACH (table, outputs)
        if (takes_both_rejects(table) || *attribute(table, "isJoinTableOf") ||
            (attribute_is_on(table, "rejectInnerJoin") && count_readers(table, "Var.") > 0))
            return true;
    return m->states.names.count > 0;
}

static void add_variables(Mapper *m, const Element *table) {
    Elements variables = table_entries(table);
    Strings lines = {0};
    size_t earlier_lines = m->lines.count;
    Rows *row = NEW(Rows);
    row->name = "Var";
    FOR_EACH (entry, variables) {
        Column column = read_column(entry);
        PUSH(row->columns, column);
        const char *java = entry_expression(m->im, entry), *name = as_column(column.name);
        const char *type = column_type_text(m->im, column),
                   *value = java ? java_value(m->im, java) : blank_of(column);
        if (name_table_get(&m->states, column.name)) {
            PUSH(m->lines, pool_printf("state %s: %s = %s;\n", name, type, blank_of(column)));
            PUSH(lines, pool_printf("%sVar.%s = %s;\n", take_remarks(m->im), name, value));
        } else {
            PUSH(lines, pool_printf("%svar %s: %s = %s;\n", take_remarks(m->im), name, type, value));
        }
    }
    if (m->lines.count == earlier_lines)
        PUSH(m->matched, row);
    PUSH(m->lines, join_strings(lines, ""));
}

void convert_mapper(Import *im, Component *c) {
    if (!c->mapping) {
        refuse(im, "this map is in the binary form of Talend 4; save the job in a later Studio");
        return;
    }
    Mapper m = {.im = im, .c = c};
    m.states = state_variables(&m);
    m.tests_joins = works_on_missed_rows(&m);
    add_mapper_inputs(&m);
    Elements variables = mapper_tables(&m, "var");
    FOR_EACH (table, variables)
        if (table_entries(table).count > 0)
            add_variables(&m, table);
    size_t before_outputs = m.lines.count;
    PUSH(m.lines, "");
    add_mapper_outputs(&m);
    m.lines.items[before_outputs] = join_strings(m.counters, "");
    say(im, "map %s {\n%s}%s", input_of(c)->name, join_strings(m.lines, ""), join_strings(m.unions, ""));
}
