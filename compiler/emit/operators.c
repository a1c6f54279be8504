/* The runtime's operators: the call that makes each, and the spec that describes its work. */
#include "emit/emitter.h"

/* A spec stands at file level, so that it outlives the wiring. */
static const char *static_spec(Emitter *e, const char *type, const char *name, Strings members) {
    name = global_name(e, "%s", name);
    add_definition(&e->functions, pool_printf("const %s %s", type, name), members);
    blank_line(&e->functions);
    return name;
}

static const char *flag_list(const bool *flags, size_t count) {
    Strings words = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(words, flags[i] ? "true" : "false");
    return pool_printf("(const bool[]){%s}", join_strings(words, ", "));
}

static const char *projection_function(Emitter *e, const Projection *projection) {
    Record *record = projection->record;
    Body *outer = begin_row_function(e);
    Variable *result = new_variable("result", record->span, record_type(record), STORAGE_OUTPUT);
    const char *input = bind_untyped(e, projection->row, "input");
    const char *parameters = pool_printf("mc_task *task, %s, %s", input, bind_untyped(e, result, "output"));
    Statements body = {0};
    FOR_EACH (value, projection->values)
        add_assignment(&body, field_expr(variable_expr(result), record->fields.items[value_index]), value);
    emit_statements(e, body);
    const char *name = global_name(e, "compute_%s", record->name);
    end_function(e, outer, source_comment(e, record->span), pool_printf("void %s", name), parameters);
    return name;
}

static int copied_column(const Projection *projection, const Expr *value) {
    bool copies = value->kind == EXPR_FIELD && value->operands.items[0]->variable == projection->row &&
                  same_type(value->type, value->field->type);
    return copies ? (int)value->field->index : -1;
}

static Strings projection_members(Emitter *e, const Projection *projection) {
    const char *function = projection_function(e, projection);
    Strings copies = {0}, members = {0};
    FOR_EACH (value, projection->values)
        PUSH(copies, pool_printf("%d", copied_column(projection, value)));
    PUSH(members, pool_printf(".record = %s", record_table(e, projection->record)));
    PUSH(members, pool_printf(".compute = %s", function));
    PUSH(members,
         pool_printf(".copies = (const int[]){%s}", copies.count ? join_strings(copies, ", ") : "-1"));
    return members;
}

static const char *projection_initializer(Emitter *e, const Projection *projection) {
    return pool_printf("{%s}", join_strings(projection_members(e, projection), ", "));
}

static const char *distinct_spec(Emitter *e, const Projection *keys) {
    return static_spec(e, "mc_projection", keys->record->name, projection_members(e, keys));
}

static const char *kept_columns(const Table *table) {
    enum { MOST_NAMED = 8 };
    Strings names = {0};
    FOR_EACH (field, table->flow->type->record->fields)
        if (table->kept[field->index])
            PUSH(names, comment_text(field->name));
    return names.count > 0 && names.count <= MOST_NAMED ? join_strings(names, ", ")
                                                        : pool_printf("%zu columns", names.count);
}

static const char *table_spec(Emitter *e, Table *table) {
    Record *record = table->flow->type->record;
    Strings members = {0};
    PUSH(members, pool_printf(".flow = %s", quoted(table->flow->name)));
    PUSH(members, pool_printf(".record = %s", record_table(e, record)));
    PUSH(members, pool_printf("// The job reads %s.", kept_columns(table)));
    PUSH(members, pool_printf(".kept = %s", flag_list(table->kept, record->fields.count)));
    if (table->keys)
        PUSH(members, pool_printf(".keys = %s", projection_initializer(e, table->keys)));
    if (table->keys && table->nulls_match)
        PUSH(members, ".nulls_match = true");
    return static_spec(e, "mc_table_spec", pool_printf("%s_spec", table->name), members);
}

static const char *opening_function(Emitter *e, const Table *table) {
    const Reload *reload = table->reload;
    Body *outer = begin_function(e);
    e->body->leave = "return NULL;";
    const char *parameters = pool_printf("mc_task *task, %s", bind_untyped(e, reload->arguments, "given"));
    line(e, "return %s;", emit_endpoint(e, reload->endpoint, "source"));
    const char *name = global_name(e, "open_%s", table->name);
    end_function(e, outer, source_comment(e, reload->endpoint->span), pool_printf("mc_source *%s", name),
                 parameters);
    return name;
}

const char *reloader_spec(Emitter *e, Table *table) {
    const char *open = opening_function(e, table);
    Strings members = {0};
    PUSH(members, pool_printf(".table = &%s", table_spec(e, table)));
    PUSH(members, pool_printf(".arguments = %s", record_table(e, table->reload->arguments->type->record)));
    PUSH(members, pool_printf(".open = %s", open));
    if (table->reload->cached)
        PUSH(members, ".cached = true");
    return static_spec(e, "mc_reloader_spec", pool_printf("%s_reload", table->name), members);
}

static const char *sort_operator(Emitter *e, const Operation *sort, const char *record) {
    Strings members = {0};
    PUSH(members, pool_printf(".record = %s", record));
    PUSH(members, pool_printf(".keys = %s", projection_initializer(e, sort->projection)));
    PUSH(members, pool_printf(".descending = %s", flag_list(sort->descending.items, sort->descending.count)));
    const char *spec =
        static_spec(e, "mc_sort_spec", pool_printf("%s_spec", sort->outputs.items[0]->name), members);
    return sort->count ? pool_printf("mc_sort_first(&%s, %s)", spec, emit_expr(e, sort->count))
                       : pool_printf("mc_sort(&%s)", spec);
}

/* A separator is an expression, so the wiring fills it in. */
static const char *accumulator_list(Emitter *e, const Operation *aggregate) {
    if (aggregate->accumulators.count == 0)
        return "NULL";
    const char *list = global_name(e, "%s_accumulators", aggregate->outputs.items[0]->name);
    const char *qualifier = "const ";
    Strings items = {0};
    FOR_EACH (accumulator, aggregate->accumulators) {
        PUSH(items, source_comment(e, accumulator.span));
        PUSH(items, pool_printf(
                        "{%s%s, .place = %s}", accumulator.function,
                        accumulator.argument < 0 ? "" : pool_printf(", .argument = %d", accumulator.argument),
                        quoted(place_of(e, accumulator.span))));
        if (accumulator.separator) {
            line(e, "%s[%zu].separator = %s;", list, accumulator_index, emit_expr(e, accumulator.separator));
            qualifier = "";
        }
    }
    check_fault(e, aggregate->span, NULL);
    add_definition(&e->functions, pool_printf("%smc_accumulator %s[]", qualifier, list), items);
    blank_line(&e->functions);
    return list;
}

static const char *aggregate_operator(Emitter *e, const Operation *aggregate, const char *record) {
    const Flow *output = aggregate->outputs.items[0];
    Strings members = {0};
    PUSH(members, pool_printf(".record = %s", record));
    PUSH(members, pool_printf(".values = %s", projection_initializer(e, aggregate->projection)));
    PUSH(members, pool_printf(".key_count = %zu", aggregate->key_count));
    PUSH(members, pool_printf(".accumulators = %s", accumulator_list(e, aggregate)));
    PUSH(members, pool_printf(".accumulator_count = %zu", aggregate->accumulators.count));
    PUSH(members, pool_printf(".result = %s", record_table(e, output->type->record)));
    return pool_printf("mc_aggregate(&%s)",
                       static_spec(e, "mc_aggregate_spec", pool_printf("%s_spec", output->name), members));
}

static bool reads_database(const Map *map) {
    FOR_EACH (lookup, map->lookups) {
        const Reload *reload = lookup->join.table->reload;
        if (reload)
            FOR_EACH (option, reload->endpoint->options)
                if (option.value->kind == EXPR_CONNECTION)
                    return true;
    }
    return false;
}

static const char *map_operator(Emitter *e, const Operation *operation) {
    const Map *map = operation->map;
    emit_statements(e, map->setup);
    return pool_printf("mc_map(&(mc_map_spec){.run = %s%s%s%s})", map_function(e, operation),
                       map->ordered ? ", .ordered = true" : "",
                       map->shares_state ? ", .shares_state = true" : "",
                       reads_database(map) ? ", .reloads = true" : "");
}

const char *emit_operator_of(Emitter *e, const Operation *operation) {
    const char *record = record_table(e, operation->inputs.items[0]->type->record);
    switch (operation->kind) {
    case OPERATION_WRITE:
        return emit_endpoint(e, operation->endpoint, "target");
    case OPERATION_MAP:
        return map_operator(e, operation);
    case OPERATION_LOAD:
        return pool_printf("mc_table_loader(&%s, &%s)", table_name(e, operation->table),
                           table_spec(e, operation->table));
    case OPERATION_SORT:
        return sort_operator(e, operation, record);
    case OPERATION_AGGREGATE:
        return aggregate_operator(e, operation, record);
    case OPERATION_DISTINCT:
        return pool_printf("mc_distinct(%s, &%s)", record, distinct_spec(e, operation->projection));
    default: {
        const char *count = emit_expr(e, operation->count);
        return pool_printf("mc_limit(%s, %s)", fallible_task(e), count);
    }
    }
}
