/* Loops inside expressions, lowered to plain statements. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"

static Statement *for_rows(Checker *c, const Node *node, Nodes *conditions, Nodes later, Statements *body) {
    Flow *flow = find_flow(c, node->value->name);
    if (!flow) {
        Statement *loop = add_for_item(body, node->name.text, error_expr());
        bind(c, node->name.text, node->name.span, variable_expr(loop->variable));
        return loop;
    }
    Statement *loop = add_statement(body, STATEMENT_FOR_ROW, node->span);
    loop->join = NEW(Join);
    if (c->at.operation && c->at.operation->kind != OPERATION_READ &&
        c->at.operation->kind != OPERATION_WRITE) {
        /* An index counts all rows, so with one nothing may be hashed away. */
        *loop->join = check_join(c, in_this_step(c, flow), node->name,
                                 node->alias.text ? &(Nodes){0} : conditions, later);
        loop->join->table->nulls_match = true;
        loop->join->table = load_table(c, loop->join->table);
    } else if (flow->step == c->at.step) {
        fail_at(c, node->value->span, "'%s' is not read yet; read it in an earlier step", flow->name);
    } else {
        loop->join->table = kept_table(flow);
    }
    loop->variable = row_variable(flow, node->name.text);
    loop->variable->table = loop->join->table;
    bind(c, node->name.text, node->name.span, variable_expr(loop->variable));
    return loop;
}

static bool names_flow(const Checker *c, const Node *node) {
    if (node->kind != NODE_NAME || !find_flow_name(c, node->name.text))
        return false;
    const Binding *binding = find_binding(c, node->name.text);
    return !binding || !binding->name || !binding->value || binding->value->type->kind != TYPE_LIST;
}

/* A list that is null has no items. */
static Expr *as_list(Checker *c, Expr *list) {
    if (!is_error(list) && list->type->kind != TYPE_LIST)
        return fail_at(c, list->span, "a loop or an aggregate needs a list or a flow here, but this is %s",
                       type_name(list->type));
    Lift lift = {0};
    Expr *items = lift_operand(&lift, check_storable(c, list));
    return lift_or(&lift, items, zero_expr(items->type));
}

Statement *check_loop_head(Checker *c, const Node *node, Nodes *conditions, Nodes later, Statements *body) {
    Statement *loop;
    if (names_flow(c, node->value)) {
        loop = for_rows(c, node, conditions, later, body);
    } else {
        loop = add_for_item(body, node->name.text, as_list(c, check_expression(c, node->value, NULL)));
        bind(c, node->name.text, node->name.span, variable_expr(loop->variable));
    }
    if (node->alias.text) {
        loop->index = new_variable(node->alias.text, node->alias.span, simple_type(TYPE_INT), STORAGE_LOCAL);
        bind(c, node->alias.text, node->alias.span, variable_expr(loop->index));
    }
    return loop;
}

static void enter_level(Loop *loop, Statement *level) {
    PUSH(loop->levels, level);
    loop->body = &level->body;
    loop->item = variable_expr(level->variable);
}

static void restart_over(Loop *loop, const char *name, Expr *list) {
    loop->levels = (Statements){0};
    enter_level(loop, add_for_item(&loop->setup, name, list));
}

Loop loop_over(Expr *list) {
    Loop loop = {0};
    Lift lift = {0};
    Expr *items = lift_operand(&lift, list);
    restart_over(&loop, "item", lift_or(&lift, items, zero_expr(items->type)));
    return loop;
}

void continue_while(Loop *loop, Expr *condition) {
    FOR_EACH (level, loop->levels)
        level->guard = and_expr(level->guard, condition);
}

/* What the body updates is declared ahead of the loops. */
Expr *declare_ahead(Loop *loop, const char *name, Expr *start) {
    Statement *loops = loop->setup.items[--loop->setup.count];
    Expr *variable = add_declaration(&loop->setup, name, start);
    PUSH(loop->setup, loops);
    return variable;
}

static Expr *gather(Loop *loop, const char *name, Expr *item) {
    Expr *list = declare_ahead(loop, name, zero_expr(secret_if(list_type(item->type), item->type->secret)));
    list->variable->storage = STORAGE_BUILDER;
    add_append(loop->body, list, item);
    return list;
}

Expr *collect(Loop *loop, const char *name, Expr *item) {
    Expr *list = gather(loop, name, item);
    return block_expr(loop->setup, list);
}

/* An entry holds an item's keys, and then the loop's variables. */
typedef struct Entries {
    Record *record;
    size_t key_count;
    Expr *list;
} Entries;

static Entries gather_entries(Checker *c, Loop *loop, Nodes keys, Strings variables) {
    Projection entry = {.record = new_record("entry", keys.items[0]->span)};
    FOR_EACH (key, keys)
        add_projected(&entry, key_name(key), check_storable(c, check_expression(c, key->value, NULL)));
    FOR_EACH (name, variables)
        add_projected(&entry, name,
                      retyped(find_binding(c, name)->value, find_binding(c, name)->value->type));
    return (Entries){entry.record, keys.count,
                     gather(loop, "entries", record_expr(entry.record, entry.values))};
}

static Expr *arrange(const char *function, const Type *type, Entries entries, Expr *directions) {
    Exprs arguments = EXPRS(entries.list, table_expr(EXPR_RECORD_TABLE, record_type(entries.record)),
                            int_expr((long long)entries.key_count), directions);
    return call_expr(type, function, BUILTIN_TASK, arguments);
}

/* Loops again, over rearranged entries. What was known of each variable still holds. */
static void resume_over(Checker *c, Loop *loop, Entries entries, Expr *list, Strings variables) {
    restart_over(loop, "entry", list);
    FOR_EACH (name, variables) {
        Field *field = entries.record->fields.items[entries.key_count + name_index];
        *find_binding(c, name)->value = *field_expr(loop->item, field);
    }
}

static void check_order(Checker *c, Loop *loop, const Node *clause, Strings variables) {
    Entries entries = gather_entries(c, loop, clause->keys, variables);
    Strings directions = {0};
    FOR_EACH (key, clause->keys)
        PUSH(directions, key->descending ? "true" : "false");
    Expr *descending = constant_expr(simple_type(TYPE_OPAQUE),
                                     pool_printf("(const bool[]){%s}", join_strings(directions, ", ")));
    resume_over(c, loop, entries, arrange("mc_loop_order", entries.list->type, entries, descending),
                variables);
}

static void check_distinct(Checker *c, Loop *loop, const Node *clause, Strings variables) {
    Entries entries = gather_entries(c, loop, clause->keys, variables);
    resume_over(c, loop, entries, arrange("mc_loop_distinct", entries.list->type, entries, NULL), variables);
}

/* Some fields of an entry: the value of one alone, else a record of them. */
static Expr *part_of(Expr *entry, const char *name, size_t first, size_t end, Strings names) {
    Record *record = entry->type->record;
    Projection part = {.record = new_record(name, record->span)};
    for (size_t i = first; i < end; i++)
        add_projected(&part, names.count ? names.items[i - first] : record->fields.items[i]->name,
                      field_expr(entry, record->fields.items[i]));
    return part.values.count == 1 ? part.values.items[0] : record_expr(part.record, part.values);
}

static void check_group(Checker *c, Loop *loop, const Node *clause, Strings variables, Strings items) {
    Entries entries = gather_entries(c, loop, clause->keys, items);
    restart_over(loop, "members", arrange("mc_loop_group", list_type(entries.list->type), entries, NULL));
    FOR_EACH (name, variables)
        bind(c, name, clause->span, NULL)->refusal =
            pool_printf("after 'group by', use %s.key and %s.items", clause->name.text, clause->name.text);
    Expr *group = error_expr();
    if (!is_error(loop->item)) {
        Projection fields = {.record = new_record("group", clause->span)};
        Expr *first = new_expr(EXPR_ITEM, record_type(entries.record), EXPRS(loop->item, int_expr(0)));
        add_projected(&fields, "key", part_of(first, "key", 0, entries.key_count, (Strings){0}));
        Loop members = loop_over(loop->item);
        add_projected(
            &fields, "items",
            collect(&members, "items",
                    part_of(members.item, "item", entries.key_count, entries.record->fields.count, items)));
        group = add_declaration(loop->body, clause->name.text, record_expr(fields.record, fields.values));
    }
    bind(c, clause->name.text, clause->name.span, group);
}

static void check_limit(Checker *c, Loop *loop, const Node *clause, Scope outer) {
    Scope inner = c->at.scope;
    c->at.scope = outer;
    Expr *left = declare_ahead(loop, "left", check_as(c, clause->value, simple_type(TYPE_LONG), "limit"));
    c->at.scope = inner;
    continue_while(loop, operator_expr(simple_type(TYPE_BOOL), ">", EXPRS(left, int_expr(0))));
    add_assignment(loop->body, left, operator_expr(left->type, "-", EXPRS(left, int_expr(1))));
}

static Loop check_clauses(Checker *c, Nodes clauses) {
    Scope outer = c->at.scope;
    Nodes conditions = {0};
    FOR_EACH (clause, clauses)
        if (clause->kind == NODE_WHERE)
            conditions = conjuncts(clause->condition);
    Loop loop = {0};
    Strings variables = {0}, items = {0};
    FOR_EACH (clause, clauses) {
        if (clause->kind == NODE_LOOP_FOR) {
            Nodes later = {clauses.items + clause_index + 1, clauses.count - clause_index - 1, 0};
            enter_level(&loop,
                        check_loop_head(c, clause, &conditions, later, loop.body ? loop.body : &loop.setup));
            PUSH(items, clause->name.text);
            PUSH(variables, clause->name.text);
            if (clause->alias.text)
                PUSH(variables, clause->alias.text);
        } else if (clause->kind == NODE_WHERE) {
            Expr *condition = check_conjuncts(c, conditions);
            assume(c, clause->condition, true);
            if (condition) {
                Statement *wanted = add_if(loop.body, condition);
                wanted->filters = true;
                loop.body = &wanted->body;
            }
        } else if (clause->kind == NODE_LOOP_GROUP) {
            check_group(c, &loop, clause, variables, items);
            variables = (Strings){0};
            PUSH(variables, clause->name.text);
        } else if (clause->kind == NODE_LOOP_LIMIT) {
            check_limit(c, &loop, clause, outer);
        } else {
            (clause->kind == NODE_LOOP_ORDER ? check_order : check_distinct)(c, &loop, clause, variables);
        }
    }
    return loop;
}

Loop check_loop(Checker *c, const Node *node, const Type *expected_item) {
    Scope outer = c->at.scope;
    Loop loop = {0};
    if (node->kind == NODE_LOOP) {
        loop = check_clauses(c, node->items);
        loop.item = check_expression(c, node->value, expected_item);
    } else {
        Node head = {.kind = NODE_LOOP_FOR, .span = node->span, .name.text = "item", .value = (Node *)node};
        enter_level(&loop, check_loop_head(c, &head, &(Nodes){0}, (Nodes){0}, &loop.setup));
        loop.item->span = node->span;
    }
    c->at.scope = outer;
    return loop;
}
