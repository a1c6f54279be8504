/* The values of expressions as pieces of C: their parentheses, their temporaries and their order. */
#include "emit/emitter.h"

Value tight(const char *text) {
    return (Value){.text = text,
                   .tightness = text[0] == '-' || text[0] == '&' ? BINDS_AS_UNARY : BINDS_TIGHTLY};
}

Value place(const char *text) {
    return (Value){.text = text, .tightness = BINDS_TIGHTLY, .is_place = true};
}

const char *parenthesized(Value value, Tightness least) {
    return value.tightness < least ? pool_printf("(%s)", value.text) : value.text;
}

const char *task(Emitter *e) {
    e->body->uses_task = true;
    return "task";
}

const char *fallible_task(Emitter *e) {
    e->body->may_have_failed = true;
    return task(e);
}

const char *emit_expr(Emitter *e, Expr *expr) {
    return emit_value(e, expr).text;
}

const char *emit_temporary(Emitter *e, const Type *type, const char *name, const char *value) {
    name = local_name(e, name);
    line(e, "%s = %s;", declaration(c_type(e, type), name), value);
    return name;
}

const char *as_initializer(Value value) {
    return value.initializer ? value.initializer : value.text;
}

const char *emit_stored(Emitter *e, Expr *expr, const char *name) {
    Value value = emit_value(e, expr);
    return value.is_place ? value.text : emit_temporary(e, expr->type, name, as_initializer(value));
}

const char *emit_held(Emitter *e, const Expr *expr, const char *name, const char *value) {
    if (expr->kind != EXPR_CONNECTION)
        return emit_temporary(e, expr->type, name, value);
    name = local_name(e, expr->connection->name);
    line(e, "mc_connection *%s = %s;", name, value);
    return name;
}

Aside emit_aside(Emitter *e, Expr *expr) {
    Body *body = e->body;
    Lines outer = body->lines;
    int depth = body->depth;
    bool failed_before = body->may_have_failed;
    body->lines = (Lines){0};
    body->depth = 0;
    body->may_have_failed = false;
    Value value = emit_value(e, expr);
    Aside aside = {body->lines, value, body->may_have_failed};
    body->lines = outer;
    body->depth = depth;
    body->may_have_failed |= failed_before;
    return aside;
}

void place_aside(Emitter *e, const Aside *aside) {
    Lines lines = aside->lines;
    if (lines.count > 0)
        PUSH(e->body->lines, (Line){.depth = e->body->depth,
                                    .text = lines.items[lines.count - 1].text,
                                    .group = lines.items,
                                    .group_size = lines.count});
}

/* C does not order the operands of a call, so one that can fail is finished before a later one that can. */
Value *values_in_order(Emitter *e, Exprs exprs) {
    Aside *asides = pool_allocate(exprs.count * sizeof(Aside));
    size_t last_eventful = 0;
    FOR_EACH (expr, exprs) {
        asides[expr_index] = emit_aside(e, expr);
        if (asides[expr_index].may_fail)
            last_eventful = expr_index;
    }
    Value *values = pool_allocate(exprs.count * sizeof(Value));
    FOR_EACH (expr, exprs) {
        Aside *aside = &asides[expr_index];
        place_aside(e, aside);
        values[expr_index] = aside->value;
        if (aside->may_fail && expr_index < last_eventful && !aside->value.is_place)
            values[expr_index] = place(emit_held(e, expr, "operand", aside->value.text));
    }
    return values;
}

Strings emit_in_order(Emitter *e, Exprs exprs) {
    Value *values = values_in_order(e, exprs);
    Strings texts = {0};
    for (size_t i = 0; i < exprs.count; i++)
        PUSH(texts, values[i].text);
    return texts;
}
