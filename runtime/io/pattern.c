/* Not glob(3), which lacks `**`, asks the system about each match, and links the user database. */
#include "io/pattern.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "io/system.h"
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct search {
    mc_task *task;
    mc_buffer path;  /* as far as it has come */
    mc_buffer found; /* of char * */
} search;

bool mc_path_is_pattern(const char *path) {
    return strpbrk(path, "*?[") != NULL;
}

/* A folder that cannot be searched would lose its files in silence. */
static void stop_unless_missing(search *self) {
    if (errno != ENOENT && errno != ENOTDIR)
        mc_stop_for_errno(self->task, "list", self->path.size > 0 ? mc_buffer_string(&self->path) : ".");
}

/* `type` is what readdir has said. A link that leads nowhere is a file, which will fail to be read. */
static bool is_folder(search *self, unsigned char type, bool follows_links) {
    struct stat status;
    if (type != DT_UNKNOWN && !(type == DT_LNK && follows_links))
        return type == DT_DIR;
    return (follows_links ? stat : lstat)(mc_buffer_string(&self->path), &status) == 0 &&
           S_ISDIR(status.st_mode);
}

static void add_unless_folder(search *self, unsigned char type) {
    if (is_folder(self, type, true))
        return;
    char *path = mc_duplicate(self->path.data, self->path.size);
    mc_buffer_append(&self->found, (const void *)&path, sizeof path);
}

static void match(search *self, const char *pattern);

/* `rest` is empty, or starts with a slash. */
static void go_on(search *self, const char *rest, unsigned char type) {
    if (!*rest) {
        add_unless_folder(self, type);
        return;
    }
    mc_buffer_append_string(&self->path, "/");
    match(self, rest + 1);
}

static const struct dirent *next_entry(search *self, DIR *listing) {
    const struct dirent *entry;
    do
        errno = 0;
    while ((entry = readdir(listing)) &&
           (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0));
    if (!entry && errno != 0)
        stop_unless_missing(self);
    return self->task->failed ? NULL : entry;
}

/* `**` does not follow a link to a folder, since that may lead back up. */
static void match_listed(search *self, const char *name, const char *rest, bool only_folders) {
    size_t size = self->path.size;
    DIR *listing = opendir(size > 0 ? mc_buffer_string(&self->path) : ".");
    if (!listing) {
        stop_unless_missing(self);
        return;
    }
    for (const struct dirent *entry; (entry = next_entry(self, listing)); self->path.size = size) {
        mc_buffer_append_string(&self->path, entry->d_name);
        if (fnmatch(name, entry->d_name, FNM_PERIOD) == 0 &&
            (!only_folders || is_folder(self, entry->d_type, false)))
            go_on(self, rest, entry->d_type);
    }
    closedir(listing);
}

static void match_plain(search *self, const char *name, const char *rest) {
    struct stat status;
    mc_buffer_append_string(&self->path, name);
    if (*rest || lstat(mc_buffer_string(&self->path), &status) == 0)
        go_on(self, rest, DT_UNKNOWN);
    else
        stop_unless_missing(self);
}

/* The path so far is empty or ends in a slash, and is the same afterwards. */
static void match(search *self, const char *pattern) {
    size_t size = self->path.size;
    const char *rest = strchrnul(pattern, '/');
    char *name = mc_duplicate(pattern, (size_t)(rest - pattern));
    if (strcmp(name, "**") == 0 && *rest) {
        mc_buffer again = {0};
        mc_buffer_printf(&again, "/%s", pattern);
        match(self, rest + 1);
        match_listed(self, "*", again.data, true);
        mc_buffer_free(&again);
    } else if (mc_path_is_pattern(name) || strchr(name, '\\')) {
        match_listed(self, name, rest, false);
    } else {
        match_plain(self, name, rest);
    }
    mc_free(name);
    self->path.size = size;
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Two `**` can reach one file in several ways. */
static mc_paths sorted_once(char **items, size_t count) {
    mc_paths paths = {items, 0};
    if (count > 0)
        qsort((void *)items, count, sizeof *items, compare_paths);
    for (size_t i = 0; i < count; i++) {
        if (paths.count > 0 && strcmp(items[paths.count - 1], items[i]) == 0)
            mc_free(items[i]);
        else
            items[paths.count++] = items[i];
    }
    return paths;
}

mc_paths mc_paths_matching(mc_task *task, const char *pattern) {
    search self = {.task = task};
    struct stat status;
    if (stat(pattern, &status) == 0)
        match_plain(&self, pattern, "");
    else
        match(&self, pattern);
    mc_buffer_free(&self.path);
    return sorted_once((void *)self.found.data, self.found.size / sizeof(char *));
}

void mc_paths_free(mc_paths *paths) {
    for (size_t i = 0; i < paths->count; i++)
        mc_free(paths->items[i]);
    mc_free((void *)paths->items);
    *paths = (mc_paths){0};
}
