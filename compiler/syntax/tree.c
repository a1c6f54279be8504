#include "syntax/tree.h"

#include <string.h>

const char *operator_spelling(Operator op) {
    static const char *const spellings[] = {
        [OP_NONE] = "",
        [OP_NEGATE] = "-",
        [OP_PLUS] = "+",
        [OP_NOT] = "!",
        [OP_COMPLEMENT] = "~",
        [OP_ADD] = "+",
        [OP_SUBTRACT] = "-",
        [OP_MULTIPLY] = "*",
        [OP_DIVIDE] = "/",
        [OP_REMAINDER] = "%",
        [OP_SHIFT_LEFT] = "<<",
        [OP_SHIFT_RIGHT] = ">>",
        [OP_SHIFT_RIGHT_UNSIGNED] = ">>>",
        [OP_BIT_AND] = "&",
        [OP_BIT_OR] = "|",
        [OP_BIT_XOR] = "^",
        [OP_LESS] = "<",
        [OP_LESS_EQUAL] = "<=",
        [OP_GREATER] = ">",
        [OP_GREATER_EQUAL] = ">=",
        [OP_EQUAL] = "==",
        [OP_NOT_EQUAL] = "!=",
        [OP_IN] = "in",
        [OP_AND] = "&&",
        [OP_OR] = "||",
        [OP_COALESCE] = "??",
    };
    return spellings[op];
}

Nodes node_children(const Node *node) {
    Node *const single[] = {node->type, node->condition, node->left, node->right, node->value};
    const Nodes lists[] = {node->items, node->arguments, node->annotations,
                           node->keys,  node->body,      node->else_body};
    Nodes children = {0};
    for (size_t i = 0; i < sizeof single / sizeof(Node *); i++)
        if (single[i])
            PUSH(children, single[i]);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        FOR_EACH (child, lists[i])
            PUSH(children, child);
    return children;
}

static bool same_name(Name a, Name b) {
    return a.text && b.text ? strcmp(a.text, b.text) == 0 : a.text == b.text;
}

static bool same_details(const Node *a, const Node *b) {
    return a->kind == b->kind && same_name(a->name, b->name) && same_name(a->alias, b->alias) &&
           a->text_size == b->text_size &&
           (a->text_size == 0 || memcmp(a->text, b->text, a->text_size) == 0) && a->op == b->op &&
           a->mode == b->mode && a->role == b->role && a->nullable == b->nullable &&
           a->parenthesized == b->parenthesized && a->warning == b->warning &&
           a->descending == b->descending && a->inner == b->inner && a->cached == b->cached &&
           a->nulls_match == b->nulls_match && a->has_arguments == b->has_arguments;
}

bool same_node(const Node *a, const Node *b) {
    if (!a || !b)
        return a == b;
    return same_details(a, b) && same_node(a->type, b->type) && same_node(a->value, b->value) &&
           same_node(a->condition, b->condition) && same_node(a->left, b->left) &&
           same_node(a->right, b->right) && same_nodes(a->items, b->items) &&
           same_nodes(a->arguments, b->arguments) && same_nodes(a->annotations, b->annotations) &&
           same_nodes(a->keys, b->keys) && same_nodes(a->body, b->body) &&
           same_nodes(a->else_body, b->else_body);
}

bool same_nodes(Nodes a, Nodes b) {
    if (a.count != b.count)
        return false;
    for (size_t i = 0; i < a.count; i++)
        if (!same_node(a.items[i], b.items[i]))
            return false;
    return true;
}
