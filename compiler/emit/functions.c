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

Body *begin_row_function(Emitter *e) {
    Body *outer = begin_function(e);
    e->body->runs_for_rows = true;
    return outer;
}

/* A comment starts a paragraph, as does a blank line that was asked for. */
static void add_body_line(Lines *lines, int depth, const char *text) {
    bool follows_comment = has_prefix(lines->items[lines->count - 1].text, "//");
    if (!*text || (has_prefix(text, "//") && !follows_comment))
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

const char *function_text(const Body *body) {
    Lines lines = {0};
    add_line(&lines, 0, "{");
    add_body(&lines, body->lines.items, body->lines.count, 0);
    return render_lines(lines);
}

/* The caller tests for a fault anyway. */
static void drop_final_test(Body *body) {
    if (body->plain_tests == 0 || body->after_last_test != body->lines.count)
        return;
    Line *test = &body->lines.items[body->last_test];
    memmove(test, test + 1, (--body->lines.count - body->last_test) * sizeof *test);
    body->plain_tests--;
}

static size_t count_parameters(const char *parameters) {
    size_t count = 1;
    for (; *parameters; parameters++)
        count += *parameters == ',';
    return count;
}

void end_function(Emitter *e, Body *outer, const char *comment, const char *head, const char *parameters) {
    Body *body = e->body;
    Lines *lines = &e->functions;
    drop_final_test(body);
    body->uses_task |= body->plain_tests > 0;
    if (comment)
        add_line(lines, 0, "%s", comment);
    /* gcc 12 crashes when it tries to trim a list of hundreds of parameters, which `used` forbids. */
    if (count_parameters(parameters) > MOST_TRIMMED_PARAMETERS)
        add_line(lines, 0, "__attribute__((used))");
    add_line(lines, 0, "static %s(%s) {", head, parameters);
    bool has_stage = has_prefix(parameters, "mc_stage *stage");
    if (has_stage && body->uses_task)
        add_line(lines, 1, "mc_task *task = stage->task;");
    else if (has_stage && !body->uses_stage)
        add_line(lines, 1, "(void)stage;");
    else if (has_prefix(parameters, "mc_task *task") && !body->uses_task)
        add_line(lines, 1, "(void)task;");
    add_body(lines, body->lines.items, body->lines.count, 1);
    add_line(lines, 0, "}");
    blank_line(lines);
    e->body = outer;
}

static const char *with_parameters(Emitter *e, const char *first, Variables variables) {
    Strings parameters = {0};
    PUSH(parameters, first);
    FOR_EACH (variable, variables)
        PUSH(parameters, parameter(e, variable));
    return join_strings(parameters, ", ");
}

/* One that is called while it is being written needs a prototype. */
static void declare_if_unfinished(Emitter *e, const Function *function) {
    const char *prototype = made_for(e, "unfinished", function);
    if (!prototype)
        return;
    add_line(&e->functions, 0, "static %s;", prototype);
    blank_line(&e->functions);
    remember(e, "unfinished", function, NULL);
}

const char *function_name(Emitter *e, Function *function) {
    if (function->c_name) {
        declare_if_unfinished(e, function);
        return function->c_name;
    }
    function->c_name = global_name(e, "function_%s", function->name);
    Body *outer = begin_row_function(e);
    e->body->leave = pool_printf("return %s;", zero_of(e, function->result));
    const char *parameters = with_parameters(e, "mc_task *task", function->parameters);
    const char *head = declaration(c_type(e, function->result), function->c_name);
    remember(e, "unfinished", function, pool_printf("%s(%s)", head, parameters));
    if (function->extern_file)
        emit_extern_body(e, function);
    emit_statements(e, function->body);
    if (!function->extern_file && function->body.items[function->body.count - 1]->kind != STATEMENT_RETURN)
        line(e, "%s", e->body->leave);
    remember(e, "unfinished", function, NULL);
    end_function(e, outer, source_comment(e, function->span), head, parameters);
    return function->c_name;
}

const char *bind_untyped(Emitter *e, Variable *pointer, const char *name) {
    name = local_name(e, name);
    declare_variable(e, pointer, name);
    return pool_printf("%svoid *%s", pointer->storage == STORAGE_ROW ? "const " : "", name);
}

const char *row_callback(Emitter *e, Function *function) {
    Body *outer = begin_row_function(e);
    const char *parameters =
        pool_printf("mc_task *task, %s", bind_untyped(e, function->parameters.items[0], "input"));
    if (function->result)
        e->body->leave = pool_printf("return %s;", zero_of(e, function->result));
    emit_statements(e, function->body);
    const char *name = global_name(e, "%s", function->name);
    end_function(e, outer, source_comment(e, function->span),
                 declaration(function->result ? c_type(e, function->result) : "void", name), parameters);
    return name;
}

static void emit_section(Emitter *e, Section *section) {
    section->c_name = global_name(e, "%s", section->name);
    Body *outer = begin_function(e);
    e->body->map = outer->map;
    e->body->runs_for_rows = outer->runs_for_rows;
    VECTOR(Variable) outer_variables = {0};
    FOR_EACH (variable, section->parameters)
        PUSH(outer_variables, *variable);
    const char *parameters =
        with_parameters(e, outer->map ? "mc_stage *stage" : "mc_task *task", section->parameters);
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
    FOR_EACH (variable, section->parameters)
        PUSH(arguments, is_pointer(variable) ? variable_name(e, variable)
                                             : emit_expr(e, section_argument(call, variable)));
    line(e, "%s(%s);", section->c_name, join_strings(arguments, ", "));
    if (e->body->expression_depth == 0)
        e->body->saw_secret = false;
    if (section->can_fail && !call->unchecked)
        e->body->may_have_failed = true;
}
