/* Paths with `*`, `?`, `[...]` and `**`. */
#ifndef MC_IO_PATTERN_H
#define MC_IO_PATTERN_H

#include "base/task.h"

typedef struct mc_paths {
    char **items;
    size_t count;
} mc_paths;

/* The files that match, in name order and without folders. A file of just that name is the only match. */
mc_paths mc_paths_matching(mc_task *task, const char *pattern);
bool mc_path_is_pattern(const char *path);
void mc_paths_free(mc_paths *paths);

#endif
