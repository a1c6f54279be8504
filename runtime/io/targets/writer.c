#include "io/targets/writer.h"

#include "base/memory.h"
#include "io/targets/appending.h"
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

/* Some encodings have a mark of their own accord. */
static void write_mark(mc_pen *pen, mc_task *task, mc_buffer *out) {
    mc_text mark = pen->transcoder ? mc_transcoder_mark(pen->transcoder) : (mc_text){0};
    mc_buffer_append(out, mark.data, mark.size);
    if (pen->writer->bom && mark.size == 0) {
        mc_buffer_append_string(&pen->utf8, "\xEF\xBB\xBF");
        transcribe(pen, task, out);
    }
}

bool mc_pen_begin(mc_pen *pen, mc_task *task, const mc_output *output, const char *path, mc_buffer *out) {
    mc_encoder *encoder = pen->writer->encoder;
    bool has_bytes = output && mc_output_content(task, output);
    if (!has_bytes)
        write_mark(pen, task, out);
    if (encoder->begin)
        encoder->begin(encoder, task, &pen->utf8);
    bool continues = has_bytes && mc_continue_content(task, output, path, pen->writer->encoding, &pen->utf8);
    transcribe(pen, task, out);
    return continues;
}
