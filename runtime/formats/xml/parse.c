/* parse(Schema, xml(text)) */
#include "formats/tree/fields.h"
#include "formats/xml/reader.h"
#include "formats/xml/xml.h"

static void destroy(void *reader) {
    mc_xml_reader_free(reader);
}

void mc_xml_parse(mc_task *task, const mc_record *record, const mc_xml_options *options, void *row) {
    mc_xml_record_path records = mc_xml_record_path_parse(task, options->record);
    if (task->failed) {
        memset(row, 0, record->size);
        return;
    }
    void **kept = mc_tree_kept_reader(destroy, record, options->namespace_uri);
    if (!*kept)
        *kept = mc_xml_reader_new(task, record, options->namespace_uri);
    mc_xml_piece piece = {.place = MC_TREE_FIELD_START, .first = true, .last = true};
    if (options->path.size > MC_TREE_RECORD_LIMIT)
        mc_tree_refuse_long_record(task, 0);
    if (!task->failed) {
        piece.body = mc_tree_field_document(task, options->path);
        const mc_xml_sightings *sightings =
            mc_xml_read(*kept, (mc_xml_sink){.task = task, .records = &records, .row = row}, &piece);
        if (sightings)
            mc_xml_sightings_check(sightings, task, &records, false);
    }
    if (task->failed)
        mc_tree_fail_field(task, record, row);
}
