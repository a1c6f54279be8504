/* The part of a document that has been read and not yet handed on, and its place in the file. */
#ifndef MC_FORMATS_TREE_WINDOW_H
#define MC_FORMATS_TREE_WINDOW_H

#include "base/buffer.h"
#include "io/coding/reader.h"

typedef struct mc_tree_place {
    mc_origin origin;
    int64_t column; /* in characters, from 1 */
} mc_tree_place;

/* LF, CRLF and CR end a line. It may read 17 bytes past `to`. */
size_t mc_tree_count_lines(const char *from, const char *to);
size_t mc_tree_count_feeds(const char *from, const char *to); /* quicker, for text without a CR */

/* The place of `to`, given that of `from`. */
mc_tree_place mc_tree_advance(mc_tree_place place, const char *from, const char *to);

/* These end the step, even if the task holds a row error. */
void mc_tree_stop_at(mc_task *task, mc_tree_place place, const char *format_name, const char *cause);
void mc_tree_refuse_long_record(mc_task *task, mc_origin origin);

/* 64 zero bytes follow the bytes of a window, and those of a piece that is taken from it. */
typedef struct mc_tree_window {
    mc_reader *reader;
    mc_buffer bytes;
    mc_tree_place place; /* of the first byte */
    bool ended;          /* the reader has no more, or has failed */
    bool passed_return;  /* the last byte read was a CR and counted as a line end, though an LF may follow */
} mc_tree_window;

/* Starts on a document whose line 0 is `origin`, without its byte order mark. A window may be used again. */
void mc_tree_window_start(mc_tree_window *window, mc_task *task, mc_reader *reader, mc_origin origin);
void mc_tree_window_read(mc_tree_window *window, mc_task *task, size_t more);

/* Reads a chunk, or so much that what is held doubles, so that a long record is scanned only a few times. */
void mc_tree_window_read_more(mc_tree_window *window, mc_task *task);
void mc_tree_window_drop(mc_tree_window *window, size_t size);

/* Moves the window into a worker's own buffer, so that it reads into memory that its core has cached. */
void mc_tree_window_borrow(mc_tree_window *window, mc_buffer *piece);

/* Gives that buffer back, with the window's first `size` bytes. */
void mc_tree_window_take(mc_tree_window *window, mc_buffer *piece, size_t size);

#endif
