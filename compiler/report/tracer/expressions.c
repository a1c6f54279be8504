/* The trace of an expression. */
#include "report/tracer/tracer.h"

#include <ctype.h>
#include <string.h>

Trace *computed_from(Tracer *t, Exprs exprs, Use use) {
    Trace *result = new_trace(t->graph);
    FOR_EACH (expr, exprs)
        link_whole(result, trace_expr(t, expr), use);
    return result;
}

/* A value that is either one other or null is still a copy. */
Trace *choice_of(Tracer *t, const Type *type, Trace *condition, Trace *first, Trace *second) {
    bool has_parts = (first && first->parts.count) || (second && second->parts.count);
    Trace *result = has_parts ? trace_for(t->graph, type) : new_trace(t->graph);
    Use use = first && second ? USE_COMPUTE : USE_COPY;
    link_parts(result, first, use);
    link_parts(result, second, use);
    link_all_parts(result, condition, USE_CONDITION);
    return result;
}

Trace *with_formula(Tracer *t, Trace *value, Formula formula) {
    Trace *named = copy_of(t->graph, value);
    named->formula = NEW(Formula);
    *named->formula = formula;
    named->formula->has_parts = named->parts.count > 0;
    return named;
}

bool only_names(Span text) {
    const unsigned char *start = (const unsigned char *)text.source->text;
    bool quoted = false, has_dot = false;
    for (unsigned i = text.start; i < text.end; i++) {
        quoted ^= start[i] == '`';
        has_dot |= start[i] == '.';
        if (!quoted && !isalnum(start[i]) && start[i] < 0x80 && !strchr("_.`", start[i]))
            return false;
    }
    return has_dot && !isdigit(start[text.start]) && start[text.start] != '.';
}

void note_effect(Tracer *t, Trace *value) {
    link_whole(t->effects, value, USE_COMPUTE);
    add_link(t->effects, conditions_since(t, 0), USE_CONDITION);
    t->effect_count++;
}

Trace *note_fault(Tracer *t, Trace *cause) {
    const Slot *faults = t->frame->faults;
    if (faults) {
        link_whole(faults->trace, cause, USE_COMPUTE);
        add_link(faults->trace, conditions_since(t, faults->depth), USE_CONDITION);
    }
    return cause;
}

static Trace *trace_list(Tracer *t, const Expr *expr) {
    if (expr->operands.count == 0)
        return NULL;
    Trace *list = trace_for(t->graph, expr->type);
    list->is_written_out = true;
    FOR_EACH (item, expr->operands)
        link_parts(trace_part(list, 0), trace_expr(t, item), USE_COPY);
    return list;
}

static Trace *trace_item(Tracer *t, const Expr *expr) {
    Trace *list = trace_expr(t, expr->operands.items[0]);
    Trace *position = new_trace(t->graph);
    add_link(position, trace_expr(t, expr->operands.items[1]), USE_COPY);
    add_link(position, list, USE_COPY);
    return choice_of(t, expr->type, note_fault(t, position), trace_part(list, 0), NULL);
}

/* A question about a record or a list itself, and not about its parts. */
static Trace *trace_question(Tracer *t, const Expr *expr) {
    Trace *answer = new_trace(t->graph), *subject = trace_expr(t, expr->operands.items[0]);
    bool counts_items = expr->kind == EXPR_COUNT && subject && subject->parts.count;
    add_link(answer, subject, counts_items ? USE_AGGREGATE : USE_COMPUTE);
    return answer;
}

static Trace *trace_under(Tracer *t, Trace *condition, const Expr *expr) {
    PUSH(t->frame->conditions, (Link){condition, USE_CONDITION});
    Trace *value = trace_expr(t, expr);
    t->frame->conditions.count--;
    return value;
}

static Trace *trace_conditional(Tracer *t, const Expr *expr) {
    Trace *condition = trace_expr(t, expr->operands.items[0]);
    Trace *first = trace_under(t, condition, expr->operands.items[1]);
    return choice_of(t, expr->type, condition, first, trace_under(t, condition, expr->operands.items[2]));
}

static Trace *trace_try(Tracer *t, const Expr *expr) {
    Slot *outer = t->frame->faults,
         faults = {.trace = new_trace(t->graph), .depth = t->frame->conditions.count};
    t->frame->faults = &faults;
    Trace *attempt = trace_expr(t, expr->operands.items[0]);
    t->frame->faults = outer;
    return choice_of(t, expr->type, faults.trace, attempt,
                     trace_under(t, faults.trace, expr->operands.items[1]));
}

static Trace *trace_operator(Tracer *t, const Expr *expr) {
    if (strcmp(expr->text, "&&") != 0 && strcmp(expr->text, "||") != 0)
        return computed_from(t, expr->operands, USE_COMPUTE);
    Trace *result = new_trace(t->graph), *left = trace_expr(t, expr->operands.items[0]);
    add_link(result, left, USE_COMPUTE);
    add_link(result, trace_under(t, left, expr->operands.items[1]), USE_COMPUTE);
    return result;
}

static Trace *trace_field(Tracer *t, const Expr *expr) {
    const Expr *owner = expr->operands.items[0];
    const Slot *slot = owner->kind == EXPR_VARIABLE ? slot_of(t, owner->variable) : NULL;
    if (slot && slot->fields)
        return slot->fields[expr->field->index].trace;
    return trace_part(trace_expr(t, owner), expr->field->index);
}

Trace *trace_expr(Tracer *t, const Expr *expr) {
    if (!expr || expr->kind == EXPR_ZERO)
        return NULL;
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return read_slot(t, slot_of(t, expr->variable));
    case EXPR_FIELD:
        return trace_field(t, expr);
    case EXPR_BLOCK:
    case EXPR_SOME:
    case EXPR_VALUE:
    case EXPR_BOX:
        trace_statements(t, expr->body);
        return trace_expr(t, expr->operands.items[0]);
    case EXPR_CAST:
        return computed_from(t, expr->operands,
                             expr->type->kind == TYPE_LONG && is_integer(expr->operands.items[0]->type)
                                 ? USE_COPY
                                 : USE_COMPUTE);
    case EXPR_ITEM:
        return trace_item(t, expr);
    case EXPR_COUNT:
    case EXPR_PRESENT:
        return trace_question(t, expr);
    case EXPR_CONDITIONAL:
        return trace_conditional(t, expr);
    case EXPR_TRY:
        return trace_try(t, expr);
    case EXPR_OPERATOR:
        return trace_operator(t, expr);
    case EXPR_PARSE:
        return note_fault(t, computed_from(t, expr->operands, USE_COMPUTE));
    case EXPR_LIST:
        return trace_list(t, expr);
    case EXPR_CALL:
        return trace_call(t, expr);
    case EXPR_INVOKE:
        return trace_invocation(t, expr);
    default:
        return expr->operands.count ? computed_from(t, expr->operands, USE_COMPUTE) : t->constant;
    }
}
