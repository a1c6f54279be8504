/* The parameters of an input that a tMap reloads for each row. */
#include "talend/components/mapper/mapper.h"

#include <string.h>

/* That of the column which it copies, or else of the cast which reads it. */
static const char *argument_type(const Import *im, const Component *mapper, const char *java,
                                 const char *key) {
    FOR_EACH (link, mapper->inputs) {
        const char *row = pool_printf("%s.", link->label);
        const Column *column = has_prefix(trimmed(java), row)
                                   ? column_named(link_columns(link), trimmed(java) + strlen(row))
                                   : NULL;
        if (column && column->type)
            return column->type;
    }
    Strings casts = TEXTS("Integer", "Long", "Double", "Float", "BigDecimal", "Date", "Boolean", "Short");
    FOR_EACH (cast, casts)
        if (strstr(im->item_text, pool_printf("%s)globalMap.get(&quot;%s&quot;)", cast, key)))
            return plain_column("", cast).type;
    return "string";
}

const char *reload_parameters(Import *im, const Link *link) {
    const Component *target = link->target;
    Elements inputs =
        target->mapping && link->kind == LINK_LOOKUP ? target->mapping->children : (Elements){0};
    Strings parameters = {0};
    FOR_EACH (table, inputs) {
        if (!has_word("input*", table->name) || link_of_table(target->inputs, table) != link ||
            !strstr(attribute(table, "lookupMode"), "RELOAD"))
            continue;
        Elements values = children_named(table, "globalMapKeysValues");
        FOR_EACH (value, values) {
            const char *key = java_text(attribute(value, "name"));
            const char *name = fresh_name(im, plain_name(key ? key : ""));
            alias_key(im, key, name);
            PUSH(parameters,
                 pool_printf("%s: %s?", name,
                             argument_type(im, target, attribute(value, "expression"), key ? key : "")));
        }
    }
    return parameters.count ? pool_printf("(%s)", join_strings(parameters, ", ")) : NULL;
}
