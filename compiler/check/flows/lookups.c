/* A map's `lookup` line. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"

static void check_reload(Checker *c, const Node *node, Lookup *lookup) {
    Flow *flow = lookup->join.table->flow;
    if (!flow->reload) {
        if (node->has_arguments)
            fail_at(c, node->name.span, "'%s' takes no arguments; declare it as 'input %s(name: type): ...'",
                    flow->name, flow->name);
        lookup->join.table = load_table(c, lookup->join.table);
        return;
    }
    Reload *reload = lookup->join.table->reload = NEW(Reload);
    *reload = *flow->reload;
    reload->cached = node->cached;
    const Record *parameters = reload->arguments->type->record;
    if (!expect_arguments(c, node, parameters->fields.count, parameters->fields.count))
        return;
    FOR_EACH (parameter, parameters->fields) {
        Expr *argument = check_as(c, node->arguments.items[parameter_index], parameter->type,
                                  pool_printf("parameter '%s'", parameter->name));
        note_if_secret(c, parameter->span, argument);
        PUSH(lookup->reload_arguments, argument);
    }
}

/* Either slip gives every row the same match, which looks like a result. */
static void warn_of_missing_key(Checker *c, const Node *node, const char *name) {
    if (node->has_arguments || node->mode == MATCH_ALL)
        return;
    if (node->condition && !mentions(node->condition, name))
        report_warning(c->diagnostics, node->condition->span,
                       "this names no column of '%s', so it cannot tell its rows apart", name);
    else if (!node->condition && node->value)
        report_warning(c->diagnostics, node->value->span,
                       "'where' only tests the row that was chosen already; to join by this, write 'on'");
}

Statement *check_lookup(Checker *c, const Node *node, Statements *body) {
    Name name = node->alias.text ? node->alias : node->name;
    const Binding *earlier = find_binding(c, name.text);
    if (earlier && earlier->is_input)
        fail_at(c, name.span, "'%s' is already a row here; name this lookup with 'as'", name.text);
    Flow *flow = find_any_flow(c, node->name);
    if (!flow) {
        bind(c, name.text, name.span, error_expr());
        return NULL;
    }
    if (!flow->reload)
        flow = in_this_step(c, flow);

    Scope outer = c->at.scope;
    size_t errors = c->diagnostics->error_count;
    Nodes conditions = conjuncts(node->condition);
    Lookup *lookup = NEW(Lookup);
    *lookup = (Lookup){.mode = node->mode, .join = check_join(c, flow, name, &conditions, (Nodes){0})};
    lookup->join.table->nulls_match = node->nulls_match;
    check_reload(c, node, lookup);
    lookup->candidate = bind_row(c, flow, name);
    lookup->candidate->table = lookup->join.table;
    lookup->join.residual = check_conjuncts(c, conditions);
    lookup->filter = node->value ? check_condition(c, node->value) : NULL;
    c->at.scope = outer;
    if (errors == c->diagnostics->error_count)
        warn_of_missing_key(c, node, name.text);

    Statement *statement = add_statement(body, STATEMENT_LOOKUP, node->span);
    statement->quoted = true;
    statement->lookup = lookup;
    statement->variable = new_variable(name.text, name.span, nullable_if(flow->type, true), STORAGE_LOCAL);
    statement->variable->flow = flow;
    statement->variable->table = lookup->join.table;
    Binding *binding =
        bind(c, name.text, node->alias.text ? name.span : flow->span, variable_expr(statement->variable));
    binding->is_input = true;
    binding->join_conditions = conjuncts(node->condition);
    if (node->inner && node->condition)
        assume(c, node->condition, true);
    if (node->inner && node->value)
        assume(c, node->value, true);
    return statement;
}
