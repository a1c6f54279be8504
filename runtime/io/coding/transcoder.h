/* Text in an output's encoding. */
#ifndef MC_IO_CODING_TRANSCODER_H
#define MC_IO_CODING_TRANSCODER_H

#include "base/buffer.h"
#include "base/task.h"
#include "values/value.h"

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
