/* What a path that is made from a row may be. */
#ifndef MC_IO_TARGETS_ROW_PATH_H
#define MC_IO_TARGETS_ROW_PATH_H

#include "base/task.h"
#include "values/value.h"

/* A row error, unless the path names a file beneath the folder of `start`, which is the job's part of it. */
bool mc_check_row_path(mc_task *task, const char *start, mc_text path);

#endif
