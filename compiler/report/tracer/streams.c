/* The rows of flows: where they are made, and where an operation or a lookup takes them. */
#include "report/tracer/tracer.h"

#include "report/shown.h"
#include "support/text.h"
#include <string.h>

static const char *keys_clause(const Node *node) {
    Nodes keys = node->keys;
    if (keys.count == 0)
        return "";
    return pool_printf("by %s", shown_span(span_over(keys.items[0]->span, keys.items[keys.count - 1]->span)));
}

static const char *where_clause(const Node *node) {
    return node->condition ? pool_printf("where %s", shown_span(node->condition->span)) : "";
}

static const Node *declaring_node(const Flow *flow) {
    if (flow->node->kind == NODE_MAP)
        FOR_EACH (output, flow->node->body)
            if (output->kind == NODE_OUTPUT && output->name.span.start == flow->span.start)
                return output;
    return flow->node;
}

static Panel *add_output_panel(Tracer *t, Box *box, const Flow *flow, Trace *rows) {
    static const char *const roles[] = {NULL, "otherwise", "unmatched", "errors"};
    const Node *node = declaring_node(flow);
    bool is_alias = flow->span.start != node->name.span.start;
    Panel *panel =
        add_panel(t, box, is_alias || node->role != ROLE_ORDINARY ? PANEL_REJECTS : PANEL_OUTPUT, flow->name);
    panel->flow = flow;
    panel->rows = rows;
    panel->note = !is_alias                     ? roles[node->role]
                  : node->kind == NODE_FILTER   ? "otherwise"
                  : node->kind == NODE_DISTINCT ? "duplicates"
                                                : "rejects";
    const char *clause = node->kind == NODE_LIMIT ? pool_printf("limit %s", shown_span(node->value->span))
                         : node->keys.count       ? keys_clause(node)
                                                  : where_clause(node);
    add_cell(t, panel, CELL_ROWS, is_alias ? "" : clause, flow->span, rows);
    return panel;
}

Stream *add_stream(Tracer *t, Box *box, const Flow *flow) {
    Stream *stream = NEW(Stream);
    *stream = (Stream){.row = trace_for(t->graph, flow->type), .rows = new_trace(t->graph)};
    name_table_put(&t->known, address_key(flow), stream);
    if (flow->hidden) {
        stream->panel = stream_of(t, flow->producer->inputs.items[0])->panel;
    } else {
        stream->panel = add_output_panel(t, box, flow, stream->rows);
        add_row_cells(t, stream->panel, flow->type, stream->row);
    }
    return stream;
}

Stream *stream_of(Tracer *t, const Flow *flow) {
    if (flow->producer->kind == OPERATION_REPLAY)
        return stream_of(t, flow->producer->table->flow);
    if (!name_table_get(&t->known, address_key(flow)))
        trace_read(t, flow->producer); /* an input with arguments belongs to no step */
    return name_table_get(&t->known, address_key(flow));
}

Trace *taken_row(Tracer *t, Box *box, PanelKind kind, const char *name, const Flow *flow) {
    const Stream *stream = stream_of(t, flow);
    Panel *panel = box ? add_panel(t, box, kind, name ? name : stream->panel->name) : NULL;
    Trace *row = add_row_cells(t, panel, flow->type, trace_for(t->graph, flow->type));
    FOR_EACH (part, row->parts)
        link_parts(part, stream->row->parts.items[part_index], USE_COPY);
    if (panel)
        panel->feeder = stream->panel;
    return row;
}

static void show_join(Tracer *t, const Statement *statement, Trace *row) {
    Panel *panel = last_panel(t->frame->box);
    const char *clause = shown_clause(statement->span);
    panel->note = !statement->lookup ? "loop" : has_prefix(clause, "inner") ? "inner join" : "left join";
    const char *rest = statement->lookup ? strstr(clause, "lookup ") : NULL;
    const char *subject = pool_printf("lookup %s ", panel->name);
    if (rest)
        clause = rest + (has_prefix(rest, subject) ? strlen(subject) : strlen("lookup "));
    add_cell(t, panel, CELL_CLAUSE, clause, statement->span, row);
}

/* The row's own trace stands for which row was found, so each of its columns depends on that. */
Trace *joined_row(Tracer *t, const Statement *statement) {
    const Lookup *lookup = statement->lookup;
    const Join *join = lookup ? &lookup->join : statement->join;
    const Table *table = join->table;
    Trace *row = name_table_get(&t->known, address_key(statement));
    if (!row) {
        row = taken_row(t, t->frame->box, PANEL_LOOKUP, statement->variable->name, table->flow);
        name_table_put(&t->known, address_key(statement), row);
        add_link(row, stream_of(t, table->flow)->rows, USE_COPY);
        if (t->frame->box)
            show_join(t, statement, row);
    }
    declare_slot(t, statement->variable, row);
    if (table->keys) {
        declare_slot(t, table->keys->row, row);
        add_link(row, computed_from(t, table->keys->values, USE_COPY), USE_JOIN);
    }
    add_link(row, computed_from(t, join->key, USE_COPY), USE_JOIN);
    add_link(row, trace_expr(t, join->guard), USE_JOIN);
    if (lookup) {
        declare_slot(t, lookup->candidate, row);
        add_link(row, computed_from(t, lookup->reload_arguments, USE_COPY), USE_JOIN);
        add_link(row, trace_expr(t, join->residual), USE_JOIN);
        add_link(row, trace_expr(t, lookup->filter), USE_FILTER);
    }
    return row;
}
