/* Params: the job's context variables, and those that stand for its paths, hosts and passwords. */
#include "talend/importer.h"

#include <string.h>

const char *declare_param(Import *im, const char *wanted, const char *type, const char *value) {
    const char *name = plain_name(wanted);
    for (int number = 2; name_table_get(&im->names, pool_printf("context.%s", name)); number++)
        name = pool_printf("%s_%d", plain_name(wanted), number);
    const char *reference = pool_printf("context.%s", name);
    name_table_put(&im->names, reference, name);
    if (!value)
        name_table_put(&im->required, name, type);
    PUSH(im->param_lines,
         pool_printf("param %s: %s%s%s;\n", name, type, value ? " = " : "", value ? value : ""));
    return reference;
}

/* One param for all that ask for this name. */
const char *shared_param(Import *im, const char *wanted, const char *type, const char *value) {
    const char *key = pool_printf("param %s", wanted);
    if (!name_table_get(&im->names, key))
        name_table_put(&im->names, key, declare_param(im, wanted, type, value));
    return name_table_get(&im->names, key);
}

const char *path_as_java(Import *im, const char *java, const char *wanted) {
    const char *path = java_text(java);
    if (!path || holds_credentials(path))
        return java;
    if (!name_table_get(&im->paths, path))
        name_table_put(&im->paths, path,
                       declare_param(im, wanted, "string", starts_with_host(path) ? NULL : as_literal(path)));
    return name_table_get(&im->paths, path);
}

/* The assertion goes again, where it is not needed. */
const char *path_param(Import *im, const char *java, const char *wanted) {
    return pool_printf("%s!", java_operand(im, path_as_java(im, java, wanted)));
}

Elements context_variables(const Import *im) {
    Elements contexts = children_named(im->item.root, "context");
    FOR_EACH (each, contexts)
        if (same_text(attribute(each, "name"), attribute(im->item.root, "defaultContext")))
            return children_named(each, "contextParameter");
    return contexts.count ? children_named(contexts.items[0], "contextParameter") : (Elements){0};
}

static const char *find_use(const char *text, const char *name) {
    return after_name(text, pool_printf("context.%s", name));
}

bool assigns_context(const char *java) {
    return fits_pattern(
        java, "(^|[;{})\n])[[:space:]]*context\\.[[:alnum:]_]+[[:space:]]*([-+*/]?=[^=]|\\+\\+|--)");
}

static bool is_assigned(const char *body, const char *name) {
    while ((body = find_use(body, name)))
        if (has_prefix(body, " = "))
            return true;
    return false;
}

static bool fills_setting(Components components, const char *variable, bool (*fits)(const char *name)) {
    FOR_EACH (c, components)
        FOR_EACH (name, c->settings.names) {
            const char *value = ((const Setting *)name_table_get(&c->settings, name))->value;
            if (strstr(value, variable) && find_use(value, variable) && !strchr(name, '.') && fits(name))
                return true;
        }
    return false;
}

static bool is_used_as(const Import *im, const char *name, bool (*fits)(const char *name)) {
    Components options = {0};
    PUSH(options, im->item.options);
    return fits(name) || fills_setting(im->item.components, name, fits) ||
           fills_setting(im->item.deactivated, name, fits) || fills_setting(options, name, fits);
}

/* In any context. A password always has. */
static bool has_value_that(const Import *im, const char *name, bool (*fits)(const char *value)) {
    Elements contexts = children_named(im->item.root, "context");
    FOR_EACH (context, contexts)
        FOR_EACH (variable, context->children)
            if (same_text(attribute(variable, "name"), name) &&
                (same_text(attribute(variable, "type"), "id_Password") || fits(attribute(variable, "value"))))
                return true;
    return false;
}

static bool is_secret(const Import *im, const char *name) {
    return has_value_that(im, name, holds_credentials) || is_used_as(im, name, names_secret);
}

/* A variable without a type is text. */
static Column variable_column(const Element *variable) {
    Column column = read_column(variable);
    return plain_column(
        column.name, column.type && !same_text(column.java_type, "Character") ? column.java_type : "String");
}

/* NULL if it is private. */
static const char *context_value(Import *im, const Element *variable) {
    Column column = variable_column(variable);
    const char *value = attribute(variable, "value");
    bool is_text = same_text(column.type, "string");
    if (is_text && (is_secret(im, column.name) || is_used_as(im, column.name, names_server) ||
                    has_value_that(im, column.name, starts_with_host)))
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

static const char *declaration(Import *im, const Element *variable, const char *body, bool may_be_null) {
    Column column = variable_column(variable);
    const char *value = context_value(im, variable), *name = as_column(column.name);
    const char *type = !value && is_secret(im, column.name) ? "secret" : column.type;
    bool nullable = may_be_null || is_assigned(body, column.name) ||
                    (value ? same_text(value, "null") : im->loads_context || !find_use(body, column.name));
    if (!value && !nullable)
        name_table_put(&im->required, column.name, type);
    bool has_default = value && !same_text(value, "null");
    return pool_printf("%sparam %s: %s%s%s%s;\n", take_remarks(im), name, type, nullable ? "?" : "",
                       has_default ? " = " : "", has_default ? value : "");
}

/* NULL if it is private, or as in the default context. */
static const char *changed_value(Import *im, const Element *variable, const Element *usual) {
    const char *value = usual && usual != variable ? context_value(im, variable) : NULL;
    return value && !same_text(value, context_value(im, usual)) ? value : NULL;
}

static const char *other_context(Import *im, const Element *context, const NameTable *defaults,
                                 NameTable *nulls) {
    Strings lines = {0};
    Elements variables = children_named(context, "contextParameter");
    FOR_EACH (variable, variables) {
        const char *name = attribute(variable, "name"),
                   *value = changed_value(im, variable, name_table_get(defaults, name));
        if (!value)
            continue;
        PUSH(lines, pool_printf("%s = %s;\n", as_column(name), value));
        if (same_text(value, "null"))
            name_table_put(nulls, name, name);
    }
    return pool_printf("context %s {\n%s}\n", as_column(attribute(context, "name")), join_strings(lines, ""));
}

static NameTable default_variables(const Import *im) {
    Elements variables = context_variables(im);
    NameTable defaults = {0};
    FOR_EACH (variable, variables)
        name_table_put(&defaults, attribute(variable, "name"), variable);
    return defaults;
}

OfferedParams offered_params(Import *im) {
    NameTable defaults = default_variables(im);
    Elements contexts = children_named(im->item.root, "context");
    OfferedParams params = {0};
    FOR_EACH (context, contexts)
        FOR_EACH (variable, context->children) {
            Column column = variable_column(variable);
            const Element *usual = name_table_get(&defaults, column.name);
            if (usual)
                PUSH(params, (OfferedParam){column.name, attribute(context, "name"), column.java_type,
                                            changed_value(im, variable, usual)});
        }
    FOR_EACH (name, im->required.names)
        PUSH(params, (OfferedParam){.name = name, .type = name_table_get(&im->required, name)});
    return params;
}

const char *context_declarations(Import *im, const char *body) {
    Elements contexts = children_named(im->item.root, "context");
    NameTable defaults = default_variables(im), nulls = {0};
    Strings params = {0}, sets = {0};
    FOR_EACH (context, contexts)
        if (defaults.names.count > 0 &&
            (contexts.count > 1 || !same_text(attribute(context, "name"), "Default")))
            PUSH(sets, other_context(im, context, &defaults, &nulls));
    FOR_EACH (name, defaults.names)
        PUSH(params, declaration(im, name_table_get(&defaults, name), body, name_table_get(&nulls, name)));
    return pool_printf("%s%s\n%s", join_strings(params, ""), join_strings(im->param_lines, ""),
                       join_strings(sets, ""));
}
