#include "io/path.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "io/system.h"
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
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

bool mc_path_is_pattern(const char *path) {
    return strpbrk(path, "*?[") != NULL;
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* A folder that cannot be listed would lose its files in silence. */
static int stops_the_search(const char *path, int cause) {
    (void)path;
    errno = cause;
    return cause != ENOENT && cause != ENOTDIR;
}

static mc_paths keep_files(char *const *found, size_t count) {
    mc_paths paths = {mc_allocate(count * sizeof(char *)), 0};
    for (size_t i = 0; i < count; i++)
        if (*mc_path_name(found[i]))
            paths.items[paths.count++] = mc_duplicate(found[i], strlen(found[i]));
    qsort(paths.items, paths.count, sizeof(char *), compare_paths);
    return paths;
}

/* A link to a folder is not followed, since it may lead back up. */
static void add_beneath(mc_task *task, const char *folder, const char *name, mc_buffer *found) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing && stops_the_search(folder, errno))
        mc_stop_for_errno(task, "list", folder);
    for (const struct dirent *entry; listing && !task->failed && (entry = readdir(listing));) {
        if (*entry->d_name == '.')
            continue;
        char *path = *folder ? mc_path_join(folder, entry->d_name)
                             : mc_duplicate(entry->d_name, strlen(entry->d_name));
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            add_beneath(task, path, name, found);
        } else if (fnmatch(name, entry->d_name, 0) == 0 &&
                   (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))) {
            mc_buffer_append(found, (const void *)&path, sizeof path);
            continue;
        }
        mc_free(path);
    }
    if (listing)
        closedir(listing);
}

static mc_paths paths_beneath(mc_task *task, const char *pattern, const char *stars) {
    char *folder = mc_duplicate(pattern, (size_t)(stars - pattern));
    mc_buffer found = {0};
    add_beneath(task, folder, stars + strlen("**/"), &found);
    mc_paths unsorted = {(char **)found.data, found.size / sizeof(char *)};
    mc_paths paths = keep_files(unsorted.items, unsorted.count);
    mc_paths_free(&unsorted);
    mc_free(folder);
    return paths;
}

mc_paths mc_paths_matching(mc_task *task, const char *pattern) {
    struct stat status;
    if (stat(pattern, &status) == 0)
        return keep_files((char *const *)&pattern, !S_ISDIR(status.st_mode));
    const char *stars = strstr(pattern, "**/");
    if (stars && stars == strpbrk(pattern, "*?[") && (stars == pattern || stars[-1] == '/') &&
        !strchr(stars + strlen("**/"), '/'))
        return paths_beneath(task, pattern, stars);
    glob_t found = {0};
    int result = glob(pattern, GLOB_NOSORT | GLOB_MARK, stops_the_search, &found);
    if (result != 0 && result != GLOB_NOMATCH)
        mc_stop_for_errno(task, "list", pattern);
    mc_paths paths = keep_files(found.gl_pathv, result == 0 ? found.gl_pathc : 0);
    globfree(&found);
    return paths;
}

void mc_paths_free(mc_paths *paths) {
    for (size_t i = 0; i < paths->count; i++)
        mc_free(paths->items[i]);
    mc_free(paths->items);
    *paths = (mc_paths){0};
}
