/* Reads bytes as three columns of text, and writes down each row and reject with its line. */
#ifndef TESTS_UNIT_CSV_TRANSCRIPT_H
#define TESTS_UNIT_CSV_TRANSCRIPT_H

#include "base/buffer.h"
#include "base/settings.h"
#include "engine/pass.h"
#include "formats/csv/csv.h"
#include "values/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { COLUMNS = 3 };

static const mc_field text_fields[COLUMNS] = {
    {.name = "a", .type = {.kind = MC_KIND_TEXT}},
    {.name = "b", .offset = sizeof(mc_text), .type = {.kind = MC_KIND_TEXT}},
    {.name = "c", .offset = 2 * sizeof(mc_text), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record text_record = {"Texts", COLUMNS * sizeof(mc_text), text_fields, COLUMNS};

typedef struct transcript {
    mc_buffer rows, rejects;
    long stopped_at; /* the line of a fault that ended the reading, or -1 if it has none */
} transcript;

static inline void note_field(mc_buffer *out, const char *data, size_t size) {
    mc_buffer_printf(out, " %zu:", size);
    mc_buffer_append(out, data, size);
}

typedef struct listener {
    mc_operator operator;
    mc_buffer *out;
} listener;

static inline void note_rows(mc_operator *self, mc_stage *stage, mc_batch batch) {
    mc_buffer *out = ((listener *)self)->out;
    for (size_t row = 0; mc_next_row(stage, batch, row); row++) {
        mc_buffer_printf(out, "\n%ld", (long)mc_origin_line(stage->origin));
        const mc_text *texts = (const mc_text *)batch.rows + row * COLUMNS;
        for (size_t i = 0; i < COLUMNS; i++)
            note_field(out, texts[i].data, texts[i].size);
    }
}

static inline void note_rejects(mc_operator *self, mc_stage *stage, mc_batch batch) {
    for (size_t row = 0; mc_next_row(stage, batch, row); row++) {
        const mc_reject *reject = (const mc_reject *)batch.rows + row;
        mc_buffer_printf(((listener *)self)->out, "\n%ld %.*s", (long)reject->line,
                         (int)reject->errorCode.size, reject->errorCode.data);
    }
}

/* Adds to the transcript what the present shard reads. */
static inline void transcribe(transcript *out, mc_text bytes, mc_csv_options options, size_t chunk_size,
                              int threads) {
    int file = memfd_create("csv", 0);
    if (file < 0 || write(file, bytes.data, bytes.size) != (ssize_t)bytes.size)
        abort();
    char path[64];
    options.path = (mc_text){path, (size_t)snprintf(path, sizeof path, "/dev/fd/%d", file)};
    mc_current_settings.chunk_size = chunk_size;

    mc_task task = {0};
    mc_binding binding = {.flow = "r", .record = &text_record, .rejects = true, .sharded = true};
    listener rows = {{.ordered = true, .consume = note_rows}, &out->rows};
    listener rejects = {{.ordered = true, .consume = note_rejects}, &out->rejects};
    mc_outlet outlets[] = {{.record = &text_record}, {.record = &mc_reject_record}};
    mc_part parts[] = {{.outlets = outlets, .outlet_count = 2},
                       {.run = &rows.operator}, {.run = &rejects.operator} };
    mc_link links[] = {{.part = &parts[0]}, {.part = &parts[1]}, {.part = &parts[2], .outlet = 1}};
    mc_pass pass = {.source = mc_csv_source(&task, &binding, &options),
                    .links = links,
                    .link_count = 3,
                    .threads = threads,
                    .next_chunk = &(uint64_t){0}};
    if (!task.failed)
        mc_pass_run(&task, &pass);
    if (task.failed)
        out->stopped_at = mc_origin_line(task.fault.origin) ? (long)mc_origin_line(task.fault.origin) : -1;
    mc_source_destroy(pass.source);
    mc_task_free(&task);
    close(file);
}

static inline mc_text text_in(const mc_buffer *buffer) {
    return (mc_text){buffer->data, buffer->size};
}

static inline bool same_transcript(const transcript *left, const transcript *right) {
    return left->stopped_at == right->stopped_at &&
           mc_text_equals(text_in(&left->rows), text_in(&right->rows)) &&
           mc_text_equals(text_in(&left->rejects), text_in(&right->rejects));
}

static inline void free_transcript(transcript *self) {
    mc_buffer_free(&self->rows);
    mc_buffer_free(&self->rejects);
}

#endif
