/* One destination of bytes: a file that the commit puts in place, or a device or pipe, which is direct. */
#ifndef MC_IO_FILES_OUTPUT_H
#define MC_IO_FILES_OUTPUT_H

#include "base/task.h"

typedef struct mc_output mc_output;

/* It belongs to the commit, and stays valid until that ends. `near` is a path beside which the file may wait,
   or NULL for beside itself. NULL on a fault. */
mc_output *mc_output_open(mc_task *task, const char *path, const char *near, bool append);

/* A path that leads to what the output holds so far, in the task's arena; NULL if it is direct or empty. */
const char *mc_output_content(mc_task *task, const mc_output *output);

/* Likewise to what it will replace: the file, or what an earlier step of the transaction wrote. */
const char *mc_output_predecessor(mc_task *task, const mc_output *output);

/* Whether its content ends with what an earlier append of this job wrote. */
bool mc_output_follows_append(const mc_output *output);

bool mc_output_is_direct(const mc_output *output);
bool mc_is_direct_path(const char *path);

/* At the end. One thread at a time. */
void mc_output_write(mc_output *output, mc_task *task, const char *data, size_t size);

/* The same in two parts, for an output that is not direct. Places are reserved by one thread at a time, and
   filled by any. */
int64_t mc_output_reserve(mc_output *output, size_t size);
void mc_output_fill(mc_output *output, mc_task *task, const char *data, size_t size, int64_t offset);

/* Gives up the descriptor if many are in use. mc_output_write takes it again. */
void mc_output_rest(mc_output *output, mc_task *task);

/* Fails, and returns true, if an earlier step of this transaction has written the file. */
bool mc_output_refuse_pending(mc_task *task, const char *verb, const char *path);

#endif
