/* A step as C: one function that wires its flows together, and the lines that run it. */
#include "emit/emitter.h"

enum { MOST_OPTIMIZED_OPERATIONS = 32 };

static const char *flow_list(Flows flows) {
    Strings names = {0};
    FOR_EACH (flow, flows)
        PUSH(names, flow->c_name);
    return pool_printf("(mc_flow *[]){%s, NULL}", join_strings(names, ", "));
}

static void declare_outputs(Emitter *e, const Operation *operation) {
    FOR_EACH (flow, operation->outputs) {
        flow->c_name = local_name(e, flow->name);
        line(e, "mc_flow *%s = mc_flow_new(step, %s, %s);", flow->c_name,
             quoted(flow->hidden ? NULL : flow->name), record_table(e, flow->type->record));
    }
}

static void emit_place(Emitter *e, const Endpoint *endpoint) {
    const char *place = endpoint ? place_of(e, endpoint->span) : NULL;
    if (place)
        line(e, ".place = %s,", quoted(place));
}

static void emit_reading(Emitter *e, const Operation *operation) {
    const char *source = operation->endpoint
                             ? emit_endpoint(e, operation->endpoint, "source")
                             : pool_printf("mc_table_source(%s)", table_name(e, operation->table));
    open_initializer(e, "mc_step_read(step, (mc_reading)");
    emit_place(e, operation->endpoint);
    line(e, ".source = %s,", source);
    FOR_EACH (flow, operation->outputs)
        line(e, ".%s = %s,", flow_index ? "rejects" : "rows", flow->c_name);
    if (operation->check)
        line(e, ".check = %s,", row_callback(e, operation->check));
    close_initializer(e);
}

static const char *const operation_names[] = {
    [OPERATION_WRITE] = "write", [OPERATION_MAP] = "map",           [OPERATION_LOAD] = "lookup",
    [OPERATION_SORT] = "sort",   [OPERATION_DISTINCT] = "distinct", [OPERATION_AGGREGATE] = "aggregate",
    [OPERATION_LIMIT] = "limit",
};

static void emit_node(Emitter *e, const Operation *operation) {
    const char *run = emit_operator_of(e, operation);
    Table *table =
        operation->kind == OPERATION_LOAD && !operation->table->outlives_step ? operation->table : NULL;
    if (table)
        table->c_loader = local_name(e, pool_printf("%s_loaded", table->name));
    open_initializer(e, pool_printf("%smc_step_add(step, (mc_node)",
                                    table ? pool_printf("mc_added *%s = ", table->c_loader) : ""));
    line(e, ".kind = %s,", quoted(operation_names[operation->kind]));
    emit_place(e, operation->endpoint);
    line(e, ".input = %s,", operation->inputs.items[0]->c_name);
    line(e, ".run = %s,", run);
    if (operation->outputs.count > 0)
        line(e, ".outputs = %s,", flow_list(operation->outputs));
    Strings loaders = {0};
    FOR_EACH (needed, operation->tables)
        PUSH(loaders, needed->c_loader);
    if (loaders.count > 0)
        line(e, ".after = (mc_added *[]){%s, NULL},", join_strings(loaders, ", "));
    close_initializer(e);
}

/* An input is shown without its schema, which has its struct and would crowd out the source. */
static const char *heading_of(Emitter *e, const Operation *operation) {
    const Endpoint *endpoint = operation->endpoint;
    if (operation->kind == OPERATION_LOAD)
        return pool_printf("// The rows of %s, %s.", comment_text(operation->table->flow->name),
                           operation->table->outlives_step ? "kept for what comes after this step"
                                                           : "to be looked up");
    if (operation->kind == OPERATION_READ && endpoint && endpoint->span.source)
        return placed_comment(e, operation->span,
                              pool_printf("input %s from %s", endpoint->flow, span_text(endpoint->span)));
    return source_comment(e, operation->span);
}

static void emit_operation(Emitter *e, const Operation *operation) {
    line(e, "%s", heading_of(e, operation));
    declare_outputs(e, operation);
    if (operation->kind == OPERATION_UNION)
        line(e, "mc_step_union(step, %s, %s);", flow_list(operation->inputs),
             operation->outputs.items[0]->c_name);
    else if (operation->inputs.count == 0)
        emit_reading(e, operation);
    else
        emit_node(e, operation);
    check_fault(e, operation->span, NULL);
}

static void free_tables(Emitter *e, const Operation *operation) {
    if (operation->kind == OPERATION_LOAD && !operation->table->outlives_step)
        line(e, "mc_table_free(&%s);", operation->table->c_name);
    if (operation->map)
        FOR_EACH (lookup, operation->map->lookups)
            if (lookup->join.table->reload)
                line(e, "mc_reloader_free(&%s);", lookup->join.table->c_name);
}

void emit_step(Emitter *e, Step *step) {
    Body *outer = begin_function(e);
    FOR_EACH (operation, step->operations)
        emit_operation(e, operation);
    if (step->operations.count == 0)
        line(e, "(void)step;");
    const char *wire = global_name(e, "wire_flows");
    const char *attribute = step->operations.count > MOST_OPTIMIZED_OPERATIONS ? "MC_RUNS_ONCE " : "";
    end_function(e, outer, NULL, pool_printf("%svoid %s", attribute, wire), "mc_task *task, mc_step *step");

    blank_line(&e->body->lines);
    line(e, "mc_step *step = mc_step_new(%s);", task(e));
    line(e, "%s(task, step);", wire);
    line(e, "mc_step_run(step);");
    FOR_EACH (operation, step->operations)
        free_tables(e, operation);
}
