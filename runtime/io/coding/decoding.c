#include "io/coding/decoding.h"

#include "base/memory.h"
#include "io/coding/encoding.h"
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

enum { DECODED_SIZE = 128 << 10, OPENING_SIZE = 4 };

typedef struct decoding_reader {
    mc_layer layer;
    iconv_t converter;
    const char *encoding;
    mc_origin line;
    int64_t offset;
    bool after_return, ended;
    char opening[OPENING_SIZE]; /* of the file */
    size_t end;                 /* of what is in `decoded` */
    char decoded[DECODED_SIZE];
} decoding_reader;

/* 0, or why it has stopped early. */
static int convert(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left) {
    return iconv(converter, in, in_left, out, out_left) == (size_t)-1 ? errno : 0;
}

static void count_lines(decoding_reader *self) {
    const char *text = self->decoded;
    if (self->end == 0)
        return;
    size_t lines = text[0] == '\r' || (text[0] == '\n' && !self->after_return);
    for (size_t i = 1; i < self->end; i++)
        lines += (text[i] == '\r') | ((text[i] == '\n') & (text[i - 1] != '\r'));
    self->line += lines;
    self->after_return = text[self->end - 1] == '\r';
}

static void stop_decoding(const decoding_reader *self, mc_task *task, int cause, char byte, int64_t offset) {
    if (cause == EINVAL)
        mc_stop(task, MC_BAD_DATA, "the file ends inside a character of the encoding %s", self->encoding);
    else
        mc_stop(task, MC_BAD_DATA, "the byte 0x%02X at offset %" PRId64 " is not valid in the encoding %s",
                (unsigned char)byte, offset, self->encoding);
}

static void read_opening(decoding_reader *self, mc_task *task) {
    memcpy(self->opening, self->layer.data, OPENING_SIZE);
    if (mc_utf8_mark_size(self->layer.data, self->layer.end) == 0)
        return;
    mc_stop(task, MC_BAD_DATA, "the file starts with the mark of UTF-8, but the option `encoding` says %s",
            self->encoding);
    mc_fault_from(task, self->line);
}

/* The text before a bad byte is handed over first; the fault comes when nothing else is left. */
static void decode_more(decoding_reader *self, mc_task *task) {
    enum { LONGEST_CHARACTER = 16 };
    mc_layer *layer = &self->layer;
    if (layer->end - layer->start < LONGEST_CHARACTER)
        mc_layer_refill(layer, task);
    if (self->offset == 0)
        read_opening(self, task);
    char *in = layer->data + layer->start, *out = self->decoded;
    size_t in_left = layer->end - layer->start, out_left = DECODED_SIZE;
    self->ended = in_left == 0;
    int cause = convert(self->converter, self->ended ? NULL : &in, &in_left, &out, &out_left);
    size_t used = layer->end - layer->start - in_left;
    layer->start += used;
    self->offset += (int64_t)used;
    self->end = DECODED_SIZE - out_left;
    count_lines(self);
    if (cause != 0 && used == 0 && self->end == 0 && !task->failed) {
        stop_decoding(self, task, cause, *in, self->offset);
        mc_fault_from(task, self->line);
    }
}

static mc_text next_piece(mc_layer *layer, mc_task *task) {
    decoding_reader *self = (decoding_reader *)layer;
    self->end = 0;
    while (self->end == 0 && !self->ended && !task->failed)
        decode_more(self, task);
    return (mc_text){self->decoded, self->end};
}

static void destroy_decoding(mc_reader *reader) {
    iconv_close(((decoding_reader *)reader)->converter);
    mc_layer_free((mc_layer *)reader);
}

mc_reader *mc_decoding_reader(mc_reader *below, mc_origin origin, const char *encoding) {
    decoding_reader *self = mc_allocate(sizeof *self);
    mc_layer_init(&self->layer, (mc_reader){mc_layer_read, destroy_decoding}, below, mc_origin_file(origin));
    self->layer.next_piece = next_piece;
    self->converter = mc_open_converter("UTF-8", encoding);
    self->encoding = encoding;
    self->line = origin + 1;
    return &self->layer.reader;
}

bool mc_decodes_in_parts(const char *encoding) {
    /* Windows-1255 and 1258 join a letter and its accent. */
    static const char *const names[] = {"ISO*8859*",        "LATIN*", "*125[0-467]",
                                        "CP[48][0-9][0-9]", "*ASCII", "UTF*16*"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (fnmatch(names[i], encoding, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

/* Only UTF-16 can end inside a character: after the first half of a pair. */
static size_t unfinished_size(iconv_t converter, const mc_buffer *bytes) {
    char ignored[8], *in = bytes->data + bytes->size - 2, *out = ignored;
    size_t in_left = 2, out_left = sizeof ignored;
    return convert(converter, &in, &in_left, &out, &out_left) == EINVAL ? 2 : 0;
}

bool mc_take_part(mc_reader *reader, mc_task *task, size_t size, mc_buffer *text, mc_undecoded *part) {
    decoding_reader *self = (decoding_reader *)reader;
    mc_layer *layer = &self->layer;
    mc_buffer *bytes = &part->bytes;
    if (layer->piece.size > 0) {
        size = size < layer->piece.size ? size : layer->piece.size;
        text->size += mc_layer_read(reader, task, mc_buffer_room(text, size), size);
        return true;
    }
    part->reader = reader;
    part->offset = self->offset;
    bytes->size = 0;
    mc_buffer_append(bytes, layer->data + layer->start, layer->end - layer->start);
    size += size % 2;
    size_t count =
        layer->drained ? 0 : layer->below->read(layer->below, task, mc_buffer_room(bytes, size), size);
    bytes->size += count;
    layer->drained = count < size;
    layer->start = layer->end = 0;
    if (!layer->drained) {
        layer->end = unfinished_size(self->converter, bytes);
        bytes->size -= layer->end;
        memcpy(layer->data, bytes->data + bytes->size, layer->end);
    }
    self->offset += (int64_t)bytes->size;
    return !layer->drained;
}

/* Returns the size of what it has not used. */
static size_t append_decoded(iconv_t converter, char *in, size_t size, mc_buffer *text, int *cause) {
    enum { MOST_PER_BYTE = 3 };
    size_t out_left = size * MOST_PER_BYTE;
    char *out = mc_buffer_room(text, out_left);
    *cause = convert(converter, &in, &size, &out, &out_left);
    text->size = (size_t)(out - text->data);
    return size;
}

/* The converter first sees the file's opening, where a mark may give the order of bytes. */
bool mc_decode_part(mc_undecoded *part, mc_buffer *text) {
    const decoding_reader *self = (const decoding_reader *)part->reader;
    mc_buffer *bytes = &part->bytes;
    if (bytes->size == 0)
        return true;
    iconv_t converter = mc_open_converter("UTF-8", self->encoding);
    size_t start = text->size;
    append_decoded(converter, (char *)self->opening, OPENING_SIZE, text, &part->cause);
    text->size = start;
    size_t used = bytes->size - append_decoded(converter, bytes->data, bytes->size, text, &part->cause);
    iconv_close(converter);
    mc_buffer_drop_front(bytes, used);
    part->offset += (int64_t)used;
    return bytes->size == 0;
}

void mc_refuse_part(const mc_undecoded *part, mc_task *task) {
    stop_decoding((const decoding_reader *)part->reader, task, part->cause, *part->bytes.data, part->offset);
}
