#include "formats/xml/reader.h"

void mc_xml_sightings_add(mc_xml_sightings *all, const mc_xml_sightings *more) {
    all->record |= more->record;
    all->parent |= more->parent;
    all->stray |= more->stray;
    if (!*all->other_namespace)
        memcpy(all->other_namespace, more->other_namespace, sizeof all->other_namespace);
    for (size_t i = 0; i < more->paths.count; i++)
        mc_tree_paths_add(&all->paths, more->paths.items[i], strlen(more->paths.items[i]));
}

void mc_xml_sightings_check(const mc_xml_sightings *all, mc_task *task, const mc_xml_record_path *records,
                            bool may_be_empty) {
    if (all->record || (may_be_empty && all->parent && !all->stray))
        return;
    if (*all->other_namespace)
        mc_fail(task, "missing", "record: %s matches nothing; only the namespace differs, which there is %s",
                mc_show(task, records->text.data, records->text.size), all->other_namespace);
    else
        mc_tree_paths_fail(&all->paths, task, records->text);
}
