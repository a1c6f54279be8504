/* Calls to the system that several files need, with their retries. Each leaves the cause in errno. */
#ifndef MC_IO_SYSTEM_H
#define MC_IO_SYSTEM_H

#include "base/task.h"
#include "values/value.h"
#include <sys/types.h>

/* Fails with MC_BAD_ENVIRONMENT as "cannot VERB PATH: the cause in errno", and returns false. */
bool mc_stop_for_errno(mc_task *task, const char *verb, const char *path) __attribute__((cold));

/* An offset of -1 means the descriptor's own position. */
ssize_t mc_read_fully(int descriptor, char *buffer, size_t size, int64_t offset);
bool mc_write_fully(int descriptor, const char *data, size_t size, int64_t offset);

/* Lets a pipe hold a chunk, so that its two ends wait less for each other. It leaves other files alone. */
void mc_widen_pipe(int descriptor);

/* Closes the descriptor. True if that and the work on it have succeeded; errno is of the first to fail. */
bool mc_close_after(int descriptor, bool succeeded);

/* All from the offset on, to the same place in the other file, whose position ends up behind it. */
bool mc_copy_content(int from, int to, off_t offset);

/* TMPDIR, or its default; and a new file without a name in it, or -1. */
const char *mc_temporary_folder(void);
int mc_open_temporary(void);

/* Creates the folder that holds `path`, and those above it. */
bool mc_make_folder_of(const char *path);

/* Makes the names in the folder that holds `path` survive a power cut. */
bool mc_sync_folder_of(const char *path);

void mc_remove_tree(const char *path); /* as far as it can; links are not followed */

#endif
