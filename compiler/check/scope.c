/* The names in scope, and questions about the names that a piece of syntax uses. */
#include "check/checker.h"

#include <string.h>

Expr *fail_at(Checker *c, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error(c->diagnostics, span, "%s", pool_vprintf(format, arguments));
    va_end(arguments);
    return error_expr();
}

Binding *bind(Checker *c, const char *name, Span span, Expr *value) {
    Binding *binding = NEW(Binding);
    *binding = (Binding){.name = name, .span = span, .value = value, .next = c->at.scope.bindings};
    binding->constant = c->at.place == PLACE_ACTIONS;
    c->at.scope.bindings = binding;
    return binding;
}

const Binding *find_binding(const Checker *c, const char *name) {
    for (const Binding *binding = c->at.scope.bindings; binding; binding = binding->next)
        if (binding->name ? strcmp(binding->name, name) == 0
                          : find_field(binding->value->type->record, name) != NULL)
            return binding;
    return NULL;
}

Strings names_in_scope(const Checker *c) {
    Strings names = {0};
    for (const Binding *binding = c->at.scope.bindings; binding; binding = binding->next) {
        if (binding->name) {
            PUSH(names, binding->name);
            continue;
        }
        FOR_EACH (field, binding->value->type->record->fields)
            PUSH(names, field->name);
    }
    return names;
}

const char *suggest(Checker *c, const char *misspelt, Strings candidates) {
    if (strstr(misspelt, CURSOR_NAME))
        FOR_EACH (candidate, candidates)
            PUSH(c->root->completions, candidate);
    return suggestion(misspelt, candidates);
}

void note_reference(Checker *c, Span span, Span declaration, const Type *type) {
    if (span.source)
        PUSH(c->root->references, (Reference){span, declaration, type, NULL});
}

bool is_named(const Node *node, const char *name) {
    return node->kind == NODE_NAME && strcmp(node->name.text, name) == 0;
}

const char *binding_name(const Node *node) {
    if (node->kind == NODE_MEMBER && is_named(node->left, "Var"))
        return pool_printf("Var.%s", node->name.text);
    return node->kind == NODE_NAME ? node->name.text : NULL;
}

bool any_node(const Node *node, bool (*test)(const Node *node, const void *data), const void *data) {
    if (!node)
        return false;
    if (test(node, data))
        return true;
    Nodes children = node_children(node);
    FOR_EACH (child, children)
        if (any_node(child, test, data))
            return true;
    return false;
}

static bool has_name(const Node *node, const void *name) {
    return is_named(node, name);
}

bool mentions(const Node *node, const char *name) {
    return name && any_node(node, has_name, name);
}

bool enter_nested(Checker *c, Span span) {
    if (c->depth >= MAX_NESTING) {
        fail_at(c, span, "more than %d declarations wait for one another here; declare each before its use",
                MAX_NESTING);
        return false;
    }
    c->depth++;
    return true;
}
