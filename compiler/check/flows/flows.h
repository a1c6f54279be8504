/* The graph of a step: its sources, maps, other flows and targets. */
#ifndef MAPC_CHECK_FLOWS_FLOWS_H
#define MAPC_CHECK_FLOWS_FLOWS_H

#include "check/expressions/expressions.h"

/* joins.c */
Nodes conjuncts(Node *condition);
Expr *check_conjuncts(Checker *c, Nodes conditions); /* NULL for none; it assumes them */
/* Takes out of `conditions` what a table can hash. `later` are loop heads that the keys cannot see. */
Join check_join(Checker *c, Flow *flow, Name name, Nodes *conditions, Nodes later);
Table *load_table(Checker *c, Table *table); /* gives the one to use, which may be an earlier equal */
Table *kept_table(Flow *flow);

/* endpoints.c: `use` is one of the first four FormatFlags. */
Endpoint *check_endpoint(Checker *c, const Node *call, FormatFlags use, const char *flow, const Type *row);
Expr *check_connection_name(Checker *c, const Node *node);
Connection *check_connection(Checker *c, Declaration *declaration);
Expr *check_object_list(Checker *c, Nodes nodes, size_t first);

/* passwords.c */
void check_passwords(Checker *c, const Endpoint *connection);
/* For an address that reaches its connection by an assignment, an argument or a function. */
Expr *note_if_address(Checker *c, Expr *literal, Span span);
void check_noted_addresses(Checker *c);

/* flows.c */
bool is_flow_statement(const Node *node);
void check_flows(Checker *c, Nodes nodes, Step *step);
FlowName *find_flow_name(const Checker *c, const char *name);
Flow *find_any_flow(Checker *c, Name name); /* NULL after an error */
Flow *find_flow(Checker *c, Name name);     /* the same, but not an input with arguments */
Flow *use_flow(Checker *c, Name name);      /* the same, as a flow of this step */
Flow *in_this_step(Checker *c, Flow *flow);
Operation *begin_operation(Checker *c, OperationKind kind, Span span, Flow *input);
void end_operation(Checker *c, Operation *operation);
Flow *add_output(Checker *c, Operation *operation, Name name, const Type *type); /* hidden without a span */
Variable *row_variable(Flow *flow, const char *name);
Variable *bind_row(Checker *c, Flow *flow, Name name);
void check_wiring(Checker *c); /* once every step is checked */

/* maps.c */
void check_map(Checker *c, const Node *node);
Operation *begin_map(Checker *c, Span span, Flow *input, Variable *row);
Variable *add_output_row(Operation *map, Statements *body, Name name, const Type *type);
Expr *check_deferred(Checker *c, const Binding *binding);

/* lookups.c: gives NULL after an error. */
Statement *check_lookup(Checker *c, const Node *node, Statements *body);

/* reshaping.c */
void check_reshaping(Checker *c, const Node *node);
Projection *check_keys(Checker *c, Flow *flow, const Node *node);
const char *key_name(const Node *key);
void add_projected(Projection *projection, const char *name, Expr *value);

/* aggregates.c */
void check_aggregate(Checker *c, const Node *node);
Expr *check_accumulation(Checker *c, Reduction reduction, const Node *node, const Type *expected);

#endif
