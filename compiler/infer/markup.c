#include "infer/markup.h"

#include "formats/xml/encoding.h"
#include "infer/reading.h"

uint64_t read_markup(const Sample *sample, mc_xml_handlers handlers, void *user) {
    static const mc_xml_record_path no_records = {.steps = {{"-", 1}}, .count = 1};
    mc_task task = {0};
    mc_tree_documents documents;
    open_document(&task, sample, &documents, mc_xml_encoding);
    handlers.serial = true;
    mc_xml_parser *parser = mc_xml_parser_new(handlers, user);
    mc_xml_cutter *cutter = mc_xml_cutter_new(&task, documents.reader, documents.file->origin, &no_records);
    mc_xml_piece piece = {0};
    uint64_t size = 0;
    while (mc_xml_cut(cutter, &task, &piece) && !task.failed && mc_xml_parse_piece(parser, &task, &piece))
        size += piece.body.size;
    stop_on_fault(&task);
    mc_xml_piece_free(&piece);
    mc_xml_cutter_free(cutter);
    mc_xml_parser_free(parser);
    mc_tree_documents_close(&documents);
    mc_task_free(&task);
    return size;
}
