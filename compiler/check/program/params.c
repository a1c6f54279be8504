/* Params, their defaults, and the named sets of values for them. */
#include "check/expressions/expressions.h"
#include "check/program/program.h"
#include "check/records/records.h"

#include "support/text.h"
#include <string.h>

static const Type *param_type(Checker *c, const Node *node) {
    if (node->type->kind == NODE_NAMED_TYPE && strcmp(node->type->name.text, "secret") == 0)
        return secret_if(nullable_if(simple_type(TYPE_STRING), node->type->nullable), true);
    const Type *type = check_type(c, node->type, node->name.text);
    if (!is_scalar(type) && type->kind != TYPE_ERROR)
        return fail_at(c, node->type->span, "a param is a single value, not %s", type_name(type))->type;
    return type;
}

static Expr *check_param_value(Checker *c, const Node *node, const Field *field) {
    if (field->type->secret)
        return fail_at(c, node->span,
                       "a secret has no value in the job; give it with --params, or in the environment");
    Expr *value = check_as(c, node, field->type, pool_printf("param '%s'", field->name));
    if (value->type->secret)
        return fail_at(c, node->span,
                       "a param's default cannot be made from a secret; use a function in its place");
    return value;
}

/* A test opens no file or database, so the texts that name those need no value. */
static Expr *value_in_test(Checker *c, const Field *field, Expr *fallback) {
    const Node *given = test_value_of_param(c, field->name);
    if (given)
        return check_as(c, given, field->type, pool_printf("param '%s'", field->name));
    return fallback || field->type->kind != TYPE_STRING ? fallback : zero_expr(field->type);
}

void check_params(Checker *c, Module *module) {
    Job *job = module->job;
    Record *record = job->context->type->record;
    FOR_EACH (node, module->params) {
        if (find_field(record, node->name.text)) {
            fail_at(c, node->name.span, "there is already a param '%s'", node->name.text);
            continue;
        }
        Param param = {.span = node->span,
                       .fallback_spelling = node->value ? span_text(node->value->span) : NULL};
        Field field = {.name = node->name.text, .type = param_type(c, node)};
        /* Its field is added afterwards, so a default can use only the params above it. */
        param.fallback = node->value ? check_param_value(c, node->value, &field) : NULL;
        if (c->test && module->job == c->root)
            param.fallback = value_in_test(c, &field, param.fallback);
        param.field = add_field(record, field.name, node->name.span, field.type);
        param.field->annotations = check_annotations(c, node->annotations, field.type);
        PUSH(job->params, param);
    }
}

typedef struct NamedValue {
    const char *context;
    Expr *value;
} NamedValue;

typedef VECTOR(NamedValue) NamedValues;

static NamedValues *check_contexts(Checker *c, Module *module) {
    Job *job = module->job;
    NamedValues *values = pool_allocate(job->params.count * sizeof(NamedValues));
    job->context_names = (Strings){0};
    FOR_EACH (node, module->contexts) {
        if (is_one_of(node->name.text, job->context_names))
            fail_at(c, node->name.span, "there is already a context '%s'", node->name.text);
        PUSH(job->context_names, node->name.text);
        FOR_EACH (line, node->body) {
            if (line->kind != NODE_ASSIGN || line->op != OP_NONE || line->left->kind != NODE_NAME) {
                fail_at(c, line->span, "a context holds lines of the form 'param = value;'");
                continue;
            }
            Field *field = member_of(c, variable_expr(job->context), line->left->name)->field;
            if (field)
                PUSH(values[field->index],
                     (NamedValue){node->name.text, check_param_value(c, line->value, field)});
        }
    }
    return values;
}

static Expr *ask(const char *function, const char *name) {
    return call_expr(simple_type(TYPE_BOOL), function, 0, EXPRS(c_string_expr(name)));
}

void add_param_defaults(Checker *c, Module *module, Statements *body) {
    Job *job = module->job;
    NamedValues *named = check_contexts(c, module);
    FOR_EACH (param, job->params) {
        Expr *place = field_expr(variable_expr(job->context), param.field);
        if (!param.fallback && param.field->type->nullable && named[param_index].count == 0)
            continue;
        Statement *not_given = add_if(body, not_expr(ask("mc_param_given", param.field->name)));
        not_given->span = param.span;
        not_given->quoted = true;
        Statements *unset = &not_given->body;
        FOR_EACH (value, named[param_index]) {
            PUSH(job->params.items[param_index].context_values, value.value);
            Statement *chosen = add_if(unset, ask("mc_context_is", value.context));
            add_assignment(&chosen->body, place, value.value);
            unset = &chosen->else_body;
        }
        if (param.fallback)
            add_assignment(unset, place, param.fallback);
        else if (!param.field->type->nullable)
            add_evaluation(
                unset, (Span){0},
                void_call_expr("mc_param_missing", BUILTIN_FAILS, EXPRS(c_string_expr(param.field->name))));
    }
}

static const Node *argument_named(const Node *run, const char *name) {
    FOR_EACH (argument, run->arguments)
        if (argument->kind == NODE_NAMED && strcmp(argument->name.text, name) == 0)
            return argument;
    return NULL;
}

/* Without an argument it takes its default, or else the param of the same name in the job that runs it. */
static Expr *param_argument(Checker *c, Param param, const Node *run) {
    const Field *field = param.field;
    const Node *given = argument_named(run, field->name);
    Variable *context = c->at.module->job->context;
    Field *inherited = find_field(context->type->record, field->name);
    if (!given && param.fallback)
        return param.fallback;
    if (!given && !inherited)
        return field->type->nullable
                   ? zero_expr(field->type)
                   : fail_at(c, run->span, "this job needs a value for its param '%s'", field->name);
    Expr *value = given ? check_expression(c, given->value, field->type)
                        : field_expr(variable_expr(context), inherited);
    value->span = given ? given->value->span : run->span;
    if (value->type->secret && !field->type->secret)
        return fail_at(c, value->span, "this is made from a secret, so param '%s' must be a secret too",
                       field->name);
    return convert(c, value, field->type, pool_printf("param '%s'", field->name));
}

void add_param_arguments(Checker *c, Module *child, const Node *run, Statements *body) {
    Variable *context = child->job->context;
    FOR_EACH (argument, run->arguments) {
        if (argument->kind != NODE_NAMED || argument_named(run, argument->name.text) != argument)
            fail_at(c, argument->span, "each param is given once, as name: value");
        else if (!find_field(context->type->record, argument->name.text))
            fail_at(c, argument->name.span, "that job has no param '%s'%s", argument->name.text,
                    suggest(c, argument->name.text, field_names(context->type->record)));
    }
    FOR_EACH (param, child->job->params)
        add_assignment(body, field_expr(variable_expr(context), param.field), param_argument(c, param, run));
}

Expr *load_param_expr(Expr *record, Expr *name, Expr *value) {
    return void_call_expr(
        "mc_param_load", BUILTIN_FAILS,
        EXPRS(table_expr(EXPR_RECORD_TABLE, record->type), address_expr(record), name, value));
}
