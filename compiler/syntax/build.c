#include "syntax/build.h"

Node *make_node(const Node *members) {
    Node *node = NEW(Node);
    *node = *members;
    return node;
}

Nodes only(Node *node) {
    return append((Nodes){0}, node);
}

Nodes append(Nodes nodes, Node *node) {
    if (node)
        PUSH(nodes, node);
    return nodes;
}

Node *make_literal(NodeKind kind, const Token *token) {
    return make_node(
        &(Node){.kind = kind, .span = token->span, .text = token->text, .text_size = token->text_size});
}

static bool is_single(Nodes side) {
    return side.count == 1 && side.items[0]->kind != NODE_RANGE;
}

Node *make_assignment(Span span, Nodes targets, Nodes sources) {
    if (is_single(targets) && is_single(sources))
        return make_node(
            &(Node){.kind = NODE_ASSIGN, .span = span, .left = targets.items[0], .value = sources.items[0]});
    return make_node(&(Node){.kind = NODE_COPY_EACH, .span = span, .items = targets, .arguments = sources});
}

Node *make_increment(Span span, Node *target, const Token *sign) {
    Node *one = make_literal(NODE_NUMBER, &(Token){.span = sign->span, .text = "1", .text_size = 1});
    return make_node(
        &(Node){.kind = NODE_ASSIGN, .span = span, .left = target, .op = sign->op, .value = one});
}

Node *make_range(Parser *parser, Span span, Node *first, Name last) {
    if (first->kind != NODE_NAME && first->kind != NODE_MEMBER)
        report_error(parser->diagnostics, first->span, "a range starts at a column, as in c.pay1..pay4");
    return make_node(&(Node){.kind = NODE_RANGE, .span = span, .left = first, .name = last});
}

Node *make_distinct(Span span, Node *first_key, Nodes other_keys) {
    Nodes keys = only(first_key);
    FOR_EACH (key, other_keys)
        PUSH(keys, key);
    return make_node(&(Node){.kind = NODE_LOOP_DISTINCT, .span = span, .keys = keys});
}

Node *finish_loop(Span span, Node *loop, Node *group, Node *order, Node *limit) {
    loop->span = span;
    loop->items = append(append(append(loop->items, group), order), limit);
    return loop;
}

Nodes column_keys(Nodes keys) {
    FOR_EACH (key, keys) {
        Node *value = key->value;
        if (IS_ONE_OF((int)value->kind, NODE_TRUE, NODE_FALSE, NODE_NULL) && !key->name.text &&
            !value->parenthesized)
            *value =
                (Node){.kind = NODE_NAME, .span = value->span, .name = {span_text(value->span), value->span}};
    }
    return keys;
}

void refuse_swallowed_argument(Parser *parser, const Node *order) {
    FOR_EACH (key, order->keys)
        if (key_index > 0 && (key->value->kind == NODE_STRING || key->value->kind == NODE_CHARACTER))
            report_error(parser->diagnostics, key->span,
                         "before another argument, a loop with 'order by' goes in brackets");
}
