/* Declared encodings, by iconv. */
#ifndef MC_IO_CODING_ENCODING_H
#define MC_IO_CODING_ENCODING_H

#include "base/task.h"
#include "values/value.h"
#include <iconv.h>

/* The name for iconv, which the caller frees. NULL for UTF-8, and for an unknown name, which is a fault. */
char *mc_encoding_name(mc_task *task, mc_opt_text option);

/* For names that mc_encoding_name has given, and "UTF-8". */
iconv_t mc_open_converter(const char *to, const char *from);

size_t mc_utf8_mark_size(const char *data, size_t size); /* at their start; or 0 */

#endif
