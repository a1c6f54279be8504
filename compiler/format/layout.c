#include "format/layout.h"

#include "parser.h"

enum {
    MOST_STATEMENTS_ON_A_LINE = 3,
    LEAST_CALLS_IN_A_CHAIN = 3,
};

/* Finding tokens */

static int kind_at(Layout layout, size_t index) {
    return layout.tokens.items[index].kind;
}

static size_t first_of(Layout layout, const Node *node) {
    return token_at(layout.tokens, node->span.start);
}

static size_t past(Layout layout, Span span) {
    return token_at(layout.tokens, span.end);
}

static size_t last_of(Layout layout, const Node *node) {
    return past(layout, node->span) - 1;
}

/* The operator, keyword or comma that follows a node, beyond any parentheses around it. */
static size_t after(Layout layout, const Node *node) {
    size_t index = past(layout, node->span);
    while (kind_at(layout, index) == ')')
        index++;
    return index;
}

static size_t closer_of(Layout layout, size_t open) {
    for (int depth = 0;; open++)
        if ((depth += bracket_step(kind_at(layout, open))) == 0)
            return open;
}

static size_t next_of_kind(Layout layout, size_t index, int kind) {
    while (kind_at(layout, index) != kind)
        index++;
    return index;
}

/* Marking gaps */

static Group *new_group(Layout layout, size_t first, size_t last) {
    Group *group = NEW(Group);
    *group = (Group){.last = last, .anchor = first, .next = layout.pieces[first].groups};
    return layout.pieces[first].groups = group;
}

static Group *group_over(Layout layout, const Node *node) {
    return new_group(layout, first_of(layout, node), last_of(layout, node));
}

static Gap *allow_break(Layout layout, size_t index, Group *group, int indent) {
    Gap *gap = &layout.pieces[index].gap;
    gap->group = group;
    gap->indent = indent;
    return gap;
}

static void glue(Layout layout, size_t index) {
    layout.pieces[index].gap.space = false;
}

static void break_after_commas(Layout layout, Nodes items, Group *group, int indent, bool fills) {
    for (size_t i = 0; i + 1 < items.count; i++)
        allow_break(layout, after(layout, items.items[i]) + 1, group, indent)->fills = fills;
}

static void break_inside(Layout layout, size_t open, size_t close, Group *group) {
    allow_break(layout, open + 1, group, INDENT);
    allow_break(layout, close, group, 0)->closes = true;
}

/* Lists */

static bool is_one_token(Layout layout, const Node *node) {
    return first_of(layout, node) == last_of(layout, node);
}

static bool has_own_brackets(Layout layout, const Node *node) {
    return node->kind == NODE_LIST || node->kind == NODE_RECORD || node->kind == NODE_SWITCH ||
           (node->kind == NODE_LOOP &&
            past(layout, node->items.items[node->items.count - 1]->span) <= last_of(layout, node));
}

static void lay_out_list(Layout layout, size_t open, Nodes items) {
    if (items.count == 0 || (items.count == 1 && (is_one_token(layout, items.items[0]) ||
                                                  has_own_brackets(layout, items.items[0]))))
        return;
    bool plain = kind_at(layout, open) == '[' || kind_at(layout, open - 1) == TOKEN_EXCEPT;
    FOR_EACH (item, items)
        plain = plain && is_one_token(layout, item->kind == NODE_UNARY ? item->value : item);
    size_t close = closer_of(layout, open);
    Group *group = new_group(layout, open, close);
    break_inside(layout, open, close, group);
    break_after_commas(layout, items, group, INDENT, plain);
}

static void lay_out_arguments(Layout layout, Span name, Nodes arguments) {
    size_t open = past(layout, name);
    if (kind_at(layout, open) == '(') {
        glue(layout, open);
        lay_out_list(layout, open, arguments);
    }
}

/* Keys, columns and flows, which no brackets enclose. */
static void lay_out_bare_list(Layout layout, Nodes items) {
    if (items.count < 2)
        return;
    Group *group =
        new_group(layout, first_of(layout, items.items[0]), last_of(layout, items.items[items.count - 1]));
    break_after_commas(layout, items, group, CONTINUATION, true);
}

/* Bodies */

static size_t lay_out_body(Layout layout, size_t open, Nodes statements, Group *group, bool expanded) {
    size_t close = closer_of(layout, open);
    FOR_EACH (statement, statements) {
        Gap *gap = allow_break(layout, first_of(layout, statement), group, INDENT);
        gap->statement = true;
        gap->always = expanded;
    }
    Gap *gap = allow_break(layout, close, group, 0);
    gap->closes = gap->statement = true;
    gap->space = statements.count > 0;
    gap->always = expanded && statements.count > 0;
    return close;
}

/* The brace that the node's last token closes. */
static size_t final_body(Layout layout, const Node *node) {
    size_t index = last_of(layout, node);
    for (int depth = 0;; index--)
        if ((depth += bracket_step(kind_at(layout, index))) == 0)
            return index;
}

static Group *body_group(Layout layout, const Node *node, size_t open) {
    Group *group = new_group(layout, open, last_of(layout, node));
    group->anchor = first_of(layout, node);
    return group;
}

static bool is_long(Nodes statements) {
    return statements.count > MOST_STATEMENTS_ON_A_LINE;
}

static void lay_out_final_body(Layout layout, const Node *node, Nodes statements, bool expanded) {
    size_t open = final_body(layout, node);
    lay_out_body(layout, open, statements, body_group(layout, node, open), expanded);
}

static size_t first_branch(Layout layout, const Node *node) {
    return node->kind == NODE_IF ? after(layout, node->condition) : first_of(layout, node) + 1;
}

/* All the branches of an `if` or a `try` stay on one line, or none does. */
static void lay_out_branches(Layout layout, const Node *node) {
    size_t first = first_of(layout, node);
    if (first > 0 && kind_at(layout, first - 1) == TOKEN_ELSE)
        return;
    Group *group = body_group(layout, node, first_branch(layout, node));
    for (;; node = node->else_body.items[0]) {
        size_t close =
            lay_out_body(layout, first_branch(layout, node), node->body, group, is_long(node->body));
        if (close == last_of(layout, node))
            return;
        if (kind_at(layout, close + 2) == '{') {
            lay_out_body(layout, close + 2, node->else_body, group, is_long(node->else_body));
            return;
        }
    }
}

static void lay_out_record_type(Layout layout, const Node *node, const Node *parent) {
    size_t open = first_of(layout, node);
    /* It opens before the source or the annotations that follow it have to. */
    bool to_the_end = parent->kind == NODE_INPUT || parent->kind == NODE_FIELD;
    Group *group = new_group(layout, open, last_of(layout, to_the_end ? parent : node));
    lay_out_body(layout, open, node->items, group, parent->kind == NODE_SCHEMA);
}

/* Expressions */

static Operator level_of(Operator op) {
    return op == OP_SUBTRACT ? OP_ADD : op == OP_DIVIDE || op == OP_REMAINDER ? OP_MULTIPLY : op;
}

static bool continues_chain(const Node *node, const Node *parent) {
    return node->kind == NODE_BINARY && parent->kind == NODE_BINARY && parent->left == node &&
           !node->parenthesized && level_of(node->op) == level_of(parent->op);
}

static void lay_out_operators(Layout layout, const Node *node) {
    Group *group = group_over(layout, node);
    bool fills = node->op != OP_AND && node->op != OP_OR;
    for (bool more = true; more; node = node->left) {
        allow_break(layout, after(layout, node->left), group, CONTINUATION)->fills = fills;
        more = continues_chain(node->left, node);
    }
}

static bool is_next_rung(const Node *node, const Node *parent) {
    return node->kind == NODE_CONDITIONAL && parent->kind == NODE_CONDITIONAL && parent->right == node &&
           !node->parenthesized;
}

/* A ladder of conditions gets a line for each rung. */
static void lay_out_conditional(Layout layout, const Node *node) {
    Group *group = group_over(layout, node);
    if (!is_next_rung(node->right, node))
        allow_break(layout, after(layout, node->condition), group, CONTINUATION);
    for (bool more = true; more; node = node->right) {
        allow_break(layout, after(layout, node->left), group, CONTINUATION)->space = true;
        more = is_next_rung(node->right, node);
    }
}

static bool is_method_call(const Node *node) {
    return node->kind == NODE_CALL && node->left;
}

static void lay_out_call_chain(Layout layout, const Node *node) {
    Nodes calls = {0};
    for (const Node *call = node; is_method_call(call); call = call->left)
        PUSH(calls, (Node *)call);
    if (calls.count < LEAST_CALLS_IN_A_CHAIN)
        return;
    Group *group = group_over(layout, node);
    calls.count--; /* the first call stays with its receiver */
    FOR_EACH (call, calls)
        allow_break(layout, after(layout, call->left), group, CONTINUATION);
}

static void lay_out_loop(Layout layout, const Node *node) {
    Group *group = group_over(layout, node);
    bool bracketed = has_own_brackets(layout, node);
    if (bracketed)
        break_inside(layout, first_of(layout, node), last_of(layout, node), group);
    FOR_EACH (clause, node->items)
        allow_break(layout, first_of(layout, clause), group, bracketed ? INDENT : 0);
}

static void lay_out_unary(Layout layout, const Node *node) {
    size_t sign = first_of(layout, node);
    bool would_merge =
        IS_ONE_OF(kind_at(layout, sign), '+', '-') && kind_at(layout, sign) == kind_at(layout, sign + 1);
    if (!would_merge)
        glue(layout, sign + 1);
}

static void lay_out_expression(Layout layout, const Node *node, const Node *parent) {
    switch (node->kind) {
    case NODE_TRY:
        allow_break(layout, after(layout, node->left), group_over(layout, node), CONTINUATION);
        break;
    case NODE_INDEX:
        glue(layout, after(layout, node->left));
        break;
    case NODE_ASSERT:
        glue(layout, last_of(layout, node));
        break;
    case NODE_UNARY:
        lay_out_unary(layout, node);
        break;
    case NODE_BINARY:
        if (node->op != OP_IN && !continues_chain(node, parent))
            lay_out_operators(layout, node);
        break;
    case NODE_CONDITIONAL:
        if (!is_next_rung(node, parent))
            lay_out_conditional(layout, node);
        break;
    case NODE_CALL:
    case NODE_NEW:
        if (!is_method_call(parent) || parent->left != node)
            lay_out_call_chain(layout, node);
        lay_out_arguments(layout, node->name.span, node->arguments);
        break;
    case NODE_LIST:
        lay_out_list(layout, first_of(layout, node), node->items);
        break;
    case NODE_LOOP:
        lay_out_loop(layout, node);
        break;
    case NODE_SWITCH:
        lay_out_final_body(layout, node, node->items, is_long(node->items));
        break;
    case NODE_RECORD:
        lay_out_final_body(layout, node, node->body, false);
        break;
    default:
        break;
    }
}

/* Statements */

static size_t before(Layout layout, const Node *node) {
    size_t index = first_of(layout, node) - 1;
    while (kind_at(layout, index) == '(')
        index--;
    return index;
}

/* A lone `on` stays on the first line, and its condition breaks instead. */
static void lay_out_lookup(Layout layout, const Node *node) {
    lay_out_arguments(layout, node->name.span, node->arguments);
    if (!node->condition || (!node->value && !node->nulls_match))
        return;
    Group *group = group_over(layout, node);
    allow_break(layout, before(layout, node->condition), group, CONTINUATION);
    if (node->nulls_match)
        allow_break(layout, after(layout, node->condition), group, CONTINUATION);
    if (node->value)
        allow_break(layout, before(layout, node->value), group, CONTINUATION);
}

static void lay_out_increment(Layout layout, const Node *node) {
    size_t sign = first_of(layout, node->value);
    if (kind_at(layout, sign) == TOKEN_INCREMENT)
        glue(layout, sign == first_of(layout, node) ? sign + 1 : sign);
}

static void lay_out_type(Layout layout, const Node *node, const Node *parent) {
    switch (node->kind) {
    case NODE_NAMED_TYPE:
    case NODE_ANNOTATION:
        lay_out_arguments(layout, node->name.span, (Nodes){0});
        break;
    case NODE_RECORD_TYPE:
        lay_out_record_type(layout, node, parent);
        break;
    case NODE_CHECK:
        allow_break(layout, after(layout, node->condition), group_over(layout, node), CONTINUATION);
        break;
    default:
        break;
    }
}

static void lay_out_statement(Layout layout, const Node *node) {
    switch (node->kind) {
    case NODE_ASSIGN:
        lay_out_increment(layout, node);
        break;
    case NODE_COPY_ALL:
        if (node->items.count > 0)
            lay_out_list(layout, next_of_kind(layout, after(layout, node->left), '('), node->items);
        break;
    case NODE_CASE:
    case NODE_COPY_EACH:
    case NODE_APPLY:
    case NODE_UNION:
        lay_out_bare_list(layout, node->items);
        lay_out_bare_list(layout, node->arguments);
        break;
    case NODE_LOOKUP:
        lay_out_lookup(layout, node);
        break;
    case NODE_RUN:
        lay_out_arguments(layout, node->value->span, node->arguments);
        break;
    case NODE_INPUT:
    case NODE_EXTERN:
        lay_out_arguments(layout, node->name.span, node->items);
        break;
    case NODE_FUNCTION:
        lay_out_arguments(layout, node->name.span, node->items);
        lay_out_final_body(layout, node, node->body, true);
        break;
    case NODE_MAP:
    case NODE_TEST:
        lay_out_final_body(layout, node, node->body, true);
        break;
    case NODE_IF:
    case NODE_TRY_CATCH:
        lay_out_branches(layout, node);
        break;
    case NODE_AGGREGATE:
        layout.pieces[last_of(layout, node)].text = "};";
        lay_out_final_body(layout, node, node->body, is_long(node->body));
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_OUTPUT:
    case NODE_CONTEXT:
    case NODE_STEP:
    case NODE_TRANSACTION:
    case NODE_FINALLY:
        lay_out_final_body(layout, node, node->body, is_long(node->body));
        break;
    default:
        break;
    }
}

static void lay_out_node(Layout layout, const Node *node, const Node *parent) {
    if (node->nullable)
        glue(layout, last_of(layout, node));
    lay_out_bare_list(layout, node->keys);
    lay_out_type(layout, node, parent);
    lay_out_expression(layout, node, parent);
    lay_out_statement(layout, node);
    Nodes children = node_children(node);
    FOR_EACH (child, children)
        lay_out_node(layout, child, node);
}

/* Tokens */

static void mark_ends(Tokens tokens, Nodes nodes, bool *ends_something) {
    FOR_EACH (node, nodes) {
        bool leaves_out_semicolon =
            node->kind == NODE_FIELD || node->kind == NODE_CHECK || node->kind == NODE_CASE;
        ends_something[token_at(tokens, node->span.end) - !leaves_out_semicolon] = true;
        mark_ends(tokens, node_children(node), ends_something);
    }
}

static Tokens without_spare_punctuation(Nodes job, Tokens tokens) {
    bool *ends_something = pool_allocate(tokens.count * sizeof(bool));
    mark_ends(tokens, job, ends_something);
    Tokens kept = {0};
    FOR_EACH (token, tokens) {
        bool spare = token.kind == ';'
                         ? !ends_something[token_index]
                         : token.kind == ',' && bracket_step(tokens.items[token_index + 1].kind) < 0;
        if (!spare)
            PUSH(kept, token);
    }
    return kept;
}

static bool is_spaced(int before, int kind) {
    if (before == TOKEN_NUMBER && kind == '.')
        return true;
    return !IS_ONE_OF(before, '(', '[', '.', TOKEN_RANGE, '@') &&
           !IS_ONE_OF(kind, ')', ']', ',', ';', ':', '.', TOKEN_RANGE);
}

Layout lay_out(Nodes job, Tokens tokens) {
    Layout layout = {without_spare_punctuation(job, tokens), pool_allocate(tokens.count * sizeof(Piece))};
    FOR_EACH (token, layout.tokens) {
        Piece *piece = &layout.pieces[token_index];
        piece->text = token.kind == TOKEN_CAST ? pool_printf("(%s)", token.text) : span_text(token.span);
        piece->gap.space = token_index > 0 && is_spaced(kind_at(layout, token_index - 1), token.kind);
    }
    const Node file = {.kind = NODE_STEP};
    const Gap new_line = {.group = NEW(Group), .always = true, .statement = true};
    FOR_EACH (statement, job) {
        layout.pieces[first_of(layout, statement)].gap = new_line;
        lay_out_node(layout, statement, &file);
    }
    layout.pieces[layout.tokens.count - 1].gap = new_line;
    return layout;
}
