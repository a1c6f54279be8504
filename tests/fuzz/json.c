/* Any bytes read the same as JSON in one chunk and in many. The first byte chooses the options. */
#include "formats/json/json.h"
#include "tree.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static mc_source *new_source(mc_task *task, const mc_binding *binding, mc_text path, const void *choice) {
    unsigned flags = *(const uint8_t *)choice;
    mc_json_options options = {.path = path, .record = mc_some_text(mc_text_of(flags & 2 ? "/data/0" : ""))};
    options.record.present = !(flags & 8);
    return (flags & 1 ? mc_jsonl_source : mc_json_source)(task, binding, &options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= 2)
        read_whole_and_cut(data, size, (reading){&node_record, new_source, data, note_node});
    return 0;
}
