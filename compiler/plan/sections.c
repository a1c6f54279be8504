/* Keeps generated functions small, and finds the variables that each section takes from its caller. */
#include "plan/plan.h"
#include "plan/walk.h"

static void flatten(Statements statements, Statements *flat) {
    FOR_EACH (statement, statements) {
        if (statement->kind == STATEMENT_GROUP)
            flatten(statement->body, flat);
        else
            PUSH(*flat, statement);
    }
}

static bool sets_column(const Statement *statement) {
    const Expr *target = statement->kind == STATEMENT_ASSIGN ? statement->target : NULL;
    const Variable *row = target && target->field ? target->operands.items[0]->variable : NULL;
    return row && row->storage == STORAGE_OUTPUT;
}

Statements with_long_runs_split(Statements statements, const char *name) {
    Statements flat = {0}, body = {0}, run = {0};
    flatten(statements, &flat);
    if (flat.count <= MAX_COLUMNS_IN_FUNCTION)
        return statements;
    FOR_EACH (statement, flat) {
        if (sets_column(statement))
            PUSH(run, statement);
        bool ends = !sets_column(statement) || statement_index + 1 == flat.count;
        if (run.count == MAX_COLUMNS_IN_FUNCTION || (ends && run.count > 0)) {
            add_section(&body, pool_printf("%s_part", name), run.items[0]->span, run)->section->outlined =
                true;
            run = (Statements){0};
        }
        if (!sets_column(statement))
            PUSH(body, statement);
    }
    return body;
}

/* The columns of a wide record in an expression are set through a pointer, which sections can take. */
static void split_wide_record(Expr *block) {
    Variable *record = block->operands.items[0]->variable;
    const Record *shape = block->type->nullable ? NULL : block->type->record;
    if (!shape || shape->fields.count <= MAX_COLUMNS_IN_FUNCTION || !record ||
        record->storage != STORAGE_LOCAL || block->body.items[0]->variable != record)
        return;
    Statements flat = {0}, body = {0};
    flatten(block->body, &flat);
    if (flat.count > 1 && flat.items[1]->variable && flat.items[1]->variable->storage == STORAGE_OUTPUT)
        return; /* another use of this expression has split it */
    PUSH(body, flat.items[0]);
    Statement *pointer = add_statement(&body, STATEMENT_DECLARE, (Span){0});
    pointer->variable = new_variable("columns", record->span, record->type, STORAGE_OUTPUT);
    pointer->value = address_expr(variable_expr(record));
    for (size_t i = 1; i < flat.count; i++) {
        Statement *statement = NEW(Statement);
        *statement = *flat.items[i];
        const Expr *target = statement->kind == STATEMENT_ASSIGN ? statement->target : NULL;
        if (target && target->field && target->operands.items[0]->variable == record)
            statement->target = field_expr(variable_expr(pointer->variable), target->field);
        PUSH(body, statement);
    }
    block->body = with_long_runs_split(body, record->name);
}

typedef struct Capture {
    Visitor visitor;
    Variables *parameters;
    NameTable known;
} Capture;

static bool is_new(Capture *capture, const Variable *variable) {
    const char *key = variable ? address_key(variable) : NULL;
    if (!key || name_table_get(&capture->known, key))
        return false;
    name_table_put(&capture->known, key, variable);
    return true;
}

static bool capture_expr(Visitor *visitor, Expr *expr) {
    Capture *capture = (Capture *)visitor;
    if (expr->kind == EXPR_BLOCK)
        split_wide_record(expr);
    if (expr->kind == EXPR_VARIABLE && expr->variable->storage != STORAGE_GLOBAL &&
        is_new(capture, expr->variable))
        PUSH(*capture->parameters, expr->variable);
    return true;
}

static void plan_section(Section *section);

static bool capture_statement(Visitor *visitor, Statement *statement) {
    Capture *capture = (Capture *)visitor;
    is_new(capture, statement->variable);
    is_new(capture, statement->index);
    if (statement->lookup)
        is_new(capture, statement->lookup->candidate);
    if (statement->kind == STATEMENT_SECTION) {
        plan_section(statement->section);
        FOR_EACH (parameter, statement->section->parameters)
            walk_expr(visitor, section_argument(statement, parameter));
    }
    return true;
}

static void find_parameters(Statements statements, Variables *parameters) {
    Capture capture = {.visitor = {.expr = capture_expr, .statement = capture_statement},
                       .parameters = parameters};
    walk_statements(&capture.visitor, statements);
}

static void plan_section(Section *section) {
    if (section->planned)
        return;
    section->planned = true;
    if (!section->outlined)
        section->body = with_long_runs_split(section->body, section->name);
    find_parameters(section->body, &section->parameters);
}

void plan_sections(Statements statements) {
    find_parameters(statements, &(Variables){0});
}

Expr *section_argument(const Statement *call, Variable *parameter) {
    FOR_EACH (argument, call->arguments)
        if (argument.parameter == parameter)
            return argument.value;
    return variable_expr(parameter);
}
