/* The grammar's tools for building nodes. */
#ifndef MAPC_SYNTAX_BUILD_H
#define MAPC_SYNTAX_BUILD_H

#include "syntax/parse_state.h"

Node *make_node(const Node *members);
Nodes only(Node *node);
Nodes append(Nodes nodes, Node *node);

Node *make_literal(NodeKind kind, const Token *token);
Node *make_assignment(Span span, Nodes targets, Nodes sources); /* an ASSIGN or a COPY_EACH */
Node *make_increment(Span span, Node *target, const Token *sign);
Node *make_range(Parser *parser, Span span, Node *first, Name last);
Node *make_distinct(Span span, Node *first_key, Nodes other_keys);
Node *finish_loop(Span span, Node *loop, Node *group, Node *order, Node *limit); /* a clause may be NULL */

/* Among a flow's keys, a lone `true`, `false` or `null` is the column of that name. */
Nodes column_keys(Nodes keys);

/* In `join(x for x in list order by x, "|")` the separator would pass for a key. */
void refuse_swallowed_argument(Parser *parser, const Node *order);

#endif
