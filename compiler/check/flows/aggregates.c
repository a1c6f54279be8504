/* `aggregate`: the runtime groups the rows and accumulates, and a map computes the rest of the braces. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/records/records.h"

typedef struct Aggregation {
    Operation *operation;
    Scope row_scope;
    Variable *group; /* a record of the keys, and then of each accumulator's result */
} Aggregation;

static const char *const runtime_functions[] = {
    "MC_COUNT", "MC_COUNT_DISTINCT", "MC_SUM",  "MC_AVG",  "MC_MIN", "MC_MAX",
    "MC_FIRST", "MC_LAST",           "MC_JOIN", "MC_LIST", "MC_ANY", "MC_ALL"};

static Expr *check_in_scope(Checker *c, const Node *node, Scope scope, Operation *operation,
                            const Type *expected) {
    Context outer = c->at;
    c->at.scope = scope;
    c->at.operation = operation;
    c->at.aggregation = NULL;
    c->at.builder = NULL;
    Expr *value = check_expression(c, node, expected);
    c->at = outer;
    return value;
}

static Expr *add_result(Aggregation *aggregation, const Node *node, Accumulator accumulator,
                        const Type *type) {
    Record *results = aggregation->group->type->record;
    PUSH(aggregation->operation->accumulators, accumulator);
    const char *name = pool_printf("%s %zu", node->name.text, aggregation->operation->accumulators.count);
    return field_expr(variable_expr(aggregation->group), add_field(results, name, node->span, type));
}

static bool is_accumulation(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_CALL && !node->left && reduction_named(node->name.text) != REDUCE_NONE &&
           (node->arguments.count == 0 || node->arguments.items[0]->kind != NODE_LOOP);
}

/* Gives NULL for a call on what was already accumulated, such as max(list(e)). */
Expr *check_accumulation(Checker *c, Reduction reduction, const Node *node, const Type *expected) {
    Aggregation *aggregation = c->at.aggregation;
    Operation *operation = aggregation->operation;
    size_t count = reduction == REDUCE_JOIN ? 2 : 1;
    if (!expect_arguments(c, node, reduction == REDUCE_COUNT ? 0 : count, count))
        return error_expr();
    Accumulator accumulator = {.function = "MC_COUNT_ROWS", .argument = -1, .span = node->span};
    const Type *type = simple_type(TYPE_LONG);
    if (node->arguments.count > 0) {
        const Node *argument = node->arguments.items[0];
        if (is_accumulation(argument, NULL) && reduction_named(argument->name.text) == REDUCE_LIST)
            return NULL;
        Expr *item = check_in_scope(c, argument, aggregation->row_scope, operation,
                                    expected && reduction == REDUCE_LIST ? expected->item : NULL);
        item = reduction_argument(c, reduction, item, argument->span);
        type = reduction_type(c, reduction, item->type, expected, node->span);
        if (operation->key_count > 0 && !item->type->nullable)
            type = without_null(type); /* a group has at least one row */
        accumulator.function = runtime_functions[reduction];
        accumulator.argument = (int)operation->projection->values.count;
        add_projected(operation->projection, node->name.text, item);
    }
    if (count == 2)
        accumulator.separator =
            convert(c, check_in_scope(c, node->arguments.items[1], c->at.step_scope, NULL, NULL),
                    simple_type(TYPE_STRING), "the separator");
    Expr *result = add_result(aggregation, node, accumulator, type);
    result->is_count = reduction <= REDUCE_COUNT_DISTINCT;
    return result;
}

/* Whether the braces only name the keys and the accumulators, in their order. */
static bool only_renames(Built built, const Record *results) {
    if (built.body.count != results->fields.count || built.type->record->fields.count != built.body.count)
        return false;
    FOR_EACH (statement, built.body)
        if (statement->kind != STATEMENT_ASSIGN ||
            statement->value->field != results->fields.items[statement_index] ||
            !same_type(statement->value->type, statement->value->field->type))
            return false;
    return true;
}

static RecordPlan plan_keys(Checker *c, const Node *node, Aggregation *aggregation) {
    RecordPlan plan = {.name = node->name.text, .span = node->name.span};
    Record *results = aggregation->group->type->record;
    const Projection *keys = aggregation->operation->projection;
    FOR_EACH (key, node->keys) {
        const Expr *value = keys->values.items[key_index];
        if (!key->name.text && key->value->kind != NODE_NAME && key->value->kind != NODE_MEMBER)
            fail_at(c, key->span, "name this key, as in 'year = %s'", span_text(key->value->span));
        else if (find_field(results, key_name(key)))
            fail_at(c, key->span, "there is already a key '%s'", key_name(key));
        Span name = key->name.text          ? key->name.span
                    : key->value->name.text ? key->value->name.span
                                            : key->span;
        Field *field = add_field(results, keys->record->fields.items[key_index]->name, name, value->type);
        if (value->kind == EXPR_FIELD && !key->name.text)
            field->annotations = value->field->annotations;
        PUSH(plan.presets, (PresetColumn){field, field_expr(variable_expr(aggregation->group), field)});
    }
    return plan;
}

void check_aggregate(Checker *c, const Node *node) {
    Flow *input = use_flow(c, node->left->name);
    if (!input)
        return;
    Scope outer = c->at.scope;
    Operation *operation = begin_operation(c, OPERATION_AGGREGATE, node->span, input);
    operation->projection = check_keys(c, input, node);
    operation->key_count = node->keys.count;
    const char *groups = pool_printf("%s_groups", node->name.text);
    Variable *group =
        new_variable(input->name, node->span, record_type(new_record(groups, node->span)), STORAGE_ROW);
    Aggregation aggregation = {operation, c->at.scope, group};
    RecordPlan plan = plan_keys(c, node, &aggregation);

    c->at.scope = outer;
    bind(c, NULL, node->span, variable_expr(group));
    bind(c, input->name, input->span, variable_expr(group));
    Operation *finish = begin_map(c, node->span, NULL, group);
    plan.target = add_output_row(finish, &finish->map->body, node->name, simple_type(TYPE_ERROR));
    c->at.aggregation = &aggregation;
    Built built = check_record_body(c, plan, node->body);
    end_operation(c, operation);
    if (built.type->kind == TYPE_ERROR || only_renames(built, group->type->record)) {
        add_output(c, operation, node->name, built.type);
        return;
    }
    group->flow = add_output(c, operation, (Name){groups, {0}}, group->type);
    PUSH(finish->inputs, group->flow);
    add_statement(&finish->map->body, STATEMENT_GROUP, node->span)->body = built.body;
    plan.target->flow = add_output(c, finish, node->name, built.type);
    end_operation(c, finish);
}
