/* Splits a condition on a flow's rows into the equalities that a table can hash, and the rest. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"

#include <string.h>

static void add_conjuncts(Node *condition, Nodes *found) {
    if (condition->kind == NODE_BINARY && condition->op == OP_AND) {
        add_conjuncts(condition->left, found);
        add_conjuncts(condition->right, found);
    } else {
        PUSH(*found, condition);
    }
}

Nodes conjuncts(Node *condition) {
    Nodes found = {0};
    if (condition)
        add_conjuncts(condition, &found);
    return found;
}

Expr *check_conjuncts(Checker *c, Nodes conditions) {
    Expr *all = NULL;
    FOR_EACH (condition, conditions) {
        all = and_expr(all, check_condition(c, condition));
        assume(c, condition, true);
    }
    return all;
}

typedef struct Sides {
    const Checker *checker;
    const char *row;
    Nodes later;
} Sides;

static bool is_later(const Node *node, const void *data) {
    FOR_EACH (head, ((const Sides *)data)->later)
        if (head->kind == NODE_LOOP_FOR &&
            (is_named(node, head->name.text) || (head->alias.text && is_named(node, head->alias.text))))
            return true;
    return false;
}

static bool varies_by_row(const Node *node, const void *data) {
    const Sides *sides = data;
    const char *name = binding_name(node);
    if (!name || strcmp(name, sides->row) == 0)
        return false;
    const Binding *binding = find_binding(sides->checker, name);
    return is_later(node, data) ||
           (binding ? !binding->constant : find_flow_name(sides->checker, name) != NULL);
}

static bool is_probe(const Sides *sides, const Node *node) {
    return !mentions(node, sides->row) && !any_node(node, is_later, sides);
}

static bool is_key(const Sides *sides, const Node *node) {
    return mentions(node, sides->row) && !any_node(node, varies_by_row, sides);
}

static bool is_column(const Node *node) {
    return node->kind == NODE_NAME || (node->kind == NODE_MEMBER && is_column(node->left));
}

/* Gives the key's side and the probe's side of `a == b` or `a.equals(b)`. */
static bool find_sides(const Sides *sides, const Node *condition, const Node **key, const Node **probe) {
    bool is_call = condition->kind == NODE_CALL && condition->left && condition->arguments.count == 1 &&
                   strcmp(condition->name.text, "equals") == 0;
    if (!is_call && (condition->kind != NODE_BINARY || condition->op != OP_EQUAL))
        return false;
    const Node *right = is_call ? condition->arguments.items[0] : condition->right;
    bool key_is_left = is_key(sides, condition->left);
    *key = key_is_left ? condition->left : right;
    *probe = key_is_left ? right : condition->left;
    return is_key(sides, *key) && is_probe(sides, *probe) && (*probe)->kind != NODE_NULL;
}

static void add_key(Checker *c, Join *join, Name name, const Node *key, const Node *probe, Span span) {
    Table *table = join->table;
    if (!table->keys) {
        table->keys = NEW(Projection);
        table->keys->row = row_variable(table->flow, name.text);
        table->keys->record = new_record(pool_printf("%s_key", name.text), span);
    }
    Expr *sought = check_expression(c, probe, NULL);
    Scope outer = c->at.scope;
    bind(c, name.text, name.span, variable_expr(table->keys->row));
    Exprs sides = EXPRS(check_storable(c, check_expression(c, key, NULL)), sought);
    c->at.scope = outer;
    if (sought->type->kind == TYPE_ANY && is_scalar(sides.items[0]->type))
        sides.items[1] = cast_object(sought, sides.items[0]->type);
    unify(c, &sides, span, "the two sides of '=='");
    add_projected(table->keys, is_column(key) ? key->name.text : "key", sides.items[0]);
    PUSH(join->key, sides.items[1]);
}

Join check_join(Checker *c, Flow *flow, Name name, Nodes *conditions, Nodes later) {
    Join join = {.table = NEW(Table)};
    *join.table = (Table){.name = name.text, .flow = flow};
    Sides sides = {c, name.text, later};
    Nodes rest = {0};
    FOR_EACH (condition, *conditions) {
        const Node *key, *probe;
        /* Keys are computed first, so one that could fail must not pass a test that guards it. */
        if (find_sides(&sides, condition, &key, &probe) &&
            (rest.count == 0 || (is_column(key) && is_column(probe))))
            add_key(c, &join, name, key, probe, condition->span);
        else if (rest.count == 0 && is_probe(&sides, condition))
            join.guard = and_expr(join.guard, check_conjuncts(c, (Nodes){&condition, 1, 1}));
        else
            PUSH(rest, condition);
    }
    *conditions = rest;
    return join;
}

static void add_loading(Table *table) {
    Operation *load = NEW(Operation);
    *load = (Operation){.kind = OPERATION_LOAD, .span = table->flow->span, .table = table};
    PUSH(load->inputs, table->flow);
    PUSH(table->flow->step->operations, load);
    table->flow->consumed = true;
}

static bool same_keys(const Table *one, const Table *other) {
    const Projection *left = one->keys, *right = other->keys;
    if (!left || !right)
        return left == right;
    if (one->nulls_match != other->nulls_match || left->values.count != right->values.count)
        return false;
    FOR_EACH (value, left->values)
        if (!same_expr(value, right->values.items[value_index], left->row, right->row))
            return false;
    return true;
}

static Table *loaded_once(Table *table) {
    FOR_EACH (earlier, table->flow->tables)
        if (same_keys(earlier, table))
            return earlier;
    PUSH(table->flow->tables, table);
    add_loading(table);
    return table;
}

Table *load_table(Checker *c, Table *table) {
    table = loaded_once(table);
    FOR_EACH (needed, c->at.operation->tables)
        if (needed == table)
            return table;
    PUSH(c->at.operation->tables, table);
    return table;
}

Table *kept_table(Flow *flow) {
    if (!flow->kept) {
        flow->kept = NEW(Table);
        *flow->kept = (Table){.name = flow->name, .flow = flow, .outlives_step = true};
        add_loading(flow->kept);
    }
    return flow->kept;
}
