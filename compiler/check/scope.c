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

/* An index of the bindings from one down to `end`, so that a search of thousands takes few steps. */
typedef struct Stretch {
    NameTable by_name;
    const Binding *end;
} Stretch;

enum { SHORTEST_STRETCH = 32, MOST_SUGGESTIONS = 50 };

Binding *bind(Checker *c, const char *name, Span span, Expr *value) {
    Binding *binding = NEW(Binding);
    *binding = (Binding){.name = name, .span = span, .value = value, .next = c->at.scope.bindings};
    binding->constant = c->at.place == PLACE_ACTIONS;
    binding->position = binding->next ? binding->next->position + 1 : 1;
    if (name && binding->position % SHORTEST_STRETCH == 0)
        binding->stretch = NEW(Stretch);
    c->at.scope.bindings = binding;
    return binding;
}

Binding *bind_again(Checker *c, const Binding *binding) {
    Binding *again = bind(c, binding->name, binding->span, binding->value), copy = *binding;
    copy.next = again->next;
    copy.position = again->position;
    copy.stretch = again->stretch;
    *again = copy;
    return again;
}

/* Its length is the largest power of two that divides the position. It is filled when first searched. */
static const Stretch *stretch_from(const Binding *binding) {
    Stretch *stretch = binding->stretch;
    if (stretch->by_name.names.count > 0)
        return stretch;
    for (size_t left = binding->position & -binding->position; left > 0 && binding->name; left--) {
        if (!name_table_get(&stretch->by_name, binding->name))
            name_table_put(&stretch->by_name, binding->name, binding);
        binding = binding->next;
    }
    stretch->end = binding;
    return stretch;
}

const Binding *find_binding(const Checker *c, const char *name) {
    size_t steps = 0;
    for (const Binding *binding = c->at.scope.bindings; binding; steps++) {
        /* The newest may soon be out of scope again, and not worth an index. */
        if (binding->stretch && steps >= SHORTEST_STRETCH) {
            const Stretch *stretch = stretch_from(binding);
            const Binding *found = name_table_get(&stretch->by_name, name);
            if (found)
                return found;
            binding = stretch->end;
        } else if (binding->name ? strcmp(binding->name, name) == 0
                                 : find_field(binding->value->type->record, name) != NULL) {
            return binding;
        } else {
            binding = binding->next;
        }
    }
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

/* Each suggestion looks at every name, which thousands of errors cannot afford. */
bool wants_suggestion(const Checker *c, const char *misspelt) {
    return c->diagnostics->error_count < MOST_SUGGESTIONS || strstr(misspelt, CURSOR_NAME);
}

const char *suggest(Checker *c, const char *misspelt, Strings candidates) {
    if (!wants_suggestion(c, misspelt))
        return "";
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
