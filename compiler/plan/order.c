/* Finds the work that depends on the order of rows, and the lookups that can be probed a batch at a time. */
#include "plan/plan.h"
#include "plan/walk.h"

typedef struct Effects {
    Visitor visitor;
    NameTable visited;
    bool shares_state, is_volatile, loops, reloads;
} Effects;

static bool note_effect(Visitor *visitor, Expr *expr) {
    Effects *effects = (Effects *)visitor;
    Function *function = expr->function;
    /* Nothing says that a C function is safe on several threads. */
    effects->shares_state |= (expr->flags & BUILTIN_ORDERED) || (function && function->extern_file);
    effects->is_volatile |= expr->flags & BUILTIN_VOLATILE;
    if (function && is_first_visit(&effects->visited, function))
        walk_statements(visitor, function->body);
    return true;
}

static bool note_statement(Visitor *visitor, Statement *statement) {
    Effects *effects = (Effects *)visitor;
    const Lookup *lookup = statement->lookup;
    effects->loops |=
        statement->kind == STATEMENT_FOR_ROW || statement->kind == STATEMENT_WHILE || statement->multiplies;
    effects->reloads |= lookup && lookup->join.table->reload;
    if (statement->section)
        walk_statements(visitor, statement->section->body);
    return true;
}

static Effects effects_of(Statements statements, Exprs exprs) {
    Effects effects = {.visitor = {.expr = note_effect, .statement = note_statement}};
    walk_statements(&effects.visitor, statements);
    walk_exprs(&effects.visitor, exprs);
    return effects;
}

bool depends_on_order(Exprs exprs) {
    return effects_of((Statements){0}, exprs).shares_state;
}

bool is_pure(Exprs exprs) {
    Effects effects = effects_of((Statements){0}, exprs);
    return !effects.shares_state && !effects.is_volatile;
}

typedef struct Purity {
    Visitor visitor;
    const Map *map;
    bool pure, uses_row;
} Purity;

/* A batch is probed before any `where` has looked at its rows, so its keys must be harmless for every row. */
static bool check_purity(Visitor *visitor, Expr *expr) {
    Purity *purity = (Purity *)visitor;
    const Variable *variable = expr->variable;
    bool follows_pointer = expr->kind == EXPR_VALUE && expr->type->record;
    if (expr->flags & ~(unsigned)BUILTIN_TASK || follows_pointer || expr->kind == EXPR_INVOKE ||
        expr->kind == EXPR_ITEM || expr->kind == EXPR_PARSE || expr->kind == EXPR_BLOCK)
        purity->pure = false;
    if (variable && variable != purity->map->row &&
        (variable->storage != STORAGE_GLOBAL || variable == purity->map->state))
        purity->pure = false;
    purity->uses_row |= variable == purity->map->row;
    return purity->pure && expr->kind != EXPR_PREPARED;
}

static bool can_batch(const Map *map, const Lookup *lookup) {
    Purity purity = {{.expr = check_purity}, map, !lookup->join.table->reload, false};
    walk_exprs(&purity.visitor, lookup->join.key);
    return purity.pure && purity.uses_row;
}

static void plan_map(Map *map) {
    Effects effects = effects_of(map->body, (Exprs){0});
    map->shares_state = effects.shares_state || effects_of(map->on_error, (Exprs){0}).shares_state;
    map->ordered = map->shares_state || effects.reloads || map->state;
    map->loops = effects.loops;
    FOR_EACH (lookup, map->lookups)
        lookup->batched = can_batch(map, lookup);
}

static void refuse_order(Diagnostics *diagnostics, const Projection *projection) {
    if (!projection)
        return;
    FOR_EACH (value, projection->values)
        if (depends_on_order(EXPRS(value)))
            report_error(diagnostics, value->span,
                         "this depends on the order of rows, so it cannot be a key or be "
                         "aggregated directly; compute it in a map first");
}

static void refuse_order_in(Diagnostics *diagnostics, const Function *function, Span span, const char *what) {
    if (function && effects_of(function->body, (Exprs){0}).shares_state)
        report_error(diagnostics, span, "%s cannot depend on the order of rows; compute that in a map first",
                     what);
}

void plan_order(const Step *step, Diagnostics *diagnostics) {
    FOR_EACH (operation, step->operations) {
        if (operation->map)
            plan_map(operation->map);
        refuse_order(diagnostics, operation->table ? operation->table->keys : operation->projection);
        refuse_order_in(diagnostics, operation->check, operation->span, "an input's checks");
        if (operation->endpoint)
            refuse_order_in(diagnostics, operation->endpoint->path_of_row, operation->span,
                            "a target's path");
    }
}
