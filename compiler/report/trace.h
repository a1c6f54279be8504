/* The graph of what bears on what. A trace stands for one value in a job, and links to those behind it. */
#ifndef MAPC_REPORT_TRACE_H
#define MAPC_REPORT_TRACE_H

#include "check/type.h"

/* How one value bears on another. Of the direct uses, a later one hides an earlier one on the same way. */
typedef enum Use {
    USE_COPY,
    USE_COMPUTE,
    USE_AGGREGATE,
    USE_HASH,
    USE_CONDITION, /* from here on, indirect */
    USE_JOIN,
    USE_FILTER,
    USE_GROUP,
    USE_SORT,
    USE_COUNT,
} Use;

typedef unsigned Uses; /* a bit for each Use */
#define ONLY(use) (1U << (use))
enum { DIRECT_USES = ONLY(USE_CONDITION) - 1 };

typedef struct Trace Trace;
typedef VECTOR(Trace *) Traces;

typedef struct Link {
    Trace *source;
    Use use;
} Link;

typedef VECTOR(Link) Links;

/* Where the job gives a value. */
typedef struct Formula {
    Span statement, value;
    bool is_written; /* and not implied, as by `flow.*` */
    bool is_plain;   /* it only names another value */
    bool has_parts;  /* it gives a record or a list */
    bool is_partial; /* it may lie inside another formula */
} Formula;

/* A record has a part for each field, and a list one for all its items; their own links say whether they are
   there, and which items. A trace without parts stands for all that its value holds. NULL stands for null. */
struct Trace {
    Links links;
    Traces parts;
    Formula *formula;
    struct Cell *cell; /* that shows it */
    bool is_constant;
    bool is_written_out; /* a list whose items stand in the job, so a loop over it aggregates nothing */
    bool is_global;
    bool is_parameter; /* of a function */
    Trace *argument;   /* for a parameter, in the call at hand */
    unsigned search;   /* the last that reached it, and with which uses */
    Uses uses;
};

typedef struct Graph {
    size_t size;
    unsigned search;
    Links pending;
    Traces reached;
} Graph;

Trace *new_trace(Graph *graph);
Trace *trace_for(Graph *graph, const Type *type); /* with parts, down to where a schema contains itself */
Trace *trace_part(Trace *trace, size_t index);
Trace *copy_of(Graph *graph, Trace *trace);  /* has links of its own, and shares the parts */
Trace *whole_of(Graph *graph, Trace *trace); /* a trace without parts, for all that it holds */

void add_link(Trace *target, Trace *source, Use use);
void link_whole(Trace *target, Trace *source, Use use);     /* to the source and all its parts */
void link_parts(Trace *target, Trace *source, Use use);     /* each part to its counterpart */
void link_all_parts(Trace *target, Trace *source, Use use); /* each part to the source itself */

/* All that lies behind a trace, but not behind one for which `ends` holds; that may be NULL. Each has its
   `uses` set. The result holds until the next search. */
Traces search_behind(Graph *graph, const Trace *start, bool (*ends)(const Trace *trace));

#endif
