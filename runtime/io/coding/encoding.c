#include "io/coding/encoding.h"

#include "base/memory.h"
#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const size_t failure = (size_t)-1;

static iconv_t open_converter(const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter != -1)
        return converter;
    if (errno != EINVAL)
        mc_die("cannot load an encoding: out of memory or descriptors");
    return NULL;
}

static iconv_t open_known_converter(const char *to, const char *from) {
    iconv_t converter = open_converter(to, from);
    if (!converter)
        mc_die("cannot load an encoding");
    return converter;
}

/* An empty name would follow the locale, and //TRANSLIT or //IGNORE would change text in silence. */
static bool is_known(const char *name, size_t size) {
    iconv_t converter = size > 0 && strcspn(name, "/") == size ? open_converter("UTF-8", name) : NULL;
    if (converter)
        iconv_close(converter);
    return converter != NULL;
}

char *mc_encoding_name(mc_task *task, mc_opt_text option) {
    if (!option.present)
        return NULL;
    char *name = mc_duplicate(option.value.data, option.value.size);
    bool is_utf8 = strcasecmp(name, "UTF-8") == 0 || strcasecmp(name, "UTF8") == 0;
    if (!is_utf8 && is_known(name, option.value.size))
        return name;
    if (!is_utf8)
        mc_stop(task, MC_BAD_DATA,
                "unknown encoding %s; some names are \"windows-1252\", \"ISO-8859-15\" and \"UTF-16\", and "
                "`iconv -l` lists all",
                mc_show(task, option.value.data, option.value.size));
    mc_free(name);
    return NULL;
}

enum { DECODED_SIZE = 128 << 10 };

typedef struct decoding_reader {
    mc_layer layer;
    iconv_t converter;
    const char *encoding;
    mc_origin line;
    int64_t offset;
    bool after_return, ended;
    size_t end; /* of what is in `decoded` */
    char decoded[DECODED_SIZE];
} decoding_reader;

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

static void stop_decoding(decoding_reader *self, mc_task *task, int cause) {
    if (cause == EINVAL)
        mc_stop(task, MC_BAD_DATA, "the file ends inside a character of the encoding %s", self->encoding);
    else
        mc_stop(task, MC_BAD_DATA, "the byte 0x%02X at offset %" PRId64 " is not valid in the encoding %s",
                (unsigned char)self->layer.data[self->layer.start], self->offset, self->encoding);
    mc_fault_from(task, self->line);
}

static void refuse_utf8_mark(decoding_reader *self, mc_task *task) {
    if (self->layer.end < 3 || memcmp(self->layer.data, "\xef\xbb\xbf", 3) != 0)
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
        refuse_utf8_mark(self, task);
    char *in = layer->data + layer->start, *out = self->decoded;
    size_t in_left = layer->end - layer->start, out_left = DECODED_SIZE;
    self->ended = in_left == 0;
    int cause =
        iconv(self->converter, self->ended ? NULL : &in, &in_left, &out, &out_left) == failure ? errno : 0;
    size_t used = layer->end - layer->start - in_left;
    layer->start += used;
    self->offset += (int64_t)used;
    self->end = DECODED_SIZE - out_left;
    count_lines(self);
    if (cause != 0 && used == 0 && self->end == 0 && !task->failed)
        stop_decoding(self, task, cause);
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
    self->converter = open_known_converter("UTF-8", encoding);
    self->encoding = encoding;
    self->line = origin + 1;
    return &self->layer.reader;
}

enum { PROVEN_BITS = 12 };

struct mc_transcoder {
    iconv_t converter;
    iconv_t way_back;                  /* NULL for a form of Unicode, which loses nothing */
    uint32_t proven[1 << PROVEN_BITS]; /* the UTF-8 of characters that came back as they were */
    const char *encoding;
    mc_buffer mark;
    size_t unit;
};

/* Ends in the initial shift state. Returns the size of the prefix that the encoding can carry. */
static size_t convert(iconv_t converter, const char *data, size_t size, mc_buffer *out) {
    enum { MOST_PER_BYTE = 8, MOST_AROUND = 32 };
    char *in = (char *)data;
    size_t in_left = size, out_left = size * MOST_PER_BYTE + MOST_AROUND;
    char *next = mc_buffer_room(out, out_left);
    iconv(converter, &in, &in_left, &next, &out_left);
    iconv(converter, NULL, NULL, &next, &out_left);
    out->size = (size_t)(next - out->data);
    return size - in_left;
}

mc_transcoder *mc_transcoder_new(const char *encoding) {
    if (!encoding)
        return NULL;
    mc_transcoder *self = mc_allocate(sizeof *self);
    self->converter = open_known_converter(encoding, "UTF-8");
    self->way_back = strncasecmp(encoding, "UTF", 3) == 0 ? NULL : open_known_converter("UTF-8", encoding);
    self->encoding = encoding;
    /* Each conversion starts with the mark, which is what one letter and two have in common. */
    convert(self->converter, "aa", 2, &self->mark);
    size_t two_letters = self->mark.size;
    self->mark.size = 0;
    convert(self->converter, "a", 1, &self->mark);
    self->unit = two_letters - self->mark.size;
    self->mark.size -= self->unit;
    return self;
}

void mc_transcoder_free(mc_transcoder *transcoder) {
    if (!transcoder)
        return;
    iconv_close(transcoder->converter);
    if (transcoder->way_back)
        iconv_close(transcoder->way_back);
    mc_buffer_free(&transcoder->mark);
    mc_free(transcoder);
}

static void fail_character(const mc_transcoder *self, mc_task *task, const char *data, size_t size) {
    size_t length = 1;
    while (length < size && (data[length] & 0xc0) == 0x80)
        length++;
    mc_fail(task, "encoding", "the character %s cannot be written in the encoding %s",
            mc_show(task, data, length), self->encoding);
}

static bool comes_back(mc_transcoder *self, const char *character, size_t size) {
    uint32_t bytes = 0;
    for (size_t i = 0; i < size; i++)
        bytes = bytes << 8 | (uint8_t)character[i];
    uint32_t *proven = &self->proven[bytes * UINT32_C(0x9E3779B1) >> (32 - PROVEN_BITS)];
    if (*proven == bytes)
        return true;
    mc_buffer there = {0}, back = {0};
    convert(self->converter, character, size, &there);
    convert(self->way_back, there.data, there.size, &back);
    bool is_same = back.size == size && memcmp(back.data, character, size) == 0;
    mc_buffer_free(&there);
    mc_buffer_free(&back);
    if (is_same)
        *proven = bytes;
    return is_same;
}

/* iconv drops some characters, and puts a look-alike for others, such as a backslash for the yen sign. */
static size_t faithful_size(mc_transcoder *self, const char *data, size_t size) {
    size_t at = 0;
    while (self->way_back && at < size) {
        uint64_t word = UINT64_MAX;
        if (size - at >= sizeof word)
            memcpy(&word, data + at, sizeof word);
        uint8_t first = (uint8_t)data[at];
        size_t length = first < 0x80 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
        if (length > 1 && !comes_back(self, data + at, length))
            return at;
        at += word & UINT64_C(0x8080808080808080) ? length : sizeof word;
    }
    return size;
}

bool mc_transcode(mc_transcoder *transcoder, mc_task *task, const char *data, size_t size, mc_buffer *out) {
    if (size == 0)
        return true;
    size_t start = out->size, mark = transcoder->mark.size;
    size_t carried = faithful_size(transcoder, data, convert(transcoder->converter, data, size, out));
    if (carried < size) {
        out->size = start;
        fail_character(transcoder, task, data + carried, size - carried);
        return false;
    }
    if (mark > 0 && out->size - start >= mark) {
        out->size -= mark;
        memmove(out->data + start, out->data + start + mark, out->size - start);
    }
    return true;
}

mc_text mc_transcoder_mark(const mc_transcoder *transcoder) {
    return (mc_text){transcoder->mark.data, transcoder->mark.size};
}

size_t mc_transcoder_unit(const mc_transcoder *transcoder) {
    return transcoder ? transcoder->unit : 1;
}
