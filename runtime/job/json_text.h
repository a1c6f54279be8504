#ifndef MC_JOB_JSON_TEXT_H
#define MC_JOB_JSON_TEXT_H

#include "base/buffer.h"

/* Appends `before`, and then the UTF-8 string as JSON. NULL gives null. */
void mc_append_json_string(mc_buffer *out, const char *before, const char *string);

#endif
