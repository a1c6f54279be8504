/* What is around the flows: files, params, functions, statements, steps and tests. */
#ifndef MAPC_CHECK_PROGRAM_PROGRAM_H
#define MAPC_CHECK_PROGRAM_PROGRAM_H

#include "check/checker.h"

/* functions.c */
Function *check_function(Checker *c, Declaration *declaration);
Expr *check_invocation(Checker *c, Declaration *declaration, const Node *node);

/* statements.c: each says whether the end of what it checked can be reached. */
bool check_block(Checker *c, Nodes nodes, Statements *body);
bool check_statement(Checker *c, Node *node, Statements *body);
Variable *check_variable(Checker *c, const Node *node, Statements *body, bool assignable);
void check_assignment(Checker *c, const Node *node, Statements *body);

/* steps.c */
bool check_actions(Checker *c, Nodes nodes, Statements *body);
bool check_control_action(Checker *c, Node *node, Statements *body); /* false for other statements */
void share_with_steps(Checker *c, Statement *loop); /* lets the steps inside a loop see its variables */

/* actions.c: false for other calls. */
bool check_action_call(Checker *c, const Node *call, Statements *body);
void check_load_context(Checker *c, const Node *node, Statements *body);
void note_action(Checker *c, Span span);
Expr *print_expr(Checker *c, Expr *value);

/* modules.c */
Module *load_module(Checker *c, const Source *source);
void check_module(Checker *c, Module *module);
void check_run(Checker *c, const Node *node, Statements *body);
Module *check_root(Checker *c, const Source *source);
Checker *new_checker(Diagnostics *diagnostics);
const char *path_beside(const Source *source, const char *path);

/* secrets.c */
void note_if_secret(Checker *c, Span declaration, const Expr *value);
const Type *secret_if_noted(const Checker *c, Span declaration, const Type *type);
void note_outer_secret(Checker *c, const Type *type); /* of the params, globalMap or a function's result */
void note_returned_secret(Checker *c, const Expr *value);
void mark_noted_fields(const Checker *c, const Record *record);
void follow_secrets_in_global_map(Checker *c, Expr *call, Exprs arguments);
Module *check_in_rounds(Checker *c, Module *(*check)(Checker *c, const void *subject), const void *subject);

/* rehearsals.c */
void check_tests(Checker *c, Module *module);
const Node *test_value_of_param(const Checker *c, const char *name); /* NULL if the test gives none */
Expr *test_files(Checker *c, const Type *type);

/* params.c */
void check_params(Checker *c, Module *module);
void add_param_defaults(Checker *c, Module *module, Statements *body);
void add_param_arguments(Checker *c, Module *child, const Node *run, Statements *body);
Expr *load_param_expr(Expr *record, Expr *name, Expr *value);

#endif
