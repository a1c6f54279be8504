/* Reads bytes with a source, and writes down each row and reject with its line. */
#ifndef TESTS_UNIT_TRANSCRIPT_H
#define TESTS_UNIT_TRANSCRIPT_H

#include "base/buffer.h"
#include "base/settings.h"
#include "engine/pass.h"
#include "values/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct transcript {
    mc_buffer rows, rejects;
    long stopped_at; /* the line of a fault that ended the reading, or -1 if it has none */
    bool broken;     /* that fault is one of syntax, other than a token that the input ends in */
} transcript;

typedef struct reading {
    const mc_record *record;
    mc_source *(*new_source)(mc_task *task, const mc_binding *binding, mc_text path, const void *options);
    const void *options;
    void (*note_row)(mc_buffer *out, mc_task *task, const void *row);
} reading;

typedef struct listener {
    mc_operator operator;
    const reading *how;
    mc_buffer *out;
} listener;

static inline void note_rows(mc_operator *self, mc_stage *stage, mc_batch batch) {
    mc_buffer *out = ((listener *)self)->out;
    const reading *how = ((listener *)self)->how;
    for (size_t row = 0; mc_next_row(stage, batch, row); row++) {
        mc_buffer_printf(out, "\n%ld", (long)mc_origin_line(stage->origin));
        how->note_row(out, stage->task, (const char *)batch.rows + row * how->record->size);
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
static inline void transcribe_with(transcript *out, mc_text bytes, reading how, size_t chunk_size,
                                   int threads) {
    int file = memfd_create("input", 0);
    if (file < 0 || write(file, bytes.data, bytes.size) != (ssize_t)bytes.size)
        abort();
    char path[64];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    mc_current_settings.chunk_size = chunk_size;

    mc_task task = {0};
    mc_binding binding = {.flow = "r", .record = how.record, .rejects = true, .sharded = true};
    listener rows = {{.ordered = true, .consume = note_rows}, &how, &out->rows};
    listener rejects = {{.ordered = true, .consume = note_rejects}, &how, &out->rejects};
    mc_outlet outlets[] = {{.record = how.record}, {.record = &mc_reject_record}};
    mc_part parts[] = {{.outlets = outlets, .outlet_count = 2},
                       {.run = &rows.operator}, {.run = &rejects.operator} };
    mc_link links[] = {{.part = &parts[0]}, {.part = &parts[1]}, {.part = &parts[2], .outlet = 1}};
    mc_pass pass = {.source = how.new_source(&task, &binding, mc_text_of(path), how.options),
                    .links = links,
                    .link_count = 3,
                    .threads = threads,
                    .next_chunk = &(uint64_t){0}};
    if (!task.failed)
        mc_pass_run(&task, &pass);
    if (task.failed)
        out->stopped_at = mc_origin_line(task.fault.origin) ? (long)mc_origin_line(task.fault.origin) : -1;
    out->broken = task.failed && strstr(task.fault.message, "broken ") == task.fault.message &&
                  !strstr(task.fault.message, "unclosed token");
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
