#include "io/coding/reader.h"

#include "base/memory.h"
#include <zstd.h>
#include <zstd_errors.h>

typedef struct zstd_reader {
    mc_layer layer;
    ZSTD_DCtx *context;
    bool between_frames;
} zstd_reader;

static void decompress_some(zstd_reader *self, mc_task *task, ZSTD_outBuffer *out) {
    mc_layer *layer = &self->layer;
    ZSTD_inBuffer in = {layer->data, layer->end, layer->start};
    size_t before = out->pos;
    size_t result = ZSTD_decompressStream(self->context, out, &in);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        mc_die("out of memory");
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        mc_stop(task, MC_BAD_DATA,
                "%s: the zstd window is over the limit of 128 MiB; read it from `zstd -dc --long=31`",
                layer->path);
    else if (ZSTD_isError(result))
        mc_layer_stop(layer, task, "zstd", ZSTD_getErrorName(result));
    else if (result != 0 && layer->start == layer->end && out->pos == before)
        mc_layer_stop(layer, task, "zstd", NULL);
    layer->start = in.pos;
    self->between_frames = result == 0;
}

static size_t read_zstd(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    zstd_reader *self = (zstd_reader *)reader;
    mc_layer *layer = &self->layer;
    ZSTD_outBuffer out = {buffer, size, 0};
    while (out.pos < size && !task->failed) {
        if (layer->start == layer->end && !layer->drained)
            mc_layer_refill(layer, task);
        else if (layer->start == layer->end && self->between_frames)
            break;
        else
            decompress_some(self, task, &out);
    }
    return out.pos;
}

static void destroy_zstd(mc_reader *reader) {
    ZSTD_freeDCtx(((zstd_reader *)reader)->context);
    mc_layer_free((mc_layer *)reader);
}

mc_reader *mc_zstd_reader(mc_reader *below, const char *path) {
    zstd_reader *self = mc_allocate(sizeof *self);
    mc_layer_init(&self->layer, (mc_reader){read_zstd, destroy_zstd}, below, path);
    self->context = mc_or_die(ZSTD_createDCtx());
    return &self->layer.reader;
}
