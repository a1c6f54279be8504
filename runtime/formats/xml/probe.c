/* Shows the names in a record to a probe: all of a root that is the record by default, and those in an
   element that a record skips while no field beside it has been found. */
#include "formats/xml/state.h"

static void see_attributes(mc_tree_probe *probe, const char **attributes) {
    for (; *attributes; attributes += 2)
        mc_tree_probe_see(probe, mc_xml_spelt_name(*attributes));
}

static void see_start(mc_xml_watch *watch, size_t depth, const char *spelling, const char **attributes) {
    if (!watch->depth || depth != watch->depth + watch->probe.depth + 1)
        return;
    mc_text name = mc_xml_spelt_name(spelling);
    if (!mc_tree_probe_see(&watch->probe, name))
        return;
    mc_tree_probe_enter(&watch->probe, name, true);
    see_attributes(&watch->probe, attributes);
}

static void see_end(mc_xml_watch *watch, size_t depth) {
    if (watch->depth && watch->probe.depth > 0 && depth == watch->depth + watch->probe.depth)
        mc_tree_probe_leave(&watch->probe);
}

void mc_xml_probe_root(mc_xml_reader *reader, const char **attributes) {
    const mc_tree_shape *root = reader->binder.plan.root;
    if (root->text)
        return;
    reader->root_watch = (mc_xml_watch){reader->depth, {.scope = root->scope}};
    see_attributes(&reader->root_watch.probe, attributes);
}

void mc_xml_probe_skipped(mc_xml_reader *reader, mc_tree_scope *scope, const char *spelling,
                          const char **attributes) {
    if (reader->inner_watch.depth)
        return;
    reader->inner_watch = (mc_xml_watch){reader->depth - 1, {.scope = scope}};
    see_start(&reader->inner_watch, reader->depth, spelling, attributes);
}

void mc_xml_probe_start(mc_xml_reader *reader, const char *spelling, const char **attributes) {
    see_start(&reader->root_watch, reader->depth, spelling, attributes);
    see_start(&reader->inner_watch, reader->depth, spelling, attributes);
}

void mc_xml_probe_end(mc_xml_reader *reader) {
    mc_xml_watch *inner = &reader->inner_watch;
    see_end(&reader->root_watch, reader->depth);
    see_end(inner, reader->depth);
    if (inner->depth && reader->depth == inner->depth + 1) {
        mc_tree_probe_note(&inner->probe);
        inner->depth = 0;
    }
}

void mc_xml_probe_judge(mc_xml_reader *reader, const char *spelling) {
    mc_task *task = reader->binder.task;
    mc_text root = mc_text_concat(task, 2, (mc_text[]){MC_TEXT("/"), mc_xml_spelt_name(spelling)});
    reader->root_watch.depth = 0;
    if (!mc_tree_probe_accepts(&reader->root_watch.probe, task, root))
        reader->blamed = reader->record_start;
}
