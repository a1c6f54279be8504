#include "functions/general.h"

#include "functions/text/builder.h"
#include "functions/text/search.h"
#include <stdlib.h>
#include <unistd.h>

mc_list mc_range_between(mc_task *task, int32_t start, int32_t end) {
    size_t count = end > start ? (size_t)((int64_t)end - start) : 0;
    if (!mc_result_fits(task, count * sizeof(int32_t)))
        return (mc_list){0};
    int32_t *numbers = mc_arena_allocate(&task->arena, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = start + (int32_t)i;
    return (mc_list){numbers, count};
}

/* The slash that is the root stays. */
static mc_text without_last_slashes(mc_text path) {
    while (path.size > 1 && path.data[path.size - 1] == '/')
        path.size--;
    return path;
}

mc_text mc_path_file_name(mc_text path) {
    path = without_last_slashes(path);
    size_t slash = mc_find_last(path, MC_TEXT("/"));
    return slash == MC_NOT_FOUND ? path : mc_slice_from(path, slash + 1);
}

mc_opt_text mc_path_file_folder(mc_text path) {
    path = without_last_slashes(path);
    size_t slash = mc_find_last(path, MC_TEXT("/"));
    if (slash == MC_NOT_FOUND || path.size == 1)
        return (mc_opt_text){0};
    return mc_some_text(without_last_slashes(mc_slice(path, 0, slash + 1)));
}

bool mc_file_exists(mc_task *task, mc_text path) {
    return mc_find(path, (mc_text){"", 1}) == MC_NOT_FOUND &&
           access(mc_text_to_string(task, path), F_OK) == 0;
}

mc_opt_text mc_environment_variable(mc_task *task, mc_text name) {
    const char *found = getenv(mc_text_to_string(task, name));
    if (!found)
        return (mc_opt_text){0};
    mc_text value = mc_text_of(found);
    if (mc_utf8_valid_size(value.data, value.size) == value.size)
        return mc_some_text(value);
    mc_fail(task, "encoding", "the environment variable %s is not UTF-8 text",
            mc_show(task, name.data, name.size));
    return (mc_opt_text){0};
}
