/* Whether --shard can divide the job: every write must derive, row by row, from one input. */
#include "plan/plan.h"

static const char *obstacle_at(Span span, const char *what) {
    return pool_printf("%s, on line %d", what, span_line_number(span));
}

static const char *const operation_obstacles[] = {
    [OPERATION_REPLAY] = "it reads an earlier step's flow",
    [OPERATION_SORT] = "it sorts",
    [OPERATION_DISTINCT] = "it looks for distinct rows",
    [OPERATION_AGGREGATE] = "it aggregates",
    [OPERATION_UNION] = "it unites several flows",
    [OPERATION_LIMIT] = "it limits the number of rows",
};

static const char *option_obstacle(const Endpoint *endpoint) {
    FOR_EACH (option, endpoint->options)
        if (option.declaration->flags & OPTION_NO_SHARDS)
            return obstacle_at(option.value->span.source ? option.value->span : endpoint->span,
                               pool_printf("it uses the option '%s'", option.declaration->name));
    return NULL;
}

/* Follows the main rows back to their input. */
static const char *trace(Operation *operation, Operation **input) {
    for (;; operation = operation->inputs.items[0]->producer) {
        const char *obstacle = operation->endpoint ? option_obstacle(operation->endpoint) : NULL;
        if (obstacle)
            return obstacle;
        if (operation_obstacles[operation->kind])
            return obstacle_at(operation->span, operation_obstacles[operation->kind]);
        if (operation->map && (operation->map->state || operation->map->shares_state))
            return obstacle_at(operation->span, "a map keeps state, or a sequence, across rows");
        if (operation->kind != OPERATION_READ || !operation->endpoint)
            continue;
        if (*input && *input != operation)
            return obstacle_at(operation->span, "it writes the rows of a second input");
        *input = operation;
        if (!(operation->endpoint->format->flags & FORMAT_SHARDS))
            return obstacle_at(operation->span,
                               pool_printf("%s input cannot be divided", operation->endpoint->format->name));
        return NULL;
    }
}

static bool derives_from(const Operation *operation, const Operation *input) {
    FOR_EACH (flow, operation->inputs)
        if (flow->producer == input || derives_from(flow->producer, input))
            return true;
    return false;
}

static const char *find_obstacle(const Job *job) {
    if (job->first_action.source)
        return obstacle_at(job->first_action, "it has an action");
    Operation *input = NULL;
    FOR_EACH (step, job->steps) {
        FOR_EACH (operation, step->operations) {
            const char *obstacle = operation->kind == OPERATION_WRITE ? trace(operation, &input) : NULL;
            if (obstacle)
                return obstacle;
        }
    }
    if (!input)
        return "it writes nothing";
    FOR_EACH (step, job->steps)
        FOR_EACH (operation, step->operations)
            if (operation->kind == OPERATION_LOAD && derives_from(operation, input))
                return obstacle_at(operation->span, "its main input is also a lookup");
    input->endpoint->sharded = true;
    return NULL;
}

void plan_shards(Job *job) {
    job->shard_obstacle = find_obstacle(job);
}
