/* Casts, to mapc's types and to Java's. */
#include "check/expressions/expressions.h"

#include <string.h>
#include <unistr.h>

static const struct {
    const char *name;
    TypeKind kind;
} java_types[] = {
    {"boolean", TYPE_BOOL},     {"Boolean", TYPE_BOOL},       {"byte", TYPE_INT},      {"Byte", TYPE_INT},
    {"short", TYPE_INT},        {"Short", TYPE_INT},          {"Integer", TYPE_INT},   {"Long", TYPE_LONG},
    {"Float", TYPE_FLOAT},      {"Double", TYPE_DOUBLE},      {"String", TYPE_STRING}, {"char", TYPE_STRING},
    {"Character", TYPE_STRING}, {"BigDecimal", TYPE_DECIMAL}, {"Date", TYPE_DATETIME}, {"Object", TYPE_ANY},
};

static const Type *cast_type(const char *name) {
    for (size_t i = 0; i < sizeof java_types / sizeof java_types[0]; i++)
        if (strcmp(name, java_types[i].name) == 0)
            return simple_type(java_types[i].kind);
    return scalar_type_named(name);
}

Expr *cast_object(Expr *object, const Type *type) {
    return call_expr(nullable_if(simple_type(type->kind), true),
                     pool_printf("mc_any_to_%s", kind_name(type->kind)), BUILTIN_FAILS, EXPRS(object));
}

static Expr *cast_number(Expr *value, const Type *type) {
    TypeKind from = value->type->kind;
    bool to_fraction = type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE;
    if (to_fraction && from != TYPE_DECIMAL) {
        Expr *cast = new_expr(EXPR_CAST, type, EXPRS(value));
        cast->is_written = true;
        return cast;
    }
    if (from == TYPE_FLOAT && is_integer(type))
        from = TYPE_DOUBLE;
    return call_expr(type, pool_printf("mc_%s_to_%s", kind_name(from), kind_name(type->kind)),
                     to_fraction ? 0 : BUILTIN_FAILS, EXPRS(value));
}

static Expr *cast_present(Checker *c, Expr *value, const Type *type, const Node *node) {
    const Type *from = value->type;
    if (from->kind == type->kind)
        return value;
    if (value->is_character && is_integer(type)) {
        ucs4_t character;
        u8_mbtouc(&character, (const uint8_t *)value->text, value->text_size);
        return retyped(int_expr(character), type);
    }
    bool exact = conversion_cost(c, value, type) != NO_CONVERSION && type->kind != TYPE_DOUBLE;
    if (exact)
        return convert(c, value, type, "the cast");
    if (is_number(from) && is_number(type))
        return cast_number(value, type);
    if (is_time(from) && type->kind == TYPE_DATE)
        return call_expr(type, "mc_datetime_to_date", 0, EXPRS(value));
    if (is_integer(from) && strcmp(node->name.text, "char") == 0)
        return fail_at(c, node->span, "a char is text here; use Character.toString(...)");
    return convert(c, value, type, "the cast");
}

/* Java would wrap a value that is too large for these. */
static Expr *within_small_type(Expr *value, const char *name) {
    int bits = strcasecmp(name, "byte") == 0 ? 8 : strcasecmp(name, "short") == 0 ? 16 : 0;
    return bits ? call_expr(value->type, "mc_require_bits", BUILTIN_FAILS, EXPRS(value, int_expr(bits)))
                : value;
}

Expr *check_cast(Checker *c, const Node *node) {
    const char *dot = strrchr(node->name.text, '.');
    const char *name = dot ? dot + 1 : node->name.text;
    const Type *type = cast_type(name);
    Expr *value = check_expression(c, node->value, NULL);
    if (!type)
        return fail_at(c, node->name.span, "there is no cast to %s", name);
    if (is_error(value) || type->kind == TYPE_ANY)
        return value;
    if (value->type->kind == TYPE_ANY)
        return cast_object(value, type);
    if (value->type->kind == TYPE_NULL)
        return zero_expr(nullable_if(type, true));
    Lift lift = {0};
    return lift_result(&lift,
                       within_small_type(cast_present(c, lift_operand(&lift, value), type, node), name));
}
