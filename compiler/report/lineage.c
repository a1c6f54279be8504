/* Traces a whole job, and answers what lies behind a value. */

#include "report/tracer/tracer.h"

#include <stdlib.h>

const char *dataset_key(Dataset dataset) {
    return pool_printf("%s\n%s", dataset.space, dataset.name);
}

bool is_leaf_column(const Cell *cell) {
    return cell->kind == CELL_COLUMN && cell->trace->parts.count == 0;
}

bool is_target(const Box *box) {
    return box->panels.items[0]->kind == PANEL_TARGET;
}

const char *name_of_use(Use use) {
    static const char *const names[USE_COUNT] = {"copied", "computed", "aggregated", "hashed", "condition",
                                                 "join",   "filter",   "group",      "sort"};
    return names[use];
}

/* An input's rejects hold all its columns, which does not make them used. */
static bool is_input_reject(const Trace *trace) {
    const Panel *panel = trace->cell ? trace->cell->panel : NULL;
    return panel && panel->kind == PANEL_REJECTS && panel->box->endpoint && !is_target(panel->box);
}

static void mark_unused(Tracer *t) {
    FOR_EACH (box, t->lineage->boxes)
        FOR_EACH (panel, box->panels)
            FOR_EACH (cell, panel->cells)
                cell->is_unused = cell->is_origin && box->endpoint;
    Traces used = search_behind(t->graph, t->effects, is_input_reject);
    FOR_EACH (trace, used)
        if (trace->cell)
            trace->cell->is_unused = false;
}

Lineage *trace_job(const Job *job) {
    Lineage *lineage = NEW(Lineage);
    lineage->job = job;
    Graph *graph = &lineage->graph;
    Frame actions = {0};
    Tracer tracer = {.lineage = lineage, .graph = graph, .frame = &actions}, *t = &tracer;
    t->constant = new_trace(graph);
    t->effects = new_trace(graph);
    t->any_put = new_trace(graph);
    t->every_put = copy_of(graph, t->any_put);
    t->constant->is_constant = t->any_put->is_global = t->every_put->is_global = true;

    Panel *params = add_panel(t, add_box(t, "params", "context", (Span){0}), PANEL_PARAMS, "context");
    add_row_cells(t, params, job->context->type, slot_of(t, job->context)->trace);
    FOR_EACH (cell, params->cells)
        cell->is_origin = true;
    trace_statements(t, job->body);
    mark_unused(t);
    return lineage;
}

static bool has_cell(const Trace *trace) {
    return trace->cell;
}

static bool is_stored(const Trace *trace) {
    return trace->cell && trace->cell->panel->kind == PANEL_TARGET;
}

static Traces search(Lineage *lineage, const Trace *trace, Reach reach) {
    return search_behind(&lineage->graph, trace,
                         reach == REACH_CELLS      ? has_cell
                         : reach == REACH_DATASETS ? is_stored
                                                   : NULL);
}

static int by_cell(const void *left, const void *right) {
    size_t first = ((const Origin *)left)->cell->number, second = ((const Origin *)right)->cell->number;
    return (first > second) - (first < second);
}

/* Any use of a field implies one of the records and lists around it. Only a count says more than that,
   though the picture also shows which list a loop runs over. */
static void clear_implied_uses(const Origin *origin, Reach reach) {
    Uses kept = origin->uses & DIRECT_USES ? 0 : ONLY(USE_AGGREGATE);
    if (reach == REACH_CELLS)
        kept = ~ONLY(USE_CONDITION);
    for (const Cell *owner = origin->cell->parent; owner; owner = owner->parent)
        owner->trace->uses &= kept;
}

/* A value that is tested for null on its way is not worth calling a condition. */
static Uses telling_uses(Uses uses) {
    if (uses & ~ONLY(USE_CONDITION))
        uses &= ~ONLY(USE_CONDITION);
    return uses & DIRECT_USES & ~ONLY(USE_COPY) ? uses & ~ONLY(USE_COPY) : uses;
}

Origins origins_of(Lineage *lineage, const Trace *trace, Reach reach) {
    Traces behind = search(lineage, trace, reach);
    Origins found = {0}, origins = {0};
    FOR_EACH (source, behind)
        if (source->cell && source != trace && (reach == REACH_CELLS || source->cell->is_origin))
            PUSH(found, (Origin){source->cell, source->uses});
    FOR_EACH (origin, found)
        clear_implied_uses(&origin, reach);
    FOR_EACH (origin, found)
        if (origin.cell->trace->uses)
            PUSH(origins, (Origin){origin.cell, telling_uses(origin.cell->trace->uses)});
    if (origins.count > 1)
        qsort(origins.items, origins.count, sizeof(Origin), by_cell);
    return origins;
}

static bool lies_in_one_of(Formulas formulas, const Formula *formula) {
    FOR_EACH (known, formulas)
        if (span_holds(known->statement, formula->statement) && !known->is_plain)
            return true;
    return false;
}

Formulas formulas_of(Lineage *lineage, const Trace *trace, Reach reach) {
    Traces behind = search(lineage, trace, reach);
    Formulas formulas = {0};
    NameTable seen = {0};
    FOR_EACH (source, behind) {
        const Formula *formula = source->formula;
        if (!formula || !(source->uses & (DIRECT_USES | ONLY(USE_CONDITION))))
            continue;
        const char *place = address_key(formula->value.source->text + formula->value.start);
        if (!name_table_get(&seen, place) && !(formula->is_partial && lies_in_one_of(formulas, formula)))
            PUSH(formulas, formula);
        name_table_put(&seen, place, formula);
    }
    return formulas;
}
