/* A step's operations: a box for each that the job declares, and the traces of the flows between them. */
#include "report/shown.h"
#include "report/tracer.h"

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

static Stream *add_stream(Tracer *t, Box *box, const Flow *flow) {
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

static Trace *taken_row(Tracer *t, Box *box, PanelKind kind, const char *name, const Flow *flow) {
    const Stream *stream = stream_of(t, flow);
    Panel *panel = box ? add_panel(t, box, kind, name ? name : stream->panel->name) : NULL;
    Trace *row = add_row_cells(t, panel, flow->type, trace_for(t->graph, flow->type));
    FOR_EACH (part, row->parts)
        link_parts(part, stream->row->parts.items[part_index], USE_COPY);
    if (panel)
        panel->feeder = stream->panel;
    return row;
}

static Panel *last_panel(const Box *box) {
    return box->panels.items[box->panels.count - 1];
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

static Box *add_endpoint_box(Tracer *t, const char *kind, const Operation *operation,
                             const Endpoint *endpoint) {
    Box *box = add_box(t, kind, endpoint->flow, operation->span);
    box->endpoint = endpoint;
    box->dataset = dataset_of(t->lineage->job, endpoint);
    return box;
}

static const char *dataset_key(const Box *box) {
    return pool_printf("%s\n%s", box->dataset.space, box->dataset.name);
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
    Panel *target = name_table_get(&t->written, dataset_key(box));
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

static void trace_read(Tracer *t, const Operation *read) {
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

Stream *stream_of(Tracer *t, const Flow *flow) {
    if (flow->producer->kind == OPERATION_REPLAY)
        return stream_of(t, flow->producer->table->flow);
    if (!name_table_get(&t->known, address_key(flow)))
        trace_read(t, flow->producer); /* an input with arguments belongs to no step */
    return name_table_get(&t->known, address_key(flow));
}

static void trace_write(Tracer *t, const Operation *write, const Step *step, Trace *conditions) {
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
    name_table_put(&t->written, dataset_key(box), panel);
    if (write->outputs.count > 0)
        trace_rejects(t, box, write->outputs.items[0], &(Stream){.row = row, .rows = from->rows});
}

static void trace_state(Tracer *t, const Map *map) {
    Slot *state = slot_of(t, map->state);
    Panel *variables = panel_of(t, t->frame->box, PANEL_VARIABLES, "Var");
    add_row_cells(t, variables, map->state->type, state->trace);
    FOR_EACH (cell, variables->cells)
        cell->is_state = !cell->parent;
    trace_statements(t, map->setup);
    state->is_state = true;
}

static void trace_map(Tracer *t, const Operation *operation, Trace *row) {
    const Map *map = operation->map;
    Trace *rows = stream_of(t, operation->inputs.items[0])->rows;
    declare_slot(t, map->row, row);
    if (map->state) {
        trace_state(t, map);
        link_all_parts(slot_of(t, map->state)->trace, rows, USE_CONDITION);
    }
    Trace *faults = new_trace(t->graph);
    Slot fault_slot = {.trace = faults};
    t->frame->faults = map->on_error.count > 0 ? &fault_slot : NULL;
    trace_statements(t, map->body);
    t->frame->faults = NULL;
    t->frame->caught = faults;
    t->frame->conditions.count = 0;
    trace_statements(t, map->on_error);
    FOR_EACH (output, operation->outputs)
        add_link(add_stream(t, t->frame->box, output)->rows, rows, USE_COPY);
    FOR_EACH (added, t->frame->added_rows) {
        Stream *stream = stream_of(t, added.variable->flow);
        Trace *built = read_slot(t, added.slot);
        FOR_EACH (part, stream->row->parts)
            link_parts(part, trace_part(built, part_index), USE_COPY);
        add_link(stream->rows, added.conditions, USE_FILTER);
        add_link(stream->rows, faults, USE_FILTER);
    }
}

static Traces projected(Tracer *t, const Projection *projection, Trace *row) {
    Traces values = {0};
    declare_slot(t, projection->row, row);
    FOR_EACH (value, projection->values)
        PUSH(values, trace_expr(t, value));
    return values;
}

static void trace_aggregate(Tracer *t, const Operation *operation, Trace *row) {
    Traces values = projected(t, operation->projection, row);
    const Flow *output = operation->outputs.items[0];
    Stream *groups = add_stream(t, t->frame->box, output);
    name_table_put(&t->known, address_key(operation), t->frame->box);
    add_link(groups->rows, stream_of(t, operation->inputs.items[0])->rows, USE_COPY);
    for (size_t i = 0; i < operation->key_count; i++) {
        const Expr *key = operation->projection->values.items[i];
        Formula formula = {key->span, key->span, .is_plain = is_path(key)};
        link_parts(groups->row->parts.items[i], with_formula(t, values.items[i], formula), USE_COPY);
        link_whole(groups->rows, values.items[i], USE_GROUP);
    }
    FOR_EACH (accumulator, operation->accumulators) {
        size_t index = operation->key_count + accumulator_index;
        Trace *result = trace_for(t->graph, output->type->record->fields.items[index]->type);
        if (strcmp(accumulator.function, "MC_COUNT_ROWS") != 0)
            link_parts(strcmp(accumulator.function, "MC_LIST") == 0 ? trace_part(result, 0) : result,
                       values.items[accumulator.argument], USE_AGGREGATE);
        add_link(result, trace_expr(t, accumulator.separator), USE_COMPUTE);
        Formula formula = {accumulator.span, accumulator.span, .is_partial = true};
        link_parts(groups->row->parts.items[index], with_formula(t, result, formula), USE_COPY);
    }
}

/* Sort, distinct, limit and union pass rows on as they are. */
static void trace_passage(Tracer *t, const Operation *operation) {
    Trace *rows = new_trace(t->graph);
    Traces taken = {0};
    FOR_EACH (input, operation->inputs) {
        Trace *row = taken_row(t, t->frame->box, PANEL_MAIN, NULL, input);
        PUSH(taken, row);
        add_link(rows, stream_of(t, input)->rows, USE_COPY);
        Traces keys = operation->projection ? projected(t, operation->projection, row) : (Traces){0};
        FOR_EACH (key, keys)
            link_whole(rows, key, operation->kind == OPERATION_SORT ? USE_SORT : USE_FILTER);
    }
    add_link(rows, trace_expr(t, operation->count), USE_FILTER);
    FOR_EACH (output, operation->outputs) {
        Stream *stream = add_stream(t, t->frame->box, output);
        add_link(stream->rows, rows, USE_COPY);
        FOR_EACH (row, taken)
            link_parts(stream->row, row, USE_COPY);
    }
}

static void begin_box(Tracer *t, const Operation *operation, const Step *step) {
    static const char *const kinds[] = {
        [OPERATION_MAP] = "map",           [OPERATION_SORT] = "sort",
        [OPERATION_DISTINCT] = "distinct", [OPERATION_AGGREGATE] = "aggregate",
        [OPERATION_UNION] = "union",       [OPERATION_LIMIT] = "limit"};
    const Node *node = operation->outputs.count ? operation->outputs.items[0]->node : NULL;
    Strings inputs = {0};
    FOR_EACH (input, operation->inputs)
        PUSH(inputs, stream_of(t, input)->panel->name);
    t->frame->box = add_box(t, node && node->kind == NODE_FILTER ? "filter" : kinds[operation->kind],
                            join_strings(inputs, ", "), operation->span);
    t->frame->box->step = step;
}

/* The checker adds two kinds of map: one finishes an aggregate, and one lines up the columns for a union. */
static void trace_transformation(Tracer *t, const Operation *operation, const Step *step) {
    const Flow *input = operation->inputs.items[0];
    bool finishes = input->hidden && input->producer->kind == OPERATION_AGGREGATE;
    bool lines_up = operation->map && operation->outputs.count && operation->outputs.items[0]->hidden;
    if (finishes || lines_up) {
        t->frame->box = finishes ? name_table_get(&t->known, address_key(input->producer)) : NULL;
        trace_map(t, operation, stream_of(t, input)->row);
        return;
    }
    begin_box(t, operation, step);
    if (operation->map)
        trace_map(t, operation, taken_row(t, t->frame->box, PANEL_MAIN, NULL, input));
    else if (operation->kind == OPERATION_AGGREGATE)
        trace_aggregate(t, operation, taken_row(t, t->frame->box, PANEL_MAIN, NULL, input));
    else
        trace_passage(t, operation);
}

void trace_step(Tracer *t, const Step *step) {
    Trace *conditions = conditions_since(t, 0);
    Frame *actions = t->frame;
    FOR_EACH (operation, step->operations) {
        Frame frame = {0};
        t->frame = &frame;
        if (operation->kind == OPERATION_READ)
            trace_read(t, operation);
        else if (operation->kind == OPERATION_WRITE)
            trace_write(t, operation, step, conditions);
        else if (operation->kind != OPERATION_LOAD && operation->kind != OPERATION_REPLAY)
            trace_transformation(t, operation, step);
    }
    t->frame = actions;
}
