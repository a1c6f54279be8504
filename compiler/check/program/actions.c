/* The calls that act on the world: print, fail, execute, and those on files. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"

#include <stdint.h>
#include <string.h>

static Expr *action(const char *name, Exprs arguments) {
    return void_call_expr(name, BUILTIN_FAILS, arguments);
}

static Expr *shown_text(Checker *c, Expr *value) {
    if (holds_secret(value->type))
        return fail_at(c, value->span, "this is made from a secret, which is never printed");
    if (value->type->kind == TYPE_ROUNDING || value->type->kind == TYPE_OPAQUE)
        return check_storable(c, value);
    return to_printed_text(value);
}

Expr *print_expr(Checker *c, Expr *value) {
    Expr *call = action("mc_action_print", EXPRS(shown_text(c, value)));
    call->flags |= BUILTIN_ORDERED;
    c->effect_count++;
    return call;
}

static Expr *check_print(Checker *c, const Node *call) {
    return print_expr(c, check_expression(c, call->arguments.items[0], NULL));
}

static Expr *check_fail(Checker *c, const Node *call) {
    return action("mc_action_fail",
                  EXPRS(shown_text(c, check_expression(c, call->arguments.items[0], NULL))));
}

static Expr *path_argument(Checker *c, const Node *call, size_t index) {
    return shown_text(c, check_as(c, call->arguments.items[index], simple_type(TYPE_STRING), "a path"));
}

static bool is_option(const Node *node, const char *name) {
    return node->kind == NODE_NAMED && strcmp(node->name.text, name) == 0;
}

static Expr *flag_argument(Checker *c, const Node *call, const char *name) {
    FOR_EACH (option, call->arguments)
        if (is_option(option, name))
            return check_as(c, option->value, simple_type(TYPE_BOOL), name);
    return bool_expr(false);
}

static Expr *check_transfer(Checker *c, const Node *call) {
    bool unzips = strcmp(call->name.text, "unzip") == 0;
    FOR_EACH (option, call->arguments)
        if (option_index >= 2 && !is_option(option, "overwrite") && !(unzips && is_option(option, "flat")))
            return fail_at(c, option->span,
                           unzips ? "the options of %s are 'overwrite: true' and 'flat: true'"
                                  : "the only option of %s is 'overwrite: true'",
                           call->name.text);
    Expr *from = path_argument(c, call, 0);
    Exprs arguments = EXPRS(from, path_argument(c, call, 1));
    PUSH(arguments, flag_argument(c, call, "overwrite"));
    if (unzips)
        PUSH(arguments, flag_argument(c, call, "flat"));
    return action(pool_printf("mc_action_%s", call->name.text), arguments);
}

static Expr *check_archiving(Checker *c, const Node *call) {
    Expr *transfer = check_transfer(c, call);
    transfer->header = "formats/zip/actions.h";
    return transfer;
}

static Expr *check_delete(Checker *c, const Node *call) {
    return action("mc_action_delete", EXPRS(path_argument(c, call, 0)));
}

static Expr *check_execute(Checker *c, const Node *call) {
    Expr *connection = check_connection_name(c, call->arguments.items[0]);
    Expr *sql = check_as(c, call->arguments.items[1], simple_type(TYPE_STRING), "the SQL");
    return action("mc_connection_execute", EXPRS(connection, sql, check_object_list(c, call->arguments, 2)));
}

static const struct {
    const char *name;
    size_t least, most;
    bool in_rows; /* a map or a function may use it too */
    Expr *(*check)(Checker *c, const Node *call);
} actions[] = {
    {"print", 1, 1, true, check_print},    {"fail", 1, 1, true, check_fail},
    {"move", 2, 3, false, check_transfer}, {"copy", 2, 3, false, check_transfer},
    {"zip", 2, 3, false, check_archiving}, {"unzip", 2, 4, false, check_archiving},
    {"delete", 1, 1, false, check_delete}, {"execute", 2, SIZE_MAX, false, check_execute},
};

void note_action(Checker *c, Span span) {
    if (!c->root->first_action.source)
        c->root->first_action = span;
}

bool check_action_call(Checker *c, const Node *call, Statements *body) {
    if (call->kind != NODE_CALL || call->left || name_table_get(&c->at.module->functions, call->name.text))
        return false;
    for (size_t i = 0; i < sizeof actions / sizeof actions[0]; i++) {
        if (strcmp(call->name.text, actions[i].name) != 0)
            continue;
        if (c->at.place == PLACE_ACTIONS)
            note_action(c, call->span);
        if (!actions[i].in_rows && c->at.place != PLACE_ACTIONS)
            fail_at(c, call->span, "%s is an action; it stands before or after a step's flows",
                    actions[i].name);
        else if (expect_arguments(c, call, actions[i].least, actions[i].most) &&
                 (actions[i].in_rows || !c->rehearsing))
            add_evaluation(body, call->span, actions[i].check(c, call))->quoted = true;
        return true;
    }
    return false;
}

void check_load_context(Checker *c, const Node *node, Statements *body) {
    Node flow = {.kind = NODE_NAME, .span = node->name.span, .name = node->name};
    if (!find_flow(c, node->name))
        return;
    Statement *rows = check_loop_head(c, &(Node){.span = node->span, .name.text = "setting", .value = &flow},
                                      &(Nodes){0}, (Nodes){0}, body);
    rows->quoted = true;
    const Record *record = rows->variable->type->record;
    if (record->fields.count != 2) {
        fail_at(c, node->name.span,
                "'load context' needs a flow of two columns, a param's name and its value");
        return;
    }
    if (holds_secret(rows->variable->type))
        fail_at(c, node->name.span,
                "this holds a secret, which could reach any param; assign it as context.name = value");
    Exprs parts = {0};
    FOR_EACH (field, record->fields) {
        Expr *part = field_expr(variable_expr(rows->variable), field);
        part->span = node->name.span;
        PUSH(parts, convert(c, part, nullable_if(simple_type(TYPE_STRING), field_index == 1),
                            field_index ? "a param's value" : "a param's name"));
    }
    add_evaluation(
        &rows->body, node->span,
        load_param_expr(variable_expr(c->at.module->job->context), parts.items[0], parts.items[1]));
    if (c->at.module->job->params.count == 0)
        fail_at(c, node->span, "this job has no params to load");
    forget_assigned(c, node);
}
