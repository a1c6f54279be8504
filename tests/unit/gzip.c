/* The gzip reader against zlib, on sound, cut-off and damaged archives. */
#include "base/buffer.h"
#include "io/coding/reader.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { GZIP_WRAPPER = 16, LARGEST = 700000 };

static unsigned seed = 1;

static size_t below(size_t limit) {
    return limit > 0 ? (size_t)rand_r(&seed) % limit : 0;
}

/* Runs, repeats at any distance, and bytes so skewed that some get the longest codes. */
static void make_text(mc_buffer *text, size_t size) {
    size_t style = below(4);
    for (text->size = 0; text->size < size; text->size++) {
        char *next = mc_buffer_room(text, 300);
        if (style > 1 && text->size > 0 && below(8) == 0) {
            size_t reach = (size_t)1 << below(16), length = below(style == 2 ? 12 : 299);
            const char *from = next - 1 - below(reach < text->size ? reach : text->size);
            for (text->size += length; length > 0; length--)
                *next++ = *from++;
        }
        *next = (char)(style == 0 ? below(256)
                                  : 8 * (size_t)__builtin_ctz((unsigned)rand_r(&seed) | 1U << 30) + below(8));
    }
}

static void add_member(mc_buffer *archive, const mc_buffer *text) {
    static const int strategies[] = {Z_DEFAULT_STRATEGY, Z_DEFAULT_STRATEGY, Z_FIXED, Z_RLE, Z_HUFFMAN_ONLY};
    z_stream stream = {0};
    int level = (int)below(10), memory = 1 + (int)below(9);
    deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS + GZIP_WRAPPER, memory, strategies[below(5)]);
    gz_header header = {
        .name = (Bytef *)"a.csv", .comment = (Bytef *)"b", .extra = (Bytef *)"cd\0", .extra_len = 4};
    if (below(2))
        deflateSetHeader(&stream, &header);
    stream.avail_out = 2 * (uInt)text->size + 1000;
    stream.next_out = (Bytef *)mc_buffer_room(archive, stream.avail_out);
    stream.next_in = (Bytef *)text->data;
    stream.avail_in = (uInt)below(text->size + 1);
    deflate(&stream, below(2) ? Z_SYNC_FLUSH : Z_NO_FLUSH);
    stream.avail_in = (uInt)(text->size - stream.total_in);
    deflate(&stream, Z_FINISH);
    archive->size += stream.total_out;
    deflateEnd(&stream);
}

typedef struct memory_reader {
    mc_reader reader;
    mc_text rest;
} memory_reader;

static size_t read_memory(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    (void)task;
    mc_text *rest = &((memory_reader *)reader)->rest;
    size = size < rest->size ? size : rest->size;
    memcpy(buffer, rest->data, size);
    *rest = (mc_text){rest->data + size, rest->size - size};
    return size;
}

static void leave_memory(mc_reader *reader) {
    (void)reader;
}

typedef enum outcome { SAME, DIFFERENT, CUT_OFF, DAMAGED } outcome;

static outcome read_back(mc_text archive, const mc_buffer *expected) {
    memory_reader stored = {{read_memory, leave_memory}, archive};
    mc_reader *reader = mc_gzip_reader(&stored.reader, "a.gz");
    mc_task task = {0};
    mc_buffer found = {0};
    for (size_t wanted = 1, count = 1; count == wanted && !task.failed; found.size += count) {
        wanted = 1 + below(100000);
        count = reader->read(reader, &task, mc_buffer_room(&found, wanted), wanted);
    }
    bool same = found.size == expected->size &&
                (found.size == 0 || memcmp(found.data, expected->data, found.size) == 0);
    reader->destroy(reader);
    mc_buffer_free(&found);
    return !task.failed                            ? (same ? SAME : DIFFERENT)
           : strstr(task.fault.message, "cut off") ? CUT_OFF
                                                   : DAMAGED;
}

static const char *try_archive(size_t largest, int changes) {
    static mc_buffer text, whole, archive;
    size_t last_member = whole.size = archive.size = 0;
    for (size_t members = 1 + below(2); members > 0; members--) {
        make_text(&text, below(largest));
        mc_buffer_append(&whole, text.data, text.size);
        last_member = archive.size;
        add_member(&archive, &text);
    }
    if (read_back((mc_text){archive.data, archive.size}, &whole) != SAME)
        return "a sound archive was misread";
    for (; changes > 0; changes--) {
        if (read_back((mc_text){archive.data, last_member + 1 + below(archive.size - last_member - 1)},
                      &whole) != CUT_OFF)
            return "a cut-off archive was not called so";
        char *byte = archive.data + below(archive.size), before = *byte;
        *byte = (char)(before ^ 1 << below(8));
        if (read_back((mc_text){archive.data, archive.size}, &whole) == DIFFERENT)
            return "a damaged archive gave other bytes";
        *byte = before;
    }
    return NULL;
}

int main(int argc, char **argv) {
    long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 300;
    for (long round = 0; round < rounds; round++) {
        const char *fault =
            round % 20 == 0 ? try_archive(LARGEST, 2) : try_archive(round % 2 ? 40 : 3000, 10);
        if (fault) {
            printf("round %ld: %s\n", round, fault);
            return 1;
        }
    }
    return 0;
}
