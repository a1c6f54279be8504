/* Any bytes read the same as XML in one chunk and in many. The first byte chooses the options. */
#include "formats/xml/xml.h"
#include "tree.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static mc_source *new_source(mc_task *task, const mc_binding *binding, mc_text path, const void *choice) {
    unsigned flags = *(const uint8_t *)choice;
    mc_xml_options options = {.path = path,
                              .record = mc_some_text(mc_text_of(flags & 1 ? "//n" : "/*/n")),
                              .namespace_uri = flags & 2 ? mc_some_text(MC_TEXT("u")) : (mc_opt_text){0}};
    return mc_xml_source(task, binding, &options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= 2)
        read_whole_and_cut(
            data, size,
            (reading){data[0] & 4 ? &batched_node_record : &node_record, new_source, data, note_node});
    return 0;
}
