/* Finds the expressions that give the same value for all rows of a step. */
#include "plan/plan.h"
#include "plan/walk.h"

#include <string.h>

typedef struct Invariance {
    Visitor visitor;
    const Variable *state;
    NameTable own_variables; /* that the expression declares */
    bool varies, reads_variable, computes, is_costly;
} Invariance;

bool reads_decimal_literal(const Expr *call) {
    return strcmp(call->text, "mc_decimal_parse") == 0 && call->operands.items[0]->kind == EXPR_LITERAL;
}

/* The library's functions have a header. Other calls are the language's operators and conversions. */
static void weigh_call(Invariance *invariance, const Expr *call) {
    invariance->varies |= call->operands.count == 0;
    if (reads_decimal_literal(call))
        return;
    invariance->is_costly |= call->header && call->flags;
    invariance->computes |= call->header || (call->flags && !is_integer(call->type));
}

/* Of the globals, only a map's state can change while a step runs. */
static bool check_expr(Visitor *visitor, Expr *expr) {
    Invariance *invariance = (Invariance *)visitor;
    const Variable *variable = expr->variable;
    if (variable) {
        invariance->reads_variable = true;
        invariance->varies |= variable->storage == STORAGE_GLOBAL
                                  ? variable == invariance->state
                                  : is_first_visit(&invariance->own_variables, variable);
    }
    if (expr->kind == EXPR_CALL)
        weigh_call(invariance, expr);
    invariance->is_costly |= expr->kind == EXPR_CONCAT || expr->kind == EXPR_INVOKE;
    return !invariance->varies && expr->kind != EXPR_PREPARED;
}

static bool check_statement(Visitor *visitor, Statement *statement) {
    Invariance *invariance = (Invariance *)visitor;
    invariance->varies |= statement->kind != STATEMENT_DECLARE ||
                          !is_first_visit(&invariance->own_variables, statement->variable);
    return !invariance->varies;
}

bool is_worth_keeping(Expr *expr, const Variable *state) {
    bool is_work = expr->kind == EXPR_CALL || expr->kind == EXPR_INVOKE || expr->kind == EXPR_CONCAT ||
                   expr->kind == EXPR_BLOCK;
    if (!is_work || !is_scalar(without_lists(expr->type)))
        return false;
    Invariance invariance = {.visitor = {.expr = check_expr, .statement = check_statement}, .state = state};
    walk_expr(&invariance.visitor, expr);
    /* The C compiler works out what is cheap and has only literals. */
    bool pays = invariance.is_costly || (invariance.computes && invariance.reads_variable);
    return !invariance.varies && pays && is_pure(EXPRS(expr));
}
