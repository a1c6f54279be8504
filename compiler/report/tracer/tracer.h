/* Follows checked code as it would run, with traces in place of values. */
#ifndef MAPC_REPORT_TRACER_TRACER_H
#define MAPC_REPORT_TRACER_TRACER_H

#include "report/lineage.h"

/* Holds a variable's trace. An assignment replaces it, unless the slot is open, as in a loop: then what is
   assigned adds to it, with the conditions from `depth` on. */
typedef struct Slot {
    const Type *type;
    Trace *trace;
    struct Slot *fields; /* of a record that is being built, which then has no trace of its own */
    size_t number;       /* in the order of declaration */
    bool is_open, is_state;
    size_t depth;
    Trace *arms[2]; /* after each branch of the `if` at hand */
    bool is_merged;
} Slot;

typedef struct Change {
    Slot *slot;
    Trace *trace;
} Change;

typedef VECTOR(Change) Changes;

typedef struct AddedRow {
    const Variable *variable;
    Slot *slot;
    Trace *conditions;
} AddedRow;

/* A function, an operation, or the job's actions. */
typedef struct Frame {
    NameTable slots;
    Changes replaced; /* so that a branch can be undone */
    Links conditions; /* that decide whether the code at hand runs, and how often */
    size_t returns, loop_exits;
    Trace *loop;
    size_t loop_depth; /* of the conditions inside that loop */
    Slot *result;
    Slot *faults;  /* what decides whether the code fails, and its message; NULL if that ends the job */
    Trace *caught; /* the faults that a map's `errors` outputs see */
    Box *box;
    VECTOR(AddedRow) added_rows;
} Frame;

typedef struct Tracer {
    Lineage *lineage;
    Graph *graph;
    Frame *frame;
    Trace *constant;
    Trace *effects; /* what the job does besides writing flows */
    size_t effect_count, slot_count;
    NameTable globals, known;   /* by address: slots, and what was made for a flow, a function or a table */
    NameTable global_map;       /* by key */
    Trace *any_put, *every_put; /* to globalMap: under a computed key, and under whatever key */
    NameTable written;          /* the last target's panel, by dataset */
} Tracer;

/* The rows of a flow. */
typedef struct Stream {
    Trace *row, *rows;
    Panel *panel; /* that shows them, or those that they are made from if the flow is hidden */
} Stream;

/* slots.c */
Slot *slot_of(Tracer *t, const Variable *variable);
Slot *declare_slot(Tracer *t, const Variable *variable, Trace *trace);
Slot *declare_record(Tracer *t, const Variable *variable);
void open_slot(Tracer *t, Slot *slot);
void replace_trace(Tracer *t, Slot *slot, Trace *trace);
Trace *read_slot(Tracer *t, const Slot *slot);
Slot *assigned_slot(Tracer *t, const Expr *target);
void assign_trace(Tracer *t, const Expr *target, Trace *value);
void add_to_slot(Tracer *t, const Slot *slot, Trace *place, Trace *value);
Trace *conditions_since(Tracer *t, size_t depth);

/* expressions.c */
Trace *trace_expr(Tracer *t, const Expr *expr);
Trace *computed_from(Tracer *t, Exprs exprs, Use use);
Trace *choice_of(Tracer *t, const Type *type, Trace *condition, Trace *first, Trace *second);
Trace *with_formula(Tracer *t, Trace *value, Formula formula);
bool only_names(Span text);
Trace *note_fault(Tracer *t, Trace *cause); /* gives the cause */
void note_effect(Tracer *t, Trace *value);

/* calls.c */
Trace *trace_call(Tracer *t, const Expr *call);
Trace *trace_invocation(Tracer *t, const Expr *call);
Trace *call_function(Tracer *t, const Function *function, Traces arguments);

/* statements.c */
void trace_statements(Tracer *t, Statements statements);

/* operations.c */
void trace_step(Tracer *t, const Step *step);

/* endpoints.c */
void trace_read(Tracer *t, const Operation *read);
void trace_write(Tracer *t, const Operation *write, const Step *step, Trace *conditions);

/* streams.c */
Stream *add_stream(Tracer *t, Box *box, const Flow *flow);
Stream *stream_of(Tracer *t, const Flow *flow);
Trace *taken_row(Tracer *t, Box *box, PanelKind kind, const char *name, const Flow *flow);
Trace *joined_row(Tracer *t, const Statement *statement);

/* panels.c */
Box *add_box(Tracer *t, const char *kind, const char *name, Span span);
Panel *add_panel(Tracer *t, Box *box, PanelKind kind, const char *name);
Panel *last_panel(const Box *box);
Panel *panel_of(Tracer *t, Box *box, PanelKind kind, const char *name); /* added if there is none */
Cell *add_cell(Tracer *t, Panel *panel, CellKind kind, const char *name, Span span, Trace *trace);
void add_column_cells(Tracer *t, Panel *panel, const Field *field, Trace *trace);
Trace *add_row_cells(Tracer *t, Panel *panel, const Type *type, Trace *row);

#endif
