/* Keeps generated functions small, and finds the variables that each section takes from its caller. */
#include "plan/plan.h"
#include "plan/walk.h"

static bool sets_column(const Statement *statement) {
    const Variable *row = record_assigned(statement);
    return row && row->storage == STORAGE_OUTPUT;
}

static Statements with_long_runs_split(Statements statements, const char *name) {
    Statements flat = without_groups(statements), body = {0}, run = {0};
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
    Statements flat = without_groups(block->body), body = {0};
    if (flat.count > 1 && flat.items[1]->variable && flat.items[1]->variable->storage == STORAGE_OUTPUT)
        return; /* another use of this expression has split it */
    PUSH(body, flat.items[0]);
    Expr *columns = add_pointer(&body, "columns", variable_expr(record));
    for (size_t i = 1; i < flat.count; i++) {
        Statement *statement = NEW(Statement);
        *statement = *flat.items[i];
        if (record_assigned(statement) == record)
            statement->target = field_expr(columns, statement->target->field);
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
    return variable && is_first_visit(&capture->known, variable);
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

static void plan_sections_in(Statements statements) {
    find_parameters(statements, &(Variables){0});
}

void plan_sections(Job *job) {
    plan_sections_in(job->body);
    FOR_EACH (step, job->steps) {
        FOR_EACH (operation, step->operations) {
            Map *map = operation->map;
            if (!map)
                continue;
            map->body = with_long_runs_split(map->body, "variables");
            plan_sections_in(map->body);
            plan_sections_in(map->on_error);
        }
    }
}

Expr *section_argument(const Statement *call, Variable *parameter) {
    FOR_EACH (argument, call->arguments)
        if (argument.parameter == parameter)
            return argument.value;
    return variable_expr(parameter);
}
