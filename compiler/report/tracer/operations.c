/* A step's operations, with a box for each that the job declares. */

#include "report/tracer/tracer.h"

#include <string.h>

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
