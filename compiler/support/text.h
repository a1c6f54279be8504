/* Small questions about C strings, and changed copies of them in the pool. */
#ifndef MAPC_SUPPORT_TEXT_H
#define MAPC_SUPPORT_TEXT_H

#include "base/buffer.h"
#include "support/pool.h"
#include <stdbool.h>

bool has_prefix(const char *text, const char *prefix);
bool is_one_of(const char *text, Strings strings);

/* Of ASCII letters alone. */
const char *in_upper_case(const char *text);
const char *in_lower_case(const char *text);

/* Moves the buffer's text to the pool, and frees the buffer. */
const char *take_text(mc_buffer *buffer);

#endif
