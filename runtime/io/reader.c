#include "io/reader.h"

#include "base/memory.h"
#include <string.h>

enum { LAYER_SIZE = 128 << 10 };

void mc_layer_init(mc_layer *layer, mc_reader reader, mc_reader *below, const char *path) {
    *layer =
        (mc_layer){.reader = reader, .below = below, .path = path, .data = mc_reallocate(NULL, LAYER_SIZE)};
}

void mc_layer_refill(mc_layer *layer, mc_task *task) {
    if (layer->drained)
        return;
    size_t kept = layer->end - layer->start;
    memmove(layer->data, layer->data + layer->start, kept);
    layer->start = 0;
    layer->end = kept + layer->below->read(layer->below, task, layer->data + kept, LAYER_SIZE - kept);
    layer->drained = layer->end < LAYER_SIZE;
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
