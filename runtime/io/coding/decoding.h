/* UTF-8 from an input's encoding. */
#ifndef MC_IO_CODING_DECODING_H
#define MC_IO_CODING_DECODING_H

#include "base/buffer.h"
#include "io/coding/reader.h"

/* `origin` is line 0 of the file, and `encoding` outlives the reader. */
mc_reader *mc_decoding_reader(mc_reader *below, mc_origin origin, const char *encoding);

/* Whether characters do not depend on those before them, so that workers can share the decoding. */
bool mc_decodes_in_parts(const char *encoding);

/* Whole characters that such a reader has left for any thread to decode. */
typedef struct mc_undecoded {
    const mc_reader *reader;
    mc_buffer bytes;
    int64_t offset; /* in the file */
    int cause;      /* why mc_decode_part has stopped at `bytes` */
} mc_undecoded;

/* In place of all later reads, after at least one. It takes about `size` bytes: into `text` those that are
   decoded already, or else into `part`. False if they are the last. */
bool mc_take_part(mc_reader *reader, mc_task *task, size_t size, mc_buffer *text, mc_undecoded *part);

/* Moves the part to `text`. False at a byte that is not valid, for which mc_refuse_part fails the task. */
bool mc_decode_part(mc_undecoded *part, mc_buffer *text);
void mc_refuse_part(const mc_undecoded *part, mc_task *task);

#endif
