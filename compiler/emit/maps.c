/* A map as two C functions: one for a row, and one that runs it over a batch. */
#include "emit/emitter.h"

static const char *row_function(Emitter *e, const Operation *operation) {
    Map *map = operation->map;
    Body *outer = begin_row_function(e);
    e->body->map = map;
    Strings parameters = {0};
    PUSH(parameters, "mc_stage *stage");
    PUSH(parameters, parameter(e, map->row));
    FOR_EACH (lookup, map->lookups) {
        if (lookup->batched) {
            lookup->c_match = local_name(e, pool_printf("%s_found", lookup->candidate->name));
            PUSH(parameters, pool_printf("mc_match %s", lookup->c_match));
        }
    }
    emit_statements(e, map->body);
    const char *name = global_name(e, "map_%s", map->row->name);
    end_function(e, outer, source_comment(e, operation->span), pool_printf("void %s", name),
                 join_strings(parameters, ", "));
    return name;
}

static const char *probe_batch(Emitter *e, const Map *map, const Lookup *lookup, const char *rows,
                               const char *i) {
    const char *type = struct_name(e, lookup->join.table->keys->record);
    const char *keys = local_name(e, pool_printf("%s_keys", lookup->candidate->name));
    line(e, "// The whole batch is looked up in %s at once.", comment_text(lookup->candidate->name));
    line(e, "%s *%s = mc_arena_allocate(&%s->arena, batch.count * sizeof *%s);", type, keys, task(e), keys);
    size_t scope = open_block(e, "for (size_t %s = 0; %s < batch.count; %s++)", i, i, i);
    declare_variable(e, map->row, pool_printf("&%s[%s]", rows, i));
    line(e, "%s[%s] = %s;", keys, i, emit_key(e, &lookup->join));
    close_block(e, scope);
    const char *found = local_name(e, pool_printf("%s_found", lookup->candidate->name));
    line(e, "const mc_match *%s = mc_table_find_each(%s, task, %s, batch.count);", found,
         table_name(e, lookup->join.table), keys);
    blank_line(&e->body->lines);
    return pool_printf("%s[%s]", found, i);
}

/* The row that failed reaches no other output and changes no state. */
static void emit_with_errors(Emitter *e, const Map *map, const char *call, const char *row) {
    line(e, "mc_mark_outputs(stage);");
    const char *state = map->state ? variable_name(e, map->state) : NULL;
    const char *saved = state ? emit_temporary(e, map->state->type, "state_before", state) : NULL;
    line(e, "%s;", call);
    size_t scope = open_block(e, "if (mc_recover(%s))", task(e));
    line(e, "mc_undo_outputs(stage);");
    if (state)
        line(e, "%s = %s;", state, saved);
    if (map->on_error.items[0]->section->parameters.count > 0)
        declare_variable(e, map->row, row);
    emit_statements(e, map->on_error);
    close_block(e, scope);
}

static const char *state_keeper(Emitter *e, const Map *map) {
    if (!map->state || !holds_pointers(map->state->type))
        return NULL;
    const char *keeper = global_name(e, "%s_memory", map->state->name);
    add_line(&e->globals, 0, "static mc_arena %s;", keeper);
    add_line(&e->clean_up.lines, 0, "mc_arena_free(&%s);", keeper);
    return keeper;
}

const char *map_function(Emitter *e, const Operation *operation) {
    const Map *map = operation->map;
    const char *function = row_function(e, operation);
    Body *outer = begin_row_function(e);
    e->body->map = map;
    e->body->uses_stage = true;
    const char *rows = local_name(e, "rows");
    const char *i = local_name(e, "i");
    line(e, "%s = batch.rows;", declaration(variable_type(e, map->row), rows));
    Strings arguments = {0};
    PUSH(arguments, pool_printf("&%s[%s]", rows, i));
    FOR_EACH (lookup, map->lookups)
        if (lookup->batched)
            PUSH(arguments, probe_batch(e, map, lookup, rows, i));

    const char *keeper = state_keeper(e, map);
    const char *state = keeper ? pool_printf("%s, &%s", record_table(e, map->state->type->record),
                                             variable_name(e, map->state))
                               : NULL;
    if (keeper)
        line(e, "mc_state_lend(%s, %s);", task(e), state);
    const char *mark = map->loops && !keeper ? local_name(e, "mark") : NULL;
    if (mark) {
        line(e, "// One row can make many, so mc_relieve lets those flow on and frees their memory.");
        line(e, "mc_arena_mark %s = mc_arena_here(&%s->arena);", mark, task(e));
    }
    size_t scope = open_block(e, "for (size_t %s = 0; mc_next_row(stage, batch, %s); %s++)", i, i, i);
    const char *call = pool_printf("%s(stage, %s)", function, join_strings(arguments, ", "));
    if (map->on_error.count > 0)
        emit_with_errors(e, map, call, arguments.items[0]);
    else
        line(e, "%s;", call);
    if (mark)
        line(e, "mc_relieve(stage, %s);", mark);
    close_block(e, scope);
    if (keeper)
        line(e, "mc_state_keep(&%s, %s);", keeper, state);

    const char *name = global_name(e, "%s_batch", function);
    end_function(e, outer, NULL, pool_printf("void %s", name), "mc_stage *stage, mc_batch batch");
    return name;
}
