/* The job's context variables, as params and contexts. */
#include "talend/script/params.h"

#include "talend/script/privacy.h"
#include "talend/script/rows.h"
#include "talend/script/script.h"
#include <string.h>

/* Sets of their names. */
typedef struct Variables {
    NameTable secrets, servers;
    NameTable used, nullable;
} Variables;

static void judge_by_name(Variables *all, const char *variable, const char *name) {
    if (names_secret(name))
        name_table_put(&all->secrets, variable, variable);
    else if (names_server(name))
        name_table_put(&all->servers, variable, variable);
}

static void judge_by_settings(Variables *all, const Component *c) {
    FOR_EACH (name, c->settings.names) {
        const char *java = ((const Setting *)name_table_get(&c->settings, name))->value;
        for (const char *variable; !strchr(name, '.') && (variable = next_member(&java, "context"));)
            judge_by_name(all, variable, name);
    }
}

static void judge_by_value(Variables *all, const Element *variable) {
    const char *name = attribute(variable, "name"), *value = attribute(variable, "value");
    if (same_text(attribute(variable, "type"), "id_Password") || holds_credentials(value))
        name_table_put(&all->secrets, name, name);
    else if (starts_with_host(value))
        name_table_put(&all->servers, name, name);
}

static Variables judged_variables(const Item *item, const char *body) {
    Variables all = {0};
    FOR_EACH (name, item->variables.names)
        judge_by_name(&all, name, name);
    FOR_EACH (context, item->contexts)
        FOR_EACH (variable, context->children)
            judge_by_value(&all, variable);
    FOR_EACH (c, item->components)
        judge_by_settings(&all, c);
    FOR_EACH (c, item->deactivated)
        judge_by_settings(&all, c);
    judge_by_settings(&all, item->options);
    for (const char *name; (name = next_member(&body, "context"));)
        name_table_put(has_prefix(body, " = ") ? &all.nullable : &all.used, name, name);
    return all;
}

/* A variable without a type is text. */
static Column variable_column(const Element *variable) {
    Column column = read_column(variable);
    return plain_column(
        column.name, column.type && !same_text(column.java_type, "Character") ? column.java_type : "String");
}

/* NULL if it is private. */
static const char *context_value(Import *im, const Variables *all, const Element *variable) {
    Column column = variable_column(variable);
    const char *value = attribute(variable, "value");
    bool is_text = same_text(column.type, "string");
    if (is_text && (name_table_get(&all->secrets, column.name) || name_table_get(&all->servers, column.name)))
        return NULL;
    size_t size = strlen(value);
    if (size >= 2 && *value == '"' && value[size - 1] == '"')
        value = pool_copy(value + 1, size - 2);
    if (is_text)
        return as_literal(value);
    if (!*trimmed(value) || same_text(value, "null"))
        return "null";
    const char *semicolon = same_text(column.type, "datetime") ? strchr(value, ';') : NULL;
    column.pattern =
        as_literal(semicolon ? pool_copy(value, (size_t)(semicolon - value)) : "yyyy-MM-dd HH:mm:ss");
    const char *constant = constant_of(im, column, trimmed(semicolon ? semicolon + 1 : value));
    return constant ? constant : "null";
}

static const char *declaration(Import *im, const Variables *all, const Element *variable) {
    Column column = variable_column(variable);
    const char *value = context_value(im, all, variable);
    const char *type = !value && name_table_get(&all->secrets, column.name) ? "secret" : column.type;
    bool nullable =
        name_table_get(&all->nullable, column.name) ||
        (value ? same_text(value, "null") : im->loads_context || !name_table_get(&all->used, column.name));
    if (!value && !nullable)
        name_table_put(&im->required, column.name, type);
    bool has_default = value && !same_text(value, "null");
    return pool_printf("%sparam %s: %s%s%s%s;\n", take_remarks(im), as_column(column.name), type,
                       nullable ? "?" : "", has_default ? " = " : "", has_default ? value : "");
}

/* With the values that are neither private nor as in the default context. */
static const char *context_declaration(Import *im, Variables *all, const Element *context) {
    Strings lines = {0};
    FOR_EACH (variable, context->children) {
        Column column = variable_column(variable);
        const Element *usual = name_table_get(&im->item.variables, column.name);
        if (!usual)
            continue;
        const char *value = usual == variable ? NULL : context_value(im, all, variable);
        if (value && same_text(value, context_value(im, all, usual)))
            value = NULL;
        PUSH(im->offered, (OfferedParam){column.name, attribute(context, "name"), column.java_type, value});
        if (value)
            PUSH(lines, pool_printf("%s = %s;\n", as_column(column.name), value));
        if (same_text(value, "null"))
            name_table_put(&all->nullable, column.name, value);
    }
    return pool_printf("context %s {\n%s}\n", as_column(attribute(context, "name")), join_strings(lines, ""));
}

const char *context_declarations(Import *im, const char *body) {
    const Item *item = &im->item;
    Variables all = judged_variables(item, body);
    Strings params = {0}, contexts = {0};
    FOR_EACH (context, item->contexts) {
        const char *text = context_declaration(im, &all, context);
        if (item->variables.names.count > 0 &&
            (item->contexts.count > 1 || !same_text(attribute(context, "name"), "Default")))
            PUSH(contexts, text);
    }
    FOR_EACH (name, item->variables.names)
        PUSH(params, declaration(im, &all, name_table_get(&item->variables, name)));
    FOR_EACH (name, im->required.names)
        PUSH(im->offered, (OfferedParam){.name = name, .type = name_table_get(&im->required, name)});
    return pool_printf("%s%s\n%s", join_strings(params, ""), join_strings(im->param_lines, ""),
                       join_strings(contexts, ""));
}
