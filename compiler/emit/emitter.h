/* The emitter's state, and what its files offer one another. Each part of the program is written when it is
   first needed, ahead of what needs it, so nothing unused appears. */
#ifndef MAPC_EMIT_EMITTER_H
#define MAPC_EMIT_EMITTER_H

#include "check/job.h"
#include <stdint.h>

enum { MAX_C_STRING = 4095 }; /* the longest string literal that ISO C promises */

typedef struct Line {
    int depth;
    const char *text;
    const bool *read; /* if there is one, the line stays only if this ends up as `if_read` */
    bool if_read;
    /* If there is one, this stands for `group_size` lines, and has the last one's text. */
    const struct Line *group;
    size_t group_size;
} Line;

typedef VECTOR(Line) Lines;

/* The C function that is being written. */
typedef struct Body {
    Lines lines;
    int depth;
    Strings names; /* of the locals in scope */
    NameTable in_scope;
    const char *leave;  /* the statement that returns after a fault */
    bool runs_for_rows; /* so what they have in common is computed once */
    bool uses_task, uses_stage;
    bool may_have_failed, saw_secret; /* since the last test for a fault */
    bool can_fail;
    /* The tests for a fault that name no place: how many, the last, and the line after the `if`s that it
       ends. */
    size_t plain_tests, last_test, after_last_test;
    int expression_depth; /* statements inside an expression leave faults to the statement around them */
    const Expr *whole_statement; /* its value goes nowhere else, so it needs no temporary */
    const Map *map;
} Body;

typedef struct Emitter {
    Job *job;
    Body *body;
    Lines types, tables, globals, functions;
    Body preparation, clean_up;
    bool has_connections, needs_iconv;
    NameTable global_names, local_names, struct_tags;
    NameTable made;         /* C names, by a key for what they were made for */
    NameTable tokens;       /* of each source */
    NameTable applications; /* that a comment has quoted */
    NameTable headers, extern_files;
} Emitter;

/* How tightly a piece of C binds, which decides where it needs parentheses. */
typedef enum Tightness { BINDS_AS_CHOICE, BINDS_AS_BINARY, BINDS_AS_UNARY, BINDS_TIGHTLY } Tightness;

typedef struct Value {
    const char *text;
    Tightness tightness;
    const char *infix;       /* of a binary expression */
    const char *pointer;     /* if the value is *pointer */
    const char *initializer; /* of a compound literal: its braces */
    bool is_place;           /* its address can be taken */
} Value;

/* lines.c */
void add_line(Lines *lines, int depth, const char *format, ...) __attribute__((format(printf, 3, 4)));
void line(Emitter *e, const char *format, ...) __attribute__((format(printf, 2, 3)));
size_t open_block(Emitter *e, const char *format, ...) __attribute__((format(printf, 2, 3)));
void leave_scope(Emitter *e, size_t scope); /* of a block whose closing brace opens the next */
void close_block(Emitter *e, size_t scope);
void open_initializer(Emitter *e, const char *opening); /* of a call's last argument */
void close_initializer(Emitter *e);
void add_definition(Lines *lines, const char *declared, Strings items); /* an item may be a comment */
void blank_line(Lines *lines);

/* render.c */
const char *render_lines(Lines lines);
const char *fill_template(const char *name, const char *const *slots); /* slot, text, ..., NULL */

/* spelling.c: a comment starts with // and may have several lines. A span without a source gives NULL. */
const char *c_string(const char *text, size_t size);
const char *quoted(const char *text); /* NULL gives NULL, the C word */
const char *comment_text(const char *text);
const char *place_of(const Emitter *e, Span span); /* job.map:12 */
const char *place_comment(const Emitter *e, Span span);
const char *placed_comment(const Emitter *e, Span span, const char *text);
const char *source_comment(Emitter *e, Span span);

/* names.c */
const char *unique_name(NameTable *taken, const char *name);
const char *global_name(Emitter *e, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *local_name(Emitter *e, const char *name);
const char *made_for(const Emitter *e, const char *role, const void *thing);
const char *remember(Emitter *e, const char *role, const void *thing, const char *name);

/* types.c */
const char *c_type(Emitter *e, const Type *type);
const char *struct_name(Emitter *e, Record *record);
const char *declaration(const char *type, const char *name);
const char *pointer_to(const char *type);
const char *kind_constant(TypeKind kind);
const char *zero_of(Emitter *e, const Type *type);
const char *record_table(Emitter *e, Record *record); /* its address */
const char *type_table(Emitter *e, const Type *type);

/* variables.c */
bool is_pointer(const Variable *variable);
const char *variable_name(Emitter *e, Variable *variable);
const char *variable_type(Emitter *e, const Variable *variable);
void declare_variable(Emitter *e, Variable *variable, const char *value);
void declare_if_read(Emitter *e, Variable *variable, const char *value);
const char *parameter(Emitter *e, Variable *variable);

/* operands.c */
Value tight(const char *text);
Value place(const char *text);
const char *parenthesized(Value value, Tightness least);
const char *as_initializer(Value value);
const char *task(Emitter *e);
const char *fallible_task(Emitter *e);
const char *emit_expr(Emitter *e, Expr *expr);
const char *emit_temporary(Emitter *e, const Type *type, const char *name, const char *value);
const char *emit_stored(Emitter *e, Expr *expr, const char *name); /* a temporary, unless it has one */
const char *emit_held(Emitter *e, const Expr *expr, const char *name, const char *value); /* in a temporary */
Value *values_in_order(Emitter *e, Exprs exprs);
Strings emit_in_order(Emitter *e, Exprs exprs);

/* What an expression needs to run before it, kept aside until it is known where that goes. */
typedef struct Aside {
    Lines lines;
    Value value;
    bool may_fail;
} Aside;

Aside emit_aside(Emitter *e, Expr *expr);
void place_aside(Emitter *e, const Aside *aside);

/* expressions.c */
Value emit_value(Emitter *e, Expr *expr);

/* once.c */
bool is_computed_once(const Emitter *e, Expr *expr);
Value emit_once(Emitter *e, Expr *expr);

/* literals.c */
const char *emit_literal(Emitter *e, const Expr *literal);
const char *emit_decimal_of_text(Emitter *e, const Expr *call); /* NULL unless it reads a sound literal */
const char *emit_list(Emitter *e, Expr *list);
bool is_plain_record(Expr *block); /* one that a compound literal can stand for */
Value emit_plain_record(Emitter *e, const Expr *block);

/* choices.c */
Value emit_logic(Emitter *e, Expr *expr);
Value emit_conditional(Emitter *e, Expr *expr);
Value emit_try(Emitter *e, Expr *expr);

/* statements.c */
void emit_statements(Emitter *e, Statements statements);
bool does_nothing(const Statement *statement);
void check_fault(Emitter *e, Span span, const char *column);
const char *emit_condition(Emitter *e, Expr *condition, Span span);

/* loops.c */
void emit_while(Emitter *e, const Statement *statement);
void emit_for_item(Emitter *e, const Statement *loop);
void emit_for_row(Emitter *e, const Statement *loop);
const char *mark_for_relief(Emitter *e, const Statement *loop);

/* joins.c */
void emit_lookup(Emitter *e, Statement *statement);
const char *emit_find(Emitter *e, const Join *join, const char *table, const char *function);
const char *emit_key(Emitter *e, const Join *join);
const char *table_name(Emitter *e, Table *table);

/* functions.c */
Body *begin_function(Emitter *e); /* gives the one that was being written */
Body *begin_row_function(Emitter *e);
const char *function_text(const Body *body);
void end_function(Emitter *e, Body *outer, const char *comment, const char *head, const char *parameters);
const char *function_name(Emitter *e, Function *function);
const char *bind_untyped(Emitter *e, Variable *pointer, const char *name); /* gives the void * parameter */
const char *row_callback(Emitter *e, Function *function);
void emit_section_call(Emitter *e, Statement *call);

/* externs.c */
void emit_extern_body(Emitter *e, const Function *function);

/* maps.c */
const char *map_function(Emitter *e, const Operation *operation);

/* endpoints.c */
const char *emit_options(Emitter *e, const Endpoint *endpoint, Strings values);
const char *emit_endpoint(Emitter *e, const Endpoint *endpoint, const char *role);
const char *connection_function(Emitter *e, Connection *connection);

/* operators.c */
const char *emit_operator_of(Emitter *e, const Operation *operation);
const char *reloader_spec(Emitter *e, Table *table);

/* steps.c */
void emit_step(Emitter *e, Step *step);

#endif
