/* Values that may be null, taken apart into a test and a value so that generated code needs few optionals. */
#include "check/expressions/expressions.h"

#include <string.h>

Expr *some_expr(Expr *value) {
    if (value->type->nullable || value->type->kind > TYPE_LIST)
        return value;
    return new_expr(EXPR_SOME, nullable_if(value->type, true), EXPRS(value));
}

static bool is_null_unless(const Expr *expr) {
    if (expr->kind != EXPR_CONDITIONAL || expr->operands.items[2]->kind != EXPR_ZERO)
        return false;
    const Expr *chosen = expr->operands.items[1];
    return chosen->kind == EXPR_SOME || is_path(chosen) || is_null_unless(chosen);
}

/* An operand that may be null is computed ahead of the operation, so earlier effects must come ahead too. */
Statements keep_written_order(Exprs operands) {
    Statements setup = {0};
    size_t last = 0;
    FOR_EACH (operand, operands)
        last = operand->has_effects && operand->type->nullable ? operand_index : last;
    for (size_t i = 0; i < last; i++)
        if (operands.items[i]->has_effects)
            operands.items[i] = add_declaration(&setup, "operand", operands.items[i]);
    return setup;
}

Expr *lift_operand(Lift *lift, Expr *operand) {
    if (!operand->type->nullable)
        return operand;
    const Type *type = without_null(operand->type);
    Expr *value;
    if (operand->kind == EXPR_SOME) {
        value = operand->operands.items[0];
    } else if (operand->kind == EXPR_ZERO) {
        lift->present = bool_expr(false);
        value = zero_expr(type);
    } else if (operand->kind == EXPR_BLOCK) {
        FOR_EACH (statement, operand->body)
            PUSH(lift->setup, statement);
        value = lift_operand(lift, operand->operands.items[0]);
    } else if (is_null_unless(operand)) {
        lift->present = and_expr(lift->present, operand->operands.items[0]);
        value = lift_operand(lift, operand->operands.items[1]);
    } else {
        Expr *held = evaluated_once(&lift->setup, "value", operand);
        lift->present = and_expr(lift->present, new_expr(EXPR_PRESENT, simple_type(TYPE_BOOL), EXPRS(held)));
        value = new_expr(EXPR_VALUE, type, EXPRS(held));
    }
    value = retyped(value, type);
    value->span = operand->span;
    return value;
}

Expr *lift_or(Lift *lift, Expr *result, Expr *fallback) {
    if (is_error(result) || !lift->present)
        return block_expr(lift->setup, result);
    bool or_false =
        fallback->kind == EXPR_LITERAL && fallback->type->kind == TYPE_BOOL && fallback->text[0] == 'f';
    return block_expr(lift->setup, or_false ? and_expr(lift->present, result)
                                            : conditional_expr(lift->present, result, fallback));
}

Expr *lift_result(Lift *lift, Expr *result) {
    if (lift->present)
        result = some_expr(result);
    return lift_or(lift, result, zero_expr(result->type));
}

Expr *is_present(Expr *value) {
    if (value->type->kind == TYPE_ANY)
        return new_expr(EXPR_PRESENT, simple_type(TYPE_BOOL), EXPRS(value));
    Lift lift = {0};
    lift_operand(&lift, value);
    return is_error(value) ? value : block_expr(lift.setup, lift.present ? lift.present : bool_expr(true));
}

Expr *assert_present(Expr *value, const char *spelling) {
    enum { MAX_SHOWN = 200 };
    Lift lift = {0};
    Expr *inner = lift_operand(&lift, value);
    if (!lift.present)
        return block_expr(lift.setup, inner);
    Expr *present =
        call_expr(simple_type(TYPE_BOOL), "mc_require", BUILTIN_FAILS,
                  EXPRS(lift.present, c_string_expr(strlen(spelling) < MAX_SHOWN && !strchr(spelling, '\n')
                                                        ? spelling
                                                        : "the value")));
    return block_expr(lift.setup, conditional_expr(present, inner, zero_expr(inner->type)));
}
