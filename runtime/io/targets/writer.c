#include "io/targets/writer.h"

#include "base/memory.h"
#include "io/input.h"
#include "values/print.h"
#include "values/text.h"
#include <string.h>

void mc_writer_free(mc_writer *writer) {
    if (writer->encoder && writer->encoder->destroy)
        writer->encoder->destroy(writer->encoder);
    mc_free(writer->path);
    mc_free(writer->encoding);
}

mc_pen mc_pen_new(const mc_writer *writer) {
    return (mc_pen){.writer = writer, .transcoder = mc_transcoder_new(writer->encoding)};
}

void mc_pen_free(mc_pen *pen) {
    mc_transcoder_free(pen->transcoder);
    mc_compressor_free(&pen->compressor);
    mc_buffer_free(&pen->utf8);
}

size_t mc_pen_skips(const mc_pen *pen) {
    return pen->writer->encoder->first_row_skips * mc_transcoder_unit(pen->transcoder);
}

/* Moves the pen's UTF-8 to `out`. */
static bool transcribe(mc_pen *pen, mc_task *task, mc_buffer *out) {
    size_t size = pen->utf8.size;
    pen->utf8.size = 0;
    if (pen->transcoder)
        return mc_transcode(pen->transcoder, task, pen->utf8.data, size, out);
    mc_buffer_append(out, pen->utf8.data, size);
    return true;
}

bool mc_pen_try_rows(mc_pen *pen, mc_task *task, const void *rows, size_t count, mc_buffer *out) {
    mc_encoder *encoder = pen->writer->encoder;
    if (encoder->ordered) /* it would count the rows twice */
        return false;
    size_t start = out->size;
    if (encoder->encode(encoder, task, rows, count, pen->transcoder ? &pen->utf8 : out) == count &&
        transcribe(pen, task, out))
        return true;
    pen->utf8.size = 0;
    out->size = start;
    task->failed = false; /* it comes again, with its row */
    return false;
}

/* With an encoding, rows go one at a time, so that a character outside it fails just its row. */
static size_t encode(mc_pen *pen, mc_task *task, mc_batch batch, mc_buffer *out) {
    mc_encoder *encoder = pen->writer->encoder;
    if (!pen->transcoder)
        return encoder->encode(encoder, task, batch.rows, batch.count, out);
    size_t done = 0;
    for (const char *row = batch.rows; done < batch.count; row += pen->writer->binding.record->size, done++)
        if (encoder->encode(encoder, task, row, 1, &pen->utf8) == 0 || !transcribe(pen, task, out))
            break;
    return done;
}

bool mc_writer_reject(const mc_writer *writer, mc_stage *stage, mc_batch batch, size_t index) {
    const mc_record *record = writer->binding.record;
    mc_text raw = {0};
    if (writer->binding.rejects)
        raw = mc_row_to_text(stage->task, record, (const char *)batch.rows + index * record->size);
    return mc_reject_row(stage, &writer->binding, batch.origins[index], raw);
}

size_t mc_pen_rows(mc_pen *pen, mc_stage *stage, mc_batch batch, mc_buffer *out) {
    if (pen->transcoder && mc_pen_try_rows(pen, stage->task, batch.rows, batch.count, out))
        return batch.count;
    size_t written = 0;
    for (size_t at = 0; at < batch.count; at++) {
        size_t done = encode(pen, stage->task,
                             mc_batch_part(batch, pen->writer->binding.record->size, at, SIZE_MAX), out);
        written += done;
        at += done;
        if (at < batch.count && !mc_writer_reject(pen->writer, stage, batch, at))
            break;
    }
    return written;
}

/* In a wide encoding, the mark is a whole unit of zeros. */
static const char *find_mark(const char *at, const char *end, size_t unit) {
    if (unit == 1)
        return memchr(at, 0, (size_t)(end - at));
    while (at < end && memcmp(at, "\0\0\0", unit) != 0)
        at += unit;
    return at < end ? at : NULL;
}

void mc_pen_number(mc_pen *pen, mc_task *task, mc_text text, uint64_t rows_before, mc_buffer *out) {
    const mc_encoder *encoder = pen->writer->encoder;
    const char *at = text.data, *end = at + text.size;
    size_t unit = mc_transcoder_unit(pen->transcoder);
    uint64_t marks = 0;
    for (const char *mark; encoder->number_marks && (mark = find_mark(at, end, unit)); at = mark + unit) {
        uint64_t number = rows_before + 1 + marks++ / (uint64_t)encoder->number_marks;
        mc_buffer_append(out, at, (size_t)(mark - at));
        char *digits = mc_buffer_room(&pen->utf8, MC_PRINT_ROOM), *next = digits;
        for (int count = mc_digit_count(number); count < encoder->number_digits; count++)
            *next++ = '0';
        pen->utf8.size = (size_t)(mc_print_unsigned(next, number) - digits);
        transcribe(pen, task, out);
    }
    mc_buffer_append(out, at, (size_t)(end - at));
}

void mc_pen_end(mc_pen *pen, mc_task *task, uint64_t rows, mc_buffer *out) {
    mc_encoder *encoder = pen->writer->encoder;
    if (encoder->end)
        encoder->end(encoder, task, rows, &pen->utf8);
    transcribe(pen, task, out);
}

/* What an output that is appended to holds already, as UTF-8. */
typedef struct content {
    mc_text start;
    char last;
} content;

static char read_last_byte(mc_input_file *file, mc_task *task, char last) {
    enum { PIECE = 64 << 10 };
    if (file->size > 0) {
        mc_input_read_at(file, task, &last, 1, file->size - 1);
        return last;
    }
    char *piece = mc_reallocate(NULL, PIECE);
    for (size_t count; !task->failed && (count = mc_input_read(file, task, piece, PIECE)) > 0;)
        last = piece[count - 1];
    mc_free(piece);
    return last;
}

static content read_content(mc_task *task, const char *stored_at, const char *path, const char *encoding,
                            size_t start_size) {
    mc_input *input = mc_input_open_as(task, stored_at, path, encoding);
    mc_input_file *file = input ? mc_input_next_file(input, task) : NULL;
    content found = {0};
    if (file) {
        char *start = mc_arena_bytes(&task->arena, start_size);
        found.start = (mc_text){start, mc_input_read(file, task, start, start_size)};
    }
    if (found.start.size > 0)
        found.last = read_last_byte(file, task, found.start.data[found.start.size - 1]);
    if (found.start.size >= 3 && memcmp(found.start.data, "\xef\xbb\xbf", 3) == 0)
        found.start = (mc_text){found.start.data + 3, found.start.size - 3};
    mc_input_close(input);
    return found;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static mc_text without_line_end(mc_text text) {
    while (text.size > 0 && is_line_end(text.data[text.size - 1]))
        text.size--;
    return text;
}

/* The header's line may end in any way, or not at all. */
static void check_header(mc_task *task, const char *path, mc_text found, mc_text header) {
    mc_text wanted = without_line_end(header);
    if (wanted.size == 0 ||
        (found.size >= wanted.size && memcmp(found.data, wanted.data, wanted.size) == 0 &&
         (found.size == wanted.size || wanted.size == header.size || is_line_end(found.data[wanted.size]))))
        return;
    size_t line = 0;
    while (line < found.size && !is_line_end(found.data[line]))
        line++;
    mc_stop(task, MC_BAD_DATA, "cannot append to %s: its header is %s, and these rows have the header %s",
            path, mc_show(task, found.data, line), mc_show(task, wanted.data, wanted.size));
}

/* Replaces the header in the pen by a line end, if the content lacks its last one. */
static bool continue_content(mc_pen *pen, mc_task *task, const char *stored_at, const char *path) {
    enum { READ_AHEAD = 256 };
    mc_text header = {pen->utf8.data, pen->utf8.size};
    content found = read_content(task, stored_at, path, pen->writer->encoding, header.size + READ_AHEAD);
    if (task->failed || found.start.size == 0)
        return false;
    check_header(task, path, found.start, header);
    bool uses_returns = header.size > 1 && header.data[header.size - 2] == '\r';
    pen->utf8.size = 0;
    if (!is_line_end(found.last))
        mc_buffer_append_string(&pen->utf8, uses_returns ? "\r\n" : "\n");
    return true;
}

bool mc_pen_begin(mc_pen *pen, mc_task *task, const mc_output *output, const char *path, mc_buffer *out) {
    mc_encoder *encoder = pen->writer->encoder;
    if (encoder->begin)
        encoder->begin(encoder, task, &pen->utf8);
    const char *stored_at = output ? mc_output_content(task, output) : NULL;
    bool continues = stored_at && continue_content(pen, task, stored_at, path);
    if (pen->transcoder && !stored_at) {
        mc_text mark = mc_transcoder_mark(pen->transcoder);
        mc_buffer_append(out, mark.data, mark.size);
    }
    transcribe(pen, task, out);
    return continues;
}
