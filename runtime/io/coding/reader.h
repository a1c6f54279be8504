/* A stream of bytes. Decompression and transcoding are readers over another reader, which they own. */
#ifndef MC_IO_CODING_READER_H
#define MC_IO_CODING_READER_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_reader mc_reader;
struct mc_reader {
    /* Fills the buffer unless the stream ends or fails first. */
    size_t (*read)(mc_reader *reader, mc_task *task, char *buffer, size_t size);
    void (*destroy)(mc_reader *reader);
};

/* So many zeros follow a layer's data once it is drained. */
enum { MC_LAYER_SLACK = 1024 };

/* The part of a layered reader that holds what it has read from below and not yet used. */
typedef struct mc_layer {
    mc_reader reader;
    mc_reader *below;
    const char *path;
    char *data;
    size_t start, end;
    bool drained; /* nothing follows `end` */

    /* For mc_layer_read: more of the layer's own output, which is empty only at the end or on a fault. */
    mc_text (*next_piece)(struct mc_layer *layer, mc_task *task);
    mc_text piece;
} mc_layer;

void mc_layer_init(mc_layer *layer, mc_reader reader, mc_reader *below, const char *path);
void mc_layer_refill(mc_layer *layer, mc_task *task); /* keeps the unused bytes */
size_t mc_layer_read(mc_reader *reader, mc_task *task, char *buffer, size_t size);
void mc_layer_free(mc_layer *layer);

/* Fails for an archive that is damaged, or cut off if `cause` is NULL. */
void mc_layer_stop(const mc_layer *layer, mc_task *task, const char *format_name, const char *cause);

mc_reader *mc_gzip_reader(mc_reader *below, const char *path);
mc_reader *mc_zstd_reader(mc_reader *below, const char *path);

#endif
