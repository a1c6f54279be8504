#include "io/path.h"

#include "base/memory.h"
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

char *mc_path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return mc_duplicate(".", 1);
    return mc_duplicate(path, slash == path ? 1 : (size_t)(slash - path));
}

const char *mc_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *mc_path_join(const char *folder, const char *name) {
    char *path = mc_allocate(strlen(folder) + strlen(name) + 2);
    stpcpy(stpcpy(stpcpy(path, folder), *mc_path_name(folder) ? "/" : ""), name);
    return path;
}

bool mc_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static char *resolve(const char *path, int links_left);

/* `folder` is resolved, and nothing is found at `name` in it, though it may be a link that leads nowhere. */
static char *resolve_missing(const char *folder, const char *name, int links_left) {
    if (strcmp(name, "..") == 0)
        return mc_path_folder(folder);
    if (!*name || strcmp(name, ".") == 0)
        return mc_duplicate(folder, strlen(folder));
    char *path = mc_path_join(folder, name);
    char *link = mc_allocate(PATH_MAX + 1);
    if (readlink(path, link, PATH_MAX) > 0) {
        char *target = mc_path_join(*link == '/' ? "" : folder, link);
        mc_free(path);
        errno = ELOOP;
        path = links_left > 0 ? resolve(target, links_left - 1) : NULL;
        mc_free(target);
    }
    mc_free(link);
    return path;
}

static char *resolve(const char *path, int links_left) {
    char *resolved = realpath(path, NULL);
    if (!resolved && errno == ENOMEM) /* or two spellings of one file would pass for two files */
        mc_die("out of memory");
    if (resolved || errno != ENOENT || strcmp(path, ".") == 0)
        return resolved;
    char *written_folder = mc_path_folder(path);
    char *folder = resolve(written_folder, links_left);
    resolved = folder ? resolve_missing(folder, mc_path_name(path), links_left) : NULL;
    mc_free(folder);
    mc_free(written_folder);
    return resolved;
}

char *mc_path_resolve(const char *path) {
    enum { MOST_LINKS = 40 };
    errno = ENAMETOOLONG;
    return strlen(path) < PATH_MAX ? resolve(path, MOST_LINKS) : NULL;
}

char *mc_path_existing_folder(const char *path) {
    char *folder = mc_path_folder(path);
    while (folder[1] != '\0' && access(folder, F_OK) != 0) {
        char *above = mc_path_folder(folder);
        mc_free(folder);
        folder = above;
    }
    return folder;
}

const char *mc_path_of_text(mc_task *task, mc_text path) {
    if (path.size == 0)
        mc_fail(task, "path", "a path is empty");
    else if (memchr(path.data, '\0', path.size))
        mc_fail(task, "path", "the path %s holds a NUL character", mc_show(task, path.data, path.size));
    if (task->failed)
        return NULL;
    return memcpy(mc_arena_zeroed(&task->arena, path.size + 1), path.data, path.size);
}
