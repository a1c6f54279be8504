/* A checked job: its steps, and in each the graph of flows and the operations between them. */
#ifndef MAPC_CHECK_JOB_H
#define MAPC_CHECK_JOB_H

#include "check/code.h"
#include "check/formats.h"
#include "syntax/diagnostics.h"

typedef struct Operation Operation;

typedef struct Flow {
    const char *name;
    Span span;
    const Type *type; /* of its rows */
    bool hidden;      /* the checker made it, between two halves of one operation */
    const Node *node; /* the declaration that makes it, unless it is hidden */
    struct Step *step;
    Operation *producer;
    bool consumed, holds_errors;
    bool takes_rest;               /* an `otherwise` or `duplicates` flow */
    struct Reload *reload;         /* of an input with arguments */
    struct Flow *replay;           /* stands for it in the later step that was checked last */
    VECTOR(struct Table *) tables; /* that the operations of its own step look it up in */
    struct Table *kept;            /* holds its rows for later steps, if any reads them */
    const char *c_name;            /* set by the emitter */
} Flow;

typedef VECTOR(Flow *) Flows;

/* A record computed from a row, such as its keys. */
typedef struct Projection {
    Variable *row;
    Record *record;
    Exprs values;
} Projection;

typedef struct OptionValue {
    const FormatOption *declaration;
    Expr *value;
} OptionValue;

/* A source, a target or a connection, as the job configures it. */
typedef struct Endpoint {
    const Format *format;
    Span span;
    const char *flow;
    Record *record;
    VECTOR(OptionValue) options;
    const char *path_spelling;
    Function *path_of_row;
    bool rejects;
    bool sharded; /* set by the plan */
} Endpoint;

/* The value that the job gives for the option, or NULL. */
const Expr *option_named(const Endpoint *endpoint, const char *name);

typedef struct Connection {
    const char *name;
    Endpoint *endpoint;
    const char *c_name; /* set by the emitter */
} Connection;

/* An input with arguments, which a lookup reads again at each row. */
typedef struct Reload {
    Variable *arguments; /* a record */
    Endpoint *endpoint;
    bool cached;
} Reload;

typedef struct Table {
    const char *name;
    Flow *flow;
    Projection *keys; /* NULL for none */
    bool nulls_match;
    bool outlives_step;
    Reload *reload;
    bool *kept;                    /* set by the plan: for each field, whether anything reads it */
    const char *c_name, *c_loader; /* set by the emitter */
} Table;

typedef struct Map {
    Variable *row;
    Statements body;
    Variable *state;     /* a record of its `state` variables, or NULL */
    Statements setup;    /* gives them their starts */
    Statements on_error; /* one call of a section, if it has `errors` outputs */
    VECTOR(Lookup *) lookups;
    bool ordered, shares_state, loops; /* set by the plan */
} Map;

typedef struct Accumulator {
    const char *function; /* the runtime's mc_aggregate_function */
    int argument;         /* among the projection's values; -1 for none */
    Expr *separator;
    Span span;
} Accumulator;

typedef enum OperationKind {
    OPERATION_READ,      /* endpoint, check; its outputs are the rows and the rejects */
    OPERATION_REPLAY,    /* table: the rows of an earlier step's flow */
    OPERATION_WRITE,     /* endpoint; its output is the rejects */
    OPERATION_MAP,       /* map */
    OPERATION_LOAD,      /* table */
    OPERATION_SORT,      /* projection, descending; the plan sets count if only so many rows are wanted */
    OPERATION_DISTINCT,  /* projection */
    OPERATION_AGGREGATE, /* projection, key_count, accumulators */
    OPERATION_UNION,
    OPERATION_LIMIT, /* count */
} OperationKind;

struct Operation {
    OperationKind kind;
    Span span;
    Flows inputs, outputs;
    VECTOR(Table *) tables; /* that must be full before it starts */
    Endpoint *endpoint;
    Function *check;
    Map *map;
    Table *table;
    Projection *projection;
    VECTOR(bool) descending;
    size_t key_count;
    VECTOR(Accumulator) accumulators;
    Expr *count;
};

typedef struct Step {
    Span span;
    VECTOR(Operation *) operations; /* each after those that it depends on */
} Step;

typedef struct Param {
    Span span;
    Field *field;
    Expr *fallback;
    const char *fallback_spelling;
    Exprs context_values;
} Param;

/* What a name in the job's text refers to, for editors. */
typedef struct Reference {
    Span span, declaration;
    const Type *type;
    const Builtin *builtin;
} Reference;

/* The type that an expression was found to have. */
typedef struct Typing {
    const Node *node;
    const Type *type;
} Typing;

/* An editor puts this name where its cursor is, to learn which names could stand there. */
#define CURSOR_NAME "mapc_cursor"

typedef struct Job {
    const char *name;
    const Source *source;
    Variable *context; /* a record of the params */
    VECTOR(Param) params;
    Strings context_names;
    Statements body;

    /* These take in the jobs that it runs. */
    VECTOR(Step *) steps;
    VECTOR(const Source *) sources;
    VECTOR(Reference) references;
    VECTOR(Typing) typings;
    VECTOR(Span) refused_nulls; /* the values that may be null where none is allowed */
    Strings completions;        /* for CURSOR_NAME */
    Strings tests;              /* their names; of this job alone */
    Span first_action;          /* that changes something outside the flows; no source if there is none */
    const char *shard_obstacle; /* set by the plan */
} Job;

/* The job is whole only if no error was reported. */
Job *check_job(const Source *source, Diagnostics *diagnostics);

/* The job without its writes and actions. One of its tests gives it rows and says which to expect; or it
   reads its own inputs and shows so many rows of each flow. */
Job *check_test(const Source *source, size_t test, Diagnostics *diagnostics);
Job *check_preview(const Source *source, int rows, Diagnostics *diagnostics);

/* A job that prints the expression, with the declarations of `job`, which may be NULL. */
Job *check_evaluation(const Source *expression, const Source *job, Strings settings,
                      Diagnostics *diagnostics);

#endif
