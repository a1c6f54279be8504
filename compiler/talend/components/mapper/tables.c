/* A map's tables, as the Talend job holds them. */
#include "talend/components/mapper/mapper.h"

#include "talend/java/translation.h"
#include <string.h>

Elements mapper_tables(const Mapper *m, const char *side) {
    bool has_trees = same_text(m->c->kind, "tXMLMap") && !same_text(side, "var");
    return children_named(m->c->mapping, pool_printf("%s%s", side, has_trees ? "Trees" : "Tables"));
}

Elements table_entries(const Element *table) {
    Elements flat = children_named(table, "mapperTableEntries");
    return flat.count ? flat : children_named(table, "nodes");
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

size_t count_readers(const Element *element, const char *place) {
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

static const char *expression(const Import *im, const Element *element, const char *name) {
    const char *java = with_tree_columns(im, attribute(element, name));
    return is_blank_java(java) ? NULL : without_idle_assignment(im->component->mapping, java);
}

const char *entry_expression(const Import *im, const Element *entry) {
    return expression(im, entry, "expression");
}

const char *table_filter(const Import *im, const Element *table) {
    return attribute_is_on(table, "activateExpressionFilter") ? expression(im, table, "expressionFilter")
                                                              : NULL;
}
