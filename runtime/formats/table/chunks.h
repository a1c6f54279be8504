/* The source of every format whose records end at line ends. It cuts files and pipes into pieces of whole
   records, in parallel and with true line numbers, and deals with globs, the UTF-8 mark, `skip`, `footer`,
   `limit` and --shard. LF, CRLF and CR each end a line.

   A worker reads a chunk, guesses where its first record starts and scans from there. In its turn it joins
   what came before that place to the end of the chunk before. If the two are not whole records, the guess was
   wrong and it scans again. So a chunk gives the format up to two pieces. */
#ifndef MC_FORMATS_TABLE_CHUNKS_H
#define MC_FORMATS_TABLE_CHUNKS_H

#include "engine/operator.h"

enum {
    MC_RECORD_LIMIT = 64 << 20, /* the most bytes in a record */
    MC_PIECE_SLACK = 128,       /* so many bytes after a piece may be read; during `scan` they are zero */
};

typedef struct mc_piece {
    const char *data; /* valid until the worker's next chunk */
    size_t size;      /* the last byte ends a line: a file that lacks it is given an LF */
    uint64_t lines;
    bool valid_utf8, has_cr;
    const void *layout; /* what `read_head` made for this file */
    void *index;        /* `index_size` bytes for the format, zeroed at first and kept from chunk to chunk */
    mc_origin origin;   /* of the first line; not yet known during `scan` */
    uint64_t allowance; /* `decode` reads at most so many records, rejects included, and counts this down */
} mc_piece;

/* The start of a file, after the lines that `skip` names. */
typedef struct mc_head {
    mc_text text;     /* whole lines */
    bool complete;    /* the file has no more */
    mc_origin origin; /* of the first line */
    size_t used;      /* set by the format: the bytes before the first record */
    void *layout;     /* set by the format, if it likes: one block from mc_allocate */
} mc_head;

typedef struct mc_chunk_options {
    mc_text path;
    mc_opt_text encoding;
    mc_opt_long skip, footer, limit;
} mc_chunk_options;

/* A format embeds this as the first member of its own struct. Only `decode` is required. */
typedef struct mc_decoder mc_decoder;
struct mc_decoder {
    mc_binding binding; /* set by mc_chunk_source */
    size_t index_size;
    /* Once for each file, one at a time. False without a fault asks for a longer head. */
    bool (*read_head)(mc_decoder *decoder, mc_task *task, mc_head *head);
    /* For records that can span lines: how many bytes probably belong to a record that began earlier. */
    size_t (*guess_start)(const void *layout, mc_text lines);
    /* Likewise: cuts `size` down to whole records and sets `lines`, `valid_utf8` and `has_cr`. It must have
       no other effect than on the piece and its index. */
    void (*scan)(mc_piece *piece);
    /* Adds the piece's rows, calling mc_deliver after each batch. False when the pass has failed. */
    bool (*decode)(mc_decoder *decoder, mc_stage *stage, mc_piece *piece);
    void (*free_index)(void *index);
    void (*finish)(mc_decoder *decoder,
                   mc_task *task); /* after the last `free_index`, unless there was a fault */
    void (*destroy)(mc_decoder *decoder);
};

/* It owns the decoder. */
mc_source *mc_chunk_source(mc_task *task, const mc_binding *binding, mc_chunk_options options,
                           mc_decoder *decoder);

/* The value of an option such as `skip`. A negative one fails the task. */
uint64_t mc_count_option(mc_task *task, const char *name, mc_opt_long option, uint64_t otherwise);

#endif
