/* Runs that write nothing: `test` blocks and previews. Each rewires the checked job's steps. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"

#include <string.h>

extern const Format rows_format, log_format;

static const Format expectation_format = {.name = "expectation",
                                          .header = "formats/expectation/expectation.h"};

static Endpoint *plain_endpoint(const Format *format, const Flow *flow) {
    Endpoint *endpoint = NEW(Endpoint);
    *endpoint =
        (Endpoint){.format = format, .span = flow->span, .flow = flow->name, .record = flow->type->record};
    return endpoint;
}

static Endpoint *rows_endpoint(const Flow *flow, Expr *rows) {
    Endpoint *endpoint = plain_endpoint(&rows_format, flow);
    PUSH(endpoint->options,
         (OptionValue){&rows_format.options[0], rows ? rows : zero_expr(list_type(flow->type))});
    return endpoint;
}

static void add_write(Checker *c, Flow *flow, const Format *format) {
    Operation *write = begin_operation(c, OPERATION_WRITE, flow->span, flow);
    write->endpoint = plain_endpoint(format, flow);
    PUSH(flow->step->operations, write);
}

/* A write that has rejects leaves a flow behind, which is now empty. */
static void drop_writes(Step *step) {
    size_t kept = 0;
    FOR_EACH (operation, step->operations) {
        if (operation->kind == OPERATION_WRITE && operation->outputs.count > 0)
            *operation = (Operation){.kind = OPERATION_READ,
                                     .span = operation->span,
                                     .outputs = operation->outputs,
                                     .endpoint = rows_endpoint(operation->outputs.items[0], NULL)};
        if (operation->kind != OPERATION_WRITE)
            step->operations.items[kept++] = operation;
    }
    step->operations.count = kept;
}

/* Every flow that the job names, with those that lookups read anew for each row. */
static Flows named_flows(const Job *job) {
    Flows flows = {0};
    FOR_EACH (step, job->steps) {
        FOR_EACH (operation, step->operations) {
            FOR_EACH (flow, operation->outputs)
                if (!flow->hidden)
                    PUSH(flows, flow);
            if (operation->map)
                FOR_EACH (lookup, operation->map->lookups)
                    if (lookup->join.table->reload)
                        PUSH(flows, lookup->join.table->flow);
        }
    }
    return flows;
}

/* Of several flows with the name, in different steps, it is the last. */
static Flow *flow_in_test(Checker *c, Name name) {
    Flows flows = named_flows(c->root);
    Strings known = {0};
    Flow *found = NULL;
    FOR_EACH (flow, flows) {
        PUSH(known, flow->name);
        found = strcmp(flow->name, name.text) == 0 ? flow : found;
    }
    if (found)
        note_reference(c, name.span, found->span, found->type);
    else if (c->diagnostics->error_count == 0)
        fail_at(c, name.span, "there is no flow '%s'%s", name.text, suggest(c, name.text, known));
    return found && found->type->record ? found : NULL;
}

static bool is_input(const Flow *flow) {
    return flow->producer->kind == OPERATION_READ && flow->producer->outputs.items[0] == flow;
}

static bool names_column(const Node *node, const void *name) {
    const Node *target = node->kind == NODE_ASSIGN ? node->left : node->kind == NODE_COLUMN ? node : NULL;
    return target && target->name.text && strcmp(target->name.text, name) == 0;
}

/* Only the columns that the expected rows name are compared. */
static const Type *compared_type(const Flow *flow, const Node *rows) {
    Record *record = new_record(flow->name, rows->span);
    FOR_EACH (field, flow->type->record->fields)
        if (any_node(rows, names_column, field->name))
            add_field(record, field->name, field->span, field->type);
    return record->fields.count > 0 ? record_type(record) : flow->type;
}

static bool gives_files(const Node *line) {
    return line->kind == NODE_GIVEN && strcmp(line->name.text, "files") == 0;
}

Expr *test_files(Checker *c, const Type *type) {
    static const char entries[] =
        "[{ path = p; name = fileName(p); folder = fileFolder(p) ?? \".\"; extension = \"\"; size = 0;"
        "   modified = new Date(); if (fileName(p).contains(\".\")) {"
        "   extension = p.substring(p.lastIndexOf(\".\") + 1); } } for p in paths]";
    FOR_EACH (line, c->test->body) {
        if (!gives_files(line))
            continue;
        Scope outer = c->at.scope;
        bind(c, "paths", line->span,
             check_as(c, line->value, list_type(simple_type(TYPE_STRING)), "'files'"));
        Expr *files =
            check_as(c, parse_expression(source_of_text("files", entries, strlen(entries)), c->diagnostics),
                     type, "'files'");
        c->at.scope = outer;
        return files;
    }
    return zero_expr(type);
}

static bool sets_param(const Node *line) {
    return line->kind == NODE_ASSIGN && line->op == OP_NONE && line->left->kind == NODE_MEMBER &&
           is_named(line->left->left, "context");
}

const Node *test_value_of_param(const Checker *c, const char *name) {
    FOR_EACH (line, c->test->body)
        if (sets_param(line) && strcmp(line->left->name.text, name) == 0)
            return line->value;
    return NULL;
}

typedef struct Test {
    NameTable given; /* rows, by their input's name */
    Statements before, after;
    Flows expected;
} Test;

static void check_given(Checker *c, const Node *line, Test *test) {
    Flow *flow = flow_in_test(c, line->name);
    if (flow && (!is_input(flow) || name_table_get(&test->given, flow->name)))
        fail_at(c, line->name.span, "only an input is given rows, and only once");
    else if (flow)
        name_table_put(&test->given, flow->name,
                       check_as(c, line->value, list_type(flow->type), "the given rows"));
}

static void check_expected(Checker *c, const Node *line, Test *test) {
    Flow *flow = flow_in_test(c, line->name);
    if (!flow)
        return;
    FOR_EACH (earlier, test->expected)
        if (earlier == flow)
            fail_at(c, line->name.span, "the rows of '%s' are already expected", flow->name);
    if (flow->reload)
        fail_at(c, line->name.span, "'%s' takes arguments, so it has no rows of its own", flow->name);
    const Type *type = compared_type(flow, line->value);
    Expr *rows = check_as(c, line->value, list_type(type), "the expected rows");
    Expr *compare =
        void_call_expr("mc_expect_rows", BUILTIN_TASK,
                       EXPRS(c_string_expr(flow->name), table_expr(EXPR_RECORD_TABLE, type), rows));
    compare->header = expectation_format.header;
    add_evaluation(&test->after, line->span, compare);
    PUSH(test->expected, flow);
}

static void check_clock(Checker *c, const Node *line, Test *test) {
    Expr *time = check_as(c, line->value, simple_type(TYPE_DATETIME), "the clock");
    Expr *call = void_call_expr("mc_set_clock", 0, EXPRS(time));
    call->header = "functions/dates/dates.h";
    add_evaluation(&test->before, line->span, call);
}

static Test check_test_block(Checker *c, const Node *node) {
    Test test = {0};
    bool expects = false;
    FOR_EACH (line, node->body) {
        expects |= line->kind == NODE_EXPECT;
        if (gives_files(line))
            check_as(c, line->value, list_type(simple_type(TYPE_STRING)), "'files'");
        else if (line->kind == NODE_GIVEN)
            check_given(c, line, &test);
        else if (line->kind == NODE_EXPECT)
            check_expected(c, line, &test);
        else if (line->kind == NODE_CLOCK)
            check_clock(c, line, &test);
        else if (sets_param(line))
            check_assignment(c, line, &(Statements){0});
        else
            fail_at(c, line->span, "a test holds 'given', 'expect', 'clock' and 'context.name = value;'");
    }
    if (!expects)
        fail_at(c, node->value->span, "this test expects nothing; add 'expect flow = [...];'");
    return test;
}

void check_tests(Checker *c, Module *module) {
    FOR_EACH (node, module->tests) {
        c->at = (Context){.module = module, .place = PLACE_ACTIONS, .scope = module->globals};
        check_test_block(c, node);
        PUSH(module->job->tests, node->value->text);
    }
}

/* An input that is given no rows has none, unless the job itself spells them out. */
static void give_rows(const Test *test, const Flow *flow, Endpoint **endpoint) {
    Expr *rows = name_table_get(&test->given, flow->name);
    if (rows && !same_type(rows->type->item, flow->type))
        rows = NULL;
    bool has_rejects = (*endpoint)->rejects;
    if (rows || strcmp((*endpoint)->format->header, rows_format.header) != 0)
        *endpoint = rows_endpoint(flow, rows);
    (*endpoint)->rejects = has_rejects;
}

static void give_inputs(const Test *test, Operation *operation) {
    if (operation->kind == OPERATION_READ)
        give_rows(test, operation->outputs.items[0], &operation->endpoint);
    if (!operation->map)
        return;
    FOR_EACH (lookup, operation->map->lookups)
        if (lookup->join.table->reload)
            give_rows(test, lookup->join.table->flow, &lookup->join.table->reload->endpoint);
}

Job *check_test(const Source *source, size_t test_index, Diagnostics *diagnostics) {
    Checker *c = new_checker(diagnostics);
    c->rehearsing = true;
    c->test_number = test_index + 1;
    Module *module = check_root(c, source);
    Job *job = module->job;
    if (diagnostics->error_count > 0)
        return job;
    Test test = check_test_block(c, c->test);
    FOR_EACH (step, job->steps) {
        FOR_EACH (operation, step->operations)
            give_inputs(&test, operation);
        drop_writes(step);
    }
    FOR_EACH (flow, test.expected)
        add_write(c, flow, &expectation_format);

    /* The clock is read in the job's zone, which the first statement sets. */
    Statements body = {0};
    FOR_EACH (statement, job->body) {
        if (statement_index == (module->timezone != NULL))
            add_statement(&body, STATEMENT_GROUP, c->test->span)->body = test.before;
        PUSH(body, statement);
    }
    add_statement(&body, STATEMENT_GROUP, c->test->span)->body = test.after;
    add_evaluation(&body, (Span){0}, void_call_expr("mc_expect_end", BUILTIN_FAILS, (Exprs){0}));
    job->body = body;
    return job;
}

static Expr *previewed_value(Expr *value) {
    if (holds_secret(value->type))
        return string_expr("(secret)");
    return is_scalar(value->type) ? value : to_printed_text(value);
}

static void add_preview(Checker *c, Flow *flow, int rows) {
    c->at.step = flow->step;
    Name name = {flow->name, {0}};
    Operation *limit = begin_operation(c, OPERATION_LIMIT, flow->span, flow);
    limit->count = int_expr(rows);
    Flow *first_rows = add_output(c, limit, name, flow->type);
    end_operation(c, limit);

    Operation *map = begin_map(c, flow->span, first_rows, row_variable(first_rows, flow->name));
    Projection shown = {.record = new_record(flow->name, flow->span)};
    FOR_EACH (field, flow->type->record->fields)
        add_projected(&shown, field->name, previewed_value(field_expr(variable_expr(map->map->row), field)));
    Variable *row = add_output_row(map, &map->map->body, name, record_type(shown.record));
    add_assignment(&map->map->body, variable_expr(row), record_expr(shown.record, shown.values));
    end_operation(c, map);
    add_write(c, add_output(c, map, name, row->type), &log_format);
}

Job *check_preview(const Source *source, int rows, Diagnostics *diagnostics) {
    Checker *c = new_checker(diagnostics);
    c->rehearsing = true;
    Job *job = check_root(c, source)->job;
    if (diagnostics->error_count > 0)
        return job;
    Flows flows = named_flows(job);
    FOR_EACH (step, job->steps)
        drop_writes(step);
    FOR_EACH (flow, flows)
        if (!flow->reload)
            add_preview(c, flow, rows);

    /* A query may change rows too. */
    Statements body = {0};
    Expr *begin = void_call_expr("mc_begin_preview", 0, (Exprs){0});
    begin->header = "base/settings.h";
    add_evaluation(&body, (Span){0}, begin);
    FOR_EACH (statement, job->body)
        PUSH(body, statement);
    job->body = body;
    return job;
}
