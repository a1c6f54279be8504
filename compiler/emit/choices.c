/* Expressions that run only some of their operands: C's own operators where they will do, else an `if`. */
#include "emit/emitter.h"

#include <string.h>

static const char *logic_operand(Value value, const char *infix) {
    bool is_comparison = value.infix && strpbrk(value.infix, "<>=");
    return is_comparison || (value.infix && strcmp(value.infix, infix) == 0)
               ? value.text
               : parenthesized(value, BINDS_AS_UNARY);
}

static void assign_aside(Emitter *e, const char *name, const Aside *aside) {
    place_aside(e, aside);
    line(e, "%s = %s;", name, aside->value.text);
}

Value emit_logic(Emitter *e, Expr *expr) {
    Value left = emit_value(e, expr->operands.items[0]);
    Aside right = emit_aside(e, expr->operands.items[1]);
    if (right.lines.count == 0)
        return (Value){.text = pool_printf("%s %s %s", logic_operand(left, expr->text), expr->text,
                                           logic_operand(right.value, expr->text)),
                       .tightness = BINDS_AS_BINARY,
                       .infix = expr->text};
    const char *holds = emit_temporary(e, expr->type, "holds", left.text);
    size_t scope = open_block(e, "if (%s%s)", expr->text[0] == '&' ? "" : "!", holds);
    assign_aside(e, holds, &right);
    close_block(e, scope);
    return place(holds);
}

Value emit_conditional(Emitter *e, Expr *expr) {
    Value condition = emit_value(e, expr->operands.items[0]);
    Aside left = emit_aside(e, expr->operands.items[1]);
    Aside right = emit_aside(e, expr->operands.items[2]);
    if (left.lines.count == 0 && right.lines.count == 0)
        return (Value){.text = pool_printf("%s ? %s : %s", parenthesized(condition, BINDS_AS_BINARY),
                                           parenthesized(left.value, BINDS_AS_BINARY), right.value.text)};
    const char *chosen = local_name(e, "chosen");
    line(e, "%s;", declaration(c_type(e, expr->type), chosen));
    size_t scope = open_block(e, "if (%s)", condition.text);
    assign_aside(e, chosen, &left);
    leave_scope(e, scope);
    open_block(e, "} else");
    assign_aside(e, chosen, &right);
    close_block(e, scope);
    return place(chosen);
}

/* It catches only its own fault, not one from earlier in the statement. */
Value emit_try(Emitter *e, Expr *expr) {
    const char *result = emit_temporary(e, expr->type, "attempt", zero_of(e, expr->type));
    size_t outer = open_block(e, "if (!%s->failed)", fallible_task(e));
    line(e, "%s = %s;", result, emit_expr(e, expr->operands.items[0]));
    size_t inner = open_block(e, "if (mc_recover(task))");
    line(e, "%s = %s;", result, emit_expr(e, expr->operands.items[1]));
    close_block(e, inner);
    close_block(e, outer);
    return place(result);
}
