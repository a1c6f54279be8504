#include "formats/tree/paths.h"

#include "base/buffer.h"
#include <string.h>

size_t mc_tree_path_extend(char path[MC_TREE_PATH_SIZE], size_t size, mc_text step) {
    if (size + 1 + step.size >= MC_TREE_PATH_SIZE)
        return MC_TREE_PATH_SIZE;
    path[size] = '/';
    memcpy(path + size + 1, step.data, step.size);
    return size + 1 + step.size;
}

void mc_tree_paths_add(mc_tree_paths *paths, const char *path, size_t size) {
    if (paths->count == MC_TREE_PATHS_SHOWN || size >= MC_TREE_PATH_SIZE)
        return;
    for (size_t i = 0; i < paths->count; i++)
        if (paths->items[i][size] == '\0' && strncmp(paths->items[i], path, size) == 0)
            return;
    char *item = memset(paths->items[paths->count++], 0, MC_TREE_PATH_SIZE);
    memcpy(item, path, size);
}

void mc_tree_keep_lowest(char kept[MC_TREE_PATH_SIZE], const char path[MC_TREE_PATH_SIZE]) {
    if (*path && (!*kept || strcmp(path, kept) < 0))
        memcpy(kept, path, MC_TREE_PATH_SIZE);
}

void mc_tree_paths_fail(const mc_tree_paths *paths, mc_task *task, mc_text record_path) {
    mc_buffer list = {0};
    for (size_t i = 0; i < paths->count; i++)
        mc_buffer_printf(&list, "%s%s", i ? ", " : "; the document has ", paths->items[i]);
    mc_fail(task, "missing", "record: %s matches nothing%s%s",
            mc_show(task, record_path.data, record_path.size), mc_buffer_string(&list),
            paths->count == MC_TREE_PATHS_SHOWN ? ", ..." : "");
    mc_buffer_free(&list);
}
