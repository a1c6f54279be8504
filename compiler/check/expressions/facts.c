/* Narrowing: which paths a condition shows not to be null. */
#include "check/expressions/expressions.h"

#include "support/text.h"
#include <string.h>

/* A path starts with the identity of its binding, so that a name which hides another shares no facts with it.
   It ends with a dot, so that a prefix is a whole path. */
static const char *path_of(const Checker *c, const Node *node) {
    const char *name = binding_name(node);
    const Binding *binding = name ? find_binding(c, name) : NULL;
    if (binding)
        return binding->name ? pool_printf("%p.", (void *)binding->value)
                             : pool_printf("%p.%s.", (void *)binding->value, name);
    const char *parent = node->kind == NODE_MEMBER ? path_of(c, node->left) : NULL;
    return parent ? pool_printf("%s%s.", parent, node->name.text) : NULL;
}

static const Fact *with_fact(const Fact *facts, const char *path) {
    Fact *fact = NEW(Fact);
    *fact = (Fact){path, facts};
    return fact;
}

/* A field is null when its record is, so a fact holds for every prefix of its path. */
static bool implies(const Fact *facts, const char *path) {
    for (; facts; facts = facts->next)
        if (has_prefix(facts->path, path))
            return true;
    return false;
}

bool known_present(const Checker *c, const Node *path) {
    const char *key = c->at.scope.facts ? path_of(c, path) : NULL;
    return key && implies(c->at.scope.facts, key);
}

void assume_present(Checker *c, const Node *path) {
    const char *key = path_of(c, path);
    if (key)
        c->at.scope.facts = with_fact(c->at.scope.facts, key);
}

static bool is_routine(const Node *node, const char *name) {
    return node->kind == NODE_CALL && node->left && node->arguments.count == 1 &&
           strcmp(node->name.text, name) == 0 && node->left->name.text &&
           strcmp(node->left->name.text, "Relational") == 0;
}

void assume(Checker *c, const Node *condition, bool holds) {
    if (condition->kind == NODE_UNARY && condition->op == OP_NOT) {
        assume(c, condition->value, !holds);
    } else if (is_routine(condition, "NOT")) {
        assume(c, condition->arguments.items[0], !holds);
    } else if (is_routine(condition, "ISNULL") && !holds) {
        assume_present(c, condition->arguments.items[0]);
    } else if (condition->kind == NODE_BINARY && condition->op == (holds ? OP_AND : OP_OR)) {
        assume(c, condition->left, holds);
        assume(c, condition->right, holds);
    } else if (condition->kind == NODE_BINARY && condition->op == (holds ? OP_NOT_EQUAL : OP_EQUAL)) {
        if (condition->right->kind == NODE_NULL)
            assume_present(c, condition->left);
        else if (condition->left->kind == NODE_NULL)
            assume_present(c, condition->right);
    }
}

static void forget_path(Checker *c, const char *path) {
    const Fact *kept = NULL;
    for (const Fact *fact = c->at.scope.facts; fact; fact = fact->next)
        if (!has_prefix(fact->path, path))
            kept = with_fact(kept, fact->path);
    c->at.scope.facts = kept;
}

void forget(Checker *c, const Node *path) {
    const char *key = path_of(c, path);
    if (key)
        forget_path(c, key);
}

static bool forget_target(const Node *node, const void *checker) {
    if (node->kind == NODE_ASSIGN)
        forget((Checker *)checker, node->left);
    if (node->kind == NODE_LOAD_CONTEXT)
        forget((Checker *)checker, &(Node){.kind = NODE_NAME, .name.text = "context"});
    return false;
}

void forget_assigned(Checker *c, const Node *loop) {
    if (c->at.scope.facts)
        any_node(loop, forget_target, c);
}

const Fact *common_facts(const Fact *left, const Fact *right) {
    if (left == right)
        return left;
    const Fact *common = NULL;
    for (; left; left = left->next)
        if (implies(right, left->path))
            common = with_fact(common, left->path);
    return common;
}
