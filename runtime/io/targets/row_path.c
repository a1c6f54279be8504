#include "io/targets/row_path.h"

#include "io/path.h"
#include <limits.h>
#include <string.h>

static const char *flaw_of_name(const char *name, size_t size) {
    if (size == 2 && memcmp(name, "..", 2) == 0)
        return "it leads out of the folder that the job names";
    if (size == 0 || (size == 1 && *name == '.'))
        return "the name of a file or folder in it is empty";
    return size > NAME_MAX ? "a name in it is longer than 255 bytes" : NULL;
}

static bool starts_control(const char *at, const char *end) {
    uint8_t byte = (uint8_t)*at;
    return byte < ' ' || byte == 0x7F || (byte == 0xC2 && at + 1 < end && (uint8_t)at[1] < 0xA0);
}

static const char *flaw_of_path(const char *start, mc_text path) {
    size_t folder_size = (size_t)(mc_path_name(start) - start);
    if (path.size <= folder_size)
        return flaw_of_name("", 0);
    if (memcmp(path.data, start, folder_size) != 0 || (folder_size == 0 && *path.data == '/'))
        return flaw_of_name("..", 2);
    if (path.size >= PATH_MAX)
        return "it is longer than 4095 bytes";
    const char *flaw = NULL, *name = path.data + folder_size, *end = path.data + path.size;
    for (const char *at = name; at < end && !flaw; at++) {
        if (starts_control(at, end))
            return "it holds a control character";
        if (*at == '/') {
            flaw = flaw_of_name(name, (size_t)(at - name));
            name = at + 1;
        }
    }
    return flaw ? flaw : flaw_of_name(name, (size_t)(end - name));
}

bool mc_check_row_path(mc_task *task, const char *start, mc_text path) {
    const char *flaw = flaw_of_path(start, path);
    if (flaw)
        mc_fail(task, "path", "the path %s is refused: %s", mc_show(task, path.data, path.size), flaw);
    return !flaw;
}
