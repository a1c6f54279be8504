/* The job's own functions, written in the job or in C. */
#include "check/expressions/expressions.h"
#include "check/program/program.h"
#include "check/records/records.h"

#include <string.h>
#include <unistd.h>

static void check_extern_type(Checker *c, const Type *type, Span span) {
    bool plain =
        is_scalar(type) && type->kind != TYPE_DECIMAL && (!type->nullable || type->kind == TYPE_STRING);
    if (!plain && type->kind != TYPE_ERROR)
        fail_at(
            c, span,
            "C cannot take or give %s; use bool, int, long, float, double, date, datetime, string or string?",
            type_name(type));
}

static void check_extern(Checker *c, const Node *node, Function *function) {
    static const char c_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    if (function->name[strspn(function->name, c_characters)])
        fail_at(c, node->name.span, "'%s' is not a name in C", function->name);
    FOR_EACH (parameter, function->parameters)
        check_extern_type(c, parameter->type, parameter->span);
    check_extern_type(c, function->result, node->type->span);
    const char *from = node->value->text;
    bool is_library = *from && !from[strspn(from, c_characters)];
    function->extern_file = is_library ? pool_printf("-l%s", from) : path_beside(node->span.source, from);
    if (!is_library && access(function->extern_file, R_OK) != 0)
        fail_at(c, node->value->span, "cannot read '%s'", function->extern_file);
}

Function *check_function(Checker *c, Declaration *declaration) {
    if (declaration->function)
        return declaration->function;
    const Node *node = declaration->node;
    Function *function = declaration->function = NEW(Function);
    *function = (Function){.name = node->name.text, .span = node->span};
    Context outer = c->at;
    c->at = (Context){.module = outer.module,
                      .place = PLACE_FUNCTION,
                      .scope = outer.module->globals,
                      .function = function};
    function->result = secret_if_noted(c, node->span, check_type(c, node->type, node->name.text));
    FOR_EACH (item, node->items) {
        FOR_EACH (earlier, function->parameters)
            if (strcmp(earlier->name, item->name.text) == 0)
                fail_at(c, item->name.span, "there is already a parameter '%s'", earlier->name);
        const Type *type = secret_if_noted(c, item->name.span, check_type(c, item->type, item->name.text));
        Variable *parameter = new_variable(item->name.text, item->name.span, type, STORAGE_LOCAL);
        PUSH(function->parameters, parameter);
        bind(c, parameter->name, parameter->span, variable_expr(parameter))->assignable = true;
    }
    declaration->progress = PROGRESS_STARTED;
    size_t earlier_effects = c->effect_count;
    if (node->kind == NODE_EXTERN) {
        check_extern(c, node, function);
    } else if (enter_nested(c, node->name.span)) {
        if (check_block(c, node->body, &function->body))
            fail_at(c, node->name.span, "'%s' can reach its end without a 'return'", function->name);
        c->depth--;
    }
    function->has_effects = function->extern_file || c->effect_count > earlier_effects;
    declaration->progress = PROGRESS_DONE;
    c->at = outer;
    return function;
}

/* Every cycle of calls has a call to a function that is still being checked, so counting those bounds it. */
static Expr *count_depth(Expr *call) {
    Statements body = {0};
    Expr *result = add_declaration(&body, "result", zero_expr(call->type));
    Statement *entered =
        add_if(&body, call_expr(simple_type(TYPE_BOOL), "mc_enter_call", BUILTIN_FAILS | BUILTIN_VOLATILE,
                                EXPRS(c_string_expr(call->function->name))));
    add_assignment(&entered->body, result, call);
    add_evaluation(&entered->body, call->span, void_call_expr("mc_leave_call", BUILTIN_TASK, (Exprs){0}));
    return block_expr(body, result);
}

Expr *check_invocation(Checker *c, Declaration *declaration, const Node *node) {
    Function *function = check_function(c, declaration);
    note_reference(c, node->name.span, declaration->node->name.span, function->result);
    if (!expect_arguments(c, node, function->parameters.count, function->parameters.count))
        return error_expr();
    Exprs arguments = {0};
    FOR_EACH (parameter, function->parameters)
        PUSH(arguments, check_as(c, node->arguments.items[parameter_index], parameter->type,
                                 pool_printf("parameter '%s'", parameter->name)));
    Expr *call = invoke_expr(function, arguments);
    c->effect_count += function->has_effects || declaration->progress == PROGRESS_STARTED;
    note_outer_secret(c, function->result);
    FOR_EACH (argument, arguments) {
        call->type = secret_if(call->type, holds_secret(argument->type) && call->type->kind != TYPE_BOOL);
        note_if_secret(c, function->parameters.items[argument_index]->span, argument);
    }
    if (function->extern_file && call->type->length)
        return convert(c, retyped(call, without_limits(call->type)), call->type, "the result");
    return declaration->progress == PROGRESS_STARTED && !is_error(call) ? count_depth(call) : call;
}
