/* What a value may become without a cast, and the type in which several values meet. */
#include "check/expressions/expressions.h"
#include "check/records/records.h"

enum { COST_EXACT_DECIMAL = 10, COST_OBJECT = 20, MAX_RECORD_DEPTH = 100 };

static int widening_cost(TypeKind from, TypeKind to) {
    if (from == to)
        return 0;
    if (from == TYPE_DATE && to == TYPE_DATETIME)
        return 2;
    bool widens = from >= TYPE_INT && from < to && to <= (from <= TYPE_LONG ? TYPE_DECIMAL : TYPE_DOUBLE);
    return widens ? 2 * (int)(to - from) : NO_CONVERSION;
}

int conversion_cost(Checker *c, Expr *value, const Type *type) {
    const Type *from = value->type;
    if (from->kind == TYPE_NULL || from->kind == TYPE_ERROR)
        return 0;
    if (type->kind == TYPE_ANY && is_scalar(from))
        return COST_OBJECT;
    if (type->kind == TYPE_DECIMAL && as_exact_decimal(c, value))
        return COST_EXACT_DECIMAL;
    if ((type->kind == TYPE_INT && value->is_count) || as_time_literal(value, type))
        return COST_EXACT_DECIMAL;
    if (from->kind == TYPE_LIST && type->kind == TYPE_LIST)
        return conversion_cost(c, variable_expr(new_variable("", value->span, from->item, STORAGE_LOCAL)),
                               type->item);
    return widening_cost(from->kind, type->kind);
}

static const char *conversion_hint(const Type *from, const Type *to) {
    if ((from->kind == TYPE_ANY && is_scalar(to)) || (is_number(from) && is_number(to)) ||
        (is_time(from) && is_time(to)))
        return pool_printf("; add the cast (%s)", type_name(simple_type(to->kind)));
    if (to->kind == TYPE_STRING && is_scalar(from))
        return "; use String.valueOf(...)";
    if (from->kind != TYPE_STRING)
        return "";
    static const char *const parsers[] = {"Boolean.parseBoolean",
                                          "Integer.parseInt",
                                          "Long.parseLong",
                                          "Float.parseFloat",
                                          "Double.parseDouble",
                                          "new BigDecimal",
                                          NULL,
                                          "TalendDate.parseDate",
                                          "TalendDate.parseDate"};
    return is_scalar(to) ? pool_printf("; use %s(...)", parsers[to->kind]) : "";
}

static Expr *mismatch(Checker *c, const Expr *value, const Type *type, const char *receiver) {
    return fail_at(c, value->span, "%s needs %s, but this is %s%s", receiver, type_name(type),
                   type_name(value->type), conversion_hint(value->type, type));
}

static Expr *to_decimal(Checker *c, Expr *value, const Type *type) {
    Expr *literal = fit_decimal_literal(value, type);
    if (literal)
        return retyped(literal, type);
    if (is_integer(value->type))
        value = call_expr(decimal_type_for(value->type), "mc_decimal_of", 0, EXPRS(value, int_expr(0)));
    else if (value->type->kind == TYPE_DOUBLE)
        value = as_exact_decimal(c, value);
    const Type *from = value->type;
    if (!type->precision ||
        (from->precision && from->precision <= type->precision && from->scale == type->scale))
        return retyped(value, type);
    return call_expr(type, "mc_decimal_fit", BUILTIN_FAILS,
                     EXPRS(value, int_expr(type->precision), int_expr(type->scale)));
}

static Expr *to_scalar(Checker *c, Expr *value, const Type *type) {
    const Type *from = value->type;
    if (type->kind == TYPE_DECIMAL)
        return to_decimal(c, value, type);
    if (is_time(type) && from->kind == TYPE_STRING)
        return as_time_literal(value, type);
    if (type->length && (!from->length || from->length > type->length) &&
        !(value->kind == EXPR_LITERAL && value->text_size <= (size_t)type->length))
        return call_expr(type, "mc_text_fit", BUILTIN_FAILS, EXPRS(value, int_expr(type->length)));
    if (from->kind == type->kind || (value->kind == EXPR_LITERAL && is_integer(from)))
        return retyped(value, type);
    if (type->kind == TYPE_DATETIME)
        return call_expr(type, "mc_date_to_datetime", 0, EXPRS(value));
    if (type->kind == TYPE_INT)
        return call_expr(type, "mc_long_to_int", BUILTIN_FAILS, EXPRS(value));
    return new_expr(EXPR_CAST, type, EXPRS(value));
}

static Expr *to_list(Checker *c, Expr *value, const Type *type, const char *receiver) {
    if (value->kind == EXPR_LIST) {
        Exprs items = {0};
        FOR_EACH (item, value->operands)
            PUSH(items, convert(c, item, type->item, receiver));
        return new_expr(EXPR_LIST, type, items);
    }
    Loop loop = loop_over(value);
    loop.item->span = value->span;
    return collect(&loop, "converted",
                   convert(c, loop.item, type->item, pool_printf("an item of %s", receiver)));
}

static Expr *to_record(Checker *c, Expr *value, const Type *type, const char *receiver) {
    Record *from = value->type->record;
    FOR_EACH (field, from->fields)
        if (!find_field(type->record, field->name))
            return fail_at(c, value->span, "%s needs %s, which has no field '%s'", receiver, type_name(type),
                           field->name);
    if (c->depth > MAX_RECORD_DEPTH && from->is_schema)
        return mismatch(c, value, type, receiver);
    if ((c->conversion_size += type->record->fields.count) > MAX_VALUES)
        return fail_at(c, value->span,
                       "to convert this would take more than %d fields; use one schema for both", MAX_VALUES);
    Statements setup = {0};
    Expr *source = retyped(evaluated_once(&setup, "source", value), value->type);
    source->span = value->span;
    Exprs values = {0};
    FOR_EACH (field, type->record->fields) {
        Field *given = find_field(from, field->name);
        if (!given && !field->type->nullable)
            return fail_at(c, value->span, "%s needs %s, but this has no field '%s'", receiver,
                           type_name(type), field->name);
        c->depth++;
        Expr *converted =
            given ? convert(c, field_expr(source, given), field->type, pool_printf("field '%s'", field->name))
                  : zero_expr(field->type);
        c->depth--;
        if (is_error(converted))
            return converted;
        PUSH(values, converted);
    }
    return block_expr(setup, record_expr(type->record, values));
}

static Expr *convert_present(Checker *c, Expr *value, const Type *type, const char *receiver) {
    if (type->kind == TYPE_LIST)
        return to_list(c, value, type, receiver);
    if (type->kind != TYPE_RECORD)
        return to_scalar(c, value, type);
    bool is_outermost = c->conversion_size == 0;
    Expr *record = to_record(c, value, type, receiver);
    if (is_outermost)
        c->conversion_size = 0;
    return record;
}

static Expr *converted(Checker *c, Expr *value, const Type *type, const char *receiver) {
    const Type *from = value->type;
    if (is_error(value) || type->kind == TYPE_ERROR)
        return error_expr();
    if (same_type(from, type))
        return value;
    bool literal_list = value->kind == EXPR_LIST && type->kind == TYPE_LIST;
    if (!literal_list && conversion_cost(c, value, type) == NO_CONVERSION)
        return mismatch(c, value, type, receiver);
    if (type->kind == TYPE_ANY)
        return from->kind == TYPE_NULL ? zero_expr(type) : new_expr(EXPR_BOX, type, EXPRS(value));
    if (from->nullable && !type->nullable) {
        PUSH(c->root->refused_nulls, value->span);
        return fail_at(c, value->span,
                       "%s needs %s, but this may be null; give a default with '?\?', or assert with '!'",
                       receiver, type_name(type));
    }
    if (from->kind == TYPE_NULL)
        return zero_expr(type);
    Lift lift = {0};
    Expr *inner = lift_operand(&lift, value);
    Expr *result = same_type(inner->type, without_null(type))
                       ? inner
                       : convert_present(c, inner, without_null(type), receiver);
    if (from->nullable && result->kind == inner->kind && is_path(value) && result->kind == EXPR_VALUE)
        return retyped(value, type);
    return lift_result(&lift, type->nullable ? some_expr(result) : result);
}

Expr *convert(Checker *c, Expr *value, const Type *type, const char *receiver) {
    Expr *result = converted(c, value, type, receiver);
    if (result != value)
        result->span = value->span;
    return result;
}

static const Type *common_decimal(const Type *left, const Type *right) {
    if (left->kind != right->kind || !left->precision || !right->precision || left->scale != right->scale)
        return simple_type(TYPE_DECIMAL);
    return left->precision > right->precision ? left : right;
}

static const Type *common_of_two(const Type *left, const Type *right);

static const Type *common_record(const Type *left, const Type *right) {
    if (left->record == right->record || left->record->is_schema || right->record->is_schema)
        return left->record->is_schema ? left : right;
    if (left->record->fields.count != right->record->fields.count)
        return NULL;
    Record *merged = new_record(left->record->name, left->record->span);
    bool changed = false;
    FOR_EACH (field, left->record->fields) {
        Field *other = find_field(right->record, field->name);
        const Type *type = other ? common_of_two(field->type, other->type) : NULL;
        if (!type)
            return NULL;
        add_field(merged, field->name, field->span, type)->annotations = field->annotations;
        changed |= !same_type(type, field->type) || type->secret != field->type->secret;
    }
    return changed ? record_type(merged) : left;
}

static const Type *common_present(const Type *left, const Type *right) {
    if (left->kind == TYPE_NULL || right->kind == TYPE_NULL)
        return left->kind == TYPE_NULL ? right : left;
    if (widening_cost(left->kind, right->kind) == NO_CONVERSION)
        return widening_cost(right->kind, left->kind) == NO_CONVERSION ? NULL : common_present(right, left);
    if (right->kind == TYPE_DECIMAL)
        return common_decimal(left, right);
    if (right->kind == TYPE_STRING)
        return !left->length || (right->length && left->length > right->length) ? left : right;
    if (right->kind == TYPE_LIST) {
        const Type *item = left->item->kind == TYPE_NULL    ? right->item
                           : right->item->kind == TYPE_NULL ? left->item
                                                            : common_of_two(left->item, right->item);
        return item ? list_type(item) : NULL;
    }
    return right->kind == TYPE_RECORD ? common_record(left, right) : right;
}

static const Type *common_of_two(const Type *left, const Type *right) {
    if (left->kind == TYPE_ERROR || right->kind == TYPE_ERROR)
        return simple_type(TYPE_ERROR);
    const Type *type = common_present(left, right);
    return type ? secret_if(nullable_if(type, left->nullable || right->nullable),
                            left->secret || right->secret)
                : NULL;
}

const Type *common_type(Checker *c, Exprs values) {
    const Type *decimal = NULL, *time = NULL;
    FOR_EACH (value, values) {
        if (!decimal && value->type->kind == TYPE_DECIMAL)
            decimal = without_null(value->type);
        if (is_time(value->type))
            time = without_null(value->type);
    }
    const Type *type = NULL;
    FOR_EACH (value, values) {
        const Type *own = value->type;
        if (decimal && fit_decimal_literal(value, decimal))
            own = decimal;
        else if (decimal && as_exact_decimal(c, value))
            own = simple_type(TYPE_DECIMAL);
        else if (time && as_time_literal(value, simple_type(TYPE_DATETIME)))
            own = as_time_literal(value, time) ? time : simple_type(TYPE_DATETIME);
        type = type ? common_of_two(type, own) : own;
        if (!type)
            return NULL;
    }
    return type;
}

const Type *unify(Checker *c, Exprs *values, Span span, const char *what) {
    const Type *type = common_type(c, *values);
    if (!type) {
        NameTable names = {0};
        FOR_EACH (value, *values)
            name_table_put(&names, type_name(without_limits(value->type)), value);
        type =
            fail_at(c, span, "%s have no type in common: %s", what, join_strings(names.names, " and "))->type;
    }
    FOR_EACH (value, *values)
        values->items[value_index] = convert(c, value, type, what);
    return type;
}

Expr *to_text(Expr *value) {
    const Type *text = simple_type(TYPE_STRING);
    TypeKind kind = value->type->kind;
    if (kind == TYPE_STRING || kind == TYPE_ERROR)
        return value;
    if (kind == TYPE_BOOL)
        return call_expr(text, "mc_bool_to_text", 0, EXPRS(value));
    if (is_scalar(value->type))
        return call_expr(text, pool_printf("mc_%s_to_text", kind_name(kind == TYPE_INT ? TYPE_LONG : kind)),
                         BUILTIN_TASK, EXPRS(value));
    return call_expr(text, "mc_slot_to_text", BUILTIN_TASK,
                     EXPRS(table_expr(EXPR_TYPE_TABLE, value->type), address_expr(value)));
}

Expr *object_text(Expr *object) {
    return call_expr(nullable_if(simple_type(TYPE_STRING), true), "mc_any_text", BUILTIN_TASK, EXPRS(object));
}

Expr *to_printed_text(Expr *value) {
    if (value->type->kind == TYPE_NULL)
        return string_expr("null");
    if (value->type->kind == TYPE_LIST && value->type->item->kind == TYPE_NULL)
        return string_expr("[]");
    if (value->type->kind == TYPE_ANY)
        value = object_text(value);
    Lift lift = {0};
    Expr *text = to_text(lift_operand(&lift, value));
    return lift_or(&lift, retyped(text, without_limits(text->type)), string_expr("null"));
}
