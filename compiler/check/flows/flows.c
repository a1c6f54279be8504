/* The graph of a step: names its flows, and checks each declaration when its flow is first needed. */
#include "check/flows/flows.h"
#include "check/expressions/expressions.h"
#include "check/program/program.h"
#include "check/records/records.h"

#include "support/text.h"
#include <string.h>

bool is_flow_statement(const Node *node) {
    return node->kind >= NODE_INPUT && node->kind <= NODE_FILTER;
}

FlowName *find_flow_name(const Checker *c, const char *name) {
    FlowName *flow = c->at.flows;
    while (flow && strcmp(flow->name.text, name) != 0)
        flow = flow->next;
    return flow;
}

static void name_flow(Checker *c, Name name, Declaration *declaration) {
    if (!name.text)
        return;
    const FlowName *earlier = find_flow_name(c, name.text);
    if (earlier && earlier->step == c->at.step) {
        fail_at(c, name.span, "there is already a flow '%s', on line %d", name.text,
                span_line_number(earlier->name.span));
        return;
    }
    FlowName *flow = NEW(FlowName);
    *flow = (FlowName){.name = name, .declaration = declaration, .step = c->at.step, .next = c->at.flows};
    c->at.flows = flow;
}

static void name_flows(Checker *c, Declaration *declaration) {
    const Node *node = declaration->node;
    if (node->kind == NODE_MAP) {
        FOR_EACH (statement, node->body)
            if (statement->kind == NODE_OUTPUT)
                name_flow(c, statement->name, declaration);
        return;
    }
    if (node->kind != NODE_WRITE)
        name_flow(c, node->name, declaration);
    name_flow(c, node->alias, declaration);
}

Operation *begin_operation(Checker *c, OperationKind kind, Span span, Flow *input) {
    Operation *operation = c->at.operation = NEW(Operation);
    *operation = (Operation){.kind = kind, .span = span};
    if (input) {
        PUSH(operation->inputs, input);
        input->consumed = true;
    }
    return operation;
}

void end_operation(Checker *c, Operation *operation) {
    PUSH(c->at.step->operations, operation);
}

Flow *add_output(Checker *c, Operation *operation, Name name, const Type *type) {
    Flow *flow = NEW(Flow);
    *flow = (Flow){.name = name.text,
                   .span = name.span,
                   .type = type,
                   .hidden = !name.span.source,
                   .step = c->at.step,
                   .producer = operation};
    PUSH(operation->outputs, flow);
    FlowName *named = flow->hidden ? NULL : find_flow_name(c, name.text);
    if (named && !named->flow)
        named->flow = flow;
    if (named)
        flow->node = named->declaration->node;
    if (flow->hidden)
        flow->span = operation->span;
    return flow;
}

Variable *row_variable(Flow *flow, const char *name) {
    Variable *row = new_variable(name, flow->span, flow->type, STORAGE_ROW);
    row->flow = flow;
    return row;
}

Variable *bind_row(Checker *c, Flow *flow, Name name) {
    Variable *row = row_variable(flow, name.text);
    bind(c, name.text, flow->span, variable_expr(row))->is_input = true;
    return row;
}

static void add_rejects(Checker *c, Operation *operation, const Node *node) {
    if (!node->alias.text)
        return;
    bool secret = operation->inputs.count > 0 && holds_secret(operation->inputs.items[0]->type);
    add_output(c, operation, node->alias, secret_if(record_type(c->reject_record), secret));
    if (operation->endpoint)
        operation->endpoint->rejects = true;
}

/* Its source is configured anew for each lookup, from the arguments. */
static void check_reloaded_input(Checker *c, const Node *node, const Type *type) {
    Operation *operation = begin_operation(c, OPERATION_READ, node->span, NULL);
    Reload *reload = add_output(c, operation, node->name, type)->reload = NEW(Reload);
    Node parameters = {.kind = NODE_RECORD_TYPE, .span = node->name.span, .items = node->items};
    const Type *arguments = check_type(c, &parameters, pool_printf("%s_arguments", node->name.text));
    mark_noted_fields(c, arguments->record);
    reload->arguments = new_variable("arguments", node->span, arguments, STORAGE_ROW);
    bind(c, NULL, node->span, variable_expr(reload->arguments));
    reload->endpoint = check_endpoint(c, node->value, FORMAT_SOURCE, node->name.text, type);
    if (node->alias.text)
        fail_at(c, node->alias.span,
                "an input with arguments has no rejects; its row errors go to the map's 'errors' output");
}

static void check_input(Checker *c, const Node *node) {
    const Type *type = check_row_type(c, node->type, node->name.text);
    if (node->items.count > 0) {
        check_reloaded_input(c, node, type);
        return;
    }
    Operation *operation = begin_operation(c, OPERATION_READ, node->span, NULL);
    operation->endpoint = check_endpoint(c, node->value, FORMAT_SOURCE, node->name.text, type);
    const Expr *rows = operation->endpoint ? option_named(operation->endpoint, "rows") : NULL;
    add_output(c, operation, node->name, secret_if(type, rows && rows->type->secret));
    add_rejects(c, operation, node);
    enforce_rules_on_input(c, operation);
    end_operation(c, operation);
}

static void check_write(Checker *c, const Node *node) {
    Flow *flow = use_flow(c, node->name);
    Operation *operation = begin_operation(c, OPERATION_WRITE, node->span, flow);
    operation->endpoint = check_endpoint(c, node->value, FORMAT_TARGET, node->name.text,
                                         flow ? flow->type : simple_type(TYPE_ERROR));
    add_rejects(c, operation, node);
    end_operation(c, operation);
}

static void check_declaration(Checker *c, Declaration *declaration) {
    const Node *node = declaration->node;
    if (declaration->progress != PROGRESS_NONE || !enter_nested(c, node->span))
        return;
    declaration->progress = PROGRESS_STARTED;
    Context outer = c->at;
    c->at = (Context){.module = outer.module,
                      .place = PLACE_FLOWS,
                      .scope = outer.step_scope,
                      .step_scope = outer.step_scope,
                      .flows = outer.flows,
                      .step = outer.step};
    if (node->kind == NODE_INPUT)
        check_input(c, node);
    else if (node->kind == NODE_WRITE)
        check_write(c, node);
    else if (node->kind == NODE_MAP)
        check_map(c, node);
    else if (node->kind == NODE_AGGREGATE)
        check_aggregate(c, node);
    else
        check_reshaping(c, node);
    c->at = outer;
    c->depth--;
    declaration->progress = PROGRESS_DONE;
}

Flow *find_any_flow(Checker *c, Name name) {
    FlowName *named = find_flow_name(c, name.text);
    if (!named) {
        Strings known = {0};
        for (const FlowName *flow = c->at.flows; flow; flow = flow->next)
            PUSH(known, flow->name.text);
        fail_at(c, name.span, "there is no flow '%s'%s", name.text, suggest(c, name.text, known));
        return NULL;
    }
    if (named->declaration->progress == PROGRESS_STARTED) {
        fail_at(c, name.span, "this is a cycle: '%s' is made from itself", name.text);
        return NULL;
    }
    check_declaration(c, named->declaration);
    if (!named->flow || named->flow->type->kind == TYPE_ERROR)
        return NULL;
    note_reference(c, name.span, named->name.span, named->flow->type);
    return named->flow;
}

Flow *find_flow(Checker *c, Name name) {
    Flow *flow = find_any_flow(c, name);
    if (!flow || !flow->reload)
        return flow;
    fail_at(c, name.span, "'%s' takes arguments, so only 'lookup %s(...)' can read it", name.text, name.text);
    return NULL;
}

Flow *in_this_step(Checker *c, Flow *flow) {
    if (!flow || flow->step == c->at.step)
        return flow;
    if (!flow->replay || flow->replay->step != c->at.step) {
        Operation *replay = NEW(Operation);
        *replay = (Operation){.kind = OPERATION_REPLAY, .span = flow->span, .table = kept_table(flow)};
        flow->replay = add_output(c, replay, (Name){flow->name, {0}}, flow->type);
        end_operation(c, replay);
    }
    return flow->replay;
}

Flow *use_flow(Checker *c, Name name) {
    return in_this_step(c, find_flow(c, name));
}

void check_flows(Checker *c, Nodes nodes, Step *step) {
    c->at.step = step;
    c->at.step_scope = c->at.scope;
    Declaration *declarations = pool_allocate(nodes.count * sizeof(Declaration));
    FOR_EACH (node, nodes) {
        declarations[node_index].node = node;
        name_flows(c, &declarations[node_index]);
    }
    for (size_t i = 0; i < nodes.count; i++)
        check_declaration(c, &declarations[i]);
    c->at.step = NULL;
    PUSH(c->root->steps, step);
}

static bool has_same_literal_path(const Endpoint *left, const Endpoint *right) {
    return left && right && left->path_spelling && right->path_spelling && left->path_spelling[0] == '"' &&
           strcmp(left->path_spelling, right->path_spelling) == 0 &&
           strcmp(left->path_spelling, "\"-\"") != 0 && !has_prefix(left->path_spelling, "\"/dev/") &&
           !(left->format->flags & FORMAT_SHARES_FILE);
}

/* A flow may be there only to keep its rows from the one that takes the rest, or to have its rejects seen. */
static bool may_go_unused(const Operation *operation, const Flow *unused) {
    FOR_EACH (flow, operation->outputs)
        if (flow != unused && !unused->takes_rest && (flow->takes_rest || operation->endpoint))
            return true;
    return false;
}

static void check_step_wiring(Checker *c, const Step *step) {
    VECTOR(const Endpoint *) targets = {0};
    FOR_EACH (operation, step->operations) {
        FOR_EACH (flow, operation->outputs) {
            if (flow->consumed || flow->hidden)
                continue;
            if (flow->holds_errors || flow->type->record == c->reject_record)
                fail_at(c, flow->span,
                        "nothing takes the rows of '%s', so they would be lost; write them somewhere",
                        flow->name);
            else if (!may_go_unused(operation, flow))
                report_warning(c->diagnostics, flow->span, "nothing takes the rows of '%s'", flow->name);
        }
        if (operation->kind != OPERATION_WRITE)
            continue;
        FOR_EACH (earlier, targets)
            if (has_same_literal_path(earlier, operation->endpoint))
                fail_at(c, operation->endpoint->span,
                        "line %d writes this file too; join the flows with 'union'",
                        span_line_number(earlier->span));
        PUSH(targets, operation->endpoint);
    }
}

void check_wiring(Checker *c) {
    if (c->diagnostics->error_count == 0)
        FOR_EACH (step, c->root->steps)
            check_step_wiring(c, step);
}
