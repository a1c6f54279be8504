/* The report: the lineage as JSON, inside a page whose script draws it. */
#include "report/report.h"
#include "report/shown.h"

#include "base/buffer.h"
#include "emit/emitter.h"
#include "support/embedded.h"
#include <string.h>

static json_t *place_json(const Job *job, Span span) {
    FOR_EACH (source, job->sources)
        if (source == span.source)
            return json_pack("[i, i]", (int)source_index, span_position(span).line);
    return json_null();
}

static json_t *links_json(Lineage *lineage, const Cell *cell) {
    json_t *links = json_array();
    Origins origins = origins_of(lineage, cell->trace, REACH_CELLS);
    FOR_EACH (origin, origins)
        json_array_append_new(links, json_pack("[i, i]", (int)origin.cell->number, (int)origin.uses));
    return links;
}

static const char *type_label(const Cell *cell) {
    const Type *type = cell->type;
    if (type->secret && cell->panel->kind == PANEL_PARAMS)
        return "secret";
    if (is_scalar(type))
        return type_name(type);
    return pool_printf("%s%s", type->kind == TYPE_LIST ? "list" : "record", type->nullable ? "?" : "");
}

static void describe_column(Lineage *lineage, const Cell *cell, json_t *json) {
    Formulas formulas = formulas_of(lineage, cell->trace, REACH_CELLS);
    size_t written = 0;
    FOR_EACH (formula, formulas)
        written += formula->is_written;
    bool is_chosen = written > 1; /* by an `if`, so even a plain name is worth showing */
    Strings texts = {0};
    FOR_EACH (formula, formulas) {
        if (formula_index == 0)
            json_object_set_new(json, "at", place_json(lineage->job, formula->statement));
        if (!formula->is_plain || (formula->is_written && is_chosen))
            PUSH(texts, shown_formula(formula, formula->value));
    }
    if (texts.count == 0 && formulas.count == 1 && formulas.items[0]->is_written)
        json_object_set_new(json, "reference", shown_json(shown_span(formulas.items[0]->value)));
    if (texts.count > 0)
        json_object_set_new(json, "formula", shown_json(join_strings(texts, "  |  ")));
    if (cell->parent) {
        json_object_set_new(json, "parent", json_integer((json_int_t)cell->parent->number));
        json_object_set_new(json, "path", shown_json(cell->path));
    }
    if (cell->is_state)
        json_object_set_new(json, "state", json_true());
    if (cell->is_unused)
        json_object_set_new(json, "unused", json_true());
    json_object_set_new(json, "type", shown_json(type_label(cell)));
}

static json_t *panel_json(Lineage *lineage, const Panel *panel) {
    static const char *const panel_kinds[] = {"main",    "lookup", "variables", "output",
                                              "rejects", "target", "params"};
    static const char *const cell_kinds[] = {"column", "clause", "rows"};
    json_t *cells = json_array();
    FOR_EACH (cell, panel->cells) {
        json_t *json = json_pack("{s:i, s:s, s:o, s:o, s:o}", "id", (int)cell->number, "kind",
                                 cell_kinds[cell->kind], "name", shown_json(cell->name), "at",
                                 place_json(lineage->job, cell->span), "links", links_json(lineage, cell));
        if (cell->kind == CELL_COLUMN)
            describe_column(lineage, cell, json);
        json_array_append_new(cells, json);
    }
    return json_pack("{s:i, s:s, s:o, s:o, s:i, s:o}", "id", (int)panel->number, "kind",
                     panel_kinds[panel->kind], "name", shown_json(panel->name), "note",
                     shown_json(panel->note), "feeder", panel->feeder ? (int)panel->feeder->number : -1,
                     "cells", cells);
}

/* A query goes by its connection. */
static const char *dataset_label(Dataset dataset) {
    if (dataset.is_stored || strcmp(dataset.space, "file") == 0)
        return dataset.name;
    return strchr(dataset.space, ':') ? "" : dataset.space;
}

static json_t *box_json(Lineage *lineage, const Box *box) {
    json_t *panels = json_array();
    FOR_EACH (panel, box->panels)
        json_array_append_new(panels, panel_json(lineage, panel));
    json_t *json = json_pack("{s:s, s:o, s:o, s:o}", "kind", box->kind, "name", shown_json(box->name), "at",
                             place_json(lineage->job, box->span), "panels", panels);
    if (box->step)
        json_object_set_new(json, "step", place_json(lineage->job, box->step->span));
    if (box->endpoint)
        json_object_set_new(json, "endpoint",
                            json_pack("{s:s, s:o, s:o}", "format", box->endpoint->format->name, "text",
                                      shown_json(shown_span(box->endpoint->span)), "dataset",
                                      shown_json(dataset_label(box->dataset))));
    return json;
}

static json_t *model_json(Lineage *lineage, const char *c_text, json_t *counts) {
    const Job *job = lineage->job;
    json_t *sources = json_array(), *boxes = json_array(), *uses = json_array();
    FOR_EACH (source, job->sources) {
        const char *name = source_name(source, job->source);
        json_array_append_new(sources, json_pack("{s:o, s:o, s:o}", "name", shown_json(name), "nameInC",
                                                 shown_json(comment_text(name)), "text",
                                                 shown_json(source->text + source_start(source))));
    }
    FOR_EACH (box, lineage->boxes)
        json_array_append_new(boxes, box_json(lineage, box));
    for (Use use = 0; use < USE_COUNT; use++)
        json_array_append_new(uses, json_string(name_of_use(use)));
    return json_pack("{s:o, s:s, s:o, s:o, s:o, s:o, s:o?}", "name", shown_json(job->name), "version",
                     MAPC_VERSION, "uses", uses, "boxes", boxes, "sources", sources, "c", shown_json(c_text),
                     "counts", counts);
}

/* Without '<', no text of the job can end the script element that holds it. */
static int append_inert(const char *json, size_t size, void *out) {
    for (const char *bracket; (bracket = memchr(json, '<', size)); json = bracket + 1) {
        mc_buffer_append(out, json, (size_t)(bracket - json));
        mc_buffer_append_string(out, "\\u003c");
        size -= (size_t)(bracket + 1 - json);
    }
    mc_buffer_append(out, json, size);
    return 0;
}

static const char *script(void) {
    static const char *const files[] = {"report/model.js", "report/graph.js",   "report/mappings.js",
                                        "report/code.js",  "report/details.js", "report.js"};
    Strings texts = {0};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++)
        PUSH(texts, embedded_file(files[i]));
    return join_strings(texts, "\n");
}

const char *report_page(Lineage *lineage, const char *c_text, json_t *counts) {
    json_t *model = model_json(lineage, c_text, counts);
    mc_buffer data = {0};
    json_dump_callback(model, append_inert, &data, JSON_COMPACT);
    json_decref(model);
    const char *slots[] = {
        "style", embedded_file("report.css"), "model", mc_buffer_string(&data), "script", script(), NULL};
    const char *page = fill_template("report.html", slots);
    mc_buffer_free(&data);
    return page;
}
