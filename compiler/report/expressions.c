/* The trace of an expression, and of a call. */
#include "report/tracer.h"

#include <ctype.h>
#include <stdlib.h>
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

/* A function is followed once, and each call then connects its arguments as the parameters were. */
typedef struct Summary {
    Traces parameters;
    Trace *result; /* links straight to parameters and globals; NULL while the body is being followed */
    bool has_effects;
} Summary;

static bool is_outside_function(const Trace *trace) {
    return trace->is_parameter || trace->is_global;
}

static Trace *summarized(Tracer *t, const Trace *result) {
    Trace *summary = new_trace(t->graph);
    Traces behind = search_behind(t->graph, result, is_outside_function);
    FOR_EACH (source, behind)
        for (Use use = 0; use < USE_COUNT && is_outside_function(source); use++)
            if (source->uses & ONLY(use))
                add_link(summary, source, use);
    FOR_EACH (part, result->parts)
        PUSH(summary->parts, summarized(t, part));
    return summary;
}

static void pass_argument(Tracer *t, Trace *parameter, Trace *argument) {
    parameter->is_parameter = true;
    parameter->argument = parameter->parts.count ? argument : whole_of(t->graph, argument);
    FOR_EACH (part, parameter->parts)
        pass_argument(t, part, trace_part(argument, part_index));
}

static Summary *summary_of(Tracer *t, const Function *function) {
    Summary *summary = name_table_get(&t->known, address_key(function));
    if (summary)
        return summary;
    summary = NEW(Summary);
    name_table_put(&t->known, address_key(function), summary);
    Slot result = {.trace = function->result ? trace_for(t->graph, function->result) : new_trace(t->graph)};
    Frame *outer = t->frame, frame = {.result = &result};
    t->frame = &frame;
    FOR_EACH (parameter, function->parameters) {
        Trace *trace = trace_for(t->graph, parameter->type);
        pass_argument(t, trace, NULL);
        PUSH(summary->parameters, trace);
        declare_slot(t, parameter, trace);
    }
    size_t effects = t->effect_count;
    trace_statements(t, function->body);
    t->frame = outer;
    summary->has_effects = effects != t->effect_count;
    summary->result = summarized(t, result.trace);
    return summary;
}

static Trace *result_of_call(Tracer *t, const Trace *summary) {
    Trace *result = new_trace(t->graph);
    FOR_EACH (link, summary->links)
        add_link(result, link.source->is_parameter ? link.source->argument : link.source, link.use);
    FOR_EACH (part, summary->parts)
        PUSH(result->parts, result_of_call(t, part));
    return result;
}

Trace *call_function(Tracer *t, const Function *function, Traces arguments) {
    const Summary *summary = function->extern_file ? NULL : summary_of(t, function);
    if (!summary || !summary->result) {
        Trace *result = new_trace(t->graph);
        FOR_EACH (argument, arguments)
            link_whole(result, argument, USE_COMPUTE);
        return result;
    }
    FOR_EACH (argument, arguments) {
        pass_argument(t, summary->parameters.items[argument_index], argument);
        if (summary->has_effects)
            link_parts(summary->parameters.items[argument_index], argument, USE_COPY);
    }
    if (summary->has_effects)
        note_effect(t, NULL);
    return result_of_call(t, summary->result);
}

static Trace *global_entry(Tracer *t, const Expr *key, bool puts) {
    if (key->kind != EXPR_LITERAL)
        return puts ? t->any_put : t->every_put;
    Trace *entry = name_table_get(&t->global_map, key->text);
    if (!entry) {
        entry = new_trace(t->graph);
        entry->is_global = true;
        add_link(entry, t->any_put, USE_COPY);
        add_link(t->every_put, entry, USE_COPY);
        name_table_put(&t->global_map, key->text, entry);
    }
    return entry;
}

static Trace *use_global_map(Tracer *t, const Expr *call) {
    const Expr *key = call->operands.items[0];
    Trace *result = new_trace(t->graph), *chosen_by = trace_expr(t, key);
    Trace *value = call->operands.count > 1 ? trace_expr(t, call->operands.items[1]) : NULL;
    add_link(result, chosen_by, USE_CONDITION);
    add_link(result, global_entry(t, key, false), USE_COMPUTE);
    if (strcmp(call->text, "mc_global_put") != 0) {
        add_link(result, value, USE_COMPUTE);
        return result;
    }
    Trace *entry = global_entry(t, key, true);
    add_link(entry, chosen_by, USE_CONDITION);
    add_to_slot(t, &(Slot){0}, entry, value);
    t->effect_count++;
    return result;
}

/* The entries of a loop start with their keys, which decide the order, the groups or the survivors. */
static Trace *arrange_entries(Tracer *t, const Expr *call, Use use) {
    Trace *entries = trace_expr(t, call->operands.items[0]), *arranged = copy_of(t->graph, entries);
    size_t key_count = strtoul(call->operands.items[2]->text, NULL, 10);
    bool is_counted = key_count == call->operands.items[0]->type->item->record->fields.count;
    for (size_t i = 0; i < key_count; i++)
        link_whole(arranged, trace_part(trace_part(entries, 0), i), is_counted ? USE_AGGREGATE : use);
    if (use != USE_GROUP)
        return arranged;
    Trace *groups = new_trace(t->graph);
    add_link(groups, arranged, USE_COPY);
    PUSH(groups->parts, arranged);
    return groups;
}

static Trace *load_params(Tracer *t, const Expr *call) {
    Trace *params = trace_expr(t, call->operands.items[1]->operands.items[0]);
    link_all_parts(params, trace_expr(t, call->operands.items[2]), USE_CONDITION);
    link_all_parts(params, trace_expr(t, call->operands.items[3]), USE_COMPUTE);
    return NULL;
}

/* The runtime's functions whose arguments are not just computed with. */
static const struct {
    const char *name;
    Use use;
} special_calls[] = {
    {"mc_text_fit", USE_COPY},    {"mc_decimal_of", USE_COPY},  {"mc_date_to_datetime", USE_COPY},
    {"mc_long_to_int", USE_COPY}, {"mc_md5", USE_HASH},         {"mc_sha1", USE_HASH},
    {"mc_sha256", USE_HASH},      {"mc_sha512", USE_HASH},      {"mc_text_join", USE_AGGREGATE},
    {"mc_loop_order", USE_SORT},  {"mc_loop_group", USE_GROUP}, {"mc_loop_distinct", USE_FILTER},
};

static Trace *trace_call(Tracer *t, const Expr *call) {
    if (strncmp(call->text, "mc_global_", strlen("mc_global_")) == 0)
        return use_global_map(t, call);
    if (strcmp(call->text, "mc_param_load") == 0)
        return load_params(t, call);
    Use use = USE_COMPUTE;
    for (size_t i = 0; i < sizeof special_calls / sizeof special_calls[0]; i++)
        if (strcmp(call->text, special_calls[i].name) == 0)
            use = special_calls[i].use;
    return use >= USE_CONDITION ? arrange_entries(t, call, use) : computed_from(t, call->operands, use);
}

static Trace *trace_invocation(Tracer *t, const Expr *call) {
    Traces arguments = {0};
    FOR_EACH (operand, call->operands)
        PUSH(arguments, trace_expr(t, operand));
    return call_function(t, call->function, arguments);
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
    Trace *position = copy_of(t->graph, trace_expr(t, expr->operands.items[1]));
    add_link(position, list, USE_COPY);
    return choice_of(t, expr->type, position, trace_part(list, 0), NULL);
}

/* A question about a record or a list itself, and not about its parts. */
static Trace *trace_question(Tracer *t, const Expr *expr) {
    Trace *answer = new_trace(t->graph), *subject = trace_expr(t, expr->operands.items[0]);
    bool counts_items = expr->kind == EXPR_COUNT && subject && subject->parts.count;
    add_link(answer, subject, counts_items ? USE_AGGREGATE : USE_COMPUTE);
    return answer;
}

static Trace *trace_choice(Tracer *t, const Expr *expr) {
    Expr *const *arms = expr->operands.items + (expr->kind == EXPR_CONDITIONAL);
    Trace *condition = expr->kind == EXPR_CONDITIONAL ? trace_expr(t, expr->operands.items[0]) : NULL;
    PUSH(t->frame->conditions, (Link){condition, USE_CONDITION});
    Trace *first = trace_expr(t, arms[0]), *second = trace_expr(t, arms[1]);
    t->frame->conditions.count--;
    return choice_of(t, expr->type, condition, first, second);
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
    case EXPR_TRY:
        return trace_choice(t, expr);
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
