/* Sources, targets and connections, checked against the table of formats. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"

#include "check/formats/tree.h"
#include <fnmatch.h>
#include <string.h>

static const char *use_name(FormatFlags use) {
    return use == FORMAT_SOURCE   ? "source"
           : use == FORMAT_TARGET ? "target"
           : use == FORMAT_PARSE  ? "format to parse"
                                  : "database";
}

static const Format *find_format(Checker *c, const Node *call, FormatFlags use) {
    bool is_call = call->kind == NODE_CALL && !call->left;
    Strings known = {0};
    for (const Format *const *format = formats; *format; format++) {
        if (!((*format)->flags & use))
            continue;
        if (is_call && strcmp((*format)->name, call->name.text) == 0)
            return *format;
        PUSH(known, (*format)->name);
    }
    const char *hint = call->name.text ? suggest(c, call->name.text, known) : "";
    fail_at(c, is_call ? call->name.span : call->span, "this is not a %s%s", use_name(use),
            *hint ? hint : pool_printf("; there are %s", join_strings(known, ", ")));
    return NULL;
}

static bool applies(const FormatOption *option, FormatFlags use) {
    return use == FORMAT_CONNECTION || option->flags & (use == FORMAT_TARGET ? OPTION_WRITE : OPTION_READ);
}

static bool has_type(const FormatOption *option, const char *type) {
    return strcmp(option->type, type) == 0;
}

const Expr *option_named(const Endpoint *endpoint, const char *name) {
    FOR_EACH (option, endpoint->options)
        if (strcmp(option.declaration->name, name) == 0)
            return option.value->kind == EXPR_SOME ? option.value->operands.items[0] : option.value;
    return NULL;
}

Connection *check_connection(Checker *c, Declaration *declaration) {
    if (!declaration->connection) {
        Context outer = c->at;
        c->at = (Context){.module = outer.module, .place = PLACE_FUNCTION, .scope = outer.module->globals};
        declaration->connection = NEW(Connection);
        declaration->connection->name = declaration->node->name.text;
        declaration->connection->endpoint =
            check_endpoint(c, declaration->node->value, FORMAT_CONNECTION, NULL, NULL);
        c->at = outer;
    }
    return declaration->connection;
}

Expr *check_connection_name(Checker *c, const Node *node) {
    const NameTable *connections = &c->at.module->connections;
    Declaration *declaration = node->kind == NODE_NAME ? name_table_get(connections, node->name.text) : NULL;
    if (!declaration)
        return fail_at(c, node->span, "a name that 'connection name = ...;' declares is needed here%s",
                       suggest(c, span_text(node->span), connections->names));
    note_reference(c, node->span, declaration->node->name.span, NULL);
    Expr *connection = new_expr(EXPR_CONNECTION, simple_type(TYPE_OPAQUE), (Exprs){0});
    connection->connection = check_connection(c, declaration);
    return connection;
}

Expr *check_object_list(Checker *c, Nodes nodes, size_t first) {
    Exprs items = {0};
    for (size_t i = first; i < nodes.count; i++)
        PUSH(items, check_as(c, nodes.items[i], simple_type(TYPE_ANY), "an argument"));
    return new_expr(EXPR_LIST, list_type(simple_type(TYPE_ANY)), items);
}

/* The text of a path up to its first use of the row: the folder that the job itself names. */
static Expr *fixed_prefix(Checker *c, const Node *path, const char *flow) {
    if (!mentions(path, flow)) {
        Expr *value = check_expression(c, path, NULL);
        return value->type->nullable || !is_scalar(value->type) ? string_expr("") : to_text(value);
    }
    return path->kind == NODE_BINARY && path->op == OP_ADD ? fixed_prefix(c, path->left, flow)
                                                           : string_expr("");
}

/* Linux takes any of these for a relative path, so a target would land in a strange place without a word. */
static void warn_of_foreign_path(Checker *c, const Node *path) {
    const Node *start = path;
    while (start->kind == NODE_BINARY && start->op == OP_ADD)
        start = start->left;
    const char *text = start->kind == NODE_STRING ? start->text : "";
    if (fnmatch("[A-Za-z]:[/\\]*", text, FNM_NOESCAPE) == 0)
        report_warning(c->diagnostics, start->span, "Linux has no drives, so this path is a relative one");
    else if (fnmatch("~/*", text, 0) == 0)
        report_warning(c->diagnostics, start->span,
                       "only a shell expands '~'; write the folder out, or use System.getenv(\"HOME\")!");
    else if (strpbrk(text, "\b\t\n\f\r"))
        report_warning(c->diagnostics, start->span,
                       "a backslash puts a control character in this path; write / between folders");
}

static Expr *check_path(Checker *c, Endpoint *endpoint, const Node *node, FormatFlags use, const Type *row) {
    const Type *text = simple_type(TYPE_STRING);
    endpoint->path_spelling = span_text(node->span);
    if (use != FORMAT_PARSE)
        warn_of_foreign_path(c, node);
    if (use != FORMAT_TARGET || !mentions(node, endpoint->flow))
        return check_as(c, node, nullable_if(text, use == FORMAT_PARSE),
                        use == FORMAT_PARSE ? "parse" : "the path");
    Function *function = endpoint->path_of_row = NEW(Function);
    *function =
        (Function){.name = pool_printf("path_of_%s", endpoint->flow), .span = node->span, .result = text};
    PUSH(function->parameters, new_variable(endpoint->flow, node->span, row, STORAGE_ROW));
    Scope outer = c->at.scope;
    bind(c, endpoint->flow, node->span, variable_expr(function->parameters.items[0]));
    add_statement(&function->body, STATEMENT_RETURN, node->span)->value = check_as(c, node, text, "the path");
    c->at.scope = outer;
    return fixed_prefix(c, node, endpoint->flow);
}

static void check_choice(Checker *c, const FormatOption *option, const Expr *value) {
    if (!option->choices || value->kind != EXPR_LITERAL)
        return;
    if (strchr(value->text, '|') ||
        !strstr(pool_printf("|%s|", option->choices), pool_printf("|%s|", value->text)))
        fail_at(c, value->span, "'%s' is one of %s", option->name, option->choices);
}

static void add_option(Checker *c, Endpoint *endpoint, const FormatOption *option, Expr *value) {
    check_choice(c, option, value);
    value = convert(c, value, type_of_spelling(option->type), pool_printf("option '%s'", option->name));
    PUSH(endpoint->options,
         (OptionValue){option, option->flags & OPTION_POSITIONAL ? value : some_expr(value)});
}

static void check_positional(Checker *c, Endpoint *endpoint, Nodes given, FormatFlags use, const Type *row) {
    size_t next = 0;
    for (const FormatOption *option = endpoint->format->options; option->name; option++) {
        if (!(option->flags & OPTION_POSITIONAL) || !applies(option, use))
            continue;
        if (has_type(option, "any...")) {
            PUSH(endpoint->options, (OptionValue){option, check_object_list(c, given, next)});
            return;
        }
        if (next == given.count) {
            fail_at(c, endpoint->span, "%s needs its %s", endpoint->format->name, option->name);
            return;
        }
        const Node *node = given.items[next++];
        if (has_type(option, "path"))
            PUSH(endpoint->options, (OptionValue){option, check_path(c, endpoint, node, use, row)});
        else if (has_type(option, "connection"))
            PUSH(endpoint->options, (OptionValue){option, check_connection_name(c, node)});
        else if (has_type(option, "rows"))
            PUSH(endpoint->options, (OptionValue){option, check_as(c, node, list_type(row), "rows")});
        else
            add_option(c, endpoint, option, check_expression(c, node, type_of_spelling(option->type)));
    }
    if (next < given.count)
        fail_at(c, given.items[next]->span, "%s takes no further argument; an option is written name: value",
                endpoint->format->name);
}

static void check_named(Checker *c, Endpoint *endpoint, const Node *node, FormatFlags use) {
    const char *name = node->name.text;
    if (option_named(endpoint, name)) {
        fail_at(c, node->name.span, "option '%s' is given twice", name);
        return;
    }
    Expr *value = check_expression(c, node->value, NULL);
    const FormatOption *chosen = NULL;
    NameTable known = {0};
    for (const FormatOption *option = endpoint->format->options; option->name; option++) {
        if (option->flags & OPTION_POSITIONAL || !applies(option, use))
            continue;
        if (!option->refusal)
            name_table_put(&known, option->name, option);
        if (strcmp(option->name, name) == 0 &&
            (!chosen || conversion_cost(c, value, type_of_spelling(chosen->type)) == NO_CONVERSION))
            chosen = option;
    }
    const char *hint = suggest(c, name, known.names);
    if (chosen && chosen->refusal)
        fail_at(c, node->name.span, "%s", chosen->refusal);
    else if (chosen)
        add_option(c, endpoint, chosen, value);
    else
        fail_at(c, node->name.span, "%s has no option '%s' as a %s%s", endpoint->format->name, name,
                use_name(use),
                *hint || !known.names.count ? hint
                                            : pool_printf("; it has %s", join_strings(known.names, ", ")));
}

static void check_needed_options(Checker *c, const Endpoint *endpoint, Nodes given) {
    Strings missing = {0};
    for (const FormatOption *option = endpoint->format->options; option->name; option++) {
        bool is_missing = option->flags & OPTION_NEEDED_TO_WRITE;
        FOR_EACH (argument, given)
            is_missing &= argument->kind != NODE_NAMED || strcmp(argument->name.text, option->name) != 0;
        if (is_missing)
            PUSH(missing, option->name);
    }
    if (missing.count)
        fail_at(c, endpoint->span, "to write %s, give these options: %s", endpoint->format->name,
                join_strings(missing, ", "));
}

/* One schema may serve several formats, but a nullable field that is sought in vain would be null in
   silence. */
static void warn_of_ignored_paths(Checker *c, const Endpoint *endpoint, const Type *row) {
    Records records = records_within(row);
    FOR_EACH (record, records)
        FOR_EACH (field, record->fields)
            if (find_annotation(field, "path"))
                report_warning(c->diagnostics, endpoint->span,
                               "'%s' has @path, which only xml obeys; %s finds it by its name", field->name,
                               endpoint->format->name);
}

static void check_row_shape(Checker *c, const Endpoint *endpoint, const Type *row, FormatFlags use) {
    const Format *format = endpoint->format;
    size_t errors = c->diagnostics->error_count;
    FOR_EACH (field, row->record->fields) {
        if (field->type->kind == TYPE_ERROR)
            return;
        if (!(format->flags & FORMAT_TREES) && !is_scalar(field->type))
            fail_at(c, endpoint->span,
                    "%s holds flat rows, but column '%s' is %s; flatten it in a map, with %s", format->name,
                    field->name, type_name(field->type),
                    field->type->kind == TYPE_LIST ? "'for' or 'join'"
                                                   : pool_printf("'flow.%s.*;'", field->name));
    }
    if (format->check_record && errors == c->diagnostics->error_count)
        format->check_record(c->diagnostics, row, use == FORMAT_TARGET);
    if (use != FORMAT_TARGET && endpoint->path_spelling && !(format->flags & FORMAT_PATHS))
        warn_of_ignored_paths(c, endpoint, row);
    bool prints = format->flags & FORMAT_PRINTS ||
                  (endpoint->path_spelling && strcmp(endpoint->path_spelling, "\"-\"") == 0);
    if (use == FORMAT_TARGET && prints && holds_secret(row))
        fail_at(c, endpoint->span, "'%s' holds text that is made from a secret, which is never printed",
                endpoint->flow);
}

Endpoint *check_endpoint(Checker *c, const Node *call, FormatFlags use, const char *flow, const Type *row) {
    const Format *format = find_format(c, call, use);
    if (!format || (row && row->kind == TYPE_ERROR))
        return NULL;
    Endpoint *endpoint = NEW(Endpoint);
    *endpoint =
        (Endpoint){.format = format, .span = call->span, .flow = flow, .record = row ? row->record : NULL};
    Nodes positional = {0};
    FOR_EACH (argument, call->arguments)
        if (argument->kind != NODE_NAMED)
            PUSH(positional, argument);
    check_positional(c, endpoint, positional, use, row);
    FOR_EACH (argument, call->arguments)
        if (argument->kind == NODE_NAMED)
            check_named(c, endpoint, argument, use);
    if (use == FORMAT_TARGET)
        check_needed_options(c, endpoint, call->arguments);
    FOR_EACH (option, endpoint->options)
        if (use != FORMAT_PARSE && has_type(option.declaration, "path") && option.value->type->secret)
            fail_at(c, option.value->span, "a path cannot be made from a secret, since messages show paths");
    if (row)
        check_row_shape(c, endpoint, row, use);
    if (format->check_options)
        format->check_options(c->diagnostics, endpoint);
    if (use == FORMAT_CONNECTION)
        check_passwords(c, endpoint);
    return endpoint;
}
