/* Loops: while a condition holds, over a list, and over the rows of a table. */
#include "emit/emitter.h"

#include <string.h>

void emit_while(Emitter *e, const Statement *statement) {
    Aside condition = emit_aside(e, statement->value);
    bool is_simple = condition.lines.count == 0 && !condition.may_fail && e->body->expression_depth == 0;
    size_t scope = open_block(e, "while (%s)",
                              is_simple                   ? condition.value.text
                              : e->body->expression_depth ? pool_printf("!%s->failed", task(e))
                                                          : "true");
    if (!is_simple) {
        place_aside(e, &condition);
        const char *holds = emit_temporary(e, statement->value->type, "holds", condition.value.text);
        check_fault(e, statement->span, NULL);
        line(e, "if (!%s) break;", holds);
    }
    emit_statements(e, statement->body);
    close_block(e, scope);
}

/* Rows that have flowed on cannot be taken back for `errors`, and state may point into the arena. */
const char *mark_for_relief(Emitter *e, const Statement *loop) {
    const Map *map = e->body->map;
    if (!loop->multiplies || map->on_error.count > 0 || (map->state && holds_pointers(map->state->type)))
        return "";
    const char *mark = local_name(e, "mark");
    line(e, "mc_arena_mark %s = mc_arena_here(&%s->arena);", mark, task(e));
    e->body->uses_stage = true;
    return pool_printf("mc_relieve(stage, %s), ", mark);
}

static const char *with_guard(Emitter *e, const Statement *loop, const char *condition) {
    return loop->guard ? pool_printf("%s && %s", condition, emit_expr(e, loop->guard)) : condition;
}

/* It leaves the names of the loop's own variables to them. */
static const char *counter_name(Emitter *e, const Statement *loop) {
    static const char *const letters[] = {"i", "j", "k"};
    for (size_t i = 0; i < sizeof letters / sizeof *letters; i++)
        if (!name_table_get(&e->body->in_scope, letters[i]) &&
            strcmp(letters[i], loop->variable->name) != 0 &&
            !(loop->index && strcmp(letters[i], loop->index->name) == 0))
            return local_name(e, letters[i]);
    return local_name(e, "position");
}

void emit_for_item(Emitter *e, const Statement *loop) {
    Value value = emit_value(e, loop->value);
    /* The body may assign to the variable that held the list. */
    bool is_stable = value.is_place && e->body->expression_depth > 0;
    const char *list = is_stable ? value.text : emit_temporary(e, loop->value->type, "items", value.text);
    check_fault(e, loop->span, NULL);
    const char *relief = mark_for_relief(e, loop);
    size_t scope = e->body->names.count;
    const char *i = counter_name(e, loop);
    open_block(e, "for (size_t %s = 0; %s; %s%s++)", i,
               with_guard(e, loop, pool_printf("%s < %s.count", i, list)), relief, i);
    declare_if_read(
        e, loop->variable,
        pool_printf(loop->variable->storage == STORAGE_ROW ? "(%s)%s.items + %s" : "((%s)%s.items)[%s]",
                    pointer_to(c_type(e, loop->variable->type)), list, i));
    if (loop->index)
        declare_if_read(e, loop->index, pool_printf("(int32_t)%s", i));
    emit_statements(e, loop->body);
    close_block(e, scope);
}

void emit_for_row(Emitter *e, const Statement *loop) {
    const char *table = table_name(e, loop->join->table);
    const char *first = emit_find(e, loop->join, table, "mc_table_find");
    const char *match = local_name(e, "match");
    line(e, "mc_match %s = %s;", match, first);
    check_fault(e, loop->span, NULL);
    if (loop->index)
        declare_variable(e, loop->index, "0");
    const char *relief = mark_for_relief(e, loop);
    size_t scope = open_block(e, "for (; %s; %s%s = mc_table_next(%s, task, %s)%s)",
                              with_guard(e, loop, pool_printf("%s.row", match)), relief, match, table, match,
                              loop->index ? pool_printf(", %s++", loop->index->c_name) : "");
    declare_if_read(e, loop->variable, pool_printf("%s.row", match));
    emit_statements(e, loop->body);
    close_block(e, scope);
}
