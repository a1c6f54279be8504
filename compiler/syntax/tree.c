#include "syntax/tree.h"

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
