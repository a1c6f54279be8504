/* Any bytes read the same as XML in one chunk and in many. The first byte chooses the options. */
#include "formats/xml/xml.h"
#include "tree.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Without @text, so that it is probed for a wrapper. */
static const mc_record plain_record = {"Plain", sizeof(node), node_fields, 2};

static void note_plain(mc_buffer *out, mc_task *task, const void *row) {
    mc_text text = mc_row_to_text(task, &plain_record, row);
    mc_buffer_append(out, text.data, text.size);
}

static mc_source *new_source(mc_task *task, const mc_binding *binding, mc_text path, const void *choice) {
    unsigned flags = *(const uint8_t *)choice;
    mc_xml_options options = {.path = path,
                              .record = mc_some_text(mc_text_of(flags & 1 ? "//n" : "/*/n")),
                              .namespace_uri = mc_some_text(MC_TEXT("u"))};
    options.namespace_uri.present = flags & 2;
    options.record.present = !(flags & 8);
    return mc_xml_source(task, binding, &options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    const mc_record *record = data[0] & 16  ? &plain_record
                              : data[0] & 4 ? &batched_node_record
                                            : &node_record;
    read_whole_and_cut(data, size,
                       (reading){record, new_source, data, data[0] & 16 ? note_plain : note_node});
    return 0;
}
