/* Writing XML: rows, and the documents that a tXMLMap gives. */
#include "talend/components/converters.h"

#include <string.h>

/* Talend writes null as an empty element. */
static Value element_value(Column column, const char *value, bool keeps_empty) {
    if (column.nullable && keeps_empty) {
        value = pool_printf("%s ?? \"\"", as_written(column, value));
        column = plain_column(column.name, "String");
        column.nullable = false;
    }
    return (Value){column, value};
}

static Values element_values(Import *im, const Element *parent, bool keeps_empty);

static Value node_value(Import *im, const Element *node, bool keeps_empty) {
    Column column = read_column(node);
    column.nullable = true;
    if (node->children.count > 0) {
        Values fields = element_values(im, node, keeps_empty);
        column.type = schema_for(im, column.name, columns_in(fields));
        return (Value){column, record_text(fields)};
    }
    const char *java = with_tree_columns(im, attribute(node, "expression"));
    if (same_text(column.type, "datetime"))
        column.format = date_format(im, java_text(column.pattern) ? java_text(column.pattern) : "dd-MM-yyyy");
    Value value = element_value(column, is_blank_java(java) ? "((String) null)" : java_operand(im, java),
                                keeps_empty && !attribute_is_on(node, "omitsNull"));
    value.column.annotations = same_text(attribute(node, "nodeType"), "ATTRIBUT") ? " @attribute" : NULL;
    return value;
}

static Values element_values(Import *im, const Element *parent, bool keeps_empty) {
    Values values = {0};
    if (!is_blank_java(attribute(parent, "expression"))) {
        Value text =
            node_value(im, &(Element){.name = parent->name, .attributes = parent->attributes}, keeps_empty);
        text.column.annotations = " @text";
        PUSH(values, text);
    }
    FOR_EACH (node, parent->children) {
        if (same_text(attribute(node, "nodeType"), "NAME_SPACE") || attribute_is_on(node, "loop") ||
            attribute_is_on(node, "group") || attribute_is_on(node, "aggregate"))
            refuse(im, "an output document has a namespace, a group or a second loop");
        PUSH(values, node_value(im, node, keeps_empty));
    }
    return values;
}

/* The loop's element is the row, and the tFileOutputXML learns its name and the root's. */
Values document_values(Import *im, const Element *table, const Element *document, const Link *link) {
    const Element *root = document->children.items[0],
                  *row = root->children.count == 1 ? root->children.items[0] : NULL;
    if (!row || !attribute_is_on(row, "loop") || !attribute_is_on(table, "allInOne") ||
        !same_text(link->target->kind, "tFileOutputXML")) {
        refuse(im,
               "an output document must be All in one, loop just below its root, and go to a tFileOutputXML");
        return blank_values(link_columns(link));
    }
    set_setting(link->target, "DOCUMENT_TAGS",
                pool_printf("root: %s, row: %s", as_literal(attribute(root, "name")),
                            as_literal(attribute(row, "name"))));
    return element_values(im, row, !same_text(attribute(table, "enableEmptyElement"), "false"));
}

static const Rows *as_elements(Import *im, Component *c) {
    Columns columns = as_written_text(im, c);
    TableRows mapping = table_setting(c, "MAPPING");
    Values values = {0};
    FOR_EACH (column, columns) {
        const NameTable *row = row_for_column(mapping, column.name);
        const Column *given = column_named(input_of(c)->columns, column.name);
        const char *label = same_text(cell(row, "SCHEMA_COLUMN_NAME"), "false") ? cell(row, "LABEL") : NULL;
        column.nullable = !given || given->nullable;
        Value value = element_value(column, column_in(input_of(c), column.name), true);
        if (label)
            value.column.name = java_text(label) ? java_text(label) : label;
        value.column.annotations = cell_is_on(row, "AS_ATTRIBUTE") ? " @attribute" : NULL;
        PUSH(values, value);
    }
    Link elements = {.label = pool_printf("%s_xml", c->inputs.items[0]->label)};
    say_map(im, input_of(c), "", &elements, values);
    return elements.rows;
}

void convert_xml_output(Import *im, Component *c) {
    TableRows roots = table_setting(c, "ROOT_TAGS");
    const char *row = setting_or(c, "ROW_TAG", "\"row\""), *tags = setting(c, "DOCUMENT_TAGS");
    if (is_on(c, "INPUT_IS_DOCUMENT") != (*tags != '\0') || (!*tags && roots.count > 1)) {
        refuse(im, "it needs flat rows under one root tag, or a document from a tXMLMap");
        return;
    }
    pass_rows_on(c, input_of(c));
    const Rows *rows = *tags ? input_of(c) : as_elements(im, c);
    Strings options = {0};
    PUSH(options, file_path(im, c, c->inputs.items[0]->label));
    PUSH(options, *tags ? tags
                        : pool_printf("root: %s, row: %s",
                                      roots.count ? java_value(im, cell(roots.items[0], "TAG")) : "\"root\"",
                                      java_value(im, row)));
    add_encoding(im, c, &options);
    say_write(im, rows, "xml", options);
}

/* A row of the table, as the node that a tXMLMap would have for it. */
static Element *node_for(const Component *c, const NameTable *row, const char *name) {
    const Column *column = column_named(columns_of(c), cell(row, "COLUMN"));
    const char *role = cell(row, "ATTRIBUTE"), *fixed = cell(row, "VALUE");
    const char *java = column   ? pool_printf("%s.%s", c->inputs.items[0]->label, column->name)
                       : *fixed ? as_literal(fixed)
                                : "";
    bool is_attribute = same_text(role, "attri");
    Strings attributes = TEXTS("name", name, "type", column ? column->java_type : "String", "pattern",
                               column ? column->pattern : "", "expression", java, "omitsNull",
                               is_attribute ? "true" : "false", "nodeType",
                               is_attribute            ? "ATTRIBUT"
                               : same_text(role, "ns") ? "NAME_SPACE"
                                                       : "");
    Element *node = NEW(Element);
    node->name = "children";
    FOR_EACH (text, attributes)
        PUSH(node->attributes, text);
    return node;
}

/* An attribute follows its element. NULL unless the rows are one tree just below the root. */
static const Element *loop_tree(const Component *c, TableRows rows, const char *root) {
    enum { MAX_PATH_SIZE = 1000 };
    NameTable by_path = {0};
    Element top = {0}, *last = NULL;
    name_table_put(&by_path, root, &top);
    FOR_EACH (row, rows) {
        const char *path = cell(row, "PATH"), *slash = strrchr(path, '/');
        bool is_element = has_word("main branch", cell(row, "ATTRIBUTE"));
        Element *parent = !is_element ? last
                          : slash     ? name_table_get(&by_path, pool_copy(path, (size_t)(slash - path)))
                                      : NULL;
        if (!parent || strchr(path, ':') || strlen(path) > MAX_PATH_SIZE)
            return NULL;
        Element *node = node_for(c, row, is_element ? slash + 1 : path);
        PUSH(parent->children, node);
        if (is_element)
            name_table_put(&by_path, path, last = node);
    }
    return top.children.count == 1 ? top.children.items[0] : NULL;
}

void convert_advanced_xml_output(Import *im, Component *c) {
    TableRows roots = table_setting(c, "ROOT");
    const NameTable *root = roots.count == 1 ? roots.items[0] : NULL;
    const Element *row = root ? loop_tree(c, table_setting(c, "LOOP"), cell(root, "PATH")) : NULL;
    pass_rows_on(c, input_of(c));
    if (!row || *cell(root, "PATH") != '/' || *cell(root, "COLUMN") || *cell(root, "VALUE") ||
        !switch_or(c, "CREATE_EMPTY_ELEMENT", true)) {
        refuse(im, "the loop must be just below a bare root, and null must give an empty element");
        return;
    }
    Link elements = {.label = pool_printf("%s_xml", c->inputs.items[0]->label)};
    say_map(im, input_of(c), "", &elements, element_values(im, row, true));
    Strings options = {0};
    PUSH(options, file_path(im, c, c->inputs.items[0]->label));
    PUSH(options, pool_printf("root: %s, row: %s", as_literal(cell(root, "PATH") + 1),
                              as_literal(attribute(row, "name"))));
    add_encoding(im, c, &options);
    say_write(im, elements.rows, "xml", options);
}
