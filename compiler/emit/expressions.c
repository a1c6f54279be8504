/* Expressions as C. What C cannot say in an expression goes on lines before it. */
#include "emit/emitter.h"

#include "plan/plan.h"
#include <string.h>

static Value pointee(Value pointer) {
    const char *text = parenthesized(pointer, BINDS_TIGHTLY);
    return (Value){
        .text = pool_printf("*%s", text), .tightness = BINDS_AS_UNARY, .pointer = text, .is_place = true};
}

static Value member(Value record, const char *name) {
    Value value = tight(record.pointer ? pool_printf("%s->%s", record.pointer, name)
                                       : pool_printf("%s.%s", parenthesized(record, BINDS_TIGHTLY), name));
    value.is_place = record.is_place;
    return value;
}

static const char *emit_operand(Emitter *e, Expr *expr, Tightness least) {
    return parenthesized(emit_value(e, expr), least);
}

static Value emit_variable(Emitter *e, Variable *variable) {
    const char *name = variable_name(e, variable);
    if (variable->storage == STORAGE_BUILDER)
        return tight(pool_printf("mc_list_built(%s)", name));
    return is_pointer(variable) ? pointee(place(name)) : place(name);
}

static Value against_null(Emitter *e, Expr *pointer, const char *infix) {
    const char *text = pool_printf("%s %s NULL", emit_operand(e, pointer, BINDS_AS_UNARY), infix);
    return (Value){.text = text, .tightness = BINDS_AS_BINARY, .infix = infix};
}

/* `a <= b` for `a > b`, and so on. NULL for other conditions, and for those in which NaN makes both false. */
static Expr *opposite_order(const Expr *condition) {
    static const char *const orders[] = {"<", ">=", ">", "<="};
    for (size_t i = 0; i < 4 && condition->kind == EXPR_OPERATOR; i++) {
        if (strcmp(condition->text, orders[i]) != 0)
            continue;
        FOR_EACH (operand, condition->operands)
            if (operand->type->kind == TYPE_FLOAT || operand->type->kind == TYPE_DOUBLE)
                return NULL;
        return operator_expr(condition->type, orders[i ^ 1], condition->operands);
    }
    return NULL;
}

static Value emit_operator(Emitter *e, Expr *expr) {
    if (strcmp(expr->text, "&&") == 0 || strcmp(expr->text, "||") == 0)
        return emit_logic(e, expr);
    Expr *first = expr->operands.items[0];
    if (strcmp(expr->text, "!") == 0 && first->kind == EXPR_PRESENT && first->operands.items[0]->type->record)
        return against_null(e, first->operands.items[0], "==");
    Expr *opposite = strcmp(expr->text, "!") == 0 ? opposite_order(first) : NULL;
    if (opposite)
        return emit_operator(e, opposite);
    Value *operands = values_in_order(e, expr->operands);
    if (expr->operands.count == 1)
        return (Value){.text = pool_printf("%s%s", expr->text, parenthesized(operands[0], BINDS_TIGHTLY)),
                       .tightness = BINDS_AS_UNARY};
    /* A negation beside a comparison reads as a mistake, to people and to compilers. */
    const char *left =
        parenthesized(operands[0], operands[0].text[0] == '!' ? BINDS_TIGHTLY : BINDS_AS_UNARY);
    return (Value){.text =
                       pool_printf("%s %s %s", left, expr->text, parenthesized(operands[1], BINDS_AS_UNARY)),
                   .tightness = BINDS_AS_BINARY,
                   .infix = expr->text};
}

static const char *emit_address(Emitter *e, Expr *expr) {
    Value value = emit_value(e, expr);
    if (value.pointer)
        return value.pointer;
    return pool_printf("&%s", value.is_place ? value.text
                                             : emit_temporary(e, expr->type, "value", as_initializer(value)));
}

static Value emit_some(Emitter *e, Expr *value) {
    if (value->type->kind != TYPE_RECORD)
        return tight(pool_printf("mc_some_%s(%s)", kind_name(value->type->kind), emit_expr(e, value)));
    if (value->kind == EXPR_VALUE)
        return emit_value(e, value->operands.items[0]);
    if (value->kind == EXPR_VARIABLE && value->variable->storage == STORAGE_ROW)
        return place(variable_name(e, value->variable));
    const char *name = c_type(e, value->type);
    return (Value){.text = pool_printf("(const %s *)mc_arena_copy(&%s->arena, %s, sizeof(%s))", name, task(e),
                                       emit_address(e, value), name),
                   .tightness = BINDS_AS_UNARY};
}

static Value emit_item(Emitter *e, Expr *expr) {
    Strings operands = emit_in_order(e, expr->operands);
    const char *item = c_type(e, expr->type);
    const char *pointer = pool_printf("(%s)mc_list_at(%s, %s, sizeof(%s), %s)", pointer_to(item),
                                      fallible_task(e), operands.items[0], item, operands.items[1]);
    Value value = pointee((Value){.text = pointer, .tightness = BINDS_AS_UNARY});
    value.is_place = false;
    return value;
}

static const char *emit_box(Emitter *e, Expr *value) {
    const char *kind = kind_constant(value->type->kind);
    if (value->type->nullable)
        return pool_printf("mc_any_of(%s, true, %s)", kind, emit_address(e, value));
    return pool_printf("(mc_any){%s, true, .as_%s = %s}", kind, kind_name(value->type->kind),
                       emit_expr(e, value));
}

/* A call with effects gets a line of its own, so that the effects happen once and in written order. */
static Value finish_call(Emitter *e, Expr *expr, const char *call, bool has_effects) {
    if (!has_effects || expr == e->body->whole_statement)
        return tight(call);
    return place(emit_temporary(e, expr->type, "result", call));
}

static Value emit_call(Emitter *e, Expr *expr) {
    const char *constant = emit_decimal_of_text(e, expr);
    if (constant)
        return tight(constant);
    Strings operands = emit_in_order(e, expr->operands), arguments = {0};
    if (expr->flags & (BUILTIN_TASK | BUILTIN_FAILS))
        PUSH(arguments, expr->flags & BUILTIN_FAILS ? fallible_task(e) : task(e));
    FOR_EACH (operand, operands)
        PUSH(arguments, operand);
    return finish_call(e, expr, pool_printf("%s(%s)", expr->text, join_strings(arguments, ", ")),
                       expr->flags & BUILTIN_ORDERED);
}

static Value emit_invocation(Emitter *e, Expr *expr) {
    Strings arguments = emit_in_order(e, expr->operands);
    const char *call = pool_printf("%s(%s%s%s)", function_name(e, expr->function), fallible_task(e),
                                   arguments.count ? ", " : "", join_strings(arguments, ", "));
    return finish_call(e, expr, call, depends_on_order(EXPRS(expr)));
}

static const char *emit_prepared(Emitter *e, Expr *expr) {
    Expr *call = expr->operands.items[0];
    const Expr *literal = call->operands.items[0];
    const char *key = pool_printf("%s %s", expr->text, c_string(literal->text, literal->text_size));
    const char *name = made_for(e, key, NULL);
    if (!name) {
        name = remember(e, key, NULL, global_name(e, "%s", expr->text + strlen("mc_")));
        add_line(&e->globals, 0, "// %s", comment_text(literal->text));
        add_line(&e->globals, 0, "static const %s *%s;", expr->text, name);
        Body *outer = e->body;
        e->body = &e->preparation;
        line(e, "%s = %s;", name, emit_expr(e, call));
        e->body = outer;
    }
    return name;
}

static Value emit_parse(Emitter *e, Expr *expr) {
    const char *options = emit_options(e, expr->endpoint, emit_in_order(e, expr->operands));
    const char *row = emit_temporary(e, expr->type, "parsed", "{0}");
    line(e, "mc_%s_parse(%s, %s, %s, &%s);", expr->endpoint->format->name, fallible_task(e),
         record_table(e, expr->type->record), options, row);
    return place(row);
}

static Value emit_block(Emitter *e, Expr *expr) {
    if (is_plain_record(expr))
        return emit_plain_record(e, expr);
    e->body->expression_depth++;
    emit_statements(e, expr->body);
    e->body->expression_depth--;
    return emit_value(e, expr->operands.items[0]);
}

static Value emit_structure(Emitter *e, Expr *expr) {
    Expr *first = expr->operands.items[0];
    switch (expr->kind) {
    case EXPR_FIELD:
        struct_name(e, first->type->record);
        return member(emit_value(e, first), expr->field->c_name);
    case EXPR_ITEM:
        return emit_item(e, expr);
    case EXPR_COUNT:
        return (Value){.text = pool_printf("(int32_t)%s", member(emit_value(e, first), "count").text),
                       .tightness = BINDS_AS_UNARY};
    case EXPR_SOME:
        return emit_some(e, first);
    case EXPR_PRESENT:
        return first->type->record ? against_null(e, first, "!=") : member(emit_value(e, first), "present");
    default:
        return expr->type->record ? pointee(emit_value(e, first)) : member(emit_value(e, first), "value");
    }
}

Value emit_value(Emitter *e, Expr *expr) {
    if (is_computed_once(e, expr))
        return emit_once(e, expr);
    e->body->saw_secret |= expr->type->secret;
    if (expr->header)
        name_table_put(&e->headers, expr->header, expr);
    switch (expr->kind) {
    case EXPR_LITERAL:
        return tight(emit_literal(e, expr));
    case EXPR_ZERO:
        return tight(zero_of(e, expr->type));
    case EXPR_VARIABLE:
        return emit_variable(e, expr->variable);
    case EXPR_OPERATOR:
        return emit_operator(e, expr);
    case EXPR_CAST:
        return (Value){.text = pool_printf("(%s)%s", c_type(e, expr->type),
                                           emit_operand(e, expr->operands.items[0], BINDS_AS_UNARY)),
                       .tightness = BINDS_AS_UNARY};
    case EXPR_CONDITIONAL:
        return emit_conditional(e, expr);
    case EXPR_TRY:
        return emit_try(e, expr);
    case EXPR_CONCAT:
        return tight(pool_printf("mc_text_concat(%s, %zu, (mc_text[]){%s})", task(e), expr->operands.count,
                                 join_strings(emit_in_order(e, expr->operands), ", ")));
    case EXPR_LIST:
        return tight(emit_list(e, expr));
    case EXPR_BOX:
        return tight(emit_box(e, expr->operands.items[0]));
    case EXPR_CALL:
        return emit_call(e, expr);
    case EXPR_PREPARED:
        return place(emit_prepared(e, expr));
    case EXPR_INVOKE:
        return emit_invocation(e, expr);
    case EXPR_PARSE:
        return emit_parse(e, expr);
    case EXPR_BLOCK:
        return emit_block(e, expr);
    case EXPR_CONSTANT:
        e->body->uses_task |= expr->flags & BUILTIN_TASK;
        return (Value){.text = expr->text,
                       .tightness = strchr(expr->text, ' ') && expr->type->kind != TYPE_OPAQUE
                                        ? BINDS_AS_CHOICE
                                        : tight(expr->text).tightness};
    case EXPR_C_STRING:
        return tight(quoted(expr->text));
    case EXPR_ADDRESS:
        return tight(emit_address(e, expr->operands.items[0]));
    case EXPR_TYPE_TABLE:
        return tight(type_table(e, expr->subject));
    case EXPR_RECORD_TABLE:
        return tight(record_table(e, expr->subject->record));
    case EXPR_CONNECTION:
        return tight(pool_printf("%s(%s)", connection_function(e, expr->connection), fallible_task(e)));
    default:
        return emit_structure(e, expr);
    }
}
