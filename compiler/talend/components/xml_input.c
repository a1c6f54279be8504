/* Reading XML: files, fields, and the documents that a tXMLMap takes. */
#include "talend/components/converters.h"

#include <string.h>

static const char *without_prefixes(const char *path) {
    Strings steps = split_text(path, "/");
    FOR_EACH (step, steps)
        if (strchr(step, ':'))
            steps.items[step_index] = pool_printf("%s%s", *step == '@' ? "@" : "", strchr(step, ':') + 1);
    return join_strings(steps, "/");
}

static const char *binding_for(Import *im, const char *name, const char *query) {
    const char *path = without_prefixes(has_prefix(query, "./") ? query + 2 : query);
    if (has_suffix(path, "/text()"))
        path = pool_copy(path, strlen(path) - strlen("/text()"));
    if (has_word(". text()", path))
        return " @text";
    if (!fits_pattern(path, "^/?([^][*()|/ ]+/)*[^][*()|/ ]+$") || strstr(query, "::"))
        refuse_code(im, "an XPath must be a path of plain names", query);
    return same_text(path, name) ? NULL : pool_printf(" @path(%s)", as_literal(path));
}

static Column bound_column(Import *im, Column column, const char *query) {
    bool nullable = column.nullable;
    column = as_read_text(im, (Columns){&column, 1, 0}).items[0];
    column.nullable = nullable;
    column.annotations = binding_for(im, column.name, query);
    return column;
}

static const char *path_in_document(const Element *node) {
    const char *colon = strchr(attribute(node, "xpath"), ':');
    return colon ? colon + 1 : "";
}

static const char *find_loop(const Element *node) {
    const char *loop = attribute_is_on(node, "loop") ? path_in_document(node) : NULL;
    FOR_EACH (child, node->children) {
        const char *inner = find_loop(child);
        loop = !inner ? loop : loop ? "" : inner;
    }
    return loop;
}

static const char *relative_to(const char *loop, const char *path) {
    const char *up = "";
    for (; *loop == '/' && !has_prefix(pool_printf("%s/", path), pool_printf("%s/", loop));
         up = pool_printf("%s../", up))
        loop = pool_copy(loop, (size_t)(strrchr(loop, '/') - loop));
    path += *loop == '/' ? strlen(loop) : 0;
    return *path ? pool_printf("%s%s", up, path + 1) : *up ? up : ".";
}

/* Each node that the map reads becomes a column. */
static void add_tree_columns(Import *im, const Element *node, const Link *link, const char *loop,
                             Columns *columns) {
    const char *use = pool_printf("[%s]", attribute(node, "xpath"));
    if (same_text(node->name, "children") && (strstr(im->item_text, use) || *attribute(node, "expression"))) {
        Column column = read_column(node);
        column.nullable = true;
        column.name = plain_name(column_named(*columns, plain_name(column.name)) ? path_in_document(node) + 1
                                                                                 : column.name);
        PUSH(*columns, bound_column(im, column, relative_to(loop, path_in_document(node))));
        name_table_put(&im->tree_columns, use, pool_printf("%s.%s", link->label, column.name));
    }
    FOR_EACH (child, node->children)
        add_tree_columns(im, child, link, loop, columns);
}

const char *with_tree_columns(const Import *im, const char *java) {
    FOR_EACH (use, im->tree_columns.names)
        java = replaced(java, use, name_table_get(&im->tree_columns, use));
    return java;
}

/* The tree of the tXMLMap that the link takes a whole document to, or NULL. */
static const Element *mapped_tree(const Link *link, Columns columns) {
    if (columns.count != 1 || !same_text(columns.items[0].java_type, "Document") || !link->target->mapping)
        return NULL;
    Elements trees = children_named(link->target->mapping, "inputTrees");
    FOR_EACH (tree, trees)
        if (same_text(attribute(tree, "name"), link->label))
            return tree;
    return NULL;
}

static Columns queried_columns(Import *im, Columns declared, TableRows mapping) {
    Columns columns = {0};
    FOR_EACH (column, declared) {
        const NameTable *row = row_for_column(mapping, column.name);
        const char *query = java_text(cell(row, "QUERY"));
        if (!query || cell_is_on(row, "NODECHECK"))
            refuse_code(im, "a column must have a plain XPath, and cannot hold XML nodes", column.name);
        PUSH(columns, bound_column(im, column, query ? query : column.name));
    }
    return columns;
}

void convert_xml_input(Import *im, Component *c) {
    Link *link = main_output(c);
    Columns declared = link_columns(link), columns = {0};
    TableRows mapping = table_setting(c, "MAPPING");
    const char *loop = java_text(setting(c, "LOOP_QUERY"));
    const Element *tree = mapped_tree(link, declared);
    if (tree && loop &&
        same_text(java_text(cell(row_for_column(mapping, declared.items[0].name), "QUERY")), ".")) {
        const char *inner = find_loop(tree), *above = strrchr(loop, '/');
        if (inner && *inner)
            add_tree_columns(im, tree, link, inner, &columns);
        loop = inner && *inner && above ? pool_printf("%.*s%s", (int)(above - loop), loop, inner) : NULL;
    } else {
        columns = queried_columns(im, declared, mapping);
    }
    if (!loop || !fits_pattern(loop, "^(//?([^][()|/@ .]|[^][()|/@ .][^][()|/@ ]+))+/?$")) {
        refuse_code(im, "there must be one loop, with a path of plain names", setting(c, "LOOP_QUERY"));
        return;
    }
    Strings options = {0}, limit = {0};
    PUSH(options, file_path(im, c, link->label));
    PUSH(options,
         pool_printf("record: %s",
                     as_literal(without_prefixes(pool_copy(loop, strlen(loop) - has_suffix(loop, "/"))))));
    add_encoding(im, c, &options);
    add_count(im, &limit, "limit", setting(c, "LIMIT"));
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    const Rows *all = read_from(im, limit.count ? &(Link){.label = pool_printf("%s_all", link->label)} : link,
                                columns, call_of("xml", options));
    if (limit.count > 0)
        say(im, "flow %s = limit %s %s;", (link->rows = new_rows(im, link->label, columns))->name, all->name,
            limit.items[0] + strlen("limit: "));
}

void convert_xml_extraction(Import *im, Component *c) {
    Link *link = main_output(c);
    const char *loop = java_text(setting(c, "LOOP_QUERY"));
    TableRows mapping = table_setting(c, "MAPPING");
    if (!link || !loop || !fits_pattern(loop, "^(/[[:alpha:]_][[:alnum:]_:.-]*)+$") ||
        !has_word("-1", setting_or(c, "LIMIT", "-1"))) {
        refuse_code(im, "there must be one loop, with a path of plain names", setting(c, "LOOP_QUERY"));
        return;
    }
    Columns declared = link_columns(link), queried = {0};
    FOR_EACH (column, declared)
        if (!is_blank_java(cell(row_for_column(mapping, column.name), "QUERY")))
            PUSH(queried, column);
    const char *item = fresh_name(im, "item"), *field = column_in(input_of(c), setting(c, "XMLFIELD"));
    const char *schema =
        schema_for(im, pool_printf("%s_item", link->label), queried_columns(im, queried, mapping));
    const char *path = without_prefixes(loop), *below = strchr(path + 1, '/');
    const char *root = as_literal(below ? pool_copy(path, (size_t)(below - path)) : path);
    Strings steps = below ? split_text(below + 1, "/") : (Strings){0};
    const char *loops = "", *holder = item;
    for (size_t i = steps.count; i-- > 0;) {
        Column elements = {.name = steps.items[i], .type = pool_printf("[%s]", schema)};
        const char *outer = fresh_name(im, "parent");
        loops = pool_printf("for %s in %s.%s;\n%s", holder, outer, as_column(elements.name), loops);
        schema = schema_for(im, outer, (Columns){&elements, 1, 0});
        holder = outer;
    }
    Values values = copied_values(input_of(c), wanted_columns(im, link));
    FOR_EACH (column, queried)
        set_value(&values, column.name, pool_printf("%s.%s", item, as_column(column.name)));
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    const char *document = pool_printf("parse(%s, xml(%s!, record: %s))", schema, field, root);
    say_map(im, input_of(c), pool_printf("var %s = %s;\n%s", holder, document, loops), link, values);
}
