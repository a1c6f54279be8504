/* From one record to a row or a reject. */
#include "formats/json/reader.h"
#include "formats/table/chunks.h"
#include "formats/table/line_ends.h"
#include "values/text.h"

static bool is_too_long(mc_task *task, const char *start, const char *end, mc_origin origin) {
    if (MC_LIKELY(end - start <= MC_TREE_RECORD_LIMIT))
        return false;
    mc_tree_refuse_long_record(task, origin);
    return true;
}

/* Broken syntax outweighs a row error, which it may well have caused. */
static const char *reject(mc_json_reader *reader, mc_stage *stage, const mc_binding *binding, const char *at,
                          mc_origin origin) {
    const char *end = mc_json_skip_value(&reader->scanner, at, reader->depth);
    if (!end || is_too_long(stage->task, at, end, origin))
        return NULL;
    origin += mc_tree_count_lines(at, reader->blamed);
    return mc_reject_row(stage, binding, origin, (mc_text){at, (size_t)(end - at)}) ? end : NULL;
}

static bool is_utf8(mc_json_reader *reader, const char *at) {
    const char *end = mc_json_skip_value(&reader->scanner, at, reader->depth);
    reader->blamed = at;
    return end && mc_check_utf8(reader->binder.task, (mc_text){at, (size_t)(end - at)});
}

const char *mc_json_read_row(mc_json_reader *reader, mc_stage *stage, const mc_binding *binding,
                             const char *at, mc_origin origin) {
    mc_port *port = stage->outputs[0];
    const char *end = NULL;
    mc_tree_begin_row(&reader->binder, origin);
    if (MC_LIKELY(reader->valid_utf8) || is_utf8(reader, at))
        end = mc_json_read_record(reader, at, mc_port_room(port, 1));
    if (MC_UNLIKELY(!end))
        end = reject(reader, stage, binding, at, origin);
    else if (is_too_long(stage->task, at, end, origin))
        return NULL;
    else
        port->origins[port->count++] = origin;
    return end && (reader->binder.names.row % MC_BATCH_ROWS != 0 || mc_deliver(stage)) ? end : NULL;
}

const char *mc_json_read_document_row(mc_json_reader *reader, mc_stage *stage, const mc_binding *binding,
                                      const char *at, mc_origin origin) {
    mc_tree_probe probe;
    mc_json_probe(reader, at, &probe);
    if (!reader->valid_utf8 || mc_tree_probe_accepts(&probe, stage->task, MC_TEXT("")))
        return mc_json_read_row(reader, stage, binding, at, origin);
    reader->blamed = at;
    return reject(reader, stage, binding, at, origin);
}
