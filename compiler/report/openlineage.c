/* The job, inputs and outputs of an OpenLineage event, with a column lineage facet on each output. */
#include "report/report.h"
#include "report/shown.h"

static json_t *dataset_json(Dataset dataset) {
    return json_pack("{s:o, s:o}", "namespace", shown_json(dataset.space), "name", shown_json(dataset.name));
}

static void add_once(json_t *array, json_t *item) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_equal(json_array_get(array, i), item)) {
            json_decref(item);
            return;
        }
    }
    json_array_append_new(array, item);
}

static json_t *transformation(Use use) {
    static const char *const subtypes[USE_COUNT] = {"IDENTITY",       "TRANSFORMATION", "AGGREGATION",
                                                    "TRANSFORMATION", "CONDITIONAL",    "JOIN",
                                                    "FILTER",         "GROUP_BY",       "SORT"};
    return json_pack("{s:s, s:s, s:b}", "type", ONLY(use) & DIRECT_USES ? "DIRECT" : "INDIRECT", "subtype",
                     subtypes[use], "masking", use == USE_HASH);
}

/* Two inputs may read one file, and two writes fill one table. `known` finds what such twins added. */
static void add_input_fields(Lineage *lineage, json_t *fields, NameTable *known, const Trace *trace) {
    Origins origins = origins_of(lineage, trace, REACH_DATASETS);
    FOR_EACH (origin, origins) {
        const Box *box = origin.cell->panel->box;
        if (!box->endpoint)
            continue;
        const char *key =
            pool_printf("%p\n%s\n%s", (void *)fields, dataset_key(box->dataset), origin.cell->external_path);
        json_t *transformations = name_table_get(known, key);
        if (!transformations) {
            transformations = json_array();
            name_table_put(known, key, transformations);
            json_t *field = dataset_json(box->dataset);
            json_object_set_new(field, "field", shown_json(origin.cell->external_path));
            json_object_set_new(field, "transformations", transformations);
            json_array_append_new(fields, field);
        }
        for (Use use = 0; use < USE_COUNT; use++)
            if (origin.uses & ONLY(use))
                add_once(transformations, transformation(use));
    }
}

static json_t *facet_for(json_t *outputs, NameTable *known, Dataset dataset) {
    const char *key = dataset_key(dataset);
    json_t *facet = name_table_get(known, key);
    if (facet)
        return facet;
    facet = json_pack("{s:s, s:s, s:{}, s:[]}", "_producer", "urn:mapc:" MAPC_VERSION, "_schemaURL",
                      "https://openlineage.io/spec/facets/1-2-0/ColumnLineageDatasetFacet.json#/$defs/"
                      "ColumnLineageDatasetFacet",
                      "fields", "dataset");
    name_table_put(known, key, facet);
    json_t *output = dataset_json(dataset);
    json_object_set_new(output, "facets", json_pack("{s:o}", "columnLineage", facet));
    json_array_append_new(outputs, output);
    return facet;
}

static void add_output_dataset(Lineage *lineage, json_t *outputs, NameTable *known, const Panel *target) {
    json_t *facet = facet_for(outputs, known, target->box->dataset),
           *fields = json_object_get(facet, "fields");
    FOR_EACH (cell, target->cells) {
        if (!is_leaf_column(cell))
            continue;
        if (!json_object_get(fields, cell->external_path))
            json_object_set_new(fields, cell->external_path, json_pack("{s:[]}", "inputFields"));
        add_input_fields(lineage,
                         json_object_get(json_object_get(fields, cell->external_path), "inputFields"), known,
                         cell->trace);
    }
    add_input_fields(lineage, json_object_get(facet, "dataset"), known, target->rows);
}

json_t *lineage_as_openlineage(Lineage *lineage) {
    json_t *inputs = json_array(), *outputs = json_array();
    NameTable known = {0};
    FOR_EACH (box, lineage->boxes) {
        if (is_target(box))
            add_output_dataset(lineage, outputs, &known, box->panels.items[0]);
        else if (box->endpoint)
            add_once(inputs, dataset_json(box->dataset));
    }
    return json_pack("{s:o, s:o, s:o}", "job",
                     dataset_json((Dataset){.space = "mapc", .name = lineage->job->name}), "inputs", inputs,
                     "outputs", outputs);
}
