/* Literals: Java's numbers, exact decimals, and patterns that the runtime's own code checks. */
#include "check/expressions/expressions.h"

#include "functions/format/format.h"
#include "functions/regex/regex.h"
#include "values/column.h"
#include "values/decimal.h"
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static Expr *whole_number(Checker *c, const Node *node, bool negative) {
    const char *digits = node->text;
    bool binary = digits[0] == '0' && tolower(digits[1]) == 'b';
    char *end;
    errno = 0;
    uint64_t bits = strtoull(binary ? digits + 2 : digits, &end, binary ? 2 : 0);
    bool is_long = tolower(*end) == 'l';
    if (end[is_long])
        return fail_at(c, node->span, "a number that starts with 0 is octal, as in Java; drop the 0");
    /* Hexadecimal, octal and binary literals give the bits, so they may fill the sign bit. */
    uint64_t highest = is_long ? INT64_MAX : INT32_MAX;
    uint64_t limit = digits[0] == '0' ? highest * 2 + 1 : highest + negative;
    if (errno == ERANGE || bits > limit)
        return fail_at(c, node->span,
                       is_long || errno == ERANGE || bits > INT64_MAX
                           ? "this does not fit a long; write new BigDecimal(\"%s\")"
                           : "this does not fit an int; write %sL",
                       digits);
    if (negative)
        bits = -bits;
    long long value = is_long ? (long long)bits : (int32_t)(uint32_t)bits;
    return retyped(int_expr(value), simple_type(is_long ? TYPE_LONG : TYPE_INT));
}

static Expr *fraction(Checker *c, const Node *node, bool negative) {
    char *end;
    double value = strtod(node->text, &end);
    bool is_float = tolower(*end) == 'f';
    const char *digits = pool_copy(node->text, (size_t)(end - node->text));
    if (is_float)
        value = strtof(digits, NULL);
    bool has_digits = strcspn(digits, "123456789") < strcspn(digits, "eEpP");
    if (isinf(value) || (value == 0 && has_digits))
        return fail_at(c, node->span, "this does not fit a %s", is_float ? "float" : "double");
    return literal_expr(simple_type(is_float ? TYPE_FLOAT : TYPE_DOUBLE),
                        pool_printf("%s%s", negative ? "-" : "", digits));
}

Expr *check_number(Checker *c, const Node *node, bool negative) {
    bool hexadecimal = node->text[0] == '0' && tolower(node->text[1]) == 'x';
    return strpbrk(node->text, hexadecimal ? ".pP" : ".eEfFdD") ? fraction(c, node, negative)
                                                                : whole_number(c, node, negative);
}

static mc_text text_of(const Expr *literal) {
    return (mc_text){literal->text, literal->text_size};
}

static int digit_count(mc_decimal value) {
    int count = 1;
    for (mc_int128 rest = value.units / 10; rest != 0; rest /= 10)
        count++;
    return count > value.scale ? count : value.scale;
}

/* With a type, the literal takes its scale, if that changes nothing. */
static Expr *decimal_literal(const Expr *literal, const Type *type) {
    mc_task task = {0};
    mc_decimal value = mc_decimal_parse(&task, text_of(literal));
    mc_decimal fitted = type ? mc_decimal_fit(&task, value, type->precision, type->scale) : value;
    Expr *result = NULL;
    if (!task.failed && mc_decimal_compare(value, fitted) == 0) {
        mc_text text = mc_decimal_to_text(&task, fitted);
        result = literal_expr(type ? without_null(type) : decimal_type(digit_count(value), value.scale),
                              pool_copy(text.data, text.size));
        result->span = literal->span;
    }
    mc_task_free(&task);
    return result;
}

Expr *fit_decimal_literal(const Expr *literal, const Type *type) {
    bool is_exact =
        literal->kind == EXPR_LITERAL && is_number(literal->type) && literal->type->kind != TYPE_FLOAT;
    return is_exact ? decimal_literal(literal, type->precision ? type : NULL) : NULL;
}

static Operator exact_operator(const Expr *expr) {
    if (expr->kind != EXPR_OPERATOR || expr->operands.count != 2 || expr->text[1])
        return OP_NONE;
    return expr->text[0] == '+'   ? OP_ADD
           : expr->text[0] == '-' ? OP_SUBTRACT
           : expr->text[0] == '*' ? OP_MULTIPLY
                                  : OP_NONE;
}

Expr *as_exact_decimal(Checker *c, Expr *expr) {
    if (expr->type->kind != TYPE_DOUBLE || expr->type->nullable)
        return NULL;
    Expr **operands = expr->operands.items;
    if (expr->kind == EXPR_LITERAL)
        return decimal_literal(expr, NULL);
    if (expr->kind == EXPR_CAST && is_integer(operands[0]->type) && !expr->is_written)
        return convert(c, operands[0], decimal_type_for(operands[0]->type), "a decimal");
    if (expr->kind == EXPR_BLOCK) {
        Expr *result = as_exact_decimal(c, operands[0]);
        return result ? block_expr(expr->body, result) : NULL;
    }
    bool is_choice = expr->kind == EXPR_CONDITIONAL;
    if (!is_choice && exact_operator(expr) == OP_NONE)
        return NULL;
    Expr *left = as_exact_decimal(c, operands[is_choice]);
    Expr *right = left ? as_exact_decimal(c, operands[is_choice + 1]) : NULL;
    if (!right)
        return NULL;
    if (!is_choice)
        return apply_operator(c, exact_operator(expr), left, right, expr->span);
    const Type *type = simple_type(TYPE_DECIMAL);
    return conditional_expr(operands[0], retyped(left, type), retyped(right, type));
}

Expr *as_time_literal(const Expr *literal, const Type *type) {
    if (literal->kind != EXPR_LITERAL || literal->type->kind != TYPE_STRING || !is_time(type))
        return NULL;
    const char *clock = strchr(literal->text, ':');
    if (clock && strpbrk(clock, "+-Zz")) /* an offset's meaning would depend on the job's zone */
        return NULL;
    mc_task task = {0};
    mc_field field = {.name = "", .type.kind = (mc_kind)type->kind};
    mc_column column = mc_column_prepare(&task, &task.arena, &field, &field.type, (mc_number_style){0});
    union {
        mc_date date;
        mc_datetime datetime;
    } slot = {0};
    Expr *time = NULL;
    if (mc_column_parse(&task, &column, text_of(literal), &slot)) {
        mc_text spelt = mc_column_format(&task, &column, &slot);
        time = constant_expr(simple_type(type->kind),
                             pool_printf("%lld /* %.*s */",
                                         type->kind == TYPE_DATE ? slot.date : (long long)slot.datetime,
                                         (int)spelt.size, spelt.data));
    }
    mc_task_free(&task);
    return time;
}

static bool accept_trial(Checker *c, const Expr *literal, mc_task *task) {
    bool valid = !task->failed;
    if (!valid)
        fail_at(c, literal->span, "%s", task->fault.message);
    mc_task_free(task);
    return valid;
}

bool check_literal_format(Checker *c, const Expr *literal, Exprs objects) {
    mc_any *samples = pool_allocate(objects.count * sizeof *samples);
    FOR_EACH (object, objects) {
        if (object->kind != EXPR_BOX)
            continue;
        mc_any *sample = &samples[object_index];
        *sample = (mc_any){.kind = (mc_kind)object->operands.items[0]->type->kind, .present = true};
        if (sample->kind == MC_KIND_TEXT)
            sample->as_text = MC_TEXT("x");
    }
    mc_task task = {0};
    mc_format_check(&task, text_of(literal), (mc_list){samples, objects.count});
    return accept_trial(c, literal, &task);
}

bool check_literal_text(Checker *c, const Expr *literal, const char *kind) {
    mc_task task = {0};
    if (strcmp(kind, "regex") == 0)
        mc_regex_prepare(&task, text_of(literal));
    else if (strcmp(kind, "timezone") == 0)
        mc_set_timezone(&task, text_of(literal));
    else
        mc_date_pattern_prepare(&task, text_of(literal));
    return accept_trial(c, literal, &task);
}

bool pattern_has_time(const Expr *literal) {
    mc_task task = {0};
    bool has_time = mc_date_pattern_has_time(mc_date_pattern_prepare(&task, text_of(literal)));
    mc_task_free(&task);
    return has_time;
}
