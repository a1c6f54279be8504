/* Statements as C, each followed by a test for a fault if it can fail. */
#include "emit/emitter.h"

#include <string.h>

void check_fault(Emitter *e, Span span, const char *column) {
    Body *body = e->body;
    if (body->expression_depth > 0)
        return;
    if (body->may_have_failed) {
        const char *place = place_of(e, span);
        if (place || body->saw_secret) {
            line(e, "if (mc_failed%s(%s, %s, %s)) %s", body->saw_secret ? "_with_secret" : "", task(e),
                 quoted(place), quoted(column), body->leave);
        } else {
            line(e, "if (task->failed) %s", body->leave);
            body->plain_tests++;
            body->last_test = body->lines.count;
        }
        body->can_fail = true;
    }
    body->may_have_failed = body->saw_secret = false;
}

/* A value on which the next step depends is tested for a fault first. */
static const char *emit_checked(Emitter *e, Expr *expr, Span span, const char *name) {
    Value value = emit_value(e, expr);
    bool must_wait = e->body->may_have_failed && e->body->expression_depth == 0 && !value.is_place;
    const char *text = must_wait ? emit_temporary(e, expr->type, name, value.text) : value.text;
    check_fault(e, span, NULL);
    return text;
}

const char *emit_condition(Emitter *e, Expr *condition, Span span) {
    return emit_checked(e, condition, span, "holds");
}

const char *variable_type(Emitter *e, const Variable *variable) {
    const char *type = c_type(e, variable->type);
    if (variable->storage == STORAGE_ROW || variable->storage == STORAGE_OUTPUT)
        return variable->storage == STORAGE_ROW ? pointer_to(type) : pool_printf("%s *", type);
    return variable->storage == STORAGE_BUILDER ? "mc_list_builder" : type;
}

void name_variable(Emitter *e, Variable *variable) {
    variable->c_name = local_name(e, variable->name);
    variable->c_read = NEW(bool);
}

static void keep_last_line(Emitter *e, const Variable *variable, bool if_read) {
    Line *last = &e->body->lines.items[e->body->lines.count - 1];
    last->read = variable->c_read;
    last->if_read = if_read;
}

void excuse_if_unread(Emitter *e, const Variable *variable) {
    line(e, "(void)%s;", variable->c_name);
    keep_last_line(e, variable, false);
}

static void declare_if_read(Emitter *e, Variable *variable, const char *value) {
    name_variable(e, variable);
    line(e, "%s = %s;", declaration(variable_type(e, variable), variable->c_name), value);
    keep_last_line(e, variable, true);
}

void declare_variable(Emitter *e, Variable *variable, const char *value) {
    if (variable->storage == STORAGE_GLOBAL) {
        line(e, "%s = %s;", variable_name(e, variable), value);
        return;
    }
    name_variable(e, variable);
    line(e, "%s = %s;", declaration(variable_type(e, variable), variable->c_name), value);
    excuse_if_unread(e, variable);
}

static const char *emit_whole(Emitter *e, Expr *value) {
    const Expr *outer = e->body->whole_statement; /* an operand may hold statements of its own */
    e->body->whole_statement = value;
    const char *text = emit_expr(e, value);
    e->body->whole_statement = outer;
    return text;
}

static void emit_declaration(Emitter *e, const Statement *statement) {
    Variable *variable = statement->variable;
    const char *value = emit_whole(e, statement->value);
    bool is_zeroed =
        statement->value->kind == EXPR_ZERO && value[0] == '(' && variable->storage != STORAGE_GLOBAL;
    declare_variable(e, variable, is_zeroed ? "{0}" : value);
}

static bool may_borrow(const Expr *value) {
    const Type *type = value->type;
    return (type->kind == TYPE_STRING || type->kind == TYPE_LIST || type->kind == TYPE_RECORD) &&
           (value->variable || value->operands.count > 0);
}

static void emit_assignment(Emitter *e, const Statement *statement) {
    const char *value = emit_whole(e, statement->value);
    const Expr *root = statement->target;
    while (!root->variable)
        root = root->operands.items[0];
    /* To a C compiler, setting a local is not reading it. */
    bool *read = root->variable->storage == STORAGE_LOCAL ? root->variable->c_read : NEW(bool);
    bool was_read = *read;
    const char *target = emit_expr(e, statement->target);
    *read = was_read;
    if (strcmp(target, value) == 0)
        line(e, "(void)%s;", target);
    else
        line(e, "%s = %s;", target, value);
    /* The value may point into a flow, whose rows are replaced when its step runs again. */
    if (root->variable->storage == STORAGE_GLOBAL && may_borrow(statement->value))
        line(e, "mc_slot_own(&%s->arena, %s, &%s);", task(e), type_table(e, statement->target->type), target);
}

/* The item is computed first, since that may use the arena that the list grows in. */
static void emit_append(Emitter *e, const Statement *statement) {
    const Type *item = statement->variable->type->item;
    Value value = emit_value(e, statement->value);
    const char *text = value.is_place ? value.text : emit_temporary(e, item, "item", value.text);
    const char *type = c_type(e, item);
    line(e, "*(%s)mc_list_add(%s, &%s, sizeof(%s)) = %s;", declaration(type, "*"), task(e),
         variable_name(e, statement->variable), type, text);
}

static void emit_evaluation(Emitter *e, Expr *value) {
    const char *text = emit_whole(e, value);
    bool is_call = value->kind == EXPR_CALL || value->kind == EXPR_INVOKE;
    line(e, is_call ? "%s;" : "(void)(%s);", text);
}

bool does_nothing(const Statement *statement) {
    return statement->kind == STATEMENT_GROUP && statement->body.count == 0;
}

static const Statement *only_statement(Statements body) {
    bool is_one = body.count == 1 || (body.count == 2 && does_nothing(body.items[0]));
    return is_one ? body.items[body.count - 1] : NULL;
}

static void emit_if(Emitter *e, const Statement *statement) {
    const char *condition = emit_condition(e, statement->value, statement->span);
    const Statement *only = statement->else_body.count ? NULL : only_statement(statement->body);
    if (only && !only->value && (only->kind == STATEMENT_RETURN || only->kind == STATEMENT_CONTINUE)) {
        line(e, "if (%s) %s;", condition, only->kind == STATEMENT_RETURN ? "return" : "continue");
        return;
    }
    size_t scope = open_block(e, "if (%s)", condition);
    emit_statements(e, statement->body);
    if (statement->else_body.count > 0) {
        next_block(e, scope, "else");
        emit_statements(e, statement->else_body);
    }
    close_block(e, scope);
}

static void emit_while(Emitter *e, const Statement *statement) {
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

/* Rows that have flowed on cannot be taken back for an `errors` output, and state may point into the arena.
 */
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

static void emit_for_item(Emitter *e, const Statement *loop) {
    Value value = emit_value(e, loop->value);
    /* The body may assign to the variable that held the list. */
    bool is_stable = value.is_place && e->body->expression_depth > 0;
    const char *list = is_stable ? value.text : emit_temporary(e, loop->value->type, "items", value.text);
    check_fault(e, loop->span, NULL);
    const char *relief = mark_for_relief(e, loop);
    size_t scope = e->body->names.count;
    const char *i = local_name(e, "i");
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

static void emit_for_row(Emitter *e, const Statement *loop) {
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

static void emit_statement(Emitter *e, Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_DECLARE:
        emit_declaration(e, statement);
        break;
    case STATEMENT_ASSIGN:
        emit_assignment(e, statement);
        break;
    case STATEMENT_APPEND:
        emit_append(e, statement);
        break;
    case STATEMENT_EVALUATE:
        emit_evaluation(e, statement->value);
        break;
    case STATEMENT_GROUP:
        emit_statements(e, statement->body);
        break;
    case STATEMENT_IF:
        emit_if(e, statement);
        break;
    case STATEMENT_WHILE:
        emit_while(e, statement);
        break;
    case STATEMENT_FOR_ITEM:
        emit_for_item(e, statement);
        break;
    case STATEMENT_FOR_ROW:
        emit_for_row(e, statement);
        break;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        line(e, statement->kind == STATEMENT_BREAK ? "break;" : "continue;");
        break;
    case STATEMENT_RETURN:
        line(e, statement->value ? "return %s;" : "return;",
             statement->value ? emit_checked(e, statement->value, statement->span, "result") : "");
        break;
    case STATEMENT_ADD_ROW:
        e->body->uses_stage = true;
        declare_variable(e, statement->variable, pool_printf("mc_add_row(stage, %zu)", statement->port));
        break;
    case STATEMENT_SECTION:
        emit_section_call(e, statement);
        break;
    case STATEMENT_LOOKUP:
        emit_lookup(e, statement);
        break;
    case STATEMENT_STEP:
        emit_step(e, statement->step);
        break;
    }
}

static void emit_heading(Emitter *e, const Statement *statement) {
    if (statement->quoted)
        line(e, "%s", source_comment(e, statement->span));
    else if (statement->note)
        line(e, "/* %s */", statement->note);
    else if (statement->stands_apart)
        blank_line(&e->body->lines);
    FOR_EACH (span, statement->applied)
        line(e, "%s", source_comment(e, span));
}

void emit_statements(Emitter *e, Statements statements) {
    FOR_EACH (statement, statements) {
        if (e->body->expression_depth == 0)
            emit_heading(e, statement);
        emit_statement(e, statement);
        check_fault(e, statement->kind == STATEMENT_SECTION ? (Span){0} : statement->span, statement->column);
    }
}
