/* Comparisons. To `==` null is a value; to `<` and its kin it gives false. */
#include "check/expressions/expressions.h"

static Expr *against_zero(Operator op, const char *function, Exprs arguments) {
    Expr *order = call_expr(simple_type(TYPE_INT), function, 0, arguments);
    return operator_expr(simple_type(TYPE_BOOL), operator_spelling(op), EXPRS(order, int_expr(0)));
}

/* C compilers warn of a comparison that they can see the answer to, such as x == x. */
static Expr *compare_plainly(Operator op, Expr *left, Expr *right) {
    Statements setup = {0};
    bool alike = left->kind == right->kind && left->kind != EXPR_LITERAL && left->field == right->field &&
                 left->variable == right->variable;
    if (alike && (!left->field || left->operands.items[0]->variable == right->operands.items[0]->variable))
        left = add_declaration(&setup, "left", left);
    return block_expr(setup,
                      operator_expr(simple_type(TYPE_BOOL), operator_spelling(op), EXPRS(left, right)));
}

static const char *comparison_hint(const Type *left, const Type *right) {
    if (left->kind == TYPE_ANY || right->kind == TYPE_ANY)
        return "; cast the Object first";
    if ((is_time(left) && right->kind == TYPE_STRING) || (is_time(right) && left->kind == TYPE_STRING))
        return "; write a day that exists as \"2024-01-31\", or use TalendDate.parseDate(pattern, text)";
    return is_number(left) && is_number(right) ? "; cast one side with (decimal) or (double)" : "";
}

static Expr *compare_present(Checker *c, Operator op, Expr *left, Expr *right, Span span) {
    Exprs sides = EXPRS(left, right);
    const Type *type = common_type(c, sides);
    bool orders = op != OP_EQUAL;
    if (!type || type->kind > TYPE_LIST || (orders && (!is_scalar(type) || type->kind == TYPE_BOOL)))
        return fail_at(c, span, "%s cannot be compared with %s%s", type_name(left->type),
                       type_name(right->type), comparison_hint(left->type, right->type));
    if (type->kind == TYPE_LIST && type->item->kind == TYPE_NULL)
        return bool_expr(true);
    unify(c, &sides, span, "the two sides");
    if (type->kind == TYPE_STRING && !orders)
        return call_expr(simple_type(TYPE_BOOL), "mc_text_equals", 0, sides);
    if (type->kind == TYPE_STRING || type->kind == TYPE_DECIMAL)
        return against_zero(op, pool_printf("mc_%s_compare", kind_name(type->kind)), sides);
    if (is_scalar(type))
        return compare_plainly(op, sides.items[0], sides.items[1]);
    return against_zero(
        op, "mc_slot_compare",
        EXPRS(table_expr(EXPR_TYPE_TABLE, type), address_expr(sides.items[0]), address_expr(sides.items[1])));
}

static Expr *equals(Checker *c, Expr *left, Expr *right, Span span) {
    if (left->type->kind == TYPE_NULL || right->type->kind == TYPE_NULL)
        return not_expr(is_present(left->type->kind == TYPE_NULL ? right : left));
    if (left->type->kind == TYPE_ANY && is_scalar(right->type))
        left = cast_object(left, right->type);
    if (right->type->kind == TYPE_ANY && is_scalar(left->type))
        right = cast_object(right, left->type);
    Lift lift = {0};
    Expr *both_null = NULL;
    if (left->type->nullable && right->type->nullable) {
        left = evaluated_once(&lift.setup, "left", left);
        right = evaluated_once(&lift.setup, "right", right);
        both_null = and_expr(not_expr(is_present(left)), not_expr(is_present(right)));
    }
    Expr *first = lift_operand(&lift, left);
    Expr *second = lift_operand(&lift, right);
    return lift_or(&lift, compare_present(c, OP_EQUAL, first, second, span),
                   both_null ? both_null : bool_expr(false));
}

Expr *compare(Checker *c, Operator op, Expr *left, Expr *right, Span span) {
    if (is_error(left) || is_error(right))
        return error_expr();
    if (op == OP_EQUAL)
        return equals(c, left, right, span);
    if (op == OP_NOT_EQUAL)
        return not_expr(equals(c, left, right, span));
    if (left->type->kind == TYPE_NULL || right->type->kind == TYPE_NULL)
        return bool_expr(false);
    Lift lift = {0};
    Expr *first = lift_operand(&lift, left);
    Expr *second = lift_operand(&lift, right);
    return lift_or(&lift, compare_present(c, op, first, second, span), bool_expr(false));
}

Expr *check_membership(Checker *c, Expr *value, Expr *list, Span span) {
    enum { MAX_UNROLLED = 64 };
    if (is_error(value) || is_error(list))
        return error_expr();
    if (list->type->kind != TYPE_LIST)
        return fail_at(c, list->span, "'in' needs a list, but this is %s", type_name(list->type));
    Lift lift = {0};
    Expr *sought = value->type->kind == TYPE_NULL ? value : evaluated_once(&lift.setup, "sought", value);
    if (list->kind == EXPR_LIST && list->operands.count <= MAX_UNROLLED) {
        Expr *found = bool_expr(false);
        FOR_EACH (item, list->operands)
            found = or_expr(found, compare(c, OP_EQUAL, sought, item, span));
        return block_expr(lift.setup, found);
    }
    Loop loop = loop_over(list);
    loop.item = compare(c, OP_EQUAL, sought, loop.item, span);
    return block_expr(lift.setup, reduce(c, REDUCE_ANY, loop, simple_type(TYPE_BOOL), NULL));
}
