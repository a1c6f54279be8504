#include "io/coding/reader.h"

#include "base/memory.h"
#include <string.h>

enum { LAYER_SIZE = 128 << 10 };

void mc_layer_init(mc_layer *layer, mc_reader reader, mc_reader *below, const char *path) {
    *layer = (mc_layer){
        .reader = reader, .below = below, .path = path, .data = mc_allocate(LAYER_SIZE + MC_LAYER_SLACK)};
}

void mc_layer_refill(mc_layer *layer, mc_task *task) {
    if (layer->drained)
        return;
    size_t kept = layer->end - layer->start;
    memmove(layer->data, layer->data + layer->start, kept);
    layer->start = 0;
    layer->end = kept + layer->below->read(layer->below, task, layer->data + kept, LAYER_SIZE - kept);
    layer->drained = layer->end < LAYER_SIZE;
    memset(layer->data + layer->end, 0, MC_LAYER_SLACK);
}

size_t mc_layer_read(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    mc_layer *layer = (mc_layer *)reader;
    mc_text *piece = &layer->piece;
    size_t done = 0;
    while (done < size && !task->failed &&
           (piece->size > 0 || (*piece = layer->next_piece(layer, task)).size > 0)) {
        size_t count = piece->size < size - done ? piece->size : size - done;
        memcpy(buffer + done, piece->data, count);
        *piece = (mc_text){piece->data + count, piece->size - count};
        done += count;
    }
    return done;
}

void mc_layer_free(mc_layer *layer) {
    layer->below->destroy(layer->below);
    mc_free(layer->data);
    mc_free(layer);
}

void mc_layer_stop(const mc_layer *layer, mc_task *task, const char *format_name, const char *cause) {
    if (cause)
        mc_stop(task, MC_BAD_DATA, "%s: the %s data is damaged: %s", layer->path, format_name, cause);
    else
        mc_stop(task, MC_BAD_DATA, "%s: the %s data is cut off before its end", layer->path, format_name);
}
