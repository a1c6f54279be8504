/* A map: its statements in written order, and then its outputs. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"
#include "check/records/records.h"

typedef struct Mapper {
    const Node *node;
    Operation *operation;
    Statements *body; /* where the next statement goes: inside every loop so far */
    bool in_loop;
    Scope start;            /* the main row alone */
    const Binding *certain; /* the names that are bound before any inner lookup can miss */
    Statements misses;      /* the calls, still empty, that hand a row to the `unmatched` outputs */
    VECTOR(Scope) miss_scopes;
    Nodes variables; /* that come after the first inner lookup */
    Expr *frame;     /* the record that holds the variables, if there are many */
} Mapper;

Operation *begin_map(Checker *c, Span span, Flow *input, Variable *row) {
    Operation *operation = begin_operation(c, OPERATION_MAP, span, input);
    operation->map = NEW(Map);
    operation->map->row = row;
    return operation;
}

Variable *add_output_row(Operation *map, Statements *body, Name name, const Type *type) {
    Statement *added = add_statement(body, STATEMENT_ADD_ROW, name.span);
    added->port = map->outputs.count;
    added->variable = new_variable(name.text, name.span, type, STORAGE_OUTPUT);
    return added->variable;
}

static void skip_row(const Mapper *mapper, Statements *body, Span span) {
    add_statement(body, mapper->in_loop ? STATEMENT_CONTINUE : STATEMENT_RETURN, span);
}

static void check_where(Checker *c, Mapper *mapper, const Node *node) {
    Statement *unwanted = add_if(mapper->body, not_expr(check_condition(c, node->condition)));
    unwanted->span = node->span;
    unwanted->quoted = true;
    skip_row(mapper, &unwanted->body, node->span);
    assume(c, node->condition, true);
}

static void enter_loop(Mapper *mapper, Statement *loop) {
    loop->multiplies = loop->quoted = true;
    mapper->body = &loop->body;
    mapper->in_loop = true;
}

static void check_flattening(Checker *c, Mapper *mapper, const Node *node) {
    Statement *loop = check_loop_head(c, node, &(Nodes){0}, (Nodes){0}, mapper->body);
    loop->span = node->span;
    enter_loop(mapper, loop);
    ((Binding *)find_binding(c, node->name.text))->is_input = true;
}

static void check_state(Checker *c, Mapper *mapper, const Node *node) {
    Map *map = mapper->operation->map;
    const char *name = node->name.text;
    const char *qualified = pool_printf("Var.%s", name);
    if (!map->state) {
        const char *state_name = pool_printf("%s_state", mapper->node->name.text);
        map->state = new_variable(state_name, node->span, record_type(new_record(state_name, node->span)),
                                  STORAGE_GLOBAL);
        map->state->holds_names = true;
    }
    const Binding *earlier = find_binding(c, qualified);
    if (earlier && !earlier->constant) {
        fail_at(c, node->name.span, "there is already a variable '%s'", name);
        return;
    }
    Field *field = add_field(map->state->type->record, name, node->name.span,
                             secret_if_noted(c, node->name.span, check_type(c, node->type, name)));
    Expr *place = field_expr(variable_expr(map->state), field);
    Context outer = c->at;
    c->at.scope = c->at.step_scope;
    c->at.operation = NULL;
    Statement *start =
        add_assignment(&map->setup, place, check_as(c, node->value, field->type, pool_printf("'%s'", name)));
    note_if_secret(c, node->name.span, start->value);
    start->span = node->span;
    start->quoted = true;
    c->at = outer;
    if (!find_binding(c, name))
        bind(c, name, node->name.span, place)->assignable = true;
    bind(c, qualified, node->name.span, place)->assignable = true;
}

static void check_map_lookup(Checker *c, Mapper *mapper, const Node *node) {
    Scope before = c->at.scope;
    Statement *statement = check_lookup(c, node, mapper->body);
    if (!statement)
        return;
    statement->lookup->repeats = mapper->in_loop;
    PUSH(mapper->operation->map->lookups, statement->lookup);
    if (node->mode == MATCH_ALL)
        enter_loop(mapper, statement);
    if (!node->inner)
        return;
    Variable *row = statement->variable;
    Statement *missed = add_if(mapper->body, not_expr(is_present(variable_expr(row))));
    statement->lookup->miss = missed;
    if (mapper->misses.count == 0)
        mapper->certain = before.bindings;
    PUSH(mapper->misses, add_statement(&missed->body, STATEMENT_GROUP, node->span));
    PUSH(mapper->miss_scopes, before);
    skip_row(mapper, &missed->body, node->span);
    assume_present(c, &(Node){.kind = NODE_NAME, .name.text = row->name});
}

/* As members of one record, variables can be computed in several small functions, like columns. */
static void declare_frame(Mapper *mapper) {
    size_t count = 0;
    FOR_EACH (statement, mapper->node->body)
        count += statement->kind == NODE_VAR;
    if (count <= MAX_COLUMNS_IN_FUNCTION)
        return;
    const Type *type = record_type(new_record("variables", mapper->node->span));
    Expr *variables = add_declaration(mapper->body, "variables", zero_expr(type));
    mapper->frame = add_pointer(mapper->body, "Var", variables);
}

static void check_map_variable(Checker *c, Mapper *mapper, Node *node) {
    const Variable *variable = check_variable(c, node, mapper->body, false);
    PUSH(mapper->variables, node);
    if (!mapper->frame)
        return;
    Statement *statement = mapper->body->items[mapper->body->count - 1];
    Field *field = add_field(mapper->frame->type->record, variable->name, variable->span, variable->type);
    statement->kind = STATEMENT_ASSIGN;
    statement->variable = NULL;
    statement->target = field_expr(mapper->frame, field);
    *c->at.scope.bindings->value = *statement->target;
}

static void check_map_statement(Checker *c, Mapper *mapper, Node *node) {
    if (node->kind == NODE_WHERE) {
        check_where(c, mapper, node);
    } else if (node->kind == NODE_VAR) {
        check_map_variable(c, mapper, node);
    } else if (node->kind == NODE_STATE) {
        check_state(c, mapper, node);
    } else if (node->kind == NODE_LOOKUP) {
        check_map_lookup(c, mapper, node);
    } else if (node->kind == NODE_FLATTEN) {
        check_flattening(c, mapper, node);
    } else if (node->kind != NODE_OUTPUT) {
        check_statement(c, node, mapper->body);
    }
}

/* Gives the statements that run when the output takes the row. */
static Statements *check_output(Checker *c, Mapper *mapper, const Node *node, Statements *body, Expr *guard) {
    Scope outer = c->at.scope;
    if (guard) {
        Statement *left_over = add_if(body, guard);
        left_over->note = "What no ordinary output has taken.";
        body = &left_over->body;
    }
    if (node->condition) {
        Statement *wanted = add_if(body, check_condition(c, node->condition));
        wanted->span = node->span;
        wanted->quoted = true;
        body = &wanted->body;
        assume(c, node->condition, true);
    }
    const Type *declared = node->type ? check_row_type(c, node->type, node->name.text) : NULL;
    Statements section = {0};
    Variable *row = add_output_row(mapper->operation, &section, node->name, simple_type(TYPE_ERROR));
    RecordPlan plan = {.name = node->name.text,
                       .span = node->name.span,
                       .schema = declared ? declared->record : NULL,
                       .target = row};
    Built built = check_record_body(c, plan, node->body);
    add_statement(&section, STATEMENT_GROUP, node->span)->body = built.body;
    if (plan.schema)
        enforce_rules_on_output(c, &section, row);
    Statement *call = add_section(body, pool_printf("output_%s", node->name.text), node->span, section);
    call->stands_apart = !guard && !node->condition;
    row->flow = add_output(c, mapper->operation, node->name, built.type);
    row->flow->holds_errors = node->role == ROLE_ERRORS;
    row->flow->takes_rest = node->role == ROLE_OTHERWISE;
    c->at.scope = outer;
    forget_assigned(c, node);
    return body;
}

static Nodes outputs_with(const Mapper *mapper, OutputRole role) {
    Nodes outputs = {0};
    FOR_EACH (node, mapper->node->body)
        if (node->kind == NODE_OUTPUT && node->role == role)
            PUSH(outputs, node);
    return outputs;
}

static void check_matched_outputs(Checker *c, Mapper *mapper) {
    Nodes ordinary = outputs_with(mapper, ROLE_ORDINARY);
    Nodes others = outputs_with(mapper, ROLE_OTHERWISE);
    Expr *taken =
        others.count && ordinary.count ? add_declaration(mapper->body, "taken", bool_expr(false)) : NULL;
    if (taken)
        mapper->body->items[mapper->body->count - 1]->note = "Whether an ordinary output has taken the row.";
    FOR_EACH (node, ordinary) {
        Statements *when_taken = check_output(c, mapper, node, mapper->body, NULL);
        if (taken)
            add_assignment(when_taken, taken, bool_expr(true));
        if (taken && !node->condition)
            report_warning(c->diagnostics, others.items[0]->name.span,
                           "'%s' gets no rows, since '%s' has no 'where' and takes them all",
                           others.items[0]->name.text, node->name.text);
    }
    FOR_EACH (node, others)
        check_output(c, mapper, node, mapper->body, taken ? not_expr(taken) : NULL);
}

/* A `var` that a missed row never reached is computed for it now, with the lookups' columns as T?. */
Expr *check_deferred(Checker *c, const Binding *binding) {
    Deferred *deferred = binding->deferred;
    if (!deferred->value) {
        Context outer = c->at;
        c->at.scope = deferred->scope;
        c->at.builder = NULL;
        const Node *node = deferred->node;
        Diagnostics *diagnostics = c->diagnostics;
        c->diagnostics = &(Diagnostics){0};
        const Type *type = node->type ? check_type(c, node->type, node->name.text) : NULL;
        Expr *value = check_expression(c, node->value, type);
        value = type ? convert(c, value, nullable_if(type, value->type->nullable), "it") : value;
        Diagnostics found = *c->diagnostics;
        c->diagnostics = diagnostics;
        if (found.error_count > 0)
            value =
                fail_at(c, found.list.items[0].span, "an 'unmatched' output uses this variable, and there %s",
                        found.list.items[0].message);
        deferred->value = add_declaration(deferred->setup, node->name.text, value);
        c->at = outer;
    }
    return deferred->value;
}

static Node *variable_behind(const Mapper *mapper, const Binding *binding) {
    FOR_EACH (node, mapper->variables)
        if (node->name.span.start == binding->span.start)
            return node;
    return NULL;
}

/* Binds again what came after the first inner lookup, as an `unmatched` output sees it. */
static void rebind_uncertain(Checker *c, Mapper *mapper, const Binding *binding, Statements *setup) {
    if (binding == mapper->certain)
        return;
    rebind_uncertain(c, mapper, binding->next, setup);
    const Binding *previous = c->at.scope.bindings;
    Scope before = c->at.scope;
    Binding *again = bind_again(c, binding);
    Node *variable = variable_behind(mapper, binding);
    if (variable) {
        again->deferred =
            previous->deferred && previous->deferred->node == variable ? previous->deferred : NEW(Deferred);
        if (!again->deferred->node)
            *again->deferred = (Deferred){.node = variable, .scope = before, .setup = setup};
    } else if (binding->value->kind == EXPR_VARIABLE) {
        Variable *twin = NEW(Variable);
        *twin = *binding->value->variable;
        twin->type = nullable_if(twin->type, true);
        twin->storage = STORAGE_LOCAL;
        again->value = variable_expr(twin);
        FOR_EACH (miss, mapper->misses) {
            bool reached = false;
            for (const Binding *bound = mapper->miss_scopes.items[miss_index].bindings; bound;
                 bound = bound->next)
                reached |= bound == binding;
            PUSH(miss->arguments,
                 (Argument){twin, reached ? some_expr(binding->value) : zero_expr(twin->type)});
        }
    }
}

static void check_unmatched_outputs(Checker *c, Mapper *mapper) {
    Nodes outputs = outputs_with(mapper, ROLE_UNMATCHED);
    if (outputs.count == 0)
        return;
    Statements body = {0};
    Statement *setup = add_statement(&body, STATEMENT_GROUP, mapper->node->span);
    if (mapper->misses.count > 0) {
        const Binding *all = c->at.scope.bindings;
        c->at.scope = mapper->miss_scopes.items[0];
        forget_assigned(c, mapper->node);
        rebind_uncertain(c, mapper, all, &setup->body);
    } else if (c->diagnostics->error_count == 0) {
        fail_at(c, outputs.items[0]->name.span,
                "'unmatched' takes the rows that miss an 'inner lookup', and this map has none");
    }
    FOR_EACH (node, outputs)
        check_output(c, mapper, node, &body, NULL);
    bool is_one_call = setup->body.count == 0 && body.count == 2 && body.items[1]->kind == STATEMENT_SECTION;
    Section *section = is_one_call ? body.items[1]->section
                                   : new_section(pool_printf("unmatched_%s", mapper->node->name.text),
                                                 outputs.items[0]->span, body);
    FOR_EACH (miss, mapper->misses) {
        miss->kind = STATEMENT_SECTION;
        miss->section = section;
    }
}

static void check_error_outputs(Checker *c, Mapper *mapper) {
    Nodes outputs = outputs_with(mapper, ROLE_ERRORS);
    if (outputs.count == 0)
        return;
    Statements handler = {0};
    const Binding *all = c->at.scope.bindings;
    c->at.scope = mapper->start;
    for (; all != mapper->start.bindings; all = all->next)
        if (!find_binding(c, all->name))
            bind(c, all->name, all->span, NULL)->refusal =
                "an 'errors' output sees only the main row, error.message and error.code";
    Expr *error = call_expr(record_type(c->error_record), "mc_row_error", BUILTIN_TASK, (Exprs){0});
    bool is_read = false; /* else the message is not put together */
    FOR_EACH (node, outputs)
        is_read |= mentions(node, "error");
    bind(c, "error", outputs.items[0]->span,
         add_declaration(is_read ? &handler : &(Statements){0}, "error", error));
    FOR_EACH (node, outputs)
        check_output(c, mapper, node, &handler, NULL);
    add_section(&mapper->operation->map->on_error, pool_printf("errors_of_%s", mapper->node->name.text),
                (Span){0}, handler)
        ->unchecked = true;
}

void check_map(Checker *c, const Node *node) {
    Flow *input = use_flow(c, node->name);
    Flow unknown = {.name = node->name.text, .span = node->name.span, .type = simple_type(TYPE_ERROR)};
    Variable *row = bind_row(c, input ? input : &unknown, node->name);
    row->flow = input;
    Mapper mapper = {.node = node, .operation = begin_map(c, node->span, input, row), .start = c->at.scope};
    mapper.body = &mapper.operation->map->body;
    declare_frame(&mapper);
    FOR_EACH (statement, node->body)
        check_map_statement(c, &mapper, statement);
    check_matched_outputs(c, &mapper);
    Scope end = c->at.scope;
    check_unmatched_outputs(c, &mapper);
    c->at.scope = end;
    check_error_outputs(c, &mapper);
    end_operation(c, mapper.operation);
}
