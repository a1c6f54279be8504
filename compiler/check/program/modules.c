/* A job's files: gathers their declarations, follows `include` and `run`, and checks it all. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"
#include "check/records/records.h"
#include "support/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INCLUDES = 1000 };

const char *path_beside(const Source *source, const char *path) {
    const char *slash = strrchr(source->path, '/');
    return path[0] == '/' || !slash ? path
                                    : pool_printf("%.*s/%s", (int)(slash - source->path), source->path, path);
}

static const char *real_path(const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? copy_text(resolved) : path;
}

static const Source *read_beside(Checker *c, const Node *literal) {
    const char *path = path_beside(literal->span.source, literal->text);
    const Source *source = source_read(path);
    if (!source)
        fail_at(c, literal->span, "cannot read '%s': %s", path, strerror(errno));
    return source;
}

static void declare(Checker *c, NameTable *table, Node *node, const char *what) {
    const Declaration *earlier = name_table_get(table, node->name.text);
    if (earlier || (node->kind == NODE_SCHEMA && scalar_type_named(node->name.text))) {
        fail_at(c, node->name.span, "there is already a %s '%s'", earlier ? what : "type", node->name.text);
        return;
    }
    Declaration *declaration = NEW(Declaration);
    declaration->node = node;
    name_table_put(table, node->name.text, declaration);
}

static void gather(Checker *c, Module *module, const Source *source);

static void include(Checker *c, Module *module, const Node *node) {
    const Source *source = read_beside(c, node->value);
    if (module->included.names.count > MAX_INCLUDES)
        fail_at(c, node->span, "a job includes at most %d files", MAX_INCLUDES);
    else if (source && !name_table_get(&module->included, real_path(source->path)))
        gather(c, module, source);
}

static void gather(Checker *c, Module *module, const Source *source) {
    name_table_put(&module->included, real_path(source->path), source);
    PUSH(c->root->sources, source);
    size_t errors = c->diagnostics->error_count;
    Nodes nodes = parse_job(source, c->diagnostics);
    module->has_syntax_errors |= errors != c->diagnostics->error_count;
    FOR_EACH (node, nodes) {
        if (node->kind == NODE_INCLUDE)
            include(c, module, node);
        else if (node->kind == NODE_SCHEMA)
            declare(c, &module->schemas, node, "schema");
        else if (node->kind == NODE_FUNCTION || node->kind == NODE_EXTERN)
            declare(c, &module->functions, node, "function");
        else if (node->kind == NODE_CONNECTION)
            declare(c, &module->connections, node, "connection");
        else if (node->kind == NODE_PARAM)
            PUSH(module->params, node);
        else if (node->kind == NODE_CONTEXT)
            PUSH(module->contexts, node);
        else if (node->kind == NODE_TEST)
            PUSH(module->tests, node);
        else if (node->kind == NODE_TIMEZONE && module->timezone)
            fail_at(c, node->span, "a job has one timezone");
        else if (node->kind == NODE_TIMEZONE)
            module->timezone = node;
        else
            PUSH(module->actions, node);
    }
}

static const char *job_name(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? pool_copy(name, (size_t)(dot - name)) : name;
}

Module *load_module(Checker *c, const Source *source) {
    Module *module = NEW(Module);
    Job *job = module->job = NEW(Job);
    *job = (Job){.name = job_name(source->path), .source = source};
    const char *context = c->root ? pool_printf("%s_context", job->name) : "context";
    job->context =
        new_variable(context, (Span){0}, record_type(new_record(context, (Span){0})), STORAGE_GLOBAL);
    job->context->holds_names = true;
    if (!c->root)
        c->root = job;
    name_table_put(&c->modules, real_path(source->path), module);
    gather(c, module, source);
    return module;
}

static void check_declarations(Checker *c, Module *module) {
    FOR_EACH (name, module->schemas.names)
        check_schema(c, name_table_get(&module->schemas, name));
    FOR_EACH (name, module->functions.names)
        check_function(c, name_table_get(&module->functions, name));
    FOR_EACH (name, module->connections.names)
        check_connection(c, name_table_get(&module->connections, name));
}

static void check_timezone(Checker *c, const Module *module) {
    const Node *node = module->timezone;
    if (!node)
        return;
    const Node *root_zone = ((Module *)name_table_get(&c->modules, c->modules.names.items[0]))->timezone;
    Expr *name = check_expression(c, node->value, NULL);
    if (!root_zone || strcmp(root_zone->value->text, name->text) != 0)
        fail_at(c, node->span, "the job that runs this one must have the same timezone");
    else if (check_literal_text(c, name, "timezone") && module->job == c->root)
        add_evaluation(&module->job->body, node->span,
                       void_call_expr("mc_set_timezone", BUILTIN_FAILS, EXPRS(name)));
}

void check_module(Checker *c, Module *module) {
    Job *job = module->job;
    c->at = (Context){.module = module, .place = PLACE_ACTIONS};
    bind(c, "context", (Span){0}, variable_expr(job->context))->assignable = true;
    module->globals = c->at.scope;
    module->running = true;
    check_timezone(c, module);
    check_params(c, module);
    add_param_defaults(c, module, job == c->root ? &job->body : &(Statements){0});
    mark_noted_fields(c, job->context->type->record);
    check_declarations(c, module);
    check_actions(c, module->actions, &job->body);
    module->running = false;
}

static Module *child_module(Checker *c, const Node *node) {
    const Source *source = read_beside(c, node->value);
    Module *child = source ? name_table_get(&c->modules, real_path(source->path)) : NULL;
    if (child && child->running) {
        fail_at(c, node->value->span, "this is a cycle: that job would run itself");
        return NULL;
    }
    if (child || !source || !enter_nested(c, node->span))
        return child;
    Context outer = c->at;
    child = load_module(c, source);
    if (!child->has_syntax_errors)
        check_module(c, child);
    child->entry = new_section(pool_printf("job_%s", child->job->name), node->span, child->job->body);
    c->at = outer;
    c->depth--;
    return child;
}

void check_run(Checker *c, const Node *node, Statements *body) {
    Module *child = child_module(c, node);
    if (!child || child->has_syntax_errors)
        return;
    note_action(c, node->span);
    Statement *group = add_statement(body, STATEMENT_GROUP, node->span);
    group->quoted = true;
    add_param_arguments(c, child, node, &group->body);
    add_statement(&group->body, STATEMENT_SECTION, node->span)->section = child->entry;
}

Checker *new_checker(Diagnostics *diagnostics) {
    Checker *c = NEW(Checker);
    c->diagnostics = diagnostics;
    declare_runtime_records(c);
    return c;
}

static Module *check_once(Checker *c, const void *source) {
    Module *module = load_module(c, source);
    if (c->test_number > 0)
        c->test = module->tests.items[c->test_number - 1];
    /* What a syntax error hid would be reported as missing, which is no news. */
    if (module->has_syntax_errors)
        c->diagnostics = NEW(Diagnostics);
    check_module(c, module);
    check_tests(c, module);
    finish_rules(c);
    check_wiring(c);
    check_noted_addresses(c);
    warn_of_component_variables(c);
    return module;
}

Module *check_root(Checker *c, const Source *source) {
    return check_in_rounds(c, check_once, source);
}

Job *check_job(const Source *source, Diagnostics *diagnostics) {
    return check_root(new_checker(diagnostics), source)->job;
}
