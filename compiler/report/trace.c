#include "report/trace.h"

#include "support/failure.h"

enum { MAX_TRACES = 2000000 };

Trace *new_trace(Graph *graph) {
    if (++graph->size > MAX_TRACES)
        fail(EXIT_FAULT,
             "the job has more than %d values, counting each nested field, which is too many to trace",
             MAX_TRACES);
    return NEW(Trace);
}

typedef struct Enclosing {
    const Record *record;
    const struct Enclosing *outer;
} Enclosing;

static Trace *trace_within(Graph *graph, const Type *type, const Enclosing *enclosing) {
    Trace *trace = new_trace(graph);
    if (type->kind == TYPE_LIST)
        PUSH(trace->parts, trace_within(graph, type->item, enclosing));
    if (type->kind != TYPE_RECORD)
        return trace;
    for (const Enclosing *outer = enclosing; outer; outer = outer->outer)
        if (outer->record == type->record)
            return trace;
    FOR_EACH (field, type->record->fields)
        PUSH(trace->parts, trace_within(graph, field->type, &(Enclosing){type->record, enclosing}));
    return trace;
}

Trace *trace_for(Graph *graph, const Type *type) {
    return trace_within(graph, type, NULL);
}

Trace *trace_part(Trace *trace, size_t index) {
    return trace && index < trace->parts.count ? trace->parts.items[index] : trace;
}

Trace *copy_of(Graph *graph, Trace *trace) {
    Trace *copy = new_trace(graph);
    add_link(copy, trace, USE_COPY);
    if (trace) {
        copy->parts = trace->parts;
        copy->is_written_out = trace->is_written_out;
    }
    return copy;
}

Trace *whole_of(Graph *graph, Trace *trace) {
    if (!trace || trace->parts.count == 0)
        return trace;
    Trace *whole = new_trace(graph);
    link_whole(whole, trace, USE_COPY);
    return whole;
}

void add_link(Trace *target, Trace *source, Use use) {
    if (source && !source->is_constant)
        PUSH(target->links, (Link){source, use});
}

void link_whole(Trace *target, Trace *source, Use use) {
    add_link(target, source, use);
    if (source)
        FOR_EACH (part, source->parts)
            link_whole(target, part, use);
}

void link_parts(Trace *target, Trace *source, Use use) {
    if (!source || target->parts.count == 0) {
        link_whole(target, source, use);
        return;
    }
    add_link(target, source, use);
    FOR_EACH (part, target->parts)
        link_parts(part, trace_part(source, part_index), use);
}

void link_all_parts(Trace *target, Trace *source, Use use) {
    add_link(target, source, use);
    FOR_EACH (part, target->parts)
        link_all_parts(part, source, use);
}

/* A column keeps the indirect use that is nearest to it: the key of a lookup is a join, whatever becomes of
   the row that it finds. But a condition inside a filter is part of that filter. */
static Use use_through(Use near_result, Use near_source) {
    if (near_source > USE_CONDITION)
        return near_source;
    return near_result > near_source ? near_result : near_source;
}

static void follow_links(Graph *graph, const Trace *trace, Use so_far) {
    FOR_EACH (link, trace->links) {
        Trace *source = link.source;
        Use use = use_through(so_far, link.use);
        if (source->search != graph->search) {
            source->search = graph->search;
            source->uses = 0;
            PUSH(graph->reached, source);
        }
        if (!(source->uses & ONLY(use)))
            PUSH(graph->pending, (Link){source, use});
        source->uses |= ONLY(use);
    }
}

Traces search_behind(Graph *graph, const Trace *start, bool (*ends)(const Trace *trace)) {
    graph->search++;
    graph->reached.count = graph->pending.count = 0;
    follow_links(graph, start, USE_COPY);
    FOR_EACH (next, graph->pending)
        if (!ends || !ends(next.source))
            follow_links(graph, next.source, next.use);
    return graph->reached;
}
