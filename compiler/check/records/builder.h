/* The record that the statements in an output's braces build. */
#ifndef MAPC_CHECK_RECORDS_BUILDER_H
#define MAPC_CHECK_RECORDS_BUILDER_H

#include "check/expressions/expressions.h"
#include "check/records/records.h"

/* One place where a column gets a value, which is converted once the column's type is settled. */
typedef struct Giving {
    Statement *statement;
    Scope scope;
} Giving;

typedef struct Column {
    Name name;
    const Type *declared; /* by the schema or beside the name; else NULL */
    Annotations annotations;
    const Type *annotated; /* the type that the annotations were written for */
    VECTOR(Giving) givings;
    bool copied; /* by flow.*, so a later statement may replace it */
} Column;

/* The columns that have a value on every way to this point. */
typedef struct Given {
    Column *column;
    const struct Given *next;
} Given;

typedef struct Builder {
    RecordPlan plan;
    VECTOR(Column *) columns;
    NameTable columns_by_name;
    const Given *given;
    const Binding *outer_bindings;
    int branch_depth;
    Nodes applications;
    Statement *automap;
    Scope automap_scope;
    bool incomplete; /* after an error, so missing columns are no news */
} Builder;

/* columns.c */
bool check_column_statement(Checker *c, Node *node, Statements *body); /* false for other statements */
Column *give(Checker *c, Name name, Expr *value, Span span, Statements *body);
void check_automap(Checker *c);
void check_application(Checker *c, const Node *node);

/* records.c: these follow the branches of an `if`, and do nothing outside a record. */
typedef struct Branching {
    const Given *before, *first;
} Branching;

Branching begin_branching(Checker *c);
void switch_branch(Checker *c, Branching *branching);
void end_branching(Checker *c, const Branching *branching);
Column *add_column(Builder *builder, Name name);

#endif
