/* A map's outputs: which rows each takes, and those that are made of several tables. */
#include "talend/components/mapper/mapper.h"

static bool catches_errors(const Element *table) {
    return attribute_is_on(table, "isErrorRejectTable") || attribute_is_on(table, "errorReject");
}

static bool is_ordinary(const Element *table) {
    return !catches_errors(table) && !attribute_is_on(table, "reject") &&
           !attribute_is_on(table, "rejectInnerJoin");
}

/* "" for an ordinary output, and NULL for one that no row can reach. */
static const char *role_of(Mapper *m, const Element *table) {
    bool takes_others = attribute_is_on(table, "reject") && !m->has_open_output;
    bool takes_misses = attribute_is_on(table, "rejectInnerJoin") && m->has_inner_lookup;
    if (catches_errors(table))
        return is_on(m->c, "DIE_ON_ERROR") ? NULL : "errors";
    return takes_misses ? "unmatched" : takes_others ? "otherwise" : is_ordinary(table) ? "" : NULL;
}

static const char *clauses_of(Mapper *m, const Element *table, const char *role) {
    if (!role)
        return "where false";
    Strings conditions = {0};
    if (m->joins.count > 0 && !same_text(role, "errors")) {
        bool misses = same_text(role, "unmatched");
        const char *joined = join_strings(m->joins, " && ");
        PUSH(conditions, misses ? pool_printf(m->joins.count > 1 ? "(%s)" : "%s",
                                              replaced(replaced(joined, " != ", " == "), " && ", " || "))
                                : joined);
        role = misses ? "" : role;
    }
    if (same_text(role, "otherwise"))
        FOR_EACH (filter, m->unlinked_filters)
            PUSH(conditions, pool_printf("!%s", java_operand(m->im, filter)));
    const char *filter = table_filter(m->im, table);
    if (filter)
        PUSH(conditions, (conditions.count ? java_operand : java_value)(m->im, filter));
    return pool_printf("%s%s%s", role, conditions.count ? " where " : "", join_strings(conditions, " && "));
}

static Values output_values(Mapper *m, const Element *table, const Link *link) {
    Elements given = table_entries(table);
    if (given.count == 1 && same_text(attribute(given.items[0], "type"), "id_Document") &&
        given.items[0]->children.count)
        return document_values(m->im, table, given.items[0], link);
    Values values = blank_values(wanted_columns(m->im, link));
    FOR_EACH (entry, given) {
        const char *java = entry_expression(m->im, entry), *name = attribute(entry, "name");
        if (java && column_named(link_columns(link), name))
            set_value(&values, name, java_value(m->im, java));
    }
    if (catches_errors(table)) {
        remark(m->im, "errorMessage has mapc's words, and errorStackTrace its code for the error");
        if (m->states.names.count > 0)
            remark(m->im, "a row that fails still changes Talend's variables, and not mapc's state");
        set_value(&values, "errorMessage", "error.message");
        set_value(&values, "errorStackTrace", "error.code");
    }
    Values carried = carried_values(m->im, link);
    FOR_EACH (value, carried)
        PUSH(values, value);
    return values;
}

static void add_output(Mapper *m, const Element *table, Link *link, const char *role, const char *position) {
    const Alias *outer = m->im->aliases;
    bool misses = same_text(role, "unmatched");
    FOR_EACH (input, m->c->inputs)
        if (misses && input_index > 0 && find_alias(m->im, input->label))
            add_alias(m->im, input->label, find_alias(m->im, input->label)->text)->blanks =
                link_columns(input);
    RowsList inputs = misses ? m->unmatched : m->matched;
    inputs.count = same_text(role, "errors") ? 1 : inputs.count;
    const char *clauses = clauses_of(m, table, role);
    Values values = output_values(m, table, link);
    if (position)
        PUSH(values, (Value){plain_column(position, "Long"), pool_printf("Var.%s", position)});
    PUSH(m->lines, pool_printf("%s%s", m->lines.count > 1 ? "\n" : "",
                               output_for(m->im, link, clauses, values, inputs)));
    m->im->aliases = outer;
}

typedef struct Part {
    const Element *table;
    const char *role;
} Part;

typedef VECTOR(Part) Parts;

/* Talend fills the tables of each row in this order. */
static int rank_of(const Element *table) {
    return 2 * attribute_is_on(table, "reject") + attribute_is_on(table, "rejectInnerJoin");
}

/* Each part is an output, and the rows' positions put their union back in input order. */
static void add_parts(Mapper *m, Parts parts, Link *link) {
    const char *position = fresh_name(m->im, plain_name(pool_printf("%s_position", link->label)));
    RowsList results = {0};
    PUSH(m->counters, pool_printf("state %s: long = 0;\nVar.%s += 1;\n", position, position));
    for (int rank = 0; rank < 4; rank++)
        FOR_EACH (part, parts) {
            if (rank_of(part.table) != rank)
                continue;
            Link own = *link;
            own.label = pool_printf("%s_%zu", link->label, results.count + 1);
            add_output(m, part.table, &own, part.role, position);
            PUSH(results, own.rows);
        }
    Link all = {.label = pool_printf("%s_all", link->label)};
    const char *united = union_of(m->im, &all, results);
    link->rows = new_rows(m->im, link->label, all.rows->columns);
    PUSH(m->unions,
         pool_printf("\n%s\nflow %s = sort %s by %s;", united, link->rows->name, all.rows->name, position));
}

/* A table for both kinds of reject, or one with join tables, has several parts. */
static void add_table(Mapper *m, const Element *main, Link *link) {
    Elements outputs = mapper_tables(m, "output");
    Parts parts = {0};
    FOR_EACH (table, outputs) {
        if (table != main && !same_text(attribute(table, "isJoinTableOf"), attribute(main, "name")))
            continue;
        PUSH(parts, (Part){table, role_of(m, table)});
        if (same_text(role_of(m, table), "unmatched") && attribute_is_on(table, "reject") &&
            !m->has_open_output)
            PUSH(parts, (Part){table, "otherwise"});
    }
    if (parts.count == 1)
        add_output(m, main, link, parts.items[0].role, NULL);
    else
        add_parts(m, parts, link);
}

void add_mapper_outputs(Mapper *m) {
    Elements outputs = mapper_tables(m, "output");
    bool keeps_errors = false;
    FOR_EACH (table, outputs) {
        const char *filter = table_filter(m->im, table);
        bool is_linked = link_of_table(m->c->outputs, table);
        FOR_EACH (other, outputs)
            is_linked |= same_text(attribute(other, "name"), attribute(table, "isJoinTableOf")) &&
                         link_of_table(m->c->outputs, other);
        m->has_open_output |= is_ordinary(table) && !filter;
        keeps_errors |= catches_errors(table) && is_linked;
        if (is_ordinary(table) && filter && !is_linked)
            PUSH(m->unlinked_filters, filter);
    }
    if (!switch_or(m->c, "DIE_ON_ERROR", true) && !keeps_errors)
        remark(m->im,
               "Talend drops a row whose expression fails; mapc stops, unless an errors output takes it");
    FOR_EACH (table, outputs) {
        Link *link = link_of_table(m->c->outputs, table);
        if (link && !link->rows)
            add_table(m, table, link);
    }
}
