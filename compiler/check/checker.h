/* The checker's state, and the names in scope. Each folder has a header for what it offers the others. */
#ifndef MAPC_CHECK_CHECKER_H
#define MAPC_CHECK_CHECKER_H

#include "check/job.h"
#include "syntax/parse.h"

/* A name in scope. Lists of bindings and of facts never change, so two pointers save a scope. */
typedef struct Binding {
    const char *name; /* NULL when the fields of `value` are the names */
    Span span;
    Expr *value;
    bool assignable;
    bool constant;         /* it has one value for all rows of a step */
    bool is_input;         /* `automap` may take its columns */
    Nodes join_conditions; /* of the lookup that found it */
    const char *refusal;   /* why the name cannot be used here */
    struct Deferred *deferred;
    const struct Binding *next;
    size_t position; /* in its list, from 1 at the oldest */
    struct Stretch *stretch;
} Binding;

/* A path, such as row.column, that is known not to be null. */
typedef struct Fact {
    const char *path;
    const struct Fact *next;
} Fact;

typedef struct Scope {
    const Binding *bindings;
    const Fact *facts;
} Scope;

/* A `var` that is computed only if something uses it. */
typedef struct Deferred {
    const Node *node;
    Scope scope;
    Statements *setup;
    Expr *value;
} Deferred;

typedef enum Progress { PROGRESS_NONE, PROGRESS_STARTED, PROGRESS_DONE } Progress;

/* Declarations are checked when they are first needed, so their order in the job is free. */
typedef struct Declaration {
    Node *node;
    Progress progress;
    Record *record;
    Function *function;
    Connection *connection;
} Declaration;

typedef struct FlowName {
    Name name;
    Declaration *declaration;
    Flow *flow; /* NULL until its declaration is checked, and after an error */
    Step *step;
    struct FlowName *next;
} FlowName;

/* One job file with those that it includes. */
typedef struct Module {
    Job *job;
    NameTable schemas, functions, connections; /* of Declaration */
    NameTable included;
    Nodes params, contexts, tests, actions;
    Node *timezone;
    Scope globals;
    bool running; /* its actions are being checked, so to run it now would be a cycle */
    bool has_syntax_errors;
    Section *entry; /* of a job that another runs */
} Module;

typedef enum Place { PLACE_ACTIONS, PLACE_FLOWS, PLACE_FUNCTION } Place;

/* All that depends on where in the job the checker is. */
typedef struct Context {
    Module *module;
    Place place;
    Scope scope;
    Scope step_scope; /* what every flow of the step sees */
    FlowName *flows;
    Step *step;           /* whose flows are being checked */
    Operation *operation; /* that is being checked */
    Function *function;
    struct Builder *builder;
    struct Aggregation *aggregation;
    const char *column; /* whose value is being checked; records and lists in it are named after it */
    Expr *placeholder;  /* ${0} */
    int loop_depth;
} Context;

typedef struct Checker {
    Diagnostics *diagnostics;
    Job *root;
    Context at;
    NameTable modules;  /* by real path */
    NameTable builtins; /* of Overloads, by name */
    struct Rules *rules;
    Record *reject_record, *error_record, *file_record;
    NameTable keys_put;       /* the literal keys of globalMap.put */
    Nodes keys_got;           /* and of globalMap.get */
    Exprs addresses;          /* literals that start as a database's address does */
    bool has_server;          /* a connection that takes a password */
    bool rehearsing;          /* for a test or a preview, which act on nothing outside */
    size_t test_number;       /* from 1; 0 for none */
    const Node *test;         /* that is being run */
    int depth;                /* of declarations and conversions that wait for one another */
    size_t effect_count;      /* of the calls with effects that have been checked so far */
    NameTable secret_holders; /* see secrets.c */
    size_t conversion_size;   /* the fields that the conversion of a record has come to so far */
} Checker;

/* scope.c */
Expr *fail_at(Checker *c, Span span, const char *format, ...) __attribute__((format(printf, 3, 4)));
const char *suggest(Checker *c, const char *misspelt, Strings candidates);
bool wants_suggestion(const Checker *c, const char *misspelt);
Binding *bind(Checker *c, const char *name, Span span, Expr *value);
Binding *bind_again(Checker *c, const Binding *binding); /* a copy, in the present scope */
const Binding *find_binding(const Checker *c, const char *name);
Strings names_in_scope(const Checker *c);
void note_reference(Checker *c, Span span, Span declaration, const Type *type);
const char *binding_name(const Node *node); /* of `x` or `Var.x`, else NULL */
bool is_named(const Node *node, const char *name);
bool any_node(const Node *node, bool (*test)(const Node *node, const void *data), const void *data);
bool mentions(const Node *node, const char *name);
bool enter_nested(Checker *c, Span span); /* false after an error; else leave with c->depth-- */

#endif
