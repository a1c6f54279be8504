/* tMap, and tXMLMap, whose tables are trees. */
#include "talend/components/converters.h"

#include "talend/java.h"
#include <string.h>

typedef struct Mapper {
    Import *im;
    Component *c;
    Strings lines;
    RowsList matched, unmatched; /* the inputs, as the two kinds of output see them */
    bool has_inner_lookup, has_open_output;
    Strings unlinked_filters, counters, unions;
    /* Talend computes the variables also for a row that misses an inner lookup. Where that shows, the
       lookups are outer ones, and the outputs test them. */
    bool tests_joins;
    Strings joins; /* those tests */
} Mapper;

static Elements tables(const Mapper *m, const char *side) {
    bool has_trees = same_text(m->c->kind, "tXMLMap") && !same_text(side, "var");
    return children_named(m->c->mapping, pool_printf("%s%s", side, has_trees ? "Trees" : "Tables"));
}

static Elements entries(const Element *table) {
    Elements flat = children_named(table, "mapperTableEntries");
    return flat.count ? flat : children_named(table, "nodes");
}

static size_t count_readers(const Element *element, const char *place) {
    size_t count = strstr(attribute(element, "expression"), place) ||
                   strstr(attribute(element, "expressionFilter"), place);
    FOR_EACH (child, element->children)
        count += count_readers(child, place);
    return count;
}

static bool is_idle_place(const Element *mapping, const char *place) {
    return !has_prefix(place, "context.") && !has_prefix(place, "Var.") && count_readers(mapping, place) == 1;
}

/* In `row.x = v` and `c ? row.x = v : row.x` the assignment is just its value, if nothing else reads that
   column. */
static const char *without_idle_assignment(const Element *mapping, const char *java) {
    if (fits_pattern(java, "^[[:space:]]*[[:alnum:]_]+\\.[[:alnum:]_]+[[:space:]]*=[^=]")) {
        const char *place = trimmed(pool_copy(java, strcspn(java, "="))), *value = strchr(java, '=') + 1;
        return is_idle_place(mapping, place) ? value : java;
    }
    const char *mark = strchr(java, '?'), *equals = mark ? strchr(mark, '=') : NULL;
    if (!equals ||
        !fits_pattern(mark, "^\\?[[:space:]]*[[:alnum:]_]+\\.[[:alnum:]_]+[[:space:]]*=[^=?]+:[^?=]+$"))
        return java;
    const char *place = trimmed(pool_copy(mark + 1, (size_t)(equals - mark - 1)));
    const char *shorter = pool_printf("%.*s%s", (int)(mark + 1 - java), java, equals + 1);
    const Node *whole = parse_java(scan_java(shorter));
    bool is_idle = whole && whole->kind == NODE_CONDITIONAL && !parse_java(scan_java(java)) &&
                   is_idle_place(mapping, place);
    return is_idle ? shorter : java;
}

/* NULL if there is none. */
static const char *expression(const Import *im, const Element *element, const char *name) {
    const char *java = with_tree_columns(im, attribute(element, name));
    return is_blank_java(java) ? NULL : without_idle_assignment(im->component->mapping, java);
}

static const char *filter_of(const Import *im, const Element *table) {
    return attribute_is_on(table, "activateExpressionFilter") ? expression(im, table, "expressionFilter")
                                                              : NULL;
}

Link *link_of_table(Links links, const Element *table) {
    FOR_EACH (link, links)
        if (same_text(link->label, attribute(table, "name")))
            return link;
    FOR_EACH (link, links)
        if (link->source->mapping && same_text(link->table, attribute(table, "name")))
            return link;
    return NULL;
}

static void add_keys(Mapper *m, const Element *holder, const Link *link, const Rows *row, Strings *keys,
                     bool *nullable) {
    FOR_EACH (entry, holder->children) {
        const char *java = has_word("mapperTableEntries nodes children", entry->name)
                               ? expression(m->im, entry, "expression")
                               : NULL;
        add_keys(m, entry, link, row, keys, nullable);
        if (!java)
            continue;
        const char *name = attribute(entry, "name");
        if (same_text(entry->name, "children"))
            name =
                strrchr(pool_printf(".%s",
                                    with_tree_columns(m->im, pool_printf("[%s]", attribute(entry, "xpath")))),
                        '.') +
                1;
        const Column *column = column_named(link->rows->columns, name);
        *nullable |= !column || column->nullable;
        if (column && same_text(column->java_type, "BigDecimal") &&
            !is_on(m->c, "CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL"))
            remark(m->im, "the keys 1.0 and 1.00 differ in Talend, and match in mapc");
        if (!has_word("= ==", *attribute(entry, "operator") ? attribute(entry, "operator") : "="))
            refuse(m->im, "a lookup's key has an operator other than =");
        const char *key = java_operand(m->im, java);
        if (m->joins.count > 0)
            key = pool_printf("(%s ? %s : null)", join_strings(m->joins, " && "), key);
        PUSH(*keys, pool_printf("%s == %s", column_in(row, name), key));
    }
}

static const char *match_mode(Mapper *m, const Element *table, bool has_keys) {
    const char *mode = attribute(table, "matchingMode");
    if (same_text(mode, "FIRST_MATCH"))
        return "first";
    if (has_word("UNIQUE_MATCH LAST_MATCH", mode) || (!*mode && has_keys))
        return "last";
    if (*mode && !same_text(mode, "ALL_MATCHES") && (has_keys || !same_text(mode, "ALL_ROWS")))
        refuse(m->im, "a lookup has the match model %s with these keys", plain_name(mode));
    return "all";
}

/* Gives the arguments that reload the lookup for each row. */
static const char *reload_arguments(Mapper *m, const Element *table, const Link *link) {
    const char *mode = attribute(table, "lookupMode");
    if (attribute_is_on(table, "persistent"))
        remark(m->im, "with a lookup on disk Talend gives rows in key order, and mapc in input order");
    if (!*mode || same_text(mode, "LOAD_ONCE"))
        return "";
    Elements values = children_named(table, "globalMapKeysValues");
    if (reaches_database(m->c))
        remark(m->im, "a reloaded lookup may not see the rows that this step writes");
    if (values.count > 0 && !link->rows->has_parameters)
        refuse(m->im, "a lookup that is reloaded for each row must come straight from its input");
    Strings arguments = {0};
    FOR_EACH (value, values)
        PUSH(arguments, java_value(m->im, attribute(value, "expression")));
    return values.count ? pool_printf("(%s)%s", join_strings(arguments, ", "),
                                      same_text(mode, "RELOAD") ? "" : " cached")
                        : "";
}

static void add_lookup(Mapper *m, const Element *table, const Link *link) {
    Import *im = m->im;
    bool inner = attribute_is_on(table, "innerJoin"), nullable = false;
    const Rows *row = looked_up_rows(im, link);
    const char *head = lookup_head(link, row, reload_arguments(m, table, link));
    Strings keys = {0};
    add_keys(m, table, link, row, &keys, &nullable);
    const char *mode = match_mode(m, table, keys.count > 0);
    Alias *alias = add_alias(im, link->label, row->name);
    const char *filter = filter_of(im, table);
    bool skips_pairs = filter && !inner && keys.count == 0;
    bool drops = inner && !m->tests_joins;
    FOR_EACH (join, m->joins)
        PUSH(keys, join);
    const char *on =
        keys.count ? pool_printf(" on %s%s", join_strings(keys, " && "), nullable ? " nulls match" : "") : "";
    const char *where = filter && !skips_pairs ? pool_printf(" where %s", java_value(im, filter)) : "";
    PUSH(m->lines,
         pool_printf("%s%s%s %s%s%s;\n", take_remarks(im), drops ? "inner " : "", head, mode, on, where));
    if (skips_pairs)
        PUSH(m->lines, pool_printf("where %s == null || %s;\n", row->name, java_operand(im, filter)));
    alias->blanks = drops ? (Columns){0} : link_columns(link);
    if (inner && !drops)
        PUSH(m->joins, pool_printf("%s != null", row->name));
    m->has_inner_lookup |= inner;
    Rows *present = NEW(Rows);
    *present = (Rows){.name = row->name, .columns = link->rows->columns};
    PUSH(m->matched, drops ? present : row);
    PUSH(m->unmatched, row);
}

static void add_inputs(Mapper *m) {
    Elements inputs = tables(m, "input");
    const Link *main = m->c->inputs.items[0];
    size_t lookups = 0;
    PUSH(m->matched, main->rows);
    PUSH(m->unmatched, main->rows);
    FOR_EACH (table, inputs)
        if (link_of_table(m->c->inputs, table) == main && filter_of(m->im, table))
            PUSH(m->lines, pool_printf("where %s;\n", java_value(m->im, filter_of(m->im, table))));
    FOR_EACH (table, inputs) {
        const Link *link = link_of_table(m->c->inputs, table);
        if (link && link != main) {
            add_lookup(m, table, link);
            lookups++;
        }
    }
    if (lookups + 1 != m->c->inputs.count)
        refuse(m->im, "an input link has no table in the map");
}

/* One that is read before it is set has its value from the row before. */
static bool is_state(Elements variables, size_t index) {
    const char *name = pool_printf("Var.%s", attribute(variables.items[index], "name"));
    for (size_t i = 0; i <= index; i++)
        if (after_name(attribute(variables.items[i], "expression"), name))
            return true;
    return false;
}

static bool keeps_state(const Mapper *m) {
    Elements holders = tables(m, "var");
    FOR_EACH (holder, holders) {
        Elements variables = entries(holder);
        for (size_t i = 0; i < variables.count; i++)
            if (is_state(variables, i))
                return true;
    }
    return false;
}

static bool takes_both_rejects(const Element *table) {
    return attribute_is_on(table, "reject") && attribute_is_on(table, "rejectInnerJoin");
}

static bool works_on_missed_rows(const Mapper *m) {
    Elements variables = tables(m, "var"), outputs = tables(m, "output");
    FOR_EACH (table, variables)
        if (count_readers(table, "Numeric.sequence") + count_readers(table, "globalMap.put") > 0)
            return true;
    FOR_EACH (table, outputs)
        if (takes_both_rejects(table) || *attribute(table, "isJoinTableOf") ||
            (attribute_is_on(table, "rejectInnerJoin") && count_readers(table, "Var.") > 0))
            return true;
    return keeps_state(m);
}

static void add_variables(Mapper *m, const Element *table) {
    Elements variables = entries(table);
    Strings lines = {0};
    size_t earlier_lines = m->lines.count;
    Rows *row = NEW(Rows);
    row->name = "Var";
    FOR_EACH (entry, variables) {
        Column column = read_column(entry);
        PUSH(row->columns, column);
        const char *java = expression(m->im, entry, "expression"), *name = as_column(column.name);
        const char *type = column_type_text(m->im, column),
                   *value = java ? java_value(m->im, java) : blank_of(column);
        if (is_state(variables, entry_index)) {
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
    const char *filter = filter_of(m->im, table);
    if (filter)
        PUSH(conditions, (conditions.count ? java_operand : java_value)(m->im, filter));
    return pool_printf("%s%s%s", role, conditions.count ? " where " : "", join_strings(conditions, " && "));
}

static Values output_values(Mapper *m, const Element *table, const Link *link) {
    Elements given = entries(table);
    if (given.count == 1 && same_text(attribute(given.items[0], "type"), "id_Document") &&
        given.items[0]->children.count)
        return document_values(m->im, table, given.items[0], link);
    Values values = copied_values(&(Rows){0}, wanted_columns(m->im, link));
    FOR_EACH (entry, given) {
        const char *java = expression(m->im, entry, "expression"), *name = attribute(entry, "name");
        if (java && column_named(link_columns(link), name))
            set_value(&values, name, java_value(m->im, java));
    }
    if (catches_errors(table)) {
        remark(m->im, "errorMessage has mapc's words, and errorStackTrace its code for the error");
        if (keeps_state(m))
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
        if (misses && input_index > 0 && find_alias(m->im, input->label, false))
            add_alias(m->im, input->label, find_alias(m->im, input->label, false)->text)->blanks =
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
    Elements outputs = tables(m, "output");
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

static void add_outputs(Mapper *m) {
    Elements outputs = tables(m, "output");
    bool keeps_errors = false;
    FOR_EACH (table, outputs) {
        const char *filter = filter_of(m->im, table);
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

void convert_mapper(Import *im, Component *c) {
    if (!c->mapping) {
        refuse(im, "this map is in the binary form of Talend 4; save the job in a later Studio");
        return;
    }
    Mapper m = {.im = im, .c = c};
    setting(c, "CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL");
    m.tests_joins = works_on_missed_rows(&m);
    add_inputs(&m);
    Elements variables = tables(&m, "var");
    FOR_EACH (table, variables)
        if (entries(table).count > 0)
            add_variables(&m, table);
    size_t before_outputs = m.lines.count;
    PUSH(m.lines, "");
    add_outputs(&m);
    m.lines.items[before_outputs] = join_strings(m.counters, "");
    say(im, "map %s {\n%s}%s", input_of(c)->name, join_strings(m.lines, ""), join_strings(m.unions, ""));
}
