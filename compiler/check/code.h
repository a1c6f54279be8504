/* Checked code: typed expressions and statements, in which every conversion and null test is explicit. */
#ifndef MAPC_CHECK_CODE_H
#define MAPC_CHECK_CODE_H

#include "check/builtins.h"
#include "check/type.h"

typedef struct Expr Expr;
typedef struct Statement Statement;
typedef VECTOR(Expr *) Exprs;
typedef VECTOR(Statement *) Statements;

typedef enum Storage {
    STORAGE_LOCAL,
    STORAGE_ROW,     /* a local pointer to a record that others own */
    STORAGE_OUTPUT,  /* a local pointer to the row that is being built */
    STORAGE_BUILDER, /* a local list that grows by STATEMENT_APPEND */
    STORAGE_GLOBAL,
} Storage;

typedef struct Variable {
    const char *name;
    Span span;
    const Type *type;
    Storage storage;
    bool holds_names;    /* it is the record of a job's params or of a map's state */
    struct Flow *flow;   /* whose row it is, if it is one */
    struct Table *table; /* through which that row was found */
    const char *c_name;  /* set by the emitter, as is `c_read` */
    bool *c_read;        /* whether the C after its latest declaration reads it */
} Variable;

typedef VECTOR(Variable *) Variables;

typedef struct Function {
    const char *name;
    Span span;
    Variables parameters;
    const Type *result; /* NULL for none */
    Statements body;
    bool has_effects;        /* as Expr */
    const char *extern_file; /* of an extern function, which has no body */

    const char *c_name; /* set by the emitter */
} Function;

typedef enum ExprKind {
    EXPR_LITERAL,      /* text: the digits, the decoded text, true or false */
    EXPR_ZERO,         /* all zero bytes, which is null in a T? */
    EXPR_VARIABLE,     /* variable */
    EXPR_FIELD,        /* operands[0].field */
    EXPR_ITEM,         /* operands[0][operands[1]] */
    EXPR_COUNT,        /* of the items of operands[0] */
    EXPR_SOME,         /* a T as a T? */
    EXPR_PRESENT,      /* whether a T? is not null */
    EXPR_VALUE,        /* the T in a T? that is not null */
    EXPR_OPERATOR,     /* C's own operator `text`, on one or two operands */
    EXPR_CAST,         /* C's own conversion of a number */
    EXPR_CONDITIONAL,  /* operands[0] ? operands[1] : operands[2] */
    EXPR_TRY,          /* operands[0], or operands[1] after a row error */
    EXPR_CONCAT,       /* of all operands */
    EXPR_LIST,         /* of all operands */
    EXPR_BOX,          /* a scalar as an Object */
    EXPR_CALL,         /* of the runtime's function `text`, which `header` declares, with BuiltinFlags */
    EXPR_PREPARED,     /* operands[0], a call on a literal that runs once; `text` is its C type */
    EXPR_INVOKE,       /* of `function` */
    EXPR_PARSE,        /* of a record by `endpoint` */
    EXPR_BLOCK,        /* runs `body` and gives operands[0] */
    EXPR_CONSTANT,     /* `text` is C */
    EXPR_C_STRING,     /* `text` as a C string */
    EXPR_ADDRESS,      /* of operands[0] */
    EXPR_TYPE_TABLE,   /* the runtime's mc_type for `subject` */
    EXPR_RECORD_TABLE, /* the runtime's mc_record for `subject` */
    EXPR_CONNECTION,   /* connection */
} ExprKind;

struct Expr {
    ExprKind kind;
    const Type *type;
    Span span;
    Exprs operands;
    Statements body;
    const char *text;
    size_t text_size;
    const char *header;
    unsigned flags;
    Variable *variable;
    Field *field;
    Function *function;
    const Type *subject;
    struct Endpoint *endpoint;
    struct Connection *connection;
    bool is_character; /* a literal in single quotes */
    bool has_effects;  /* on what rows share, such as a sequence */
    bool is_written;   /* a cast that the job spells out, so a double stays one beside a decimal */
    bool is_lent;      /* a list that only the call which takes it reads, so it needs no copy */
    bool is_count;     /* a long that may go in an int without a cast */
};

/* C compilers take more than linear time over one function. */
enum { MAX_COLUMNS_IN_FUNCTION = 100 };

/* Statements that become a C function of their own, which takes the local variables that they use. */
typedef struct Section {
    const char *name;
    Span span;
    const char *note; /* says what it does, in place of the job's text */
    Statements body;
    bool outlined;        /* it exists to keep its caller small */
    Variables parameters; /* set by the plan, as is `planned` */
    bool planned;
    const char *c_name; /* set by the emitter, as is `can_fail` */
    bool can_fail;
} Section;

/* What a section's variable stands for at one call. */
typedef struct Argument {
    Variable *parameter;
    Expr *value;
} Argument;

/* The rows of a table that fit a condition. */
typedef struct Join {
    struct Table *table;
    Expr *guard;    /* if it is false there are none; may be NULL */
    Exprs key;      /* a value for each of the table's keys */
    Expr *residual; /* tested on each candidate; may be NULL */
} Join;

typedef struct Lookup {
    Join join;
    MatchMode mode;
    Variable *candidate; /* the row that `residual` and `filter` see */
    Expr *filter;
    Exprs reload_arguments;
    bool repeats;          /* a loop before it makes it run several times for one row */
    const Statement *miss; /* of an inner lookup: the `if` that deals with a miss */
    bool batched;          /* set by the plan: the whole batch is probed before its first row is mapped */
    const char *c_match;   /* set by the emitter */
} Lookup;

typedef enum StatementKind {
    STATEMENT_DECLARE,  /* variable = value */
    STATEMENT_ASSIGN,   /* target = value */
    STATEMENT_APPEND,   /* value to variable */
    STATEMENT_EVALUATE, /* value */
    STATEMENT_GROUP,    /* body, in the scope around it */
    STATEMENT_IF,       /* value, body, else_body */
    STATEMENT_WHILE,    /* value, body */
    STATEMENT_FOR_ITEM, /* variable [, index] in value, while `guard` holds: body */
    STATEMENT_FOR_ROW,  /* the same over the rows of `join`, whose residual is part of the body */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,  /* [value] */
    STATEMENT_ADD_ROW, /* declares `variable` as a new row of output `port` */
    STATEMENT_SECTION, /* runs `section` with `arguments` */
    STATEMENT_LOOKUP,  /* declares `variable`, which is null after a miss; with `all`, body runs for each */
    STATEMENT_STEP,    /* wires and runs the flows of `step` */
} StatementKind;

struct Statement {
    StatementKind kind;
    Span span;
    const char *column;   /* that a fault in it names */
    const char *note;     /* generated code says this above it */
    bool quoted;          /* generated code shows the job's text above it */
    bool stands_apart;    /* generated code has a blank line above it */
    bool unchecked;       /* a fault does not end the function here, because what follows deals with it */
    bool multiplies;      /* a loop that can make many output rows of one */
    bool filters;         /* the `where` of a loop */
    VECTOR(Span) applied; /* each `apply` that wraps its value */
    Variable *variable, *index;
    Expr *target, *value, *guard;
    Statements body, else_body;
    size_t port;
    Section *section;
    VECTOR(Argument) arguments;
    Join *join;
    Lookup *lookup;
    struct Step *step;
};

/* A list of expressions, as an argument. */
#define EXPRS(...) exprs_of((Expr *[]){__VA_ARGS__, NULL})
Exprs exprs_of(Expr *const *items);

Variable *new_variable(const char *name, Span span, const Type *type, Storage storage);
Section *new_section(const char *name, Span span, Statements body);

Expr *new_expr(ExprKind kind, const Type *type, Exprs operands);
Expr *retyped(const Expr *expr, const Type *type);
Expr *error_expr(void);
bool is_error(const Expr *expr);
Expr *zero_expr(const Type *type);
Expr *literal_expr(const Type *type, const char *text);
Expr *bool_expr(bool value);
Expr *int_expr(long long value);
Expr *string_expr(const char *text);
Expr *c_string_expr(const char *text);
Expr *constant_expr(const Type *type, const char *text);
Expr *variable_expr(Variable *variable);
Expr *field_expr(Expr *record, Field *field);
Expr *operator_expr(const Type *type, const char *spelling, Exprs operands);
Expr *not_expr(Expr *condition);
Expr *and_expr(Expr *left, Expr *right); /* either may be NULL, for true */
Expr *or_expr(Expr *left, Expr *right);  /* either may be NULL, for false */
Expr *conditional_expr(Expr *condition, Expr *left, Expr *right);
Expr *concat_expr(Exprs parts);
Expr *call_expr(const Type *type, const char *function, unsigned flags, Exprs arguments);
Expr *void_call_expr(const char *function, unsigned flags, Exprs arguments);
Expr *invoke_expr(Function *function, Exprs arguments);
Expr *block_expr(Statements body, Expr *result);
Expr *address_expr(Expr *value);
Expr *table_expr(ExprKind kind, const Type *subject);

/* Whether it costs nothing to evaluate again. */
bool is_path(const Expr *expr);

/* Whether they compute the same, where `left_row` in the one stands for `right_row` in the other. It gives
   false for any that holds statements. */
bool same_expr(const Expr *left, const Expr *right, const Variable *left_row, const Variable *right_row);

Statements without_groups(Statements statements);
const Variable *record_assigned(const Statement *statement); /* of `record.field = value`, else NULL */

/* Each adds a statement to the end of `body`. */
Statement *add_statement(Statements *body, StatementKind kind, Span span);
Expr *add_declaration(Statements *body, const char *name, Expr *value); /* gives the new variable */
Expr *add_builder(Statements *body, const char *name, const Type *item);
Expr *add_pointer(Statements *body, const char *name, Expr *record); /* through which sections can fill it */
Statement *add_assignment(Statements *body, Expr *target, Expr *value);
Statement *add_append(Statements *body, Expr *builder, Expr *value);
Statement *add_evaluation(Statements *body, Span span, Expr *value);
Statement *add_if(Statements *body, Expr *condition);
Statement *add_for_item(Statements *body, const char *name, Expr *list);
Statement *add_section(Statements *body, const char *name, Span span, Statements section_body);

/* The value itself if it is a path, else a variable that `setup` declares for it. */
Expr *evaluated_once(Statements *setup, const char *name, Expr *value);

/* A record made of a value for each field. */
Expr *record_expr(Record *record, Exprs values);

#endif
