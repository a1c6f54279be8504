/* A map's main input and its lookups. */
#include "talend/components/mapper/mapper.h"

#include "talend/components/database/database.h"
#include <string.h>

/* The key of a tree is a node, which has become a column. */
static const char *key_column(const Import *im, const Element *entry) {
    if (!same_text(entry->name, "children"))
        return attribute(entry, "name");
    Strings path = split_text(with_tree_columns(im, pool_printf("[%s]", attribute(entry, "xpath"))), ".");
    return path.items[path.count - 1];
}

static void add_keys(Mapper *m, const Element *holder, const Link *link, const Rows *row, Strings *keys,
                     bool *nullable) {
    FOR_EACH (entry, holder->children) {
        const char *java = has_word("mapperTableEntries nodes children", entry->name)
                               ? entry_expression(m->im, entry)
                               : NULL;
        add_keys(m, entry, link, row, keys, nullable);
        if (!java)
            continue;
        const char *name = key_column(m->im, entry);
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
    const char *filter = table_filter(im, table);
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

void add_mapper_inputs(Mapper *m) {
    Elements inputs = mapper_tables(m, "input");
    const Link *main = m->c->inputs.items[0];
    size_t lookups = 0;
    PUSH(m->matched, main->rows);
    PUSH(m->unmatched, main->rows);
    FOR_EACH (table, inputs)
        if (link_of_table(m->c->inputs, table) == main && table_filter(m->im, table))
            PUSH(m->lines, pool_printf("where %s;\n", java_value(m->im, table_filter(m->im, table))));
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
