/* Text made fit for a message: no secret, no control character and no broken UTF-8. */
#ifndef MC_BASE_PRINTABLE_H
#define MC_BASE_PRINTABLE_H

#include "base/buffer.h"
#include <stdbool.h>

/* Appends at most `limit` characters, and "..." if there are more. */
void mc_append_printable(mc_buffer *out, const char *data, size_t size, size_t limit);

/* Appends the text with only its secrets masked. */
void mc_append_masked(mc_buffer *out, const char *data, size_t size);

/* Whether the text can surely be shown as it is. */
bool mc_is_plain(const char *data, size_t size);

#endif
