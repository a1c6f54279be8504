#include "talend/project/item.h"

#include "talend/text.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *java_types, *type;
    bool is_primitive; /* unless it is nullable */
} column_types[] = {
    {"String Password File Directory", "string", false},
    {"Character", "string", true},
    {"Integer Short Byte", "int", true},
    {"Long", "long", true},
    {"Float", "float", true},
    {"Double", "double", true},
    {"Boolean", "bool", true},
    {"BigDecimal", "decimal", false},
    {"Date", "datetime", false},
};

static Column typed_column(const char *name, const char *java_type, bool required) {
    Column column = {.name = name,
                     .java_type = java_type,
                     .nullable = true,
                     .required = required,
                     .length = -1,
                     .precision = -1,
                     .pattern = "",
                     .fallback = "",
                     .database_name = "",
                     .database_type = ""};
    for (size_t i = 0; i < sizeof column_types / sizeof *column_types; i++) {
        if (has_word(column_types[i].java_types, java_type)) {
            column.type = column_types[i].type;
            column.nullable = !required || !column_types[i].is_primitive;
        }
    }
    return column;
}

Column plain_column(const char *name, const char *java_type) {
    return typed_column(name, java_type, false);
}

const char *type_for_column(Column column) {
    return plain_column("", column.java_type).type;
}

static int number_in(const char *text) {
    long number = *text ? strtol(text, NULL, 10) : -1;
    return number < 0 || number > INT32_MAX ? -1 : (int)number;
}

Column read_column(const Element *element) {
    const char *type = attribute(element, "type");
    Column column = typed_column(attribute(element, "name"), has_prefix(type, "id_") ? type + 3 : type,
                                 !attribute_is_on(element, "nullable"));
    column.key = attribute_is_on(element, "key");
    column.length = number_in(attribute(element, "length"));
    column.precision = number_in(attribute(element, "precision"));
    column.pattern = trimmed(attribute(element, "pattern"));
    column.fallback = trimmed(attribute(element, "defaultValue"));
    column.database_name = attribute(element, "originalDbColumnName");
    column.database_type = attribute(element, "sourceType");
    return column;
}

static Setting *add_setting(Component *component, const char *name, const char *value, const char *field) {
    Setting *added = NEW(Setting);
    *added = (Setting){.name = name, .value = value, .field = field};
    name_table_put(&component->settings, name, added);
    return added;
}

void set_setting(Component *component, const char *name, const char *value) {
    add_setting(component, name, value, "TEXT")->read = true;
}

/* A table is a flat run of cells, in which a row starts where a column's name repeats. */
static TableRows read_table(const Element *parameter) {
    TableRows rows = {0};
    FOR_EACH (value, parameter->children) {
        const char *name = attribute(value, "elementRef");
        if (rows.count == 0 || name_table_get(rows.items[rows.count - 1], name))
            PUSH(rows, NEW(NameTable));
        name_table_put(rows.items[rows.count - 1], name, attribute(value, "value"));
    }
    return rows;
}

/* Components of Talend's later framework keep their settings as one JSON tree. Each is named by its path. */
static void read_properties(Component *component, const char *path, json_t *tree) {
    json_t *stored = json_object_get(tree, "storedValue");
    if (json_is_object(stored))
        stored = json_object_get(stored, json_object_get(stored, "name") ? "name" : "value");
    if (json_is_boolean(stored))
        add_setting(component, path, json_is_true(stored) ? "true" : "false", "CHECK");
    else if (json_is_string(stored))
        add_setting(component, path, copy_text(json_string_value(stored)), "TEXT")->hidden = true;
    if (json_object_get(tree, "storedValue"))
        return;
    const char *key;
    json_t *branch;
    json_object_foreach(tree, key, branch) {
        if (!has_word("reference forms", key))
            read_properties(component, pool_printf("%s%s%s", path, *path ? "." : "", key), branch);
    }
}

static void read_settings(Component *component, const Element *holder) {
    Elements parameters = children_named(holder, "elementParameter");
    FOR_EACH (parameter, parameters) {
        const char *name = attribute(parameter, "name"), *value = attribute(parameter, "value");
        json_t *tree = same_text(name, "PROPERTIES") && *value == '{' ? json_loads(value, 0, NULL) : NULL;
        if (tree) {
            read_properties(component, "", tree);
            json_decref(tree);
            continue;
        }
        Setting *added = add_setting(component, name, value, attribute(parameter, "field"));
        added->rows = read_table(parameter);
        added->hidden = same_text(attribute(parameter, "show"), "false");
    }
}

Component *new_component(const char *kind, const char *name) {
    Component *component = NEW(Component);
    *component = (Component){.kind = kind, .name = name};
    return component;
}

static Component *read_component(const Element *node) {
    Component *component = new_component(plain_name(attribute(node, "componentName")), "");
    read_settings(component, node);
    component->name = plain_name(setting_or(component, "UNIQUE_NAME", component->kind));
    FOR_EACH (child, node->children) {
        if (same_text(child->name, "nodeData"))
            component->mapping = child;
        if (!same_text(child->name, "metadata"))
            continue;
        Schema schema = {attribute(child, "name"), attribute(child, "connector"), {0}};
        Elements columns = children_named(child, "column");
        FOR_EACH (column, columns)
            PUSH(schema.columns, read_column(column));
        PUSH(component->schemas, schema);
    }
    return component;
}

static LinkKind link_kind(const char *style) {
    static const char *const styles[] = {
        [LINK_MAIN] = "0 10",         [LINK_LOOKUP] = "8",       [LINK_ITERATE] = "7",
        [LINK_SUBJOB_OK] = "1 13 14", [LINK_SUBJOB_ERROR] = "4", [LINK_COMPONENT_OK] = "3",
        [LINK_COMPONENT_ERROR] = "5", [LINK_IF] = "6",
    };
    LinkKind kind = LINK_MAIN;
    while (kind < LINK_UNKNOWN && !has_word(styles[kind], *style ? style : "0"))
        kind++;
    return kind;
}

static long rank_as_input(const Link *link) {
    return link->kind == LINK_LOOKUP ? INT32_MAX + 1L : link->merge_order;
}

/* What waits for a tParallelize comes after all that it starts. */
static long rank_as_output(const Link *link) {
    return same_text(link->connector, "SYNCHRONIZE") ? INT32_MAX + 1L : link->order;
}

static void insert_link(Links *links, Link *link, long (*rank)(const Link *)) {
    PUSH(*links, link);
    for (size_t i = links->count - 1; i > 0 && rank(links->items[i - 1]) > rank(link); i--) {
        links->items[i] = links->items[i - 1];
        links->items[i - 1] = link;
    }
}

void connect_components(Link link) {
    Link *kept = NEW(Link);
    *kept = link;
    bool carries_rows = link.kind <= LINK_LOOKUP;
    insert_link(carries_rows ? &link.source->outputs : &link.source->effects, kept, rank_as_output);
    insert_link(carries_rows ? &link.target->inputs : &link.target->causes, kept, rank_as_input);
}

static void read_link(Item *item, const Element *element) {
    Component *settings = new_component("", "");
    read_settings(settings, element);
    Link link = {.kind = link_kind(attribute(element, "lineStyle")),
                 .label = attribute(element, "label"),
                 .connector = attribute(element, "connectorName"),
                 .table = attribute(element, "metaname"),
                 .condition = setting(settings, "CONDITION"),
                 .is_monitored = is_on(settings, "MONITOR_CONNECTION"),
                 .order = number_in(attribute(element, "outputId")),
                 .merge_order = number_in(attribute(element, "mergeOrder")),
                 .source = name_table_get(&item->by_name, plain_name(attribute(element, "source"))),
                 .target = name_table_get(&item->by_name, plain_name(attribute(element, "target")))};
    if (link.source && link.target && switch_or(settings, "ACTIVATE", true))
        connect_components(link);
}

/* A component that is deactivated in the middle of a flow still passes the rows on. */
static Component *passage_through(const Component *deactivated) {
    Component *passage = new_component("tReplicate", deactivated->name);
    passage->schemas = deactivated->schemas;
    return passage;
}

static const char *what_it_is(Bytes bytes, const Element *root, const char *fault) {
    if (bytes.size == 0)
        return "it is empty";
    if (!root && strstr(bytes.data, "package routines"))
        return "it is a routine, in Java; a job that calls it takes it in";
    if (!root)
        return pool_printf(strchr(bytes.data, '<') ? "it is not well-formed XML (%s)" : "it is not XML (%s)",
                           fault);
    if (children_named(root, "Property").count > 0)
        return "it holds the properties of an item; import the .item file beside it";
    static const char *const kinds[][2] = {
        {"ContextType contextParameter", "a group of context variables"},
        {"*Connection", "saved metadata of a file or a database"},
        {"JobletProcess", "a joblet"},
        {"Project", "the settings of a project; import its folder"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (has_word(kinds[i][0], root->name) ||
            (root->children.count && has_word(kinds[i][0], root->children.items[0]->name)))
            return pool_printf("it is %s", kinds[i][1]);
    return pool_printf("it is XML with the root <%s>, and a job has <ProcessType>", root->name);
}

const Element *read_job_document(Bytes bytes, const char **fault) {
    const Element *root = read_document(bytes, fault);
    if (root && same_text(root->name, "ProcessType"))
        return root;
    *fault = pool_printf("this is not a Talend job: %s", what_it_is(bytes, root, *fault));
    return NULL;
}

static NameTable default_variables(const Element *root, Elements contexts) {
    const Element *chosen = NULL;
    FOR_EACH (context, contexts)
        if (!chosen || same_text(attribute(context, "name"), attribute(root, "defaultContext")))
            chosen = context;
    Elements variables = chosen ? children_named(chosen, "contextParameter") : (Elements){0};
    NameTable by_name = {0};
    FOR_EACH (variable, variables)
        name_table_put(&by_name, attribute(variable, "name"), variable);
    return by_name;
}

Item read_item(const Element *root) {
    Item item = {
        .root = root, .options = new_component("job", "job"), .contexts = children_named(root, "context")};
    item.variables = default_variables(root, item.contexts);
    FOR_EACH (child, root->children) {
        if (same_text(child->name, "parameters"))
            read_settings(item.options, child);
        if (!same_text(child->name, "node"))
            continue;
        Component *component = read_component(child);
        if (!switch_or(component, "ACTIVATE", true)) {
            PUSH(item.deactivated, component);
            component = is_on(component, "DUMMY") ? passage_through(component) : NULL;
        }
        if (component) {
            PUSH(item.components, component);
            name_table_put(&item.by_name, component->name, component);
        }
    }
    Elements connections = children_named(root, "connection");
    FOR_EACH (connection, connections)
        read_link(&item, connection);
    return item;
}

static const Setting *read_setting(Component *component, const char *name) {
    static const Setting absent = {.value = ""};
    Setting *found = name_table_get(&component->settings, name);
    if (!found)
        return &absent;
    found->read = true;
    return found;
}

const char *setting_or(Component *component, const char *name, const char *otherwise) {
    const char *value = trimmed(read_setting(component, name)->value);
    return *value ? value : otherwise;
}

const char *setting(Component *component, const char *name) {
    return setting_or(component, name, "");
}

bool switch_or(Component *component, const char *name, bool otherwise) {
    return same_text(setting_or(component, name, otherwise ? "true" : "false"), "true");
}

bool is_on(Component *component, const char *name) {
    return switch_or(component, name, false);
}

const char *text_setting(Component *component, const char *name) {
    const char *java = setting_or(component, name, NULL);
    return same_text(java, "\"\"") ? NULL : java;
}

TableRows table_setting(Component *component, const char *name) {
    return read_setting(component, name)->rows;
}

const char *cell(const NameTable *row, const char *name) {
    const char *value = name_table_get(row, name);
    return value ? trimmed(value) : "";
}

bool cell_is_on(const NameTable *row, const char *name) {
    return same_text(cell(row, name), "true");
}

const NameTable *row_for_column(TableRows rows, const char *column) {
    static const NameTable empty;
    FOR_EACH (row, rows)
        if (same_text(name_table_get(row, "SCHEMA_COLUMN"), column))
            return row;
    return &empty;
}

Columns columns_of(const Component *component) {
    FOR_EACH (schema, component->schemas)
        if (same_text(schema.connector, "MAIN"))
            return schema.columns;
    FOR_EACH (schema, component->schemas)
        if (!has_word("REJECT DUPLICATE", schema.connector))
            return schema.columns;
    return (Columns){0};
}

Columns link_columns(const Link *link) {
    FOR_EACH (schema, link->source->schemas)
        if (same_text(schema.name, link->table) &&
            (!*schema.connector || same_text(schema.connector, link->connector)))
            return schema.columns;
    FOR_EACH (schema, link->source->schemas)
        if (same_text(schema.connector, link->connector))
            return schema.columns;
    return columns_of(link->source);
}

const Column *column_named(Columns columns, const char *name) {
    for (size_t i = 0; i < columns.count; i++)
        if (same_text(columns.items[i].name, name))
            return &columns.items[i];
    return NULL;
}

Link *output_from(const Component *component, const char *connectors) {
    FOR_EACH (link, component->outputs)
        if (has_word(connectors, link->connector))
            return link;
    return NULL;
}

Link *main_output(const Component *component) {
    return output_from(component, "FLOW MAIN");
}

bool has_effect(const Component *component, LinkKind kind) {
    FOR_EACH (link, component->effects)
        if (link->kind == kind)
            return true;
    return false;
}
