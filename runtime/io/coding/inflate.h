/* Decodes deflate (RFC 1951) as a stream. It is our own because zlib takes twice as long, libdeflate needs
   the whole input in memory, and Debian has ISA-L only as a shared library. */
#ifndef MC_IO_CODING_INFLATE_H
#define MC_IO_CODING_INFLATE_H

#include "io/coding/reader.h"
#include "values/value.h"

typedef struct mc_inflater mc_inflater;

mc_inflater *mc_inflater_new(mc_layer *input, const char *format_name); /* mc_free frees it */
void mc_inflater_begin(mc_inflater *self); /* a stream starts at the input's next byte */

/* The next bytes, valid until the next call. Empty on a fault, and at the stream's end, which leaves the
   input at the byte after it. */
mc_text mc_inflate(mc_inflater *self, mc_task *task);

#endif
