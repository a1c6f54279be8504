/* Finds what is read, so that readers need not keep other columns and tables need not store them. */
#include "plan/plan.h"
#include "plan/walk.h"

typedef struct Usage {
    Visitor visitor;
    NameTable visited; /* functions, sections, connections, and records that are used whole */
    Span latest;       /* of the nodes that have a place in the job */
    Diagnostics *diagnostics;
} Usage;

/* Later passes recurse as deep as this one, and so does the C compiler. */
static bool is_too_deep(Usage *usage, Span span) {
    enum { MAX_DEPTH = 5000 };
    usage->latest = span.source ? span : usage->latest;
    if (usage->visitor.depth > MAX_DEPTH && usage->diagnostics->error_count == 0)
        report_error(usage->diagnostics, usage->latest,
                     "more than %d operations, loops and calls lie inside one another here", MAX_DEPTH);
    return usage->visitor.depth > MAX_DEPTH;
}

static void use_whole(Usage *usage, const Type *type) {
    type = without_lists(type);
    if (!type->record || !is_first_visit(&usage->visited, type->record))
        return;
    FOR_EACH (field, type->record->fields) {
        field->used = true;
        use_whole(usage, field->type);
    }
}

static bool *kept_fields(Table *table) {
    if (!table->kept)
        table->kept = pool_allocate(table->flow->type->record->fields.count);
    return table->kept;
}

static void keep_all(Table *table) {
    FOR_EACH (field, table->flow->type->record->fields)
        kept_fields(table)[field->index] = true;
}

static Variable *variable_in(Expr *expr) {
    return expr->kind == EXPR_VALUE || expr->kind == EXPR_SOME ? variable_in(expr->operands.items[0])
                                                               : expr->variable;
}

static void use_function(Usage *usage, const Function *function) {
    if (function && is_first_visit(&usage->visited, function))
        walk_statements(&usage->visitor, function->body);
}

static void use_endpoint(Usage *usage, const Endpoint *endpoint) {
    FOR_EACH (option, endpoint->options)
        walk_expr(&usage->visitor, option.value);
    use_function(usage, endpoint->path_of_row);
}

static bool use_expr(Visitor *visitor, Expr *expr) {
    Usage *usage = (Usage *)visitor;
    if (is_too_deep(usage, expr->span))
        return false;
    if (expr->kind == EXPR_FIELD)
        expr->field->used = true;
    Variable *owner =
        expr->kind == EXPR_FIELD || expr->kind == EXPR_PRESENT ? variable_in(expr->operands.items[0]) : NULL;
    if (owner) {
        if (owner->table && expr->field)
            kept_fields(owner->table)[expr->field->index] = true;
        return false;
    }
    if (expr->kind == EXPR_VARIABLE && expr->variable->table)
        keep_all(expr->variable->table);
    if (expr->subject)
        use_whole(usage, expr->subject);
    if (expr->connection && is_first_visit(&usage->visited, expr->connection))
        use_endpoint(usage, expr->connection->endpoint);
    use_function(usage, expr->function);
    return true;
}

static void use_projection(Usage *usage, const Projection *projection) {
    if (projection) {
        walk_exprs(&usage->visitor, projection->values);
        use_whole(usage, record_type(projection->record));
    }
}

static void use_table(Usage *usage, Table *table) {
    kept_fields(table);
    use_projection(usage, table->keys);
    if (table->reload)
        use_endpoint(usage, table->reload->endpoint);
}

static void use_operation(Usage *usage, const Operation *operation) {
    Visitor *visitor = &usage->visitor;
    if (operation->endpoint)
        use_endpoint(usage, operation->endpoint);
    if (operation->endpoint && (operation->kind == OPERATION_WRITE || operation->check))
        use_whole(usage, record_type(operation->endpoint->record));
    if (operation->kind == OPERATION_REPLAY)
        keep_all(operation->table);
    if (operation->table)
        use_table(usage, operation->table);
    if (operation->kind == OPERATION_AGGREGATE)
        use_whole(usage, operation->outputs.items[0]->type);
    use_function(usage, operation->check);
    use_projection(usage, operation->projection);
    walk_expr(visitor, operation->count);
    FOR_EACH (accumulator, operation->accumulators)
        walk_expr(visitor, accumulator.separator);
    if (operation->map) {
        walk_statements(visitor, operation->map->setup);
        walk_statements(visitor, operation->map->body);
        walk_statements(visitor, operation->map->on_error);
    }
}

static bool use_statement(Visitor *visitor, Statement *statement) {
    Usage *usage = (Usage *)visitor;
    if (is_too_deep(usage, statement->span))
        return false;
    if (statement->section && is_first_visit(&usage->visited, statement->section))
        walk_statements(visitor, statement->section->body);
    if (statement->lookup)
        use_table(usage, statement->lookup->join.table);
    if (statement->step)
        FOR_EACH (operation, statement->step->operations)
            use_operation(usage, operation);
    if (statement->kind != STATEMENT_ASSIGN)
        return true;
    walk_expr(visitor, statement->value);
    return false;
}

void plan_usage(Job *job, Diagnostics *diagnostics) {
    Usage usage = {.visitor = {.expr = use_expr, .statement = use_statement}, .diagnostics = diagnostics};
    use_whole(&usage, job->context->type);
    walk_statements(&usage.visitor, job->body);
}
