#ifndef MC_IO_TARGETS_APPENDING_H
#define MC_IO_TARGETS_APPENDING_H

#include "base/buffer.h"
#include "io/files/output.h"

/* Says whether the output holds any text. If so, that must start with `header`, which is UTF-8 and is
   replaced by what must come before new rows: a line end, or nothing. */
bool mc_continue_content(mc_task *task, const mc_output *output, const char *path, const char *encoding,
                         mc_buffer *header);

#endif
