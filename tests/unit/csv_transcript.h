/* The transcript of CSV that is read as three columns of text. */
#ifndef TESTS_UNIT_CSV_TRANSCRIPT_H
#define TESTS_UNIT_CSV_TRANSCRIPT_H

#include "formats/csv/csv.h"
#include "transcript.h"

enum { COLUMNS = 3 };

static const mc_field text_fields[COLUMNS] = {
    {.name = "a", .type = {.kind = MC_KIND_TEXT}},
    {.name = "b", .offset = sizeof(mc_text), .type = {.kind = MC_KIND_TEXT}},
    {.name = "c", .offset = 2 * sizeof(mc_text), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record text_record = {"Texts", COLUMNS * sizeof(mc_text), text_fields, COLUMNS};

static inline void note_field(mc_buffer *out, const char *data, size_t size) {
    mc_buffer_printf(out, " %zu:", size);
    mc_buffer_append(out, data, size);
}

static inline void note_fields(mc_buffer *out, mc_task *task, const void *row) {
    (void)task;
    const mc_text *texts = row;
    for (size_t i = 0; i < COLUMNS; i++)
        note_field(out, texts[i].data, texts[i].size);
}

static inline mc_source *new_csv_source(mc_task *task, const mc_binding *binding, mc_text path,
                                        const void *given) {
    mc_csv_options options = *(const mc_csv_options *)given;
    options.path = path;
    return mc_csv_source(task, binding, &options);
}

static inline void transcribe(transcript *out, mc_text bytes, mc_csv_options options, size_t chunk_size,
                              int threads) {
    transcribe_with(out, bytes, (reading){&text_record, new_csv_source, &options, note_fields}, chunk_size,
                    threads);
}

#endif
