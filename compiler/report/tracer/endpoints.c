/* Inputs and writes, and the datasets that they stand for. */
#include "report/tracer/tracer.h"

#include "report/shown.h"
#include "support/text.h"
#include <string.h>

static const char *spelling_of(const Expr *value) {
    return value->kind == EXPR_LITERAL ? value->text : shown_span(value->span);
}

/* A server's address may be a secret, so a database goes by the name of its connection. */
static Dataset dataset_of(const Job *job, const Endpoint *endpoint) {
    const Expr *path = option_named(endpoint, "path"), *table = option_named(endpoint, "name");
    const Expr *connection = option_named(endpoint, "connection");
    const char *own_name = pool_printf("%s.%s", job->name, endpoint->flow);
    if (connection)
        return (Dataset){connection->connection->name, table ? spelling_of(table) : own_name, table != NULL};
    if (!path)
        return (Dataset){"inmemory://", own_name, false};
    const char *name =
        path->kind == EXPR_LITERAL && !endpoint->path_of_row ? path->text : endpoint->path_spelling;
    return (Dataset){"file", name, strcmp(name, "-") != 0};
}

static Box *add_endpoint_box(Tracer *t, const char *kind, const Operation *operation,
                             const Endpoint *endpoint) {
    Box *box = add_box(t, kind, endpoint->flow, operation->span);
    box->endpoint = endpoint;
    box->dataset = dataset_of(t->lineage->job, endpoint);
    return box;
}

/* A reject holds its row as text, and a message that may quote from it. */
static void trace_rejects(Tracer *t, Box *box, const Flow *flow, const Stream *from) {
    Stream *rejects = add_stream(t, box, flow);
    add_link(rejects->rows, from->rows, USE_COPY);
    FOR_EACH (field, flow->type->record->fields)
        if (strcmp(field->name, "raw") == 0 || strcmp(field->name, "errorMessage") == 0)
            link_whole(rejects->row->parts.items[field_index], from->row, USE_COMPUTE);
}

static void link_to_earlier_write(Tracer *t, Box *box, Panel *panel) {
    Panel *target = name_table_get(&t->written, dataset_key(box->dataset));
    if (!target || target->box->step == box->step || !box->dataset.is_stored)
        return;
    NameTable written = {0};
    FOR_EACH (cell, target->cells)
        if (cell->kind == CELL_COLUMN)
            name_table_put(&written, cell->external_path, cell->trace);
    FOR_EACH (cell, panel->cells)
        add_link(cell->trace,
                 cell->kind == CELL_COLUMN ? name_table_get(&written, cell->external_path) : target->rows,
                 USE_COPY);
}

void trace_read(Tracer *t, const Operation *read) {
    const Flow *flow = read->outputs.items[0];
    const Endpoint *endpoint = flow->reload ? flow->reload->endpoint : read->endpoint;
    Box *box = add_endpoint_box(t, "input", read, endpoint);
    box->step = flow->step;
    Stream *stream = add_stream(t, box, flow);
    FOR_EACH (cell, stream->panel->cells)
        cell->is_origin = cell->kind == CELL_COLUMN;
    FOR_EACH (option, endpoint->options) {
        Trace *value = trace_expr(t, option.value);
        if (strcmp(option.declaration->type, "rows") == 0) {
            link_parts(stream->row, trace_part(value, 0), USE_COPY);
            add_link(stream->rows, value, USE_FILTER);
        } else {
            link_whole(stream->rows, value, USE_FILTER);
        }
    }
    link_to_earlier_write(t, box, stream->panel);
    if (read->check)
        call_function(t, read->check, (Traces){&stream->row, 1, 1});
    if (read->outputs.count > 1)
        trace_rejects(t, box, read->outputs.items[1], stream);
}

void trace_write(Tracer *t, const Operation *write, const Step *step, Trace *conditions) {
    const Flow *flow = write->inputs.items[0];
    const Stream *from = stream_of(t, flow);
    Box *box = add_endpoint_box(t, "write", write, write->endpoint);
    box->step = step;
    Trace *row = taken_row(t, box, PANEL_TARGET, NULL, flow);
    Panel *panel = last_panel(box);
    panel->flow = flow;
    panel->rows = new_trace(t->graph);
    add_cell(t, panel, CELL_ROWS, "", write->span, panel->rows);
    add_link(panel->rows, from->rows, USE_COPY);
    add_link(panel->rows, conditions, USE_FILTER);
    if (write->endpoint->path_of_row)
        add_link(panel->rows, call_function(t, write->endpoint->path_of_row, (Traces){&row, 1, 1}),
                 USE_GROUP);
    FOR_EACH (option, write->endpoint->options)
        note_effect(t, trace_expr(t, option.value));
    FOR_EACH (cell, panel->cells)
        add_link(t->effects, cell->trace, USE_COPY);
    name_table_put(&t->written, dataset_key(box->dataset), panel);
    if (write->outputs.count > 0)
        trace_rejects(t, box, write->outputs.items[0], &(Stream){.row = row, .rows = from->rows});
}
