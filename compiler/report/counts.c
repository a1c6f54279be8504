/* Finds each panel's row count in the statistics of a run. Nothing but numbers is taken from them. */
#include "report/report.h"
#include "report/shown.h"

#include "job/statistics.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include <string.h>

static bool is_entry_for(const json_t *entry, const Box *box) {
    return same_text(json_string_value(json_object_get(entry, "flow")), box->name);
}

/* The statistics list a flow's readers and writers in the order of the job. Those of the same name in
   several steps are one entry, which the later ones share. */
static json_t *endpoint_count(const Lineage *lineage, const json_t *statistics, const Panel *panel) {
    const Box *box = panel->box;
    bool writes = is_target(box);
    size_t twins = 0;
    for (size_t i = 0; lineage->boxes.items[i] != box; i++) {
        const Box *other = lineage->boxes.items[i];
        twins += other->step == box->step && strcmp(other->kind, box->kind) == 0 &&
                 strcmp(other->name, box->name) == 0;
    }
    const json_t *entries = json_object_get(statistics, writes ? "outputs" : "inputs");
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (is_entry_for(json_array_get(entries, i), box) && twins-- == 0)
            return json_object_get(json_array_get(entries, i), panel->kind == PANEL_REJECTS ? "rejected"
                                                               : writes                     ? "written"
                                                                                            : "rows");
    return NULL;
}

static json_t *output_count(const json_t *statistics, const Panel *panel) {
    const json_t *entries = json_object_get(statistics, "operations");
    json_t *count = NULL;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        json_t *found = json_object_get(json_object_get(entry, "outputs"), panel->name);
        if (found && (!count || is_entry_for(entry, panel->box)))
            count = found;
    }
    return count;
}

static json_t *read_statistics(const Job *job, const char *path) {
    Bytes bytes = read_whole_file(path);
    size_t mark = source_start(source_of_text(path, bytes.data, bytes.size));
    json_error_t error;
    json_t *statistics = json_loadb(bytes.data + mark, bytes.size - mark, 0, &error);
    if (!statistics)
        fail(EXIT_FAULT, "%s:%d: this is not the JSON that a job's --stats writes: %s", path, error.line,
             shown_name(error.text));
    if (json_integer_value(json_object_get(statistics, "format_version")) > MC_STATISTICS_VERSION)
        fail(EXIT_FAULT, "%s is in the format of a later mapc; draw the report with that one", path);
    const char *name = json_string_value(json_object_get(statistics, "job"));
    if (!name || !json_is_array(json_object_get(statistics, "inputs")))
        fail(EXIT_FAULT, "%s: this is not the JSON that a job's --stats writes", path);
    if (strcmp(name, job->name) != 0)
        fail(EXIT_FAULT, "%s holds the counts of the job '%s', not of '%s'", path, shown_name(name),
             job->name);
    return statistics;
}

json_t *read_counts(const Lineage *lineage, const char *path) {
    json_t *statistics = read_statistics(lineage->job, path), *rows = json_object();
    FOR_EACH (box, lineage->boxes)
        FOR_EACH (panel, box->panels) {
            if (!panel->flow)
                continue;
            json_t *count =
                box->endpoint ? endpoint_count(lineage, statistics, panel) : output_count(statistics, panel);
            if (count && !json_is_integer(count))
                fail(EXIT_FAULT, "%s: the count of '%s' is not a whole number", path,
                     shown_name(panel->name));
            if (count)
                json_object_set(rows, pool_printf("%zu", panel->number), count);
        }
    json_t *counts = json_pack("{s:o, s:b}", "rows", rows, "failed",
                               json_integer_value(json_object_get(statistics, "status")) != 0);
    json_decref(statistics);
    return counts;
}
