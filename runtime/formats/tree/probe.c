#include "formats/tree/probe.h"

#include <string.h>

enum { MOST_INNER_NAMES = 4096 };

/* A name that nearly matches counts too, since that has a message of its own. */
bool mc_tree_probe_see(mc_tree_probe *probe, mc_text name) {
    uint64_t likeness = mc_tree_likeness(name), found = 0;
    size_t index = 0;
    for (const mc_tree_route *route = probe->scope->routes; route; route = route->next_in_scope, index++)
        found |= (uint64_t)(route->likeness == likeness) << index % 64;
    probe->levels[probe->depth].fields |= found;
    return ++probe->names_seen < MOST_INNER_NAMES && probe->depth + 1 < MC_TREE_PROBE_DEPTH &&
           (probe->depth > 0 || !found);
}

void mc_tree_probe_enter(mc_tree_probe *probe, mc_text step, bool repeats) {
    size_t size = mc_tree_path_extend(probe->path, probe->levels[probe->depth].path_size, step);
    probe->levels[++probe->depth] = (mc_tree_probe_level){.path_size = size, .repeats = repeats};
}

void mc_tree_probe_leave(mc_tree_probe *probe) {
    mc_tree_probe_level level = probe->levels[probe->depth--];
    int count = __builtin_popcountll(level.fields);
    bool is_better =
        count == probe->best_count ? level.repeats && !probe->best_repeats : count > probe->best_count;
    if (!is_better || level.path_size >= MC_TREE_PATH_SIZE)
        return;
    probe->best_count = count;
    probe->best_repeats = level.repeats;
    *(char *)mempcpy(probe->best_path, probe->path, level.path_size) = '\0';
}

bool mc_tree_probe_accepts(const mc_tree_probe *probe, mc_task *task, mc_text root) {
    int own_count = __builtin_popcountll(probe->levels[0].fields), size = (int)root.size;
    bool holds_none = own_count == 0 && probe->names_seen > 0 && probe->scope->routes;
    if (!holds_none && !(probe->best_count > own_count && probe->best_repeats))
        return true;
    if (task->failed && (probe->best_count == 0 || !mc_recover(task)))
        return false;
    if (probe->best_count > 0)
        mc_fail(
            task, "missing",
            "the schema's fields lie deeper in the document; add record: \"%.*s%s\", or record: \"%.*s\" if "
            "the document itself is the record",
            size, root.data, probe->best_path, size, root.data);
    else
        mc_fail(task, "missing",
                "the document holds no field of the schema; point `record` at the records, or add record: "
                "\"%.*s\" to read it as a row of nulls",
                size, root.data);
    return false;
}

void mc_tree_probe_note(const mc_tree_probe *probe) {
    if (probe->best_count > 0)
        mc_tree_keep_lowest(probe->scope->inner_path, probe->best_path);
}
