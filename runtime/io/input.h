/* The bytes behind an input's path: globs, `-`, --input, compression, encodings and progress. */
#ifndef MC_IO_INPUT_H
#define MC_IO_INPUT_H

#include "engine/operator.h"

typedef struct mc_input mc_input;

/* Finds the files; a path that matches none is a fault. With an `encoding`, reads give UTF-8. */
mc_input *mc_input_open(mc_task *task, const mc_binding *binding, mc_text path, mc_opt_text encoding);

/* The one file at `stored_at`, which messages call `path`. A NULL `encoding` is UTF-8. */
mc_input *mc_input_open_as(mc_task *task, const char *stored_at, const char *path, const char *encoding);

void mc_input_close(mc_input *input); /* NULL is allowed */

/* One file. It stays valid until the input closes; its descriptor closes when its user lets go. */
typedef struct mc_input_file {
    const char *path;
    mc_origin origin;    /* line 0 */
    int64_t size;        /* when mc_input_read_at may be used, else -1: a pipe, compressed or transcoded */
    size_t index, count; /* among the input's files */
    struct mc_reader *parted; /* for mc_take_part, if the file's encoding allows that */
} mc_input_file;

/* Opens the next file in name order. NULL after the last, or on a fault. */
mc_input_file *mc_input_next_file(mc_input *input, mc_task *task);
void mc_input_close_file(mc_input_file *file);

/* Fills the buffer unless the file ends first, and returns the size read. One thread at a time. */
size_t mc_input_read(mc_input_file *file, mc_task *task, char *buffer, size_t size);

/* The same from an offset, on any thread. A file that has changed since it was opened is a fault. */
size_t mc_input_read_at(mc_input_file *file, mc_task *task, char *buffer, size_t size, int64_t offset);

#endif
