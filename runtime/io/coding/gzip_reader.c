/* The members of a gzip file (RFC 1952), one after another. */
#include "io/coding/inflate.h"

#include "base/memory.h"
#include <libdeflate.h>

typedef struct gzip_reader {
    mc_layer layer;
    mc_inflater *inflater;
    bool in_member, has_begun;
    uint32_t checksum, size;
} gzip_reader;

static bool at_end(mc_layer *layer, mc_task *task) {
    if (layer->start == layer->end)
        mc_layer_refill(layer, task);
    return layer->start == layer->end;
}

/* Low byte first. 0 after a fault. */
static uint32_t take_number(mc_layer *layer, mc_task *task, int size) {
    uint32_t number = 0;
    for (int i = 0; i < size && !task->failed; i++) {
        if (at_end(layer, task))
            mc_layer_stop(layer, task, "gzip", NULL);
        else
            number |= (uint32_t)(unsigned char)layer->data[layer->start++] << 8 * i;
    }
    return task->failed ? 0 : number;
}

static void skip(mc_layer *layer, mc_task *task, uint32_t size) {
    while (size-- > 0)
        take_number(layer, task, 1);
}

static void skip_string(mc_layer *layer, mc_task *task) {
    while (take_number(layer, task, 1) != 0)
        continue;
}

static void begin_member(gzip_reader *self, mc_task *task) {
    enum {
        MAGIC = 0x088b1f,
        HAS_CHECKSUM = 2,
        HAS_EXTRA = 4,
        HAS_NAME = 8,
        HAS_COMMENT = 16,
        RESERVED = 0xe0
    };
    enum { TIME_AND_SYSTEM_SIZE = 6 };
    mc_layer *layer = &self->layer;
    uint32_t start = take_number(layer, task, 4), flags = start >> 24;
    if ((start & 0xffffff) != MAGIC || flags & RESERVED)
        mc_layer_stop(layer, task, "gzip",
                      self->has_begun ? "something else follows it" : "it does not start as gzip does");
    skip(layer, task, TIME_AND_SYSTEM_SIZE);
    skip(layer, task, flags & HAS_EXTRA ? take_number(layer, task, 2) : 0);
    if (flags & HAS_NAME)
        skip_string(layer, task);
    if (flags & HAS_COMMENT)
        skip_string(layer, task);
    skip(layer, task, flags & HAS_CHECKSUM ? 2 : 0);
    mc_inflater_begin(self->inflater);
    self->checksum = self->size = 0;
    self->in_member = self->has_begun = true;
}

/* Tapes and block devices pad an archive with zeros. */
static void end_member(gzip_reader *self, mc_task *task) {
    mc_layer *layer = &self->layer;
    if (take_number(layer, task, 4) != self->checksum || take_number(layer, task, 4) != self->size)
        mc_layer_stop(layer, task, "gzip", "its checksum is wrong");
    while (!at_end(layer, task) && layer->data[layer->start] == 0)
        layer->start++;
    self->in_member = false;
}

static mc_text next_piece(mc_layer *layer, mc_task *task) {
    gzip_reader *self = (gzip_reader *)layer;
    mc_text piece = {0};
    while (piece.size == 0 && !task->failed &&
           (self->in_member || !self->has_begun || !at_end(layer, task))) {
        if (!self->in_member)
            begin_member(self, task);
        piece = mc_inflate(self->inflater, task);
        self->checksum = libdeflate_crc32(self->checksum, piece.data, piece.size);
        self->size += (uint32_t)piece.size;
        if (piece.size == 0)
            end_member(self, task);
    }
    return piece;
}

static void destroy_gzip(mc_reader *reader) {
    mc_free(((gzip_reader *)reader)->inflater);
    mc_layer_free((mc_layer *)reader);
}

mc_reader *mc_gzip_reader(mc_reader *below, const char *path) {
    gzip_reader *self = mc_allocate(sizeof *self);
    mc_layer_init(&self->layer, (mc_reader){mc_layer_read, destroy_gzip}, below, path);
    self->layer.next_piece = next_piece;
    self->inflater = mc_inflater_new(&self->layer, "gzip");
    return &self->layer.reader;
}
