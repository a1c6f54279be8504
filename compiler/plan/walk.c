#include "plan/walk.h"

void walk_expr(Visitor *visitor, Expr *expr) {
    visitor->depth++;
    if (expr && (!visitor->expr || visitor->expr(visitor, expr))) {
        walk_statements(visitor, expr->body);
        walk_exprs(visitor, expr->operands);
    }
    visitor->depth--;
}

void walk_exprs(Visitor *visitor, Exprs exprs) {
    FOR_EACH (expr, exprs)
        walk_expr(visitor, expr);
}

static void walk_join(Visitor *visitor, const Join *join) {
    walk_expr(visitor, join->guard);
    walk_exprs(visitor, join->key);
    walk_expr(visitor, join->residual);
}

static void walk_statement(Visitor *visitor, Statement *statement) {
    if (visitor->statement && !visitor->statement(visitor, statement))
        return;
    walk_expr(visitor, statement->value);
    walk_expr(visitor, statement->target);
    walk_expr(visitor, statement->guard);
    if (statement->join)
        walk_join(visitor, statement->join);
    if (statement->lookup) {
        walk_exprs(visitor, statement->lookup->reload_arguments);
        walk_join(visitor, &statement->lookup->join);
        walk_expr(visitor, statement->lookup->filter);
    }
    walk_statements(visitor, statement->body);
    walk_statements(visitor, statement->else_body);
}

void walk_statements(Visitor *visitor, Statements statements) {
    visitor->depth++;
    FOR_EACH (statement, statements)
        walk_statement(visitor, statement);
    visitor->depth--;
}
