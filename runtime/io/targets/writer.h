/* What the two kinds of file target share: turning rows into the bytes of a file, and its two ends. */
#ifndef MC_IO_TARGETS_WRITER_H
#define MC_IO_TARGETS_WRITER_H

#include "io/coding/compression.h"
#include "io/coding/transcoder.h"
#include "io/files/output.h"
#include "io/target.h"

/* Rows are encoded so many at a time, and a worker writes early when so many bytes wait. */
enum { MC_WRITER_ROWS = MC_BATCH_ROWS, MC_WRITER_BYTES = 2 << 20 };

typedef struct mc_writer {
    mc_operator run;
    mc_binding binding;
    mc_encoder *encoder;
    char *path;
    char *encoding; /* NULL for UTF-8 */
    bool append, bom;
} mc_writer;

/* It owns the encoder. Its binding has a `path_of_row` only if --output has not replaced the path. */
mc_writer mc_writer_new(mc_task *task, const mc_binding *binding, mc_file_options options,
                        mc_encoder *encoder);
void mc_writer_free(mc_writer *writer);

/* What one thread writes with. */
typedef struct mc_pen {
    const mc_writer *writer;
    mc_transcoder *transcoder;
    mc_compressor compressor;
    mc_buffer utf8;
} mc_pen;

mc_pen mc_pen_new(const mc_writer *writer);
void mc_pen_free(mc_pen *pen);

/* Appends all the rows at once, or else nothing, and leaves no row error. */
bool mc_pen_try_rows(mc_pen *pen, mc_task *task, const void *rows, size_t count, mc_buffer *out);

/* These append text in the target's encoding. */
size_t mc_pen_rows(mc_pen *pen, mc_stage *stage, mc_batch batch,
                   mc_buffer *out); /* how many, without rejects */
void mc_pen_end(mc_pen *pen, mc_task *task, uint64_t rows, mc_buffer *out);

/* The start of a file; or, if the output has content, what must come between that and new rows. Says whether
   there is content. `output` is NULL for standard output. */
bool mc_pen_begin(mc_pen *pen, mc_task *task, const mc_output *output, const char *path, mc_buffer *out);

/* Appends the text of whole rows, which follow so many others in their file, with numbers for their marks. */
void mc_pen_number(mc_pen *pen, mc_task *task, mc_text text, uint64_t rows_before, mc_buffer *out);

/* How many bytes of a file's first row are left out. */
size_t mc_pen_skips(const mc_pen *pen);

/* Deals with the task's fault on a row, as mc_reject_row does. */
bool mc_writer_reject(const mc_writer *writer, mc_stage *stage, mc_batch batch, size_t index);

/* With --shard, the name of this shard's part. In the task's arena. */
const char *mc_shard_path(mc_task *task, const char *path);

mc_operator *mc_single_file_target(mc_writer writer);
mc_operator *mc_file_per_value_target(mc_writer writer);

#endif
