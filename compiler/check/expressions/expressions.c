/* Expressions: the dispatch on their kind, and those that choose between values. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/records/records.h"

Expr *check_storable(Checker *c, Expr *value) {
    const Type *type = value->type;
    if (type->kind == TYPE_ANY)
        return fail_at(c, value->span, "this is an Object; say its type with a cast, such as (String)");
    type = without_lists(type);
    if (type->kind == TYPE_NULL)
        return fail_at(c, value->span, "the type of this cannot be told; declare it, as in name: %s = ...",
                       type == value->type ? "string?" : "[string]");
    if (type->kind > TYPE_LIST && type->kind != TYPE_ERROR)
        return fail_at(c, value->span, "%s cannot be stored", type_name(type));
    return check_depth(c, value->type, value->span) == value->type ? value : error_expr();
}

Expr *check_as(Checker *c, const Node *node, const Type *type, const char *receiver) {
    return convert(c, check_expression(c, node, type), type, receiver);
}

Expr *check_condition(Checker *c, const Node *node) {
    Expr *value = check_expression(c, node, NULL);
    if (value->type->kind != TYPE_BOOL)
        return is_error(value) ? value
                               : fail_at(c, node->span, "a condition needs a bool, but this is %s",
                                         type_name(value->type));
    Lift lift = {0};
    Expr *condition = lift_or(&lift, lift_operand(&lift, value), bool_expr(false));
    condition->span = node->span;
    return condition;
}

static Expr *check_assuming(Checker *c, const Node *node, const Type *expected, const Node *condition,
                            bool holds) {
    Scope outer = c->at.scope;
    assume(c, condition, holds);
    Expr *value = check_expression(c, node, expected);
    c->at.scope = outer;
    return value;
}

static Expr *check_conditional(Checker *c, const Node *node, const Type *expected) {
    Expr *condition = check_condition(c, node->condition);
    Expr *left = check_assuming(c, node->left, expected, node->condition, true);
    Exprs sides = EXPRS(left, check_assuming(c, node->right, expected, node->condition, false));
    if (unify(c, &sides, node->span, "the two sides of '?:'")->kind == TYPE_NULL)
        return left;
    return conditional_expr(condition, sides.items[0], sides.items[1]);
}

static Expr *check_try(Checker *c, const Node *node, const Type *expected) {
    Expr *attempt = check_expression(c, node->left, expected);
    Exprs sides = EXPRS(attempt, check_expression(c, node->right, expected));
    const Type *type = unify(c, &sides, node->span, "the two sides of 'try'");
    return type->kind == TYPE_NULL ? attempt : new_expr(EXPR_TRY, type, sides);
}

static Expr *check_switch(Checker *c, const Node *node, const Type *expected) {
    Statements setup = {0};
    Expr *subject =
        evaluated_once(&setup, "subject", check_storable(c, check_expression(c, node->value, NULL)));
    Exprs tests = {0}, results = {0};
    const Node *fallback = NULL;
    FOR_EACH (branch, node->items) {
        if (branch->arguments.count == 0) {
            if (fallback)
                fail_at(c, branch->span, "a switch has only one 'default'");
            fallback = branch;
            continue;
        }
        Expr *test = NULL;
        FOR_EACH (label, branch->arguments)
            test = or_expr(
                test, compare(c, OP_EQUAL, subject, check_expression(c, label, subject->type), label->span));
        PUSH(tests, test);
        PUSH(results, check_expression(c, branch->value, expected));
    }
    if (!fallback)
        return fail_at(c, node->span, "this switch needs a 'default -> value;' for all other values");
    if (tests.count > MAX_NESTING)
        return fail_at(c, node->span, "a switch has at most %d cases; use a lookup", MAX_NESTING);
    PUSH(results, check_expression(c, fallback->value, expected));
    bool all_null = unify(c, &results, node->span, "the cases")->kind == TYPE_NULL;
    Expr *chosen = results.items[tests.count];
    for (size_t i = tests.count; i-- > 0 && !all_null;)
        chosen = conditional_expr(tests.items[i], results.items[i], chosen);
    return all_null ? chosen : block_expr(setup, chosen);
}

static const Type *expected_item(const Type *expected) {
    return expected && expected->kind == TYPE_LIST ? expected->item : NULL;
}

static Expr *check_list(Checker *c, const Node *node, const Type *expected) {
    const Type *item = expected_item(expected);
    Exprs items = {0};
    FOR_EACH (element, node->items)
        PUSH(items,
             item ? check_as(c, element, item, "an item of this list") : check_expression(c, element, NULL));
    if (!item)
        item = items.count ? unify(c, &items, node->span, "the items") : simple_type(TYPE_NULL);
    if (items.count && item->kind > TYPE_LIST)
        return check_storable(c, items.items[0]);
    return new_expr(EXPR_LIST, list_type(item), items);
}

static Expr *check_list_loop(Checker *c, const Node *node, const Type *expected) {
    const Type *item = expected_item(expected);
    Loop loop = check_loop(c, node, item);
    return collect(&loop, c->at.column ? pool_printf("%s_list", c->at.column) : "list",
                   item ? convert(c, loop.item, item, "an item of this list") : check_storable(c, loop.item));
}

Expr *item_of(Checker *c, Expr *list, Expr *index, Span span) {
    if (is_error(list) || is_error(index))
        return error_expr();
    if (list->type->kind != TYPE_LIST || list->type->item->kind == TYPE_NULL || !is_integer(index->type))
        return fail_at(c, span, "%s cannot be indexed by %s", type_name(list->type), type_name(index->type));
    Lift lift = {0};
    Expr *items = lift_operand(&lift, list);
    Expr *position = lift_operand(&lift, index);
    return lift_result(&lift, new_expr(EXPR_ITEM, list->type->item, EXPRS(items, position)));
}

static Expr *check_index(Checker *c, const Node *node) {
    Expr *list = check_expression(c, node->left, NULL);
    Exprs operands = EXPRS(list, check_expression(c, node->right, NULL));
    Statements setup = keep_written_order(operands);
    return block_expr(setup, item_of(c, operands.items[0], operands.items[1], node->span));
}

static Expr *check_assertion(Checker *c, const Node *node, const Type *expected) {
    Expr *value = check_expression(c, node->value, expected);
    if (value->type->kind == TYPE_NULL)
        return fail_at(c, node->span, "this is always null");
    return assert_present(value, span_text(node->value->span));
}

static Expr *text_literal(const Node *node) {
    Expr *literal = string_expr(node->text);
    literal->text_size = node->text_size;
    literal->is_character = node->kind == NODE_CHARACTER;
    return literal;
}

static Expr *dispatch(Checker *c, const Node *node, const Type *expected) {
    switch (node->kind) {
    case NODE_NUMBER:
        return check_number(c, node, false);
    case NODE_STRING:
        return note_if_address(c, text_literal(node), node->span);
    case NODE_CHARACTER:
        return text_literal(node);
    case NODE_TRUE:
    case NODE_FALSE:
        return bool_expr(node->kind == NODE_TRUE);
    case NODE_NULL:
        return zero_expr(simple_type(TYPE_NULL));
    case NODE_NAME:
        return check_name(c, node);
    case NODE_PLACEHOLDER:
        return c->at.placeholder ? c->at.placeholder : fail_at(c, node->span, "${0} belongs in 'apply'");
    case NODE_MEMBER:
        return check_member(c, node);
    case NODE_INDEX:
        return check_index(c, node);
    case NODE_CALL:
        return check_call(c, node, expected);
    case NODE_NEW:
        return check_construction(c, node);
    case NODE_UNARY:
        return check_unary(c, node);
    case NODE_BINARY:
        return check_binary(c, node, expected);
    case NODE_ASSERT:
        return check_assertion(c, node, expected);
    case NODE_CAST:
        return check_cast(c, node);
    case NODE_CONDITIONAL:
        return check_conditional(c, node, expected);
    case NODE_TRY:
        return check_try(c, node, expected);
    case NODE_SWITCH:
        return check_switch(c, node, expected);
    case NODE_LIST:
        return check_list(c, node, expected);
    case NODE_RECORD:
        return check_record_literal(c, node, expected);
    case NODE_LOOP:
        return check_list_loop(c, node, expected);
    case NODE_NAMED:
        return fail_at(c, node->name.span, "this function takes no argument by name");
    default:
        return fail_at(c, node->span, "a value is needed here");
    }
}

Expr *check_expression(Checker *c, const Node *node, const Type *expected) {
    size_t earlier_effects = c->effect_count;
    Expr *value = dispatch(c, node, expected);
    if (value->type->nullable && known_present(c, node)) {
        Lift lift = {0};
        Expr *inner = lift_operand(&lift, value);
        value = block_expr(lift.setup, inner);
    }
    value = retyped(value, value->type);
    value->span = node->span;
    value->has_effects = c->effect_count > earlier_effects;
    PUSH(c->root->typings, (Typing){node, value->type});
    return value;
}
