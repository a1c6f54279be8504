/* The order of a job: steps, transactions, `try` and `finally`. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"

#include "support/text.h"

enum { MAX_FINALLY = 100 };

static Section *add_committed(Statements *body, const char *name, Span span, Statements work) {
    add_evaluation(body, span, void_call_expr("mc_commit_begin", 0, (Exprs){0}))->stands_apart = true;
    Statement *call = add_section(body, name, span, work);
    call->unchecked = true;
    add_evaluation(body, (Span){0}, void_call_expr("mc_commit_end", BUILTIN_FAILS, (Exprs){0}));
    return call->section;
}

static Nodes nodes_from(Nodes nodes, size_t first) {
    return first < nodes.count ? (Nodes){nodes.items + first, nodes.count - first, 0} : (Nodes){0};
}

/* Statements that become a function of their own cannot leave a loop around them. */
static Statements check_apart(Checker *c, Nodes nodes, bool is_scope) {
    int loop_depth = c->at.loop_depth;
    c->at.loop_depth = 0;
    Statements body = {0};
    (is_scope ? check_block : check_actions)(c, nodes, &body);
    c->at.loop_depth = loop_depth;
    return body;
}

static bool is_or_makes_step(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_STEP || is_flow_statement(node);
}

static const char *summary_of_step(Nodes flows) {
    Strings written = {0};
    FOR_EACH (node, flows)
        if (node->kind == NODE_WRITE && !is_one_of(node->name.text, written))
            PUSH(written, node->name.text);
    return written.count ? pool_printf("the step that writes %s", join_strings(written, ", "))
                         : "a step that writes no flow";
}

static void check_step(Checker *c, Nodes nodes, Span span, Statements *body) {
    size_t first = nodes.count, end = nodes.count;
    Nodes flows = {0};
    FOR_EACH (node, nodes) {
        if (!is_flow_statement(node))
            continue;
        first = flows.count ? first : node_index;
        end = node_index + 1;
        PUSH(flows, node);
    }
    for (size_t i = first; i < end; i++)
        if (!is_flow_statement(nodes.items[i]))
            fail_at(c, nodes.items[i]->span,
                    "a step's flows run together, so this cannot run between them; put it before the first "
                    "input, after the last write, or between two steps");
    Statements work = check_apart(c, (Nodes){nodes.items, first, 0}, false);
    if (flows.count > 0) {
        Statement *statement = add_statement(&work, STATEMENT_STEP, span);
        statement->step = NEW(Step);
        statement->step->span = span;
        check_flows(c, flows, statement->step);
    }
    add_committed(body, "run_step", span, work)->note = summary_of_step(flows);
    check_actions(c, nodes_from(nodes, end), body);
}

static void check_try_catch(Checker *c, const Node *node, Statements *body) {
    forget_assigned(c, node);
    Scope outer = c->at.scope;
    add_section(body, "run_try", node->span, check_apart(c, node->body, true))->unchecked = true;
    c->at.scope = outer;
    Expr *failed = constant_expr(simple_type(TYPE_BOOL), "task->failed");
    failed->flags = BUILTIN_TASK;
    Statements *handler = &add_if(body, failed)->body;
    Expr *error = add_declaration(
        handler, "error", call_expr(record_type(c->error_record), "mc_catch", BUILTIN_TASK, (Exprs){0}));
    error->variable->storage = STORAGE_GLOBAL;
    bind(c, "error", node->span, error);
    check_block(c, node->else_body, handler);
    c->at.scope = outer;
}

bool check_control_action(Checker *c, Node *node, Statements *body) {
    const Binding *bindings = c->at.scope.bindings;
    switch (node->kind) {
    case NODE_STEP:
        check_step(c, node->body, node->span, body);
        break;
    case NODE_TRANSACTION:
        add_committed(body, "run_transaction", node->span, check_apart(c, node->body, false));
        break;
    case NODE_TRY_CATCH:
        check_try_catch(c, node, body);
        break;
    case NODE_RUN:
        check_run(c, node, body);
        break;
    case NODE_LOAD_CONTEXT:
        check_load_context(c, node, body);
        break;
    default:
        return false;
    }
    c->at.scope.bindings = bindings;
    return true;
}

/* `finally` runs after all that comes before it in its block, however that ended. */
static void check_finally(Checker *c, Nodes guarded, const Node *node, Statements *body) {
    FlowName *flows = c->at.flows;
    Scope outer = c->at.scope;
    add_section(body, "run_before_finally", node->span, check_apart(c, guarded, false))->unchecked = true;
    Context after = c->at;
    Record *fault = new_record("fault", node->span);
    fault->runtime_name = "mc_fault";
    Expr *suspended = add_declaration(
        body, "fault", call_expr(record_type(fault), "mc_fault_suspend", BUILTIN_TASK, (Exprs){0}));
    c->at.flows = flows;
    c->at.scope.facts = outer.facts;
    FOR_EACH (statement, guarded)
        forget_assigned(c, statement);
    add_section(body, "run_finally", node->span, check_apart(c, node->body, true))->unchecked = true;
    add_evaluation(body, (Span){0},
                   void_call_expr("mc_fault_resume", BUILTIN_FAILS, EXPRS(address_expr(suspended))));
    c->at.flows = after.flows;
}

bool check_actions(Checker *c, Nodes nodes, Statements *body) {
    size_t endings = 0;
    FOR_EACH (node, nodes)
        if (node->kind == NODE_FINALLY && ++endings == MAX_FINALLY + 1)
            fail_at(c, node->span, "a block has at most %d 'finally'", MAX_FINALLY);
    if (endings > MAX_FINALLY)
        return true;
    for (size_t i = nodes.count; i-- > 0;) {
        if (nodes.items[i]->kind == NODE_FINALLY) {
            check_finally(c, (Nodes){nodes.items, i, 0}, nodes.items[i], body);
            return check_actions(c, nodes_from(nodes, i + 1), body);
        }
    }
    const Node *flow = NULL, *step = NULL;
    FOR_EACH (node, nodes) {
        if (is_flow_statement(node))
            flow = flow ? flow : node;
        else if (any_node(node, is_or_makes_step, NULL) && !step)
            step = node;
    }
    if (flow && step && step->span.source == flow->span.source && step->span.start < flow->span.start)
        fail_at(c, flow->span, "steps come before this, so it needs a 'step { ... }' of its own");
    if (flow) {
        check_step(c, nodes, flow->span, body);
        return true;
    }
    bool goes_on = true;
    FOR_EACH (node, nodes)
        goes_on &= check_statement(c, node, body);
    return goes_on;
}

void share_with_steps(Checker *c, Statement *loop) {
    const Variable *variables[] = {loop->variable, loop->index};
    for (size_t i = 0; i < 2 && variables[i]; i++) {
        Expr *bound = find_binding(c, variables[i]->name)->value;
        Expr *shared = add_declaration(&loop->body, variables[i]->name, retyped(bound, bound->type));
        shared->variable->storage = STORAGE_GLOBAL;
        *bound = *shared;
    }
}
