#include "io/reader.h"

#include "base/memory.h"
#include <zlib.h>

typedef struct gzip_reader {
    mc_layer layer;
    z_stream stream;
    bool between_members;
} gzip_reader;

/* Tape and block devices pad an archive with zeros. */
static void skip_padding(mc_layer *layer) {
    while (layer->start < layer->end && layer->data[layer->start] == 0)
        layer->start++;
}

static size_t inflate_some(gzip_reader *self, mc_task *task, char *buffer, size_t size) {
    enum { MOST_AT_ONCE = 1 << 30 };
    mc_layer *layer = &self->layer;
    z_stream *stream = &self->stream;
    stream->next_in = (Bytef *)layer->data + layer->start;
    stream->avail_in = (uInt)(layer->end - layer->start);
    stream->next_out = (Bytef *)buffer;
    stream->avail_out = size < MOST_AT_ONCE ? (uInt)size : MOST_AT_ONCE;
    int result = inflate(stream, Z_NO_FLUSH);
    layer->start = layer->end - stream->avail_in;
    self->between_members = result == Z_STREAM_END;
    if (result == Z_MEM_ERROR)
        mc_die("out of memory");
    if (self->between_members)
        inflateReset(stream);
    else if (result != Z_OK)
        mc_layer_stop(layer, task, "gzip", result == Z_BUF_ERROR ? NULL : stream->msg);
    return (size_t)((char *)stream->next_out - buffer);
}

static size_t read_gzip(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    gzip_reader *self = (gzip_reader *)reader;
    mc_layer *layer = &self->layer;
    size_t done = 0;
    while (done < size && !task->failed) {
        if (self->between_members)
            skip_padding(layer);
        if (layer->start == layer->end && !layer->drained)
            mc_layer_refill(layer, task);
        else if (layer->start == layer->end && self->between_members)
            break;
        else
            done += inflate_some(self, task, buffer + done, size - done);
    }
    return done;
}

static void destroy_gzip(mc_reader *reader) {
    inflateEnd(&((gzip_reader *)reader)->stream);
    mc_layer_free((mc_layer *)reader);
}

mc_reader *mc_gzip_reader(mc_reader *below, const char *path) {
    enum { GZIP_WRAPPER = 16 };
    gzip_reader *self = mc_allocate(sizeof *self);
    mc_layer_init(&self->layer, (mc_reader){read_gzip, destroy_gzip}, below, path);
    if (inflateInit2(&self->stream, MAX_WBITS + GZIP_WRAPPER) != Z_OK)
        mc_die("out of memory");
    return &self->layer.reader;
}
