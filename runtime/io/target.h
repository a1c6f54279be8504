/* The target of every format that is a stream of bytes. The format only turns rows into UTF-8. */
#ifndef MC_IO_TARGET_H
#define MC_IO_TARGET_H

#include "base/buffer.h"
#include "engine/operator.h"

/* Stands in a row's text for the row's number in its file, which only the target knows. */
#define MC_ROW_NUMBER_MARK ((mc_text){"", 1})

/* A format embeds this as the first member of its own struct. Hooks that it does not need stay NULL. */
typedef struct mc_encoder mc_encoder;
struct mc_encoder {
    bool ordered;           /* `encode` keeps count across rows, so it runs in order */
    size_t first_row_skips; /* so many bytes of a file's first row are left out, such as a comma */
    char row_end;           /* the last byte of every row's text, or 0 if there is no such byte */
    int number_marks;       /* each row holds MC_ROW_NUMBER_MARK so many times */
    int number_digits;      /* zeros fill the number up to so many digits */
    /* The start of each file. Files end in the order in which they began. */
    void (*begin)(mc_encoder *encoder, mc_task *task, mc_buffer *out);
    /* Appends rows and returns how many. If it is fewer than `count`, the next row has failed the task and
       left nothing in `out`. In parallel, unless `ordered`. */
    size_t (*encode)(mc_encoder *encoder, mc_task *task, const void *rows, size_t count, mc_buffer *out);
    void (*end)(mc_encoder *encoder, mc_task *task, uint64_t rows_in_file, mc_buffer *out);
    void (*destroy)(mc_encoder *encoder);
};

typedef struct mc_file_options {
    mc_text path;
    mc_opt_text encoding;
    bool append; /* a file that has content must start with what `begin` writes, and does not get it again */
    bool bom;    /* a new file starts with a byte order mark */
} mc_file_options;

/* Takes care of order, `-`, --output, a file for each value, compression, the encoding, rejects (output 0)
   and the atomic commit. It owns the encoder. */
mc_operator *mc_file_target(mc_task *task, const mc_binding *binding, mc_file_options options,
                            mc_encoder *encoder);

/* For a target that writes its own file: its path after --output and --shard. NULL on a fault. */
const char *mc_target_path(mc_task *task, const mc_binding *binding, mc_text path);

#endif
