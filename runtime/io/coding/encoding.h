/* Declared encodings, by iconv. */
#ifndef MC_IO_CODING_ENCODING_H
#define MC_IO_CODING_ENCODING_H

#include "base/buffer.h"
#include "io/coding/reader.h"
#include "values/value.h"

/* The name for iconv, which the caller frees. NULL for UTF-8, and for an unknown name, which is a fault. */
char *mc_encoding_name(mc_task *task, mc_opt_text option);

/* Gives UTF-8. `origin` is line 0 of the file, and `encoding` outlives the reader. */
mc_reader *mc_decoding_reader(mc_reader *below, mc_origin origin, const char *encoding);

/* From UTF-8, in pieces that can be joined in any order. For one thread. */
typedef struct mc_transcoder mc_transcoder;

mc_transcoder *mc_transcoder_new(const char *encoding); /* which outlives it; NULL gives NULL */
void mc_transcoder_free(mc_transcoder *transcoder);

/* Appends the text. A character outside the encoding is a row error, and leaves `out` as it was. */
bool mc_transcode(mc_transcoder *transcoder, mc_task *task, const char *data, size_t size, mc_buffer *out);

/* What a file starts with, such as the byte order mark of UTF-16. */
mc_text mc_transcoder_mark(const mc_transcoder *transcoder);

/* The size of an ASCII character. NULL gives 1. */
size_t mc_transcoder_unit(const mc_transcoder *transcoder);

#endif
