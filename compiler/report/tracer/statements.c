/* What statements do to traces: branches merge, and loops let assignments add up. */
#include "plan/walk.h"
#include "report/shown.h"
#include "report/tracer/tracer.h"

#include "support/text.h"
#include <string.h>

/* A column's value keeps the statement that gives it, and also an `apply` or one value of several. */
static Trace *trace_given(Tracer *t, const Statement *statement) {
    Trace *value = trace_expr(t, statement->value);
    if (!statement->column || !statement->span.source)
        return value;
    Span own = statement->value->span;
    bool is_inside = span_holds(statement->span, own);
    Span shown = is_inside ? own : statement->span;
    bool is_written = statement->quoted || (is_inside && !span_holds(own, statement->span));
    value = with_formula(t, value,
                         (Formula){statement->span, shown, .is_written = is_written,
                                   .is_plain = !is_written || only_names(shown)});
    return own.source && !is_inside && !is_path(statement->value)
               ? with_formula(t, value, (Formula){own, own, .is_plain = false})
               : value;
}

/* An `unmatched` output is followed once for each inner lookup, but its variables are shown once. */
static Trace *shown_variable(Tracer *t, const Variable *variable, Trace *value) {
    Trace *shown = name_table_get(&t->known, address_key(variable));
    if (!shown) {
        shown = trace_for(t->graph, variable->type);
        name_table_put(&t->known, address_key(variable), shown);
        add_column_cells(t, panel_of(t, t->frame->box, PANEL_VARIABLES, "Var"),
                         &(Field){.name = variable->name, .span = variable->span, .type = variable->type},
                         shown);
    }
    link_parts(shown, value, USE_COPY);
    return shown;
}

static void trace_declaration(Tracer *t, const Statement *statement) {
    const Variable *variable = statement->variable;
    Trace *value = trace_given(t, statement);
    if (variable->storage == STORAGE_GLOBAL)
        link_parts(slot_of(t, variable)->trace, value, USE_COPY);
    else if (variable->storage == STORAGE_BUILDER)
        open_slot(t, declare_slot(t, variable, value));
    else if (statement->column && t->frame->box)
        declare_slot(t, variable, shown_variable(t, variable, value));
    else if (!value && variable->type->kind == TYPE_RECORD && !variable->type->nullable)
        declare_record(t, variable);
    else
        declare_slot(t, variable, value);
}

static void trace_append(Tracer *t, const Statement *statement) {
    Trace *item = trace_expr(t, statement->value);
    const Slot *list = slot_of(t, statement->variable);
    link_parts(trace_part(list->trace, 0), item, USE_COPY);
    for (size_t i = list->depth; i < t->frame->conditions.count; i++) {
        Link condition = t->frame->conditions.items[i];
        add_link(list->trace, condition.source, condition.use == USE_AGGREGATE ? USE_COPY : condition.use);
    }
}

static bool ends_in_jump(Statements body) {
    StatementKind last = body.count ? body.items[body.count - 1]->kind : STATEMENT_GROUP;
    return last == STATEMENT_RETURN || last == STATEMENT_BREAK || last == STATEMENT_CONTINUE;
}

/* Gives what the branch left in the variables from before it, and puts their traces back. */
static Changes trace_branch(Tracer *t, Statements body) {
    Changes *replaced = &t->frame->replaced, left = {0};
    size_t mark = replaced->count, last_slot = t->slot_count;
    trace_statements(t, body);
    for (size_t i = mark; i < replaced->count && !ends_in_jump(body); i++)
        if (replaced->items[i].slot->number <= last_slot)
            PUSH(left, (Change){replaced->items[i].slot, replaced->items[i].slot->trace});
    while (replaced->count > mark) {
        Change change = replaced->items[--replaced->count];
        if (change.slot->number <= last_slot)
            change.slot->trace = change.trace;
    }
    return left;
}

static void merge_branches(Tracer *t, Trace *condition, const Changes branches[2]) {
    VECTOR(Slot *) slots = {0};
    for (size_t arm = 0; arm < 2; arm++) {
        FOR_EACH (change, branches[arm]) {
            Slot *slot = change.slot;
            if (!slot->is_merged) {
                slot->is_merged = true;
                slot->arms[0] = slot->arms[1] = slot->trace;
                PUSH(slots, slot);
            }
            slot->arms[arm] = change.trace;
        }
    }
    FOR_EACH (slot, slots) {
        slot->is_merged = false;
        replace_trace(t, slot, choice_of(t, slot->type, condition, slot->arms[0], slot->arms[1]));
    }
}

/* A map's `where` and `for` stand at the head of its main row. */
static void show_clause(Tracer *t, const char *text, Span span, Trace *trace) {
    add_cell(t, t->frame->box->panels.items[0], CELL_CLAUSE, text, span, trace);
}

/* After a branch that jumps, its condition still decides whether the rest runs. */
static void trace_if(Tracer *t, const Statement *statement) {
    Frame *frame = t->frame;
    Trace *condition = copy_of(t->graph, trace_expr(t, statement->value));
    if (frame->box && statement->quoted &&
        has_prefix(statement->span.source->text + statement->span.start, "where"))
        show_clause(t, shown_clause(statement->span), statement->span, condition);
    size_t depth = frame->conditions.count, jumps = frame->returns + frame->loop_exits;
    PUSH(frame->conditions, (Link){condition, statement->filters ? USE_FILTER : USE_CONDITION});
    Changes branches[2];
    branches[0] = trace_branch(t, statement->body);
    branches[1] = trace_branch(t, statement->else_body);
    merge_branches(t, condition, branches);
    if (jumps == frame->returns + frame->loop_exits)
        frame->conditions.count = depth;
}

typedef struct Opener {
    Visitor visitor;
    Tracer *tracer;
    NameTable declared; /* inside the loop */
    VECTOR(Slot *) opened;
} Opener;

static bool open_assigned(Visitor *visitor, Statement *statement) {
    Opener *opener = (Opener *)visitor;
    if (statement->variable && statement->kind != STATEMENT_APPEND)
        name_table_put(&opener->declared, address_key(statement->variable), statement);
    if (statement->kind != STATEMENT_ASSIGN)
        return true;
    const Expr *root = statement->target;
    while (root->kind != EXPR_VARIABLE)
        root = root->operands.items[0];
    if (name_table_get(&opener->declared, address_key(root->variable)))
        return true;
    Slot *slot = assigned_slot(opener->tracer, statement->target);
    if (!slot->is_open) {
        open_slot(opener->tracer, slot);
        PUSH(opener->opened, slot);
    }
    return true;
}

/* `turns` is what decides how often the body runs. */
static void trace_loop(Tracer *t, const Statement *loop, Trace *turns, Use use) {
    Frame *frame = t->frame;
    Opener opener = {.visitor.statement = open_assigned, .tracer = t};
    walk_statements(&opener.visitor, loop->body);
    Frame outer = *frame;
    add_link(turns, trace_expr(t, loop->kind == STATEMENT_WHILE ? loop->value : loop->guard), USE_CONDITION);
    if (loop->index) {
        Trace *position = new_trace(t->graph);
        add_link(position, turns, USE_COMPUTE);
        declare_slot(t, loop->index, position);
    }
    PUSH(frame->conditions, (Link){turns, use});
    frame->loop = turns;
    frame->loop_depth = frame->conditions.count;
    trace_statements(t, loop->body);
    frame->loop = outer.loop;
    frame->loop_depth = outer.loop_depth;
    frame->loop_exits = outer.loop_exits;
    frame->conditions.count = outer.conditions.count;
    if (frame->returns != outer.returns)
        PUSH(frame->conditions, (Link){turns, USE_CONDITION});
    FOR_EACH (slot, opener.opened)
        slot->is_open = false;
}

static void trace_for_item(Tracer *t, const Statement *loop) {
    Trace *list = trace_expr(t, loop->value), *turns = new_trace(t->graph);
    add_link(turns, list, USE_COPY);
    if (loop->multiplies)
        show_clause(t, pool_printf("for %s in %s", loop->variable->name, shown_span(loop->span)), loop->span,
                    turns);
    declare_slot(t, loop->variable, trace_part(list, 0));
    bool holds_data = list && list->parts.count && !list->is_written_out;
    trace_loop(t, loop, turns, holds_data ? USE_AGGREGATE : USE_COMPUTE);
}

static void trace_join(Tracer *t, const Statement *statement) {
    Trace *row = joined_row(t, statement);
    Trace *found = new_trace(t->graph);
    add_link(found, row, USE_COPY);
    if (!statement->lookup || statement->lookup->mode == MATCH_ALL)
        trace_loop(t, statement, found, USE_AGGREGATE);
    else if (statement->lookup->mode == MATCH_UNIQUE || statement->lookup->join.table->reload)
        note_fault(t, found);
}

static void trace_jump(Tracer *t, const Statement *jump) {
    Frame *frame = t->frame;
    if (jump->value)
        add_to_slot(t, frame->result, frame->result->trace, trace_expr(t, jump->value));
    if (frame->loop && jump->kind != STATEMENT_CONTINUE)
        add_link(frame->loop, conditions_since(t, frame->loop_depth), USE_CONDITION);
    (*(jump->kind == STATEMENT_RETURN ? &frame->returns : &frame->loop_exits))++;
}

/* A job that is run from several places is followed once, with the arguments of all. */
static void trace_section(Tracer *t, const Statement *call) {
    const char *key = address_key(call->section);
    if (!t->frame->box && name_table_get(&t->known, key))
        return;
    name_table_put(&t->known, key, call);
    FOR_EACH (argument, call->arguments)
        declare_slot(t, argument.parameter, trace_expr(t, argument.value));
    trace_statements(t, call->section->body);
}

/* What is only put in globalMap is used where it is taken out. */
static void trace_evaluation(Tracer *t, const Expr *expr) {
    Trace *value = trace_expr(t, expr);
    if (expr->kind != EXPR_CALL || strcmp(expr->text, "mc_global_put") != 0)
        note_effect(t, value);
}

static void trace_statement(Tracer *t, const Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_DECLARE:
        trace_declaration(t, statement);
        break;
    case STATEMENT_ASSIGN:
        assign_trace(t, statement->target, trace_given(t, statement));
        break;
    case STATEMENT_APPEND:
        trace_append(t, statement);
        break;
    case STATEMENT_EVALUATE:
        trace_evaluation(t, statement->value);
        break;
    case STATEMENT_GROUP:
        trace_statements(t, statement->body);
        break;
    case STATEMENT_IF:
        trace_if(t, statement);
        break;
    case STATEMENT_WHILE:
        trace_loop(t, statement, new_trace(t->graph), USE_CONDITION);
        break;
    case STATEMENT_FOR_ITEM:
        trace_for_item(t, statement);
        break;
    case STATEMENT_FOR_ROW:
    case STATEMENT_LOOKUP:
        trace_join(t, statement);
        break;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
    case STATEMENT_RETURN:
        trace_jump(t, statement);
        break;
    case STATEMENT_ADD_ROW:
        PUSH(t->frame->added_rows,
             (AddedRow){statement->variable, declare_record(t, statement->variable), conditions_since(t, 0)});
        break;
    case STATEMENT_SECTION:
        trace_section(t, statement);
        break;
    case STATEMENT_STEP:
        trace_step(t, statement->step);
        break;
    }
}

void trace_statements(Tracer *t, Statements statements) {
    FOR_EACH (statement, statements)
        trace_statement(t, statement);
}
