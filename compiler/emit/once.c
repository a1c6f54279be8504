/* A value that is the same for all rows of a step, as a function that computes it only once. */
#include "emit/emitter.h"

#include "plan/plan.h"
#include "support/text.h"
#include <string.h>

/* Of the outermost call that is no conversion. */
static const char *work_name(const Expr *expr) {
    if (expr->kind == EXPR_INVOKE)
        return expr->function->name;
    if (expr->kind == EXPR_CALL && (expr->header || expr->operands.count != 1))
        return expr->text + (has_prefix(expr->text, "mc_") ? strlen("mc_") : 0);
    if (expr->kind == EXPR_CONCAT)
        return "concat";
    return expr->operands.count ? work_name(expr->operands.items[expr->kind == EXPR_CONDITIONAL]) : "value";
}

bool is_computed_once(const Emitter *e, Expr *expr) {
    const Body *body = e->body;
    return body->runs_for_rows && is_worth_keeping(expr, body->map ? body->map->state : NULL);
}

Value emit_once(Emitter *e, Expr *expr) {
    Body *outer = begin_function(e), *body = e->body;
    body->expression_depth = 1; /* the caller tests for a fault */
    const char *type = c_type(e, expr->type), *once = local_name(e, "once"), *kept = local_name(e, "kept");
    line(e, "static mc_once %s;", once);
    line(e, "%s = %s.value;", declaration(pointer_to(type), kept), once);
    line(e, "if (%s) return *%s;", kept, kept);
    const char *value = emit_temporary(e, expr->type, "value", emit_expr(e, expr));
    line(e, "mc_once_keep(%s, &%s, %s, &%s);", task(e), once, type_table(e, expr->type), value);
    line(e, "return %s;", value);

    /* Equal calls share a function. */
    const char *key = pool_printf("once %s", function_text(body)), *name = made_for(e, key, NULL);
    if (!name) {
        name = remember(e, key, NULL, global_name(e, "%s_once", work_name(expr)));
        const char *comment =
            placed_comment(e, expr->span, "the same for all rows, so a step computes it once");
        end_function(e, outer, comment, declaration(type, name), "mc_task *task");
    }
    e->body = outer;
    outer->may_have_failed |= body->may_have_failed;
    outer->saw_secret |= body->saw_secret;
    return tight(pool_printf("%s(%s)", name, task(e)));
}
