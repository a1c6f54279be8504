/* The trace of a call, of the job's own functions and of the runtime's. */
#include "report/tracer/tracer.h"

#include "support/text.h"
#include <stdlib.h>
#include <string.h>

/* A function is followed once, and each call then connects its arguments as the parameters were. */
typedef struct Summary {
    Traces parameters;
    Trace *result; /* links straight to parameters and globals; NULL while the body is being followed */
    Trace *faults;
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
    Slot faults = {.trace = new_trace(t->graph)};
    Frame *outer = t->frame, frame = {.result = &result, .faults = &faults};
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
    summary->faults = summarized(t, faults.trace);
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
        return note_fault(t, result);
    }
    FOR_EACH (argument, arguments) {
        pass_argument(t, summary->parameters.items[argument_index], argument);
        if (summary->has_effects)
            link_parts(summary->parameters.items[argument_index], argument, USE_COPY);
    }
    if (summary->has_effects)
        note_effect(t, NULL);
    note_fault(t, result_of_call(t, summary->faults));
    return result_of_call(t, summary->result);
}

/* Sequences have entries beside those of globalMap. */
static Trace *global_entry(Tracer *t, const char *kind, const Expr *key, bool puts) {
    if (key->kind != EXPR_LITERAL)
        return puts ? t->any_put : t->every_put;
    const char *name = pool_printf("%s %s", kind, key->text);
    Trace *entry = name_table_get(&t->global_map, name);
    if (!entry) {
        entry = new_trace(t->graph);
        entry->is_global = true;
        add_link(entry, t->any_put, USE_COPY);
        add_link(t->every_put, entry, USE_COPY);
        name_table_put(&t->global_map, name, entry);
    }
    return entry;
}

static Trace *use_global_map(Tracer *t, const Expr *call) {
    const Expr *key = call->operands.items[0];
    Trace *result = new_trace(t->graph), *chosen_by = trace_expr(t, key);
    Trace *value = call->operands.count > 1 ? trace_expr(t, call->operands.items[1]) : NULL;
    add_link(result, chosen_by, USE_CONDITION);
    add_link(result, global_entry(t, "global", key, false), USE_COMPUTE);
    if (!has_word("mc_global_put mc_global_remove", call->text)) {
        add_link(result, value, USE_COMPUTE);
        return result;
    }
    Trace *entry = global_entry(t, "global", key, true);
    add_link(entry, chosen_by, USE_CONDITION);
    add_to_slot(t, &(Slot){0}, entry, value);
    t->effect_count++;
    return result;
}

/* A sequence's number depends on whatever decides how often it is called. */
static Trace *use_sequence(Tracer *t, const Expr *call) {
    const Expr *name = call->operands.items[0];
    add_to_slot(t, &(Slot){0}, global_entry(t, "sequence", name, true),
                computed_from(t, call->operands, USE_COMPUTE));
    t->effect_count++;
    return copy_of(t->graph, global_entry(t, "sequence", name, false));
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

static Trace *result_of_runtime(Tracer *t, const Expr *call) {
    if (has_prefix(call->text, "mc_global_"))
        return use_global_map(t, call);
    if (has_prefix(call->text, "mc_sequence_"))
        return use_sequence(t, call);
    if (strcmp(call->text, "mc_row_error") == 0)
        return t->frame->caught;
    if (strcmp(call->text, "mc_param_load") == 0)
        return load_params(t, call);
    Use use = USE_COMPUTE;
    for (size_t i = 0; i < sizeof special_calls / sizeof special_calls[0]; i++)
        if (strcmp(call->text, special_calls[i].name) == 0)
            use = special_calls[i].use;
    return use >= USE_CONDITION ? arrange_entries(t, call, use) : computed_from(t, call->operands, use);
}

Trace *trace_call(Tracer *t, const Expr *call) {
    Trace *result = result_of_runtime(t, call);
    return call->flags & BUILTIN_FAILS ? note_fault(t, result) : result;
}

Trace *trace_invocation(Tracer *t, const Expr *call) {
    Traces arguments = {0};
    FOR_EACH (operand, call->operands)
        PUSH(arguments, trace_expr(t, operand));
    return call_function(t, call->function, arguments);
}
