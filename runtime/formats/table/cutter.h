/* The half of chunks.h that runs one worker at a time: it opens files, has their heads read and hands out
   runs of bytes. */
#ifndef MC_FORMATS_TABLE_CUTTER_H
#define MC_FORMATS_TABLE_CUTTER_H

#include "base/buffer.h"
#include "formats/table/chunks.h"
#include "io/coding/decoding.h"
#include "io/input.h"

/* A file, shared by the cutter and the chunks that come from it. */
typedef struct mc_cut_file {
    mc_input_file *input;
    void *layout;
    mc_origin origin; /* of the line after the head */
    _Atomic size_t users;
} mc_cut_file;

typedef struct mc_chunk {
    mc_cut_file *file;
    mc_buffer bytes;
    int64_t offset;
    size_t unread;          /* so many bytes from `offset` are left for mc_chunk_fill to read */
    mc_undecoded undecoded; /* or these for it to decode */
    bool first, last;       /* of its file */
    bool foreign;           /* the records that end in it belong to another shard */
} mc_chunk;

typedef struct mc_cutter {
    mc_input *input;
    mc_decoder *decoder;
    uint64_t skip, footer;
    mc_cut_file *file;
    int64_t offset;  /* of the next byte to read */
    uint64_t chunks; /* cut from this file */
    bool ended;      /* this file has no more to read */
    mc_buffer held;  /* lines that may turn out to be the footer */
    /* Each file has as many parts as there are shards, and this shard takes these. */
    int64_t parts, first_part, end_part;
} mc_cutter;

/* False at the end, or on a fault. */
bool mc_cut_chunk(mc_cutter *cutter, mc_task *task, mc_chunk *chunk);
void mc_cutter_close(mc_cutter *cutter);

/* In parallel. False if the chunk ends early, at a byte that mc_refuse_part will report. */
bool mc_chunk_fill(mc_chunk *chunk, mc_task *task);
void mc_chunk_free(mc_chunk *chunk);

void mc_refuse_long_record(mc_task *task, mc_origin origin);

#endif
