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
            body->last_test = body->lines.count - 1;
            body->after_last_test = body->lines.count;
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

static Value emit_whole(Emitter *e, Expr *expr) {
    const Expr *outer = e->body->whole_statement; /* an operand may hold statements of its own */
    e->body->whole_statement = expr;
    Value value = emit_value(e, expr);
    e->body->whole_statement = outer;
    return value;
}

static void emit_declaration(Emitter *e, const Statement *statement) {
    Variable *variable = statement->variable;
    Value value = emit_whole(e, statement->value);
    if (statement->value->kind == EXPR_ZERO && value.text[0] == '(')
        value.initializer = "{0}";
    declare_variable(e, variable, variable->storage == STORAGE_GLOBAL ? value.text : as_initializer(value));
}

static bool may_borrow(const Expr *value) {
    const Type *type = value->type;
    return (type->kind == TYPE_STRING || type->kind == TYPE_LIST || type->kind == TYPE_RECORD) &&
           (value->variable || value->operands.count > 0);
}

static void emit_assignment(Emitter *e, const Statement *statement) {
    const char *value = emit_whole(e, statement->value).text;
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
    const char *text = emit_stored(e, statement->value, "item");
    const char *type = c_type(e, statement->variable->type->item);
    line(e, "*(%s)mc_list_add(%s, &%s, sizeof(%s)) = %s;", declaration(type, "*"), task(e),
         variable_name(e, statement->variable), type, text);
}

static void emit_evaluation(Emitter *e, Expr *value) {
    const char *text = emit_whole(e, value).text;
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

/* An `apply` is quoted at each of its columns, but a long one in full only at the first. */
static const char *applied_comment(Emitter *e, Span span) {
    enum { LONGEST_REPEATED = 100 };
    bool is_first = is_first_visit(&e->applications, span.source->text + span.start);
    return is_first || span.end - span.start <= LONGEST_REPEATED ? source_comment(e, span)
                                                                 : placed_comment(e, span, "apply, as above");
}

static void emit_heading(Emitter *e, const Statement *statement) {
    if (e->body->expression_depth > 0)
        return;
    if (statement->quoted)
        line(e, "%s", source_comment(e, statement->span));
    else if (statement->note)
        line(e, "// %s", statement->note);
    else if (statement->stands_apart)
        blank_line(&e->body->lines);
    FOR_EACH (span, statement->applied)
        line(e, "%s", applied_comment(e, span));
}

/* It cannot fail, and its C is one expression. */
static bool is_simple(const Expr *expr) {
    bool is_plain_call = expr->kind == EXPR_CALL && !(expr->flags & (BUILTIN_FAILS | BUILTIN_ORDERED));
    bool is_plain = is_plain_call || is_path(expr) || expr->kind == EXPR_OPERATOR ||
                    expr->kind == EXPR_PRESENT || expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_CAST ||
                    expr->kind == EXPR_C_STRING;
    FOR_EACH (operand, expr->operands)
        is_plain = is_plain && is_simple(operand);
    return is_plain && !expr->type->secret;
}

static void emit_branches(Emitter *e, const Statement *statement, size_t scope);

/* An `if` that is all of an `else` continues the chain, unless its condition needs lines of its own. */
static void emit_else(Emitter *e, Statements body, size_t scope) {
    leave_scope(e, scope);
    const Statement *next = only_statement(body);
    if (next && next->kind == STATEMENT_IF && is_simple(next->value)) {
        open_block(e, "} else if (%s)", emit_expr(e, next->value));
        emit_heading(e, next);
        emit_branches(e, next, scope);
    } else {
        open_block(e, "} else");
        emit_statements(e, body);
    }
}

static void emit_branches(Emitter *e, const Statement *statement, size_t scope) {
    emit_statements(e, statement->body);
    if (statement->else_body.count > 0)
        emit_else(e, statement->else_body, scope);
}

static void emit_if(Emitter *e, const Statement *statement) {
    const char *condition = emit_condition(e, statement->value, statement->span);
    const Statement *only = statement->else_body.count ? NULL : only_statement(statement->body);
    if (only && !only->value && (only->kind == STATEMENT_RETURN || only->kind == STATEMENT_CONTINUE)) {
        line(e, "if (%s) %s;", condition, only->kind == STATEMENT_RETURN ? "return" : "continue");
        return;
    }
    size_t scope = open_block(e, "if (%s)", condition);
    emit_branches(e, statement, scope);
    Body *body = e->body;
    if (body->expression_depth == 0 && body->after_last_test == body->lines.count)
        body->after_last_test++;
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

void emit_statements(Emitter *e, Statements statements) {
    FOR_EACH (statement, statements) {
        emit_heading(e, statement);
        emit_statement(e, statement);
        check_fault(e, statement->kind == STATEMENT_SECTION ? (Span){0} : statement->span, statement->column);
    }
}
