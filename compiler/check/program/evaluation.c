/* `mapc eval`: a job that sets some values and prints one expression. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"

#include <string.h>

typedef struct Setting {
    const char *row, *name; /* `row` is NULL for a plain name */
    Span span;
    const char *value;
} Setting;

static Setting read_setting(const char *text) {
    size_t size = strcspn(text, "=");
    const char *name = pool_copy(text, size);
    const char *dot = strchr(name, '.');
    return (Setting){.row = dot ? pool_copy(name, (size_t)(dot - name)) : NULL,
                     .name = dot ? dot + 1 : name,
                     .span = {source_of_text("--set", text, strlen(text)), 0, (unsigned)size},
                     .value = text[size] ? text + size + 1 : ""};
}

/* Without a job to give its type, a value is what it looks like: a number, a bool, null or text. */
static Expr *guess_value(Checker *c, const char *text) {
    Diagnostics ignored = {0};
    const Node *node = parse_expression(source_of_text("--set", text, strlen(text)), &ignored);
    if (node && node->kind == NODE_NULL)
        return zero_expr(nullable_if(simple_type(TYPE_STRING), true));
    const Node *literal = node && node->kind == NODE_UNARY ? node->value : node;
    bool is_code = literal && literal->kind == NODE_NUMBER && literal->text[0] == '0' && literal->text[1] &&
                   literal->text[1] != '.';
    Diagnostics *diagnostics = c->diagnostics;
    c->diagnostics = &ignored;
    Expr *value = literal && literal->kind >= NODE_NUMBER && literal->kind <= NODE_FALSE && !is_code
                      ? check_expression(c, node, NULL)
                      : NULL;
    c->diagnostics = diagnostics;
    return value && !is_error(value) ? value : string_expr(text);
}

static Expr *row_named(Checker *c, const char *name, Span span, Statements *body) {
    const Binding *binding = find_binding(c, name);
    if (binding)
        return binding->value;
    const FlowName *flow = find_flow_name(c, name);
    const Type *type = flow && flow->flow ? flow->flow->type : record_type(new_record(name, (Span){0}));
    return bind(c, name, span, add_declaration(body, name, zero_expr(type)))->value;
}

static void apply_setting(Checker *c, Setting setting, Statements *body, bool has_job) {
    if (!setting.row && find_field(c->root->context->type->record, setting.name))
        setting.row = "context";
    if (!setting.row || strcmp(setting.row, "Var") == 0) {
        bind(c, setting.row ? pool_printf("Var.%s", setting.name) : setting.name, setting.span,
             guess_value(c, setting.value));
        return;
    }
    Expr *row = row_named(c, setting.row, setting.span, body);
    Record *record = row->type->record;
    bool is_typed = has_job && (!record || record->span.source || row->variable == c->root->context);
    if (!is_typed && record && !find_field(record, setting.name)) {
        Expr *value = guess_value(c, setting.value);
        add_assignment(body, field_expr(row, add_field(record, setting.name, setting.span, value->type)),
                       value);
    } else if (!is_error(member_of(c, row, (Name){setting.name, setting.span}))) {
        add_evaluation(
            body, (Span){0},
            load_param_expr(row, string_expr(setting.name), some_expr(string_expr(setting.value))));
    }
}

/* A param without a default is needed only if the expression, or a function, uses it. */
static void add_defaults(Checker *c, const Module *module, Statements *body) {
    if (module->timezone)
        PUSH(*body, module->job->body.items[0]);
    FOR_EACH (param, module->job->params)
        if (param.fallback)
            add_assignment(body, field_expr(variable_expr(c->root->context), param.field), param.fallback);
}

typedef struct Given {
    Checker *checker;
    NameTable names;
} Given;

static bool report_unset(const Node *node, const void *data) {
    const Given *given = data;
    Checker *c = given->checker;
    const Binding *row = node->kind == NODE_MEMBER && node->left->kind == NODE_NAME
                             ? find_binding(c, node->left->name.text)
                             : NULL;
    const Field *field =
        row && row->value->type->record ? find_field(row->value->type->record, node->name.text) : NULL;
    if (!field || field->type->nullable ||
        name_table_get(&given->names, pool_printf("%s.%s", row->name, field->name)))
        return false;
    bool is_param = row->value->variable == c->root->context;
    if (!is_param ||
        (!c->root->params.items[field->index].fallback && !name_table_get(&given->names, field->name)))
        fail_at(c, node->span, "this needs a value; add --set %s.%s=...", row->name, field->name);
    return false;
}

typedef struct Evaluation {
    const Source *expression, *job;
    Strings settings;
} Evaluation;

static Module *check_once(Checker *c, const void *subject) {
    const Evaluation *evaluation = subject;
    const Source *job = evaluation->job;
    Module *module = load_module(c, job ? job : source_of_text("eval", "", 0));
    if (!module->has_syntax_errors)
        check_module(c, module);
    Node *node = parse_expression(evaluation->expression, c->diagnostics);
    if (c->diagnostics->error_count > 0)
        return module;

    Statements body = {0};
    add_defaults(c, module, &body);
    c->at.scope = module->globals;
    Given given = {.checker = c};
    FOR_EACH (text, evaluation->settings) {
        name_table_put(&given.names, pool_copy(text, strcspn(text, "=")), text);
        apply_setting(c, read_setting(text), &body, job != NULL);
    }
    for (const FlowName *flow = c->at.flows; flow; flow = flow->next)
        if (mentions(node, flow->name.text))
            row_named(c, flow->name.text, flow->name.span, &body);
    c->at.flows = NULL;
    any_node(node, report_unset, &given);
    add_evaluation(&body, node->span, print_expr(c, check_expression(c, node, NULL)));
    module->job->body = body;
    module->job->steps.count = 0;
    module->job->params.count = 0;
    return module;
}

Job *check_evaluation(const Source *expression, const Source *job, Strings settings,
                      Diagnostics *diagnostics) {
    return check_in_rounds(new_checker(diagnostics), check_once, &(Evaluation){expression, job, settings})
        ->job;
}
