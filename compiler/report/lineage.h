/* A job as boxes of panels of cells, as the report draws it, with the traces that connect the cells. */
#ifndef MAPC_REPORT_LINEAGE_H
#define MAPC_REPORT_LINEAGE_H

#include "check/job.h"
#include "report/trace.h"

typedef enum CellKind {
    CELL_COLUMN,
    CELL_CLAUSE, /* a `where`, a lookup's condition or a loop; its name is its text */
    CELL_ROWS,   /* which rows a flow has, and in what order; its name is the clause that says so, or empty */
} CellKind;

typedef struct Cell {
    CellKind kind;
    size_t number;
    const char *name;
    const char *path, *external_path; /* such as lines[].sku, in the job and in the file */
    const Type *type;
    Span span;
    Trace *trace;
    struct Panel *panel;
    struct Cell *parent;
    bool is_origin; /* a column of an input, or a param */
    bool is_state;  /* a variable that lives across rows */
    bool is_unused; /* an origin that bears on nothing that the job writes or does */
} Cell;

typedef VECTOR(Cell *) Cells;

typedef enum PanelKind {
    PANEL_MAIN,
    PANEL_LOOKUP,
    PANEL_VARIABLES,
    PANEL_OUTPUT,
    PANEL_REJECTS,
    PANEL_TARGET,
    PANEL_PARAMS,
} PanelKind;

typedef struct Panel {
    PanelKind kind;
    size_t number;
    const char *name;
    const char *note; /* such as "inner join", or NULL */
    struct Box *box;
    const Flow *flow;     /* that it makes or writes */
    struct Panel *feeder; /* that makes the flow which it takes */
    Cells cells;
    Trace *rows;
} Panel;

/* What an endpoint reads or writes, named as OpenLineage does. */
typedef struct Dataset {
    const char *space, *name;
    bool is_stored; /* a file or a table, which a later step may read */
} Dataset;

typedef struct Box {
    const char *kind; /* "input", "write", "map", "aggregate" and so on */
    const char *name;
    Span span;
    const Step *step;
    const Endpoint *endpoint;
    Dataset dataset;
    VECTOR(Panel *) panels;
} Box;

typedef struct Lineage {
    const Job *job;
    Graph graph;
    VECTOR(Box *) boxes; /* the params first */
    size_t cell_count, panel_count;
} Lineage;

Lineage *trace_job(const Job *job);

typedef struct Origin {
    const Cell *cell;
    Uses uses;
} Origin;

typedef VECTOR(Origin) Origins;
typedef VECTOR(const Formula *) Formulas;

/* How far a question is followed. */
typedef enum Reach {
    REACH_CELLS,    /* to the nearest cells */
    REACH_DATASETS, /* to the inputs */
    REACH_ALL,      /* and through an input that an earlier step wrote */
} Reach;

Origins origins_of(Lineage *lineage, const Trace *trace, Reach reach);   /* in the order of the job */
Formulas formulas_of(Lineage *lineage, const Trace *trace, Reach reach); /* the nearest first */

const char *dataset_key(Dataset dataset); /* a name for it, to put in a table */
bool is_target(const Box *box);
bool is_leaf_column(const Cell *cell);
const char *name_of_use(Use use);

#endif
