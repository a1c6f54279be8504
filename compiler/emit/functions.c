/* C functions: the job's own, its sections, and the small ones that the runtime calls back. */
#include "emit/emitter.h"

#include "plan/plan.h"
#include "support/text.h"
#include <string.h>

enum { MOST_TRIMMED_PARAMETERS = 127 };

Body *begin_function(Emitter *e) {
    Body *outer = e->body;
    e->body = NEW(Body);
    e->body->leave = "return;";
    return outer;
}

static bool takes(Strings parameters, const char *name) {
    return strstr(join_strings(parameters, ", "), name) != NULL;
}

/* A comment starts a paragraph, as does a blank line that was asked for. */
static void add_body_line(Lines *lines, int depth, const char *text) {
    bool follows_comment = has_prefix(lines->items[lines->count - 1].text, "/*");
    if (!*text || (has_prefix(text, "/*") && !follows_comment))
        blank_line(lines);
    if (*text)
        PUSH(*lines, (Line){.depth = depth, .text = text});
}

static void add_body(Lines *lines, const Line *written, size_t count, int depth) {
    for (; count > 0; count--, written++) {
        if (written->group)
            add_body(lines, written->group, written->group_size, depth + written->depth);
        else if (!written->read || *written->read == written->if_read)
            add_body_line(lines, depth + written->depth, written->text);
    }
}

void end_function(Emitter *e, Body *outer, const char *comment, const char *head, Strings parameters) {
    Body *body = e->body;
    Lines *lines = &e->functions;
    /* The caller tests for a fault anyway. */
    if (body->lines.count > 0 && body->last_test == body->lines.count) {
        body->lines.count--;
        body->plain_tests--;
    }
    body->uses_task |= body->plain_tests > 0;
    if (comment)
        add_line(lines, 0, "%s", comment);
    /* gcc 12 crashes when it tries to trim a list of hundreds of parameters, which `used` forbids. */
    if (parameters.count > MOST_TRIMMED_PARAMETERS)
        add_line(lines, 0, "__attribute__((used))");
    add_line(lines, 0, "static %s(%s) {", head, parameters.count ? join_strings(parameters, ", ") : "void");
    bool has_stage = takes(parameters, "mc_stage *stage");
    if (has_stage && body->uses_task)
        add_line(lines, 1, "mc_task *task = stage->task;");
    else if (has_stage && !body->uses_stage)
        add_line(lines, 1, "(void)stage;");
    else if (takes(parameters, "mc_task *task") && !body->uses_task)
        add_line(lines, 1, "(void)task;");
    add_body(lines, body->lines.items, body->lines.count, 1);
    add_line(lines, 0, "}");
    blank_line(lines);
    e->body = outer;
}

const char *parameter(Emitter *e, Variable *variable) {
    name_variable(e, variable);
    excuse_if_unread(e, variable);
    return declaration(variable_type(e, variable), variable->c_name);
}

static Strings with_task(void) {
    Strings parameters = {0};
    PUSH(parameters, "mc_task *task");
    return parameters;
}

const char *function_name(Emitter *e, Function *function) {
    if (function->c_name) {
        const char *prototype = made_for(e, "unfinished", function);
        if (prototype)
            add_line(&e->prototypes, 0, "static %s;", prototype);
        remember(e, "unfinished", function, NULL);
        return function->c_name;
    }
    function->c_name = global_name(e, "function_%s", function->name);
    Body *outer = begin_function(e);
    e->body->leave = pool_printf("return %s;", zero_of(e, function->result));
    Strings parameters = with_task();
    FOR_EACH (variable, function->parameters)
        PUSH(parameters, parameter(e, variable));
    const char *head = declaration(c_type(e, function->result), function->c_name);
    remember(e, "unfinished", function, pool_printf("%s(%s)", head, join_strings(parameters, ", ")));
    if (function->extern_file)
        emit_extern_body(e, function);
    emit_statements(e, function->body);
    if (!function->extern_file && function->body.items[function->body.count - 1]->kind != STATEMENT_RETURN)
        line(e, "%s", e->body->leave);
    remember(e, "unfinished", function, NULL);
    end_function(e, outer, source_comment(e, function->span), head, parameters);
    return function->c_name;
}

static Body *begin_callback(Emitter *e, Variable *row, Strings *parameters) {
    Body *outer = begin_function(e);
    *parameters = with_task();
    const char *input = local_name(e, "input");
    PUSH(*parameters, pool_printf("const void *%s", input));
    declare_variable(e, row, input);
    return outer;
}

const char *row_callback(Emitter *e, Function *function) {
    Strings parameters;
    Body *outer = begin_callback(e, function->parameters.items[0], &parameters);
    if (function->result)
        e->body->leave = pool_printf("return %s;", zero_of(e, function->result));
    emit_statements(e, function->body);
    const char *name = global_name(e, "%s", function->name);
    end_function(e, outer, source_comment(e, function->span),
                 declaration(function->result ? c_type(e, function->result) : "void", name), parameters);
    return name;
}

static int copied_column(const Projection *projection, const Expr *value) {
    bool copies = value->kind == EXPR_FIELD && value->operands.items[0]->variable == projection->row &&
                  same_type(value->type, value->field->type);
    return copies ? (int)value->field->index : -1;
}

Strings projection_members(Emitter *e, const Projection *projection) {
    Strings parameters, copies = {0};
    Body *outer = begin_callback(e, projection->row, &parameters);
    const char *output = local_name(e, "output");
    PUSH(parameters, pool_printf("void *%s", output));
    Variable *result =
        new_variable("result", projection->record->span, record_type(projection->record), STORAGE_OUTPUT);
    declare_variable(e, result, output);
    Statements body = {0};
    FOR_EACH (value, projection->values) {
        add_assignment(
            &body, field_expr(variable_expr(result), projection->record->fields.items[value_index]), value);
        PUSH(copies, pool_printf("%d", copied_column(projection, value)));
    }
    emit_statements(e, body);

    const char *name = global_name(e, "compute_%s", projection->record->name);
    end_function(e, outer, source_comment(e, projection->record->span), pool_printf("void %s", name),
                 parameters);
    Strings members = {0};
    PUSH(members, record_table(e, projection->record));
    PUSH(members, name);
    PUSH(members, pool_printf("(const int[]){%s}", copies.count ? join_strings(copies, ", ") : "-1"));
    return members;
}

const char *projection_initializer(Emitter *e, const Projection *projection) {
    return pool_printf("{%s}", join_strings(projection_members(e, projection), ", "));
}

static void emit_section(Emitter *e, Section *section) {
    section->c_name = global_name(e, "%s", section->name);
    Body *outer = begin_function(e);
    e->body->map = outer->map;
    Strings parameters = {0};
    VECTOR(Variable) outer_variables = {0};
    PUSH(parameters, outer->map ? "mc_stage *stage" : "mc_task *task");
    FOR_EACH (variable, section->parameters) {
        PUSH(outer_variables, *variable);
        PUSH(parameters, parameter(e, variable));
    }
    emit_statements(e, section->body);
    FOR_EACH (variable, section->parameters)
        *variable = outer_variables.items[variable_index];
    section->can_fail = e->body->can_fail;
    end_function(
        e, outer,
        section->note ? placed_comment(e, section->span, section->note) : source_comment(e, section->span),
        pool_printf("%svoid %s", section->outlined ? "__attribute__((noinline)) " : "", section->c_name),
        parameters);
}

void emit_section_call(Emitter *e, Statement *call) {
    Section *section = call->section;
    if (!section->c_name)
        emit_section(e, section);
    Strings arguments = {0};
    e->body->uses_stage = true;
    PUSH(arguments, e->body->map ? "stage" : task(e));
    FOR_EACH (variable, section->parameters) {
        bool is_pointer = variable->storage == STORAGE_ROW || variable->storage == STORAGE_OUTPUT;
        PUSH(arguments,
             is_pointer ? variable_name(e, variable) : emit_expr(e, section_argument(call, variable)));
    }
    line(e, "%s(%s);", section->c_name, join_strings(arguments, ", "));
    if (e->body->expression_depth == 0)
        e->body->saw_secret = false;
    if (section->can_fail && !call->unchecked)
        e->body->may_have_failed = true;
}
