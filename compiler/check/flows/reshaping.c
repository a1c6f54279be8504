/* sort, distinct, union, limit and filter. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"

const char *key_name(const Node *key) {
    bool is_column = key->value->kind == NODE_NAME || key->value->kind == NODE_MEMBER;
    return key->name.text ? key->name.text : is_column ? key->value->name.text : "key";
}

void add_projected(Projection *projection, const char *name, Expr *value) {
    const char *unique = name;
    for (size_t number = projection->values.count + 1; find_field(projection->record, unique); number++)
        unique = pool_printf("%s_%zu", name, number);
    add_field(projection->record, unique, value->span, value->type);
    PUSH(projection->values, value);
}

/* Under its flow's name, and as bare columns. */
static Expr *bind_with_columns(Checker *c, Variable *row, const Flow *flow) {
    Expr *value = variable_expr(row);
    bind(c, NULL, flow->span, value);
    bind(c, flow->name, flow->span, value);
    return value;
}

/* Leaves the row in scope. */
Projection *check_keys(Checker *c, Flow *flow, const Node *node) {
    Projection *keys = NEW(Projection);
    keys->record = new_record(
        pool_printf("%s_%s", node->name.text, node->kind == NODE_AGGREGATE ? "values" : "key"), node->span);
    keys->row = row_variable(flow, flow->name);
    Expr *row = bind_with_columns(c, keys->row, flow);
    FOR_EACH (key, node->keys) {
        /* A column may have the name of its flow, and a bare key then means the column. */
        bool is_column =
            key->value->kind == NODE_NAME && find_field(flow->type->record, key->value->name.text);
        Expr *value = is_column ? member_of(c, row, key->value->name)
                                : check_storable(c, check_expression(c, key->value, NULL));
        add_projected(keys, key_name(key), value);
        if (key->descending && node->kind != NODE_SORT)
            fail_at(c, key->span, "only 'sort' has an order");
    }
    return keys;
}

static void check_sort(Checker *c, const Node *node, Flow *input) {
    Operation *sort = begin_operation(c, OPERATION_SORT, node->span, input);
    sort->projection = check_keys(c, input, node);
    FOR_EACH (key, node->keys)
        PUSH(sort->descending, key->descending);
    add_output(c, sort, node->name, input->type);
    end_operation(c, sort);
}

static void check_distinct(Checker *c, const Node *node, Flow *input) {
    Operation *distinct = begin_operation(c, OPERATION_DISTINCT, node->span, input);
    Projection *keys = distinct->projection = check_keys(c, input, node);
    if (node->keys.count == 0)
        FOR_EACH (field, input->type->record->fields)
            add_projected(keys, field->name, field_expr(variable_expr(keys->row), field));
    add_output(c, distinct, node->name, input->type);
    if (node->alias.text)
        add_output(c, distinct, node->alias, input->type)->takes_rest = true;
    end_operation(c, distinct);
}

static void check_limit(Checker *c, const Node *node, Flow *input) {
    Expr *count = check_as(c, node->value, simple_type(TYPE_LONG), "limit");
    Operation *limit = begin_operation(c, OPERATION_LIMIT, node->span, input);
    limit->count = count;
    add_output(c, limit, node->name, input->type);
    end_operation(c, limit);
}

static Flow *pass_on(Checker *c, Operation *map, Statements *body, Name name, Expr *row) {
    Variable *added = add_output_row(map, body, name, row->type);
    add_assignment(body, variable_expr(added), row);
    return added->flow = add_output(c, map, name, row->type);
}

static void check_filter(Checker *c, const Node *node, Flow *input) {
    Variable *row = row_variable(input, input->name);
    bind_with_columns(c, row, input);
    Operation *map = begin_map(c, node->span, input, row);
    Statement *wanted = add_if(&map->map->body, check_condition(c, node->condition));
    pass_on(c, map, &wanted->body, node->name, variable_expr(row));
    if (node->alias.text)
        pass_on(c, map, &wanted->else_body, node->alias, variable_expr(row))->takes_rest = true;
    end_operation(c, map);
}

static Flow *in_layout(Checker *c, Flow *flow, const Type *type, Span span) {
    if (flow->type->record == type->record)
        return flow;
    Operation *map = begin_map(c, span, flow, row_variable(flow, flow->name));
    Expr *row = variable_expr(map->map->row);
    row->span = span;
    flow = pass_on(c, map, &map->map->body, (Name){pool_printf("%s_aligned", flow->name), {0}},
                   convert(c, row, type, "the union"));
    end_operation(c, map);
    return flow;
}

/* The first flow's columns, each wide enough for that column in every flow. */
static const Type *union_type(Checker *c, const Node *node, Flows inputs) {
    const Flow *first = inputs.items[0];
    Record *record = new_record(node->name.text, node->span);
    bool changed = false, secret = false;
    FOR_EACH (input, inputs) {
        secret |= holds_secret(input->type);
        FOR_EACH (field, input->type->record->fields)
            FOR_EACH (other, inputs)
                if (!find_field(other->type->record, field->name))
                    return fail_at(c, node->items.items[other_index]->span,
                                   "'%s' has no column '%s', which '%s' has", other->name, field->name,
                                   input->name)
                        ->type;
    }
    FOR_EACH (field, first->type->record->fields) {
        Exprs values = {0};
        FOR_EACH (input, inputs)
            PUSH(values, field_expr(variable_expr(row_variable(input, input->name)),
                                    find_field(input->type->record, field->name)));
        const Type *type = unify(c, &values, node->span, pool_printf("the columns '%s'", field->name));
        add_field(record, field->name, field->span, type)->annotations = field->annotations;
        changed |= !same_type(type, field->type);
    }
    return secret_if(changed ? record_type(record) : first->type, secret);
}

static void check_union(Checker *c, const Node *node) {
    Flows inputs = {0};
    FOR_EACH (item, node->items) {
        Flow *input = use_flow(c, item->name);
        if (input)
            PUSH(inputs, input);
    }
    const Type *type =
        inputs.count == node->items.count ? union_type(c, node, inputs) : simple_type(TYPE_ERROR);
    if (type->kind == TYPE_ERROR)
        return;
    FOR_EACH (input, inputs) {
        inputs.items[input_index] = in_layout(c, input, type, node->items.items[input_index]->span);
        inputs.items[input_index]->consumed = true;
    }
    Operation *operation = begin_operation(c, OPERATION_UNION, node->span, NULL);
    operation->inputs = inputs;
    add_output(c, operation, node->name, type);
    end_operation(c, operation);
}

void check_reshaping(Checker *c, const Node *node) {
    if (node->kind == NODE_UNION) {
        check_union(c, node);
        return;
    }
    Flow *input = use_flow(c, node->left->name);
    if (!input)
        return;
    if (node->kind == NODE_SORT)
        check_sort(c, node, input);
    else if (node->kind == NODE_DISTINCT)
        check_distinct(c, node, input);
    else if (node->kind == NODE_LIMIT)
        check_limit(c, node, input);
    else
        check_filter(c, node, input);
}
