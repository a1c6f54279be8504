/* Shows the names in a record to a probe. */
#include "formats/xml/state.h"

static void see_attributes(mc_tree_probe *probe, const char **attributes) {
    for (; *attributes; attributes += 2)
        mc_tree_probe_see(probe, mc_xml_spelt_name(*attributes));
}

void mc_xml_probe_record(mc_xml_reader *reader, const char **attributes) {
    const mc_tree_shape *root = reader->binder.plan.root;
    reader->probing = !root->text;
    reader->probe = (mc_tree_probe){.scope = root->scope};
    see_attributes(&reader->probe, attributes);
}

void mc_xml_probe_start(mc_xml_reader *reader, const char *spelling, const char **attributes) {
    mc_tree_probe *probe = &reader->probe;
    mc_text name = mc_xml_spelt_name(spelling);
    if (reader->depth != reader->record_depth + probe->depth + 1 || !mc_tree_probe_see(probe, name))
        return;
    mc_tree_probe_enter(probe, name, true);
    see_attributes(probe, attributes);
}

void mc_xml_probe_end(mc_xml_reader *reader) {
    if (reader->probe.depth > 0 && reader->depth == reader->record_depth + reader->probe.depth)
        mc_tree_probe_leave(&reader->probe);
}

void mc_xml_probe_judge(mc_xml_reader *reader, const char *spelling) {
    reader->probing = false;
    if (reader->sink.names_record) {
        mc_tree_probe_note(&reader->probe, &reader->binder.names);
        return;
    }
    mc_task *task = reader->binder.task;
    mc_text root = mc_text_concat(task, 2, (mc_text[]){MC_TEXT("/"), mc_xml_spelt_name(spelling)});
    if (!mc_tree_probe_accepts(&reader->probe, task, root))
        reader->blamed = reader->record_start;
}
