/* A few of the paths in a document, to show when the `record` option matches nothing. */
#ifndef MC_FORMATS_TREE_PATHS_H
#define MC_FORMATS_TREE_PATHS_H

#include "base/task.h"
#include "values/value.h"

enum { MC_TREE_PATHS_SHOWN = 12, MC_TREE_PATH_SIZE = 72 };

/* Zeroed is empty. */
typedef struct mc_tree_paths {
    char items[MC_TREE_PATHS_SHOWN][MC_TREE_PATH_SIZE];
    size_t count;
} mc_tree_paths;

/* Puts a step after the first `size` bytes of `path`, and gives the new size. A path that is too long to show
   has the size MC_TREE_PATH_SIZE. */
size_t mc_tree_path_extend(char path[MC_TREE_PATH_SIZE], size_t size, mc_text step);

void mc_tree_paths_add(mc_tree_paths *paths, const char *path, size_t size);

/* A row error: the record path matches nothing, and these are there. */
void mc_tree_paths_fail(const mc_tree_paths *paths, mc_task *task, mc_text record_path);

/* So that a message does not depend on who read what. An empty path is none. */
void mc_tree_keep_lowest(char kept[MC_TREE_PATH_SIZE], const char path[MC_TREE_PATH_SIZE]);

#endif
