/* The calls that take more types than a signature in the table of built-in functions can say. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"
#include "check/records/records.h"

#include <string.h>

static Expr *argument(Checker *c, const Node *call, size_t index) {
    return check_expression(c, call->arguments.items[index], NULL);
}

static Expr *text_or_null(Checker *c, Expr *value) {
    if (value->type->kind == TYPE_ANY)
        return object_text(value);
    if (value->type->kind == TYPE_NULL)
        return zero_expr(nullable_if(simple_type(TYPE_STRING), true));
    Lift lift = {0};
    return lift_result(&lift, concat_expr(EXPRS(to_text(lift_operand(&lift, check_storable(c, value))))));
}

static Expr *check_is_null(Checker *c, const Node *call) {
    return not_expr(is_present(argument(c, call, 0)));
}

static Expr *check_value_of(Checker *c, const Node *call) {
    return text_or_null(c, argument(c, call, 0));
}

/* Compares it with the call's last argument. */
static Expr *equal_to(Checker *c, Expr *left, const Node *call) {
    Exprs sides = EXPRS(left, argument(c, call, call->arguments.count - 1));
    Statements setup = keep_written_order(sides);
    return block_expr(setup, compare(c, OP_EQUAL, sides.items[0], sides.items[1], call->span));
}

static Expr *check_objects_equals(Checker *c, const Node *call) {
    return equal_to(c, argument(c, call, 0), call);
}

static Expr *check_is_valid(Checker *c, const Node *call) {
    return check_validity(c, argument(c, call, 0));
}

static Expr *check_violation_list(Checker *c, const Node *call) {
    return check_violations(c, argument(c, call, 0));
}

static Expr *check_files(Checker *c, const Node *call) {
    Expr *pattern = check_as(c, call->arguments.items[0], simple_type(TYPE_STRING), "files");
    const Type *type = list_type(record_type(c->file_record));
    return c->test ? test_files(c, type) : call_expr(type, "mc_list_files", BUILTIN_FAILS, EXPRS(pattern));
}

static Expr *check_temporary_folder(Checker *c, const Node *call) {
    (void)c, (void)call;
    return call_expr(simple_type(TYPE_STRING), "mc_new_temporary_folder", BUILTIN_FAILS, (Exprs){0});
}

static Expr *check_parse(Checker *c, const Node *call) {
    const Node *schema = call->arguments.items[0];
    if (schema->kind != NODE_NAME)
        return fail_at(c, schema->span, "parse takes a schema's name first, as in parse(Order, json(text))");
    const Type *type =
        check_row_type(c, &(Node){.kind = NODE_NAMED_TYPE, .name = schema->name, .span = schema->span}, "");
    Endpoint *endpoint = check_endpoint(c, call->arguments.items[1], FORMAT_PARSE, schema->name.text, type);
    if (!endpoint)
        return error_expr();
    Lift lift = {0};
    Exprs options = {0};
    FOR_EACH (option, endpoint->options)
        PUSH(options, strcmp(option.declaration->type, "path") == 0 ? lift_operand(&lift, option.value)
                                                                    : option.value);
    Expr *parse = new_expr(EXPR_PARSE, type, options);
    parse->endpoint = endpoint;
    return lift_result(&lift, parse);
}

static const struct {
    const char *name;
    size_t argument_count;
    Expr *(*check)(Checker *c, const Node *call);
} intrinsics[] = {
    {"Relational.ISNULL", 1, check_is_null},
    {"Objects.isNull", 1, check_is_null},
    {"Objects.equals", 2, check_objects_equals},
    {"String.valueOf", 1, check_value_of},
    {"isValid", 1, check_is_valid},
    {"violations", 1, check_violation_list},
    {"files", 1, check_files},
    {"temporaryFolder", 0, check_temporary_folder},
    {"parse", 2, check_parse},
};

Expr *check_intrinsic(Checker *c, const char *name, const Node *node) {
    for (size_t i = 0; i < sizeof intrinsics / sizeof intrinsics[0]; i++) {
        size_t count = intrinsics[i].argument_count;
        if (strcmp(name, intrinsics[i].name) == 0)
            return expect_arguments(c, node, count, count) ? intrinsics[i].check(c, node) : error_expr();
    }
    return NULL;
}

static bool calls(const Node *node, const char *name, size_t argument_count) {
    return strcmp(node->name.text, name) == 0 && node->arguments.count == argument_count;
}

static Expr *check_list_method(Checker *c, Expr *list, const Node *node) {
    if (calls(node, "get", 1))
        return item_of(c, list, argument(c, node, 0), node->span);
    if (calls(node, "contains", 1))
        return check_membership(c, argument(c, node, 0), list, node->span);
    if (calls(node, "size", 0) || calls(node, "length", 0))
        return member_of(c, list, (Name){"length", node->name.span});
    if (!calls(node, "isEmpty", 0))
        return NULL;
    Lift lift = {0};
    Expr *count = member_of(c, lift_operand(&lift, list), (Name){"length", node->name.span});
    return lift_result(&lift, compare(c, OP_EQUAL, count, int_expr(0), node->span));
}

Expr *check_intrinsic_method(Checker *c, Expr *receiver, const Node *node) {
    if (calls(node, "equals", 1))
        return equal_to(c, receiver, node);
    if (calls(node, "toString", 0))
        return text_or_null(c, receiver);
    return receiver->type->kind == TYPE_LIST ? check_list_method(c, receiver, node) : NULL;
}
