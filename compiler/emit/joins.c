/* Lookups in tables. */
#include "emit/emitter.h"

const char *table_name(Emitter *e, Table *table) {
    if (!table->c_name) {
        table->c_name = global_name(e, table->reload ? "%s_reloader" : "%s_table", table->name);
        add_line(&e->globals, 0, "static %s *%s;", table->reload ? "mc_reloader" : "mc_table", table->c_name);
        if (table->outlives_step)
            add_line(&e->clean_up.lines, 0, "mc_table_free(&%s);", table->c_name);
    }
    return table->c_name;
}

const char *emit_key(Emitter *e, const Join *join) {
    return pool_printf("(%s){%s}", struct_name(e, join->table->keys->record),
                       join_strings(emit_in_order(e, join->key), ", "));
}

static const char *find_call(Emitter *e, const Join *join, const char *table, const char *function) {
    const char *key = join->key.count ? pool_printf("&%s", emit_key(e, join)) : "NULL";
    return pool_printf("%s(%s, %s, %s)", function, table, fallible_task(e), key);
}

/* The first candidate, unless the guard rules all out. `found` is it, if a batch has looked already. */
static const char *guarded_find(Emitter *e, const Join *join, const char *table, const char *function,
                                const char *found) {
    if (!join->guard)
        return found ? found : find_call(e, join, table, function);
    const char *first = local_name(e, "first");
    line(e, "mc_match %s = {0};", first);
    size_t scope = open_block(e, "if (%s)", emit_expr(e, join->guard));
    line(e, "%s = %s;", first, found ? found : find_call(e, join, table, function));
    close_block(e, scope);
    return first;
}

const char *emit_find(Emitter *e, const Join *join, const char *table, const char *function) {
    return guarded_find(e, join, table, function, NULL);
}

static const char *emit_table(Emitter *e, const Statement *statement) {
    Table *table = statement->lookup->join.table;
    if (!table->reload)
        return table_name(e, table);
    const char *values = join_strings(emit_in_order(e, statement->lookup->reload_arguments), ", ");
    const char *arguments =
        emit_temporary(e, table->reload->arguments->type, "arguments", pool_printf("{%s}", values));
    check_fault(e, statement->span, NULL);
    const char *name = local_name(e, "table");
    line(e, "const mc_table *%s = mc_reload(&%s, &%s, %s, &%s);", name, table_name(e, table),
         reloader_spec(e, table), fallible_task(e), arguments);
    check_fault(e, statement->span, NULL);
    return name;
}

/* Tests a condition on the row of `match`, and opens the block that runs if the answer is `wanted`. */
static size_t open_test(Emitter *e, const Statement *statement, const char *match, Expr *condition,
                        bool wanted) {
    declare_variable(e, statement->lookup->candidate, pool_printf("%s.row", match));
    return open_block(e, "if (%s)",
                      emit_condition(e, wanted ? condition : not_expr(condition), statement->span));
}

/* Gives the match that the mode picks among the candidates that pass the rest of `on`. */
static const char *choose_candidate(Emitter *e, const Statement *statement, const char *table,
                                    const char *match) {
    const Lookup *lookup = statement->lookup;
    const char *chosen = local_name(e, "chosen");
    const char *mark = local_name(e, "mark");
    line(e, "mc_match %s = {0};", chosen);
    line(e, "mc_arena_mark %s = mc_arena_here(&%s->arena);", mark, task(e));
    size_t loop =
        open_block(e, "for (; %s.row; %s = mc_table_next(%s, task, %s))", match, match, table, match);
    size_t failing = open_test(e, statement, match, lookup->join.residual, false);
    line(e, "mc_arena_release(&task->arena, %s);", mark);
    line(e, "continue;");
    close_block(e, failing);
    if (lookup->mode == MATCH_UNIQUE) {
        size_t second = open_block(e, "if (%s.row)", chosen);
        line(e, "mc_table_fail_duplicate(%s, %s, %s, %s);", table, fallible_task(e), chosen, match);
        check_fault(e, statement->span, NULL);
        close_block(e, second);
    }
    line(e, "%s = %s;", chosen, match);
    if (lookup->mode == MATCH_FIRST)
        line(e, "break;");
    else
        line(e, "%s = mc_arena_here(&task->arena);", mark);
    close_block(e, loop);
    return chosen;
}

static void settle_duplicates(Emitter *e, const Statement *statement, const char *table, const char *match) {
    const Lookup *lookup = statement->lookup;
    if (lookup->mode == MATCH_FIRST || (lookup->mode == MATCH_LAST && !lookup->batched))
        return;
    size_t scope = open_block(e, "if (%s.next)", match);
    if (lookup->mode == MATCH_UNIQUE)
        line(e, "mc_table_fail_not_unique(%s, %s, %s);", table, fallible_task(e), match);
    else
        line(e, "%s = %s;", match, find_call(e, &lookup->join, table, "mc_table_find_last"));
    check_fault(e, statement->span, NULL);
    close_block(e, scope);
}

static void declare_result(Emitter *e, const Statement *statement, const char *match) {
    declare_variable(e, statement->variable, pool_printf("%s.row", match));
    if (!statement->lookup->filter)
        return;
    size_t found = open_block(e, "if (%s.row)", match);
    size_t failing = open_test(e, statement, match, statement->lookup->filter, false);
    line(e, "%s = NULL;", statement->variable->c_name);
    close_block(e, failing);
    close_block(e, found);
}

static void emit_matches_or_miss(Emitter *e, const Statement *statement, const char *table,
                                 const char *match) {
    const char *relief = mark_for_relief(e, statement);
    size_t loop = e->body->names.count;
    const char *matched = local_name(e, "matched");
    line(e, "// Once for each match, or once without a row if there is none.");
    open_block(e, "for (bool %s = false; %s.row || !%s; %s%s = mc_table_next(%s, %s, %s))", matched, match,
               matched, relief, match, table, task(e), match);
    if (statement->lookup->join.residual) {
        size_t found = open_block(e, "if (%s.row)", match);
        size_t failing = open_test(e, statement, match, statement->lookup->join.residual, false);
        line(e, "continue;");
        close_block(e, failing);
        close_block(e, found);
    }
    line(e, "%s = true;", matched);
    declare_result(e, statement, match);
    emit_statements(e, statement->body);
    close_block(e, loop);
}

/* In the loop of emit_matches, the lookup's row is the candidate too. */
static void skip_unless_residual(Emitter *e, const Statement *statement) {
    const Lookup *lookup = statement->lookup;
    lookup->candidate->c_name = statement->variable->c_name;
    lookup->candidate->c_read = statement->variable->c_read;
    line(e, "if (%s) continue;", emit_condition(e, not_expr(lookup->join.residual), statement->span));
}

/* For an inner lookup without a filter. The test for a miss, which starts its body, moves after the loop. */
static void emit_matches(Emitter *e, const Statement *statement, const char *table, const char *match) {
    const Lookup *lookup = statement->lookup;
    Statements on_miss = {lookup->miss->body.items, 1, 0};
    const char *matched = does_nothing(on_miss.items[0]) ? NULL : local_name(e, "matched");
    if (matched)
        line(e, "bool %s = false;", matched);
    const char *relief = mark_for_relief(e, statement);
    size_t loop = open_block(e, "for (; %s.row; %s%s = mc_table_next(%s, %s, %s))", match, relief, match,
                             table, task(e), match);
    declare_variable(e, statement->variable, pool_printf("%s.row", match));
    if (lookup->join.residual)
        skip_unless_residual(e, statement);
    if (matched)
        line(e, "%s = true;", matched);
    emit_statements(e, (Statements){statement->body.items + 1, statement->body.count - 1, 0});
    close_block(e, loop);
    if (!matched)
        return;
    size_t missed = open_block(e, "if (!%s)", matched);
    emit_statements(e, on_miss);
    close_block(e, missed);
}

void emit_lookup(Emitter *e, Statement *statement) {
    const Lookup *lookup = statement->lookup;
    const char *table = emit_table(e, statement);
    const char *match = lookup->c_match;
    /* The match moves on from row to row, so one that a batch has found is copied if it is needed again. */
    if (!lookup->batched || lookup->join.guard || lookup->repeats) {
        bool wants_last = lookup->mode == MATCH_LAST && !lookup->join.residual;
        const char *first =
            guarded_find(e, &lookup->join, table, wants_last ? "mc_table_find_last" : "mc_table_find", match);
        match = local_name(e, pool_printf("%s_match", statement->variable->name));
        line(e, "mc_match %s = %s;", match, first);
        check_fault(e, statement->span, NULL);
    }
    if (lookup->mode == MATCH_ALL) {
        (lookup->miss && !lookup->filter ? emit_matches : emit_matches_or_miss)(e, statement, table, match);
        return;
    }
    if (lookup->join.residual)
        match = choose_candidate(e, statement, table, match);
    else
        settle_duplicates(e, statement, table, match);
    declare_result(e, statement, match);
}
