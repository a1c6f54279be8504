/* Arithmetic, logic, joining text, and `??`. */
#include "check/expressions/expressions.h"

#include <string.h>

static const char *const operation_names[] = {
    [OP_ADD] = "add",
    [OP_SUBTRACT] = "subtract",
    [OP_MULTIPLY] = "multiply",
    [OP_DIVIDE] = "divide",
    [OP_REMAINDER] = "remainder",
    [OP_SHIFT_LEFT] = "shift_left",
    [OP_SHIFT_RIGHT] = "shift_right",
    [OP_SHIFT_RIGHT_UNSIGNED] = "shift_right_unsigned",
};

static Expr *runtime_operation(const Type *type, const char *name, unsigned flags, Exprs operands) {
    return call_expr(type, pool_printf("mc_%s_%s", kind_name(type->kind), name), flags, operands);
}

static Expr *negate(Expr *value) {
    if (is_integer(value->type) || value->type->kind == TYPE_DECIMAL)
        return runtime_operation(value->type, "negate", is_integer(value->type) ? BUILTIN_FAILS : 0,
                                 EXPRS(value));
    return operator_expr(value->type, "-", EXPRS(value));
}

Expr *check_unary(Checker *c, const Node *node) {
    if (node->op == OP_NEGATE && node->value->kind == NODE_NUMBER)
        return check_number(c, node->value, true);
    Expr *operand = check_expression(c, node->value, NULL);
    const Type *type = operand->type;
    if (is_error(operand))
        return operand;
    if (node->op == OP_NOT && type->kind == TYPE_BOOL && type->nullable)
        return fail_at(c, node->span,
                       "'!' needs a bool, but this may be null; say what null means, as in !(%s ?? false)",
                       span_text(node->value->span));
    if (!(node->op == OP_NOT          ? type->kind == TYPE_BOOL
          : node->op == OP_COMPLEMENT ? is_integer(type)
                                      : is_number(type)))
        return fail_at(c, node->span, "'%s' cannot be used on %s", operator_spelling(node->op),
                       type_name(type));
    if (node->op == OP_NOT || node->op == OP_PLUS)
        return node->op == OP_NOT ? not_expr(operand) : operand;
    Lift lift = {0};
    Expr *value = lift_operand(&lift, operand);
    return lift_result(&lift,
                       node->op == OP_NEGATE ? negate(value) : operator_expr(value->type, "~", EXPRS(value)));
}

static Expr *text_operand(Checker *c, Expr *operand) {
    if (operand->type->nullable || operand->type->kind == TYPE_ANY)
        return fail_at(
            c, operand->span,
            "this may be null, and '+' would write the word null; give a default, as in (%s ?? %s)",
            span_text(operand->span), is_number(operand->type) ? "0" : "\"\"");
    if (!is_scalar(operand->type))
        return fail_at(c, operand->span, "'+' cannot join %s to text", type_name(operand->type));
    return to_text(operand);
}

static Expr *join_text(Checker *c, Expr *left, Expr *right, Span span) {
    if ((left->is_character && (right->is_character || is_number(right->type))) ||
        (right->is_character && is_number(left->type)))
        return fail_at(
            c, span,
            "Java would add the character's code here; use double quotes for text, or (int) for the code");
    Expr *first = text_operand(c, left);
    return concat_expr(EXPRS(first, text_operand(c, right)));
}

/* An operand as a decimal that keeps its own scale. */
static Expr *decimal_operand(Checker *c, Expr *value) {
    if (value->type->kind == TYPE_DECIMAL)
        return value;
    Expr *exact = fit_decimal_literal(value, simple_type(TYPE_DECIMAL));
    if (exact || !is_integer(value->type))
        return exact ? exact : as_exact_decimal(c, value);
    return convert(c, value, decimal_type_for(value->type), "a decimal");
}

static int larger(int left, int right) {
    return left > right ? left : right;
}

/* Where both scales are known, so is BigDecimal's scale for the result. */
static const Type *decimal_result(Operator op, const Type *left, const Type *right) {
    bool product = op == OP_MULTIPLY;
    int scale = product ? left->scale + right->scale : larger(left->scale, right->scale);
    if (!left->precision || !right->precision || op == OP_REMAINDER || scale > MAX_PRECISION)
        return simple_type(TYPE_DECIMAL);
    int precision = product
                        ? left->precision + right->precision
                        : larger(left->precision - left->scale, right->precision - right->scale) + 1 + scale;
    return decimal_type(precision < MAX_PRECISION ? precision : MAX_PRECISION, scale);
}

static Expr *decimal_arithmetic(Checker *c, Operator op, Expr *left, Expr *right, Span span) {
    if (op == OP_DIVIDE)
        return fail_at(c, span,
                       "'/' on decimals must say how to round; write a.divide(b, 2, RoundingMode.HALF_UP)");
    left = decimal_operand(c, left);
    right = decimal_operand(c, right);
    if (!left || !right)
        return fail_at(c, span,
                       "a decimal is exact and a double is not; cast one side with (decimal) or (double)");
    return runtime_operation(decimal_result(op, left->type, right->type), operation_names[op], BUILTIN_FAILS,
                             EXPRS(left, right));
}

static Expr *arithmetic(Checker *c, Operator op, Expr *left, Expr *right, Span span) {
    if (left->type->kind == TYPE_DECIMAL || right->type->kind == TYPE_DECIMAL)
        return decimal_arithmetic(c, op, left, right, span);
    Exprs operands = EXPRS(left, right);
    const Type *type = unify(c, &operands, span, "the operands");
    if (is_integer(type) || op == OP_REMAINDER)
        return runtime_operation(type, operation_names[op], is_integer(type) ? BUILTIN_FAILS : 0, operands);
    return operator_expr(type, operator_spelling(op), operands);
}

static Expr *operate(Checker *c, Operator op, Expr *left, Expr *right, Span span) {
    bool integers = is_integer(left->type) && is_integer(right->type);
    bool bools = left->type->kind == TYPE_BOOL && right->type->kind == TYPE_BOOL;
    if (op <= OP_REMAINDER && is_number(left->type) && is_number(right->type))
        return arithmetic(c, op, left, right, span);
    if (op >= OP_SHIFT_LEFT && op <= OP_SHIFT_RIGHT_UNSIGNED && integers)
        return runtime_operation(left->type, operation_names[op], 0, EXPRS(left, right));
    if (op >= OP_BIT_AND && bools) {
        Statements setup = {0};
        Expr *first = add_declaration(&setup, "left", left);
        Expr *second = add_declaration(&setup, "right", right);
        return block_expr(setup, operator_expr(left->type, operator_spelling(op), EXPRS(first, second)));
    }
    if (op >= OP_BIT_AND && integers) {
        Exprs operands = EXPRS(left, right);
        const Type *type = unify(c, &operands, span, "the operands");
        return operator_expr(type, operator_spelling(op), operands);
    }
    const char *hint = is_time(left->type) ? "; use plusDays and its kin, or TalendDate.diffDate" : "";
    return fail_at(c, span, "'%s' cannot be used on %s and %s%s", operator_spelling(op),
                   type_name(left->type), type_name(right->type), hint);
}

Expr *apply_operator(Checker *c, Operator op, Expr *left, Expr *right, Span span) {
    if (is_error(left) || is_error(right))
        return error_expr();
    if (op >= OP_LESS && op <= OP_NOT_EQUAL)
        return compare(c, op, left, right, span);
    if (op == OP_ADD && (left->type->kind == TYPE_STRING || right->type->kind == TYPE_STRING))
        return join_text(c, left, right, span);
    Lift lift = {0};
    Expr *first = lift_operand(&lift, left);
    Expr *second = lift_operand(&lift, right);
    return lift_result(&lift, operate(c, op, first, second, span));
}

static bool is_conjunction(const Expr *expr) {
    return expr->kind == EXPR_OPERATOR && strcmp(expr->text, "&&") == 0;
}

static bool demands(const Expr *condition, const Expr *test) {
    return is_conjunction(condition)
               ? demands(condition->operands.items[1], test) || demands(condition->operands.items[0], test)
               : same_expr(condition, test, NULL, NULL);
}

static bool is_in_row(const Expr *path) {
    return path->field ? is_in_row(path->operands.items[0])
                       : path->variable && path->variable->storage == STORAGE_ROW;
}

/* In `r.a > 1 && r.a < 9` both sides test r.a for null. A row cannot change, so once will do. */
static Expr *without_repeated_test(const Expr *left, Expr *right) {
    const Expr *test = is_conjunction(right) ? right->operands.items[0] : NULL;
    bool repeats =
        test && test->kind == EXPR_PRESENT && is_in_row(test->operands.items[0]) && demands(left, test);
    return repeats ? right->operands.items[1] : right;
}

static Expr *check_logic(Checker *c, const Node *node) {
    Expr *left = check_condition(c, node->left);
    Scope outer = c->at.scope;
    assume(c, node->left, node->op == OP_AND);
    Expr *right = check_condition(c, node->right);
    c->at.scope = outer;
    if (node->op == OP_AND)
        right = without_repeated_test(left, right);
    return operator_expr(simple_type(TYPE_BOOL), operator_spelling(node->op), EXPRS(left, right));
}

static Expr *check_coalescing(Checker *c, const Node *node, const Type *expected) {
    Expr *left = check_expression(c, node->left, expected);
    Expr *right = check_expression(c, node->right, expected ? expected : left->type);
    if (left->type->kind == TYPE_ANY && is_scalar(right->type))
        left = cast_object(left, right->type);
    if (left->type->kind == TYPE_NULL)
        return right;
    Lift lift = {0};
    Exprs sides = EXPRS(lift_operand(&lift, left), right);
    unify(c, &sides, node->span, "the two sides of '?\?'");
    return lift_or(&lift, sides.items[0], sides.items[1]);
}

Expr *check_binary(Checker *c, const Node *node, const Type *expected) {
    if (node->op == OP_AND || node->op == OP_OR)
        return check_logic(c, node);
    if (node->op == OP_COALESCE)
        return check_coalescing(c, node, expected);
    Expr *left = check_expression(c, node->left, NULL);
    Exprs sides = EXPRS(left, check_expression(c, node->right, NULL));
    Statements setup = keep_written_order(sides);
    return block_expr(setup, node->op == OP_IN
                                 ? check_membership(c, sides.items[0], sides.items[1], node->span)
                                 : apply_operator(c, node->op, sides.items[0], sides.items[1], node->span));
}
