/* Names and members: variables, columns, params and the library's constants. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/program/program.h"

#include "support/text.h"
#include <ctype.h>
#include <string.h>

static Expr *bound_value(Checker *c, const Binding *binding, const char *name, Span span) {
    if (binding->refusal)
        return fail_at(c, span, "%s", binding->refusal);
    if (!binding->name)
        return member_of(c, binding->value, (Name){name, span});
    Expr *value = binding->deferred ? check_deferred(c, binding) : binding->value;
    note_reference(c, span, binding->span, value->type);
    if (value->variable == c->at.module->job->context)
        note_outer_secret(c, value->type);
    return retyped(value, value->type); /* a copy, since a loop may rebind its variable */
}

/* The rows in scope that have such a column, for one who left out the flow's name. */
static const char *column_hint(Checker *c, const char *name) {
    if (!wants_suggestion(c, name))
        return "";
    for (const Binding *binding = c->at.scope.bindings; binding; binding = binding->next)
        if (binding->name && binding->value && binding->value->type->record &&
            find_field(binding->value->type->record, name))
            return pool_printf("; did you mean '%s.%s'?", binding->name, name);
    Strings known = names_in_scope(c), library = builtin_names(c, "");
    FOR_EACH (function, c->at.module->functions.names)
        PUSH(known, function);
    FOR_EACH (function, library)
        if (function[0] != '.' && !strchr(function, ' '))
            PUSH(known, pool_copy(function, strcspn(function, ".")));
    return suggest(c, name, known);
}

Expr *check_name(Checker *c, const Node *node) {
    const char *name = node->name.text;
    const Binding *binding = find_binding(c, name);
    if (binding)
        return bound_value(c, binding, name, node->name.span);
    if (find_flow_name(c, name))
        return fail_at(c, node->span,
                       "no row of '%s' is in hand here; look it up, or loop over it with 'for'", name);
    return fail_at(c, node->span, "there is no '%s' here%s", name, column_hint(c, name));
}

static const char *field_hint(Checker *c, const Type *type, const char *name) {
    Strings methods = method_names(c, type);
    if (is_one_of(name, methods))
        return "; add () to call it";
    const char *hint = suggest(c, name, methods);
    return *hint || type->kind != TYPE_LIST ? hint : "; loop over its items";
}

Expr *member_of(Checker *c, Expr *record, Name name) {
    const Type *type = record->type;
    if (is_error(record))
        return record;
    Lift lift = {0};
    if (type->kind == TYPE_LIST && strcmp(name.text, "length") == 0)
        return lift_result(&lift,
                           new_expr(EXPR_COUNT, simple_type(TYPE_INT), EXPRS(lift_operand(&lift, record))));
    if (type->kind != TYPE_RECORD)
        return fail_at(c, name.span, "%s has no field '%s'%s", type_name(type), name.text,
                       field_hint(c, type, name.text));
    Field *field = find_field(type->record, name.text);
    if (!field) {
        const char *owner = record->variable ? record->variable->name : type->record->name;
        const char *what = record->variable == c->at.module->job->context ? "param"
                           : c->at.aggregation                            ? "key"
                                                                          : "column";
        const char *hint = suggest(c, name.text, field_names(type->record));
        if (!*hint && strcmp(what, "key") == 0)
            hint = "; any other column goes in an aggregate, such as first(...)";
        return fail_at(c, name.span, "'%s' has no %s '%s'%s", owner, what, name.text, hint);
    }
    note_reference(c, name.span, field->span, field->type);
    return lift_result(&lift, field_expr(lift_operand(&lift, record), field));
}

static bool is_package(const Checker *c, const Node *node) {
    if (node->kind == NODE_MEMBER)
        return islower((unsigned char)node->name.text[0]) && is_package(c, node->left);
    bool is_root = is_named(node, "java") || is_named(node, "org") || is_named(node, "routines");
    return is_root && !find_binding(c, node->name.text) && !find_flow_name(c, node->name.text);
}

const char *static_owner(const Checker *c, const Node *node) {
    if (node->kind == NODE_MEMBER)
        return is_package(c, node->left) && !is_package(c, node) ? node->name.text : NULL;
    if (node->kind != NODE_NAME || find_binding(c, node->name.text) || find_flow_name(c, node->name.text))
        return NULL;
    return isupper((unsigned char)node->name.text[0]) || is_named(node, "globalMap") ? node->name.text : NULL;
}

Expr *check_member(Checker *c, const Node *node) {
    if (is_named(node->left, "Var") && !find_binding(c, "Var")) {
        const char *name = binding_name(node);
        const Binding *binding = find_binding(c, name);
        if (binding)
            return bound_value(c, binding, name, node->name.span);
        Strings names = wants_suggestion(c, name) ? names_in_scope(c) : (Strings){0}, variables = {0};
        FOR_EACH (known, names)
            if (has_prefix(known, "Var."))
                PUSH(variables, known + strlen("Var."));
        return fail_at(c, node->span, "there is no '%s' above this line%s", name,
                       suggest(c, node->name.text, variables));
    }
    const char *owner = static_owner(c, node->left);
    if (owner)
        return check_constant(c, owner, node);
    return member_of(c, check_expression(c, node->left, NULL), node->name);
}
