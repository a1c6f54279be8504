/* The statements that functions, outputs and a job's actions share. */
#include "check/expressions/expressions.h"
#include "check/program/program.h"
#include "check/records/builder.h"

#include <string.h>

static bool declared_here(const Checker *c, const char *name) {
    const Binding *binding = find_binding(c, name);
    return binding && binding->name && !binding->refusal &&
           (!binding->constant || c->at.place == PLACE_ACTIONS);
}

Variable *check_variable(Checker *c, const Node *node, Statements *body, bool assignable) {
    const char *name = node->name.text;
    const char *qualified = pool_printf("Var.%s", name);
    if (declared_here(c, qualified))
        fail_at(c, node->name.span, "there is already a variable '%s'", name);
    const Type *type = node->type ? check_type(c, node->type, name) : NULL;
    Expr *given = check_expression(c, node->value, type);
    Expr *value = type ? convert(c, given, type, pool_printf("'%s'", name)) : check_storable(c, given);
    type =
        secret_if_noted(c, node->name.span, type || !assignable ? value->type : without_limits(value->type));

    Statement *statement = add_statement(body, STATEMENT_DECLARE, node->span);
    bool outlives_function = c->at.place == PLACE_ACTIONS && !c->at.builder;
    statement->variable =
        new_variable(name, node->name.span, type, outlives_function ? STORAGE_GLOBAL : STORAGE_LOCAL);
    statement->value = value;
    statement->column = c->at.place == PLACE_FLOWS ? qualified : NULL;
    statement->quoted = true;

    /* The bare name never hides a row or a param. */
    Expr *variable = variable_expr(statement->variable);
    const Binding *hidden = find_binding(c, name);
    if (!hidden || !hidden->value || !hidden->value->type->record || c->at.place != PLACE_FLOWS)
        bind(c, name, node->name.span, variable)->assignable = assignable;
    bind(c, qualified, node->name.span, variable)->assignable = assignable;
    if (assignable && type->nullable && !given->type->nullable && find_binding(c, name)->value == variable)
        assume_present(c, &(Node){.kind = NODE_NAME, .name = node->name});
    return statement->variable;
}

static const Binding *assigned_binding(Checker *c, const Node *target) {
    const char *name = binding_name(target);
    const Binding *binding = name ? find_binding(c, name) : NULL;
    return binding || name || target->kind != NODE_MEMBER ? binding : assigned_binding(c, target->left);
}

static Expr *check_target(Checker *c, const Node *target) {
    const Fact *facts = c->at.scope.facts;
    c->at.scope.facts = NULL;
    Expr *place = check_expression(c, target, NULL);
    c->at.scope.facts = facts;
    const Binding *binding = assigned_binding(c, target);
    if (is_error(place))
        return place;
    if (binding && binding->constant && c->at.place != PLACE_ACTIONS)
        return fail_at(c, target->span, "this can be changed only between steps");
    if (!binding || !binding->assignable || !is_path(place))
        return fail_at(c, target->span, "this cannot be changed%s",
                       is_named(target->left ? target->left : target, "Var")
                           ? "; declare it with 'state' to keep a value across rows"
                           : "");
    return place;
}

static void note_assigned_secret(Checker *c, const Node *node, const Expr *target, const Expr *value) {
    if (is_error(target))
        return;
    const Binding *binding = assigned_binding(c, node->left);
    bool is_param = target->field && binding->value->variable == c->at.module->job->context;
    note_if_secret(c, is_param ? target->field->span : binding->span, value);
}

void check_assignment(Checker *c, const Node *node, Statements *body) {
    Expr *target = check_target(c, node->left);
    Expr *value = check_expression(c, node->value, target->type);
    if (node->op != OP_NONE && !is_error(target)) {
        value = apply_operator(c, node->op, check_expression(c, node->left, NULL), value, node->span);
        value->span = node->span;
    }
    const char *name = span_text(node->left->span);
    Statement *statement =
        add_assignment(body, target, convert(c, value, target->type, pool_printf("'%s'", name)));
    statement->span = node->span;
    statement->column = c->at.place == PLACE_FLOWS ? name : NULL;
    statement->quoted = true;
    note_assigned_secret(c, node, target, value);
    forget(c, node->left);
    if (!value->type->nullable)
        assume_present(c, node->left);
}

static bool check_branch(Checker *c, const Node *node, bool holds, Statements *body) {
    assume(c, node->condition, holds);
    return check_block(c, holds ? node->body : node->else_body, body);
}

static bool check_if(Checker *c, const Node *node, Statements *body) {
    Statement *statement = add_if(body, check_condition(c, node->condition));
    statement->span = node->span;
    statement->quoted = true;
    Scope before = c->at.scope;
    Branching branching = begin_branching(c);
    bool first_goes_on = check_branch(c, node, true, &statement->body);
    const Fact *first_facts = c->at.scope.facts;
    c->at.scope = before;
    switch_branch(c, &branching);
    bool second_goes_on = check_branch(c, node, false, &statement->else_body);
    end_branching(c, &branching);
    if (first_goes_on)
        c->at.scope.facts = second_goes_on ? common_facts(first_facts, c->at.scope.facts) : first_facts;
    return first_goes_on || second_goes_on;
}

static bool is_break(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_BREAK;
}

static bool check_repetition(Checker *c, const Node *node, Statements *body) {
    forget_assigned(c, node);
    Scope before = c->at.scope;
    Statement *loop;
    if (node->kind == NODE_FOR) {
        loop = check_loop_head(c, node, &(Nodes){0}, (Nodes){0}, body);
        if (c->at.place == PLACE_ACTIONS && !c->at.builder)
            share_with_steps(c, loop);
    } else {
        loop = add_statement(body, STATEMENT_WHILE, node->span);
        loop->value = check_condition(c, node->condition);
        assume(c, node->condition, true);
    }
    loop->span = node->span;
    loop->quoted = true;
    Branching branching = begin_branching(c);
    c->at.loop_depth++;
    check_block(c, node->body, &loop->body);
    c->at.loop_depth--;
    switch_branch(c, &branching);
    end_branching(c, &branching);
    c->at.scope = before;
    return node->kind == NODE_FOR || node->condition->kind != NODE_TRUE || any_node(node, is_break, NULL);
}

static void check_return(Checker *c, const Node *node, Statements *body) {
    Function *function = c->at.function;
    if (!function || c->at.builder || !node->value) {
        fail_at(c, node->span, "'return' gives the value of a function");
        return;
    }
    Statement *statement = add_statement(body, STATEMENT_RETURN, node->span);
    statement->value =
        check_as(c, node->value, function->result, pool_printf("the result of '%s'", function->name));
    statement->quoted = true;
    note_returned_secret(c, statement->value);
}

static bool check_call_statement(Checker *c, const Node *node, Statements *body) {
    const Node *call = node->value;
    if (check_action_call(c, call, body))
        return strcmp(call->name.text, "fail") != 0 || !c->at.function;
    add_evaluation(body, node->span, check_expression(c, call, NULL))->quoted = true;
    return true;
}

static const char *proper_place(NodeKind kind) {
    if (kind >= NODE_GIVEN)
        return "in a test";
    if (kind >= NODE_INPUT && kind < NODE_TEST)
        return "at the top of a job, or in a step";
    if (kind >= NODE_INCLUDE)
        return "at the top of a job";
    if (kind >= NODE_COLUMN && kind <= NODE_APPLY)
        return "in an output or a record";
    return "directly in a map";
}

bool check_statement(Checker *c, Node *node, Statements *body) {
    if (c->at.builder ? check_column_statement(c, node, body)
                      : c->at.place == PLACE_ACTIONS && check_control_action(c, node, body))
        return true;
    switch (node->kind) {
    case NODE_VAR:
        check_variable(c, node, body, true);
        return true;
    case NODE_ASSIGN:
        check_assignment(c, node, body);
        return true;
    case NODE_IF:
        return check_if(c, node, body);
    case NODE_FOR:
    case NODE_WHILE:
        return check_repetition(c, node, body);
    case NODE_BREAK:
    case NODE_CONTINUE:
        if (c->at.loop_depth == 0)
            fail_at(c, node->span, "this belongs in a loop, and cannot leave a step, 'try' or 'transaction'");
        add_statement(body, node->kind == NODE_BREAK ? STATEMENT_BREAK : STATEMENT_CONTINUE, node->span);
        return false;
    case NODE_RETURN:
        check_return(c, node, body);
        return false;
    case NODE_EVALUATE:
        return check_call_statement(c, node, body);
    default:
        fail_at(c, node->span, "this belongs %s", proper_place(node->kind));
        return true;
    }
}

bool check_block(Checker *c, Nodes nodes, Statements *body) {
    const Binding *bindings = c->at.scope.bindings;
    FlowName *flows = c->at.flows;
    bool goes_on = true;
    if (c->at.place == PLACE_ACTIONS && !c->at.builder) {
        goes_on = check_actions(c, nodes, body);
    } else {
        FOR_EACH (node, nodes)
            goes_on &= check_statement(c, node, body);
    }
    c->at.scope.bindings = bindings;
    c->at.flows = flows;
    return goes_on;
}
