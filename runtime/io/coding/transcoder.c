#include "io/coding/transcoder.h"

#include "base/memory.h"
#include "io/coding/encoding.h"
#include <string.h>
#include <strings.h>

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
    self->converter = mc_open_converter(encoding, "UTF-8");
    self->way_back = strncasecmp(encoding, "UTF", 3) == 0 ? NULL : mc_open_converter("UTF-8", encoding);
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
