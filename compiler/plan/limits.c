/* A sort whose rows go only to a limit need not keep the others. */
#include "plan/plan.h"

/* It is computed for the sort and again for the limit. */
static bool is_repeatable(const Expr *count) {
    if (count->kind == EXPR_FIELD || count->kind == EXPR_CAST)
        return is_repeatable(count->operands.items[0]);
    return count->kind == EXPR_LITERAL || count->kind == EXPR_VARIABLE;
}

static size_t consumer_count(const Step *step, const Flow *flow) {
    size_t count = 0;
    FOR_EACH (operation, step->operations)
        FOR_EACH (input, operation->inputs)
            count += input == flow;
    return count;
}

void plan_limits(const Step *step) {
    FOR_EACH (limit, step->operations) {
        const Flow *sorted = limit->kind == OPERATION_LIMIT ? limit->inputs.items[0] : NULL;
        if (sorted && sorted->producer->kind == OPERATION_SORT && is_repeatable(limit->count) &&
            consumer_count(step, sorted) == 1)
            sorted->producer->count = limit->count;
    }
}
