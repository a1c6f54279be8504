#include "toolchain/cache.h"

#include "io/system.h"
#include "support/failure.h"
#include "support/files.h"
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { CACHE_LIMIT = 512 << 20, ABANDONED_AFTER_SECONDS = 24 * 60 * 60 };

static const char *workspace;

static const char *chosen_folder(void) {
    const char *base = getenv("XDG_CACHE_HOME");
    if (base && *base == '/')
        return pool_printf("%s/mapc", base);
    const char *home = getenv("HOME");
    if (!home || *home != '/')
        fail(EXIT_ENVIRONMENT, "no folder for the build cache: set HOME or XDG_CACHE_HOME to a full path");
    return pool_printf("%s/.cache/mapc", home);
}

/* Whoever can write to the cache chooses what `mapc run` runs. */
static const char *cache_folder(void) {
    static const char *folder;
    if (folder)
        return folder;
    folder = chosen_folder();
    make_folders(folder, 0700);
    struct stat status;
    if (stat(folder, &status) != 0)
        fail_on_file("use the build cache", folder);
    if (status.st_uid != geteuid() || (status.st_mode & 022))
        fail(EXIT_ENVIRONMENT,
             "other users can write to the build cache %s: remove it, or set XDG_CACHE_HOME", folder);
    return folder;
}

static const char *hash_of(const char *data, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(data, size);
    return pool_printf("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

const char *cache_entry(const char *kind, Strings ingredients) {
    const char *all = join_strings(ingredients, "\n");
    return pool_printf("%s/%s-%s", cache_folder(), kind, hash_of(all, strlen(all)));
}

const char *content_hash(const char *path) {
    Bytes content = read_whole_file(path);
    return hash_of(content.data, content.size);
}

const char *file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return "absent";
    return pool_printf("%s %jd %jd.%09ld", path, (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec);
}

bool cache_holds(const char *entry) {
    utimensat(AT_FDCWD, entry, NULL, 0);
    return file_exists(entry);
}

typedef struct Entry {
    const char *path;
    off_t size;
    time_t last_use;
} Entry;

static int newest_first(const void *left, const void *right) {
    time_t one = ((const Entry *)left)->last_use, other = ((const Entry *)right)->last_use;
    return (one < other) - (one > other);
}

/* Removes what was used longest ago, and the workspaces of builds that were killed. */
static void trim_cache(void) {
    DIR *folder = opendir(cache_folder());
    if (!folder)
        fail_on_file("read the build cache", cache_folder());
    VECTOR(Entry) entries = {0};
    for (const struct dirent *item; (item = readdir(folder));) {
        const char *path = pool_printf("%s/%s", cache_folder(), item->d_name);
        struct stat status;
        if (item->d_name[0] == '.' || lstat(path, &status) != 0)
            continue;
        if (!S_ISDIR(status.st_mode))
            PUSH(entries, {path, status.st_size, status.st_mtime});
        else if (time(NULL) - status.st_mtime > ABANDONED_AFTER_SECONDS)
            mc_remove_tree(path);
    }
    closedir(folder);
    if (entries.count > 1)
        qsort(entries.items, entries.count, sizeof(Entry), newest_first);
    off_t total = 0;
    FOR_EACH (entry, entries) {
        total += entry.size;
        if (total > CACHE_LIMIT)
            unlink(entry.path);
    }
}

void cache_store(const char *entry, const char *workspace_path) {
    trim_cache();
    int descriptor = open(workspace_path, O_RDONLY);
    if (descriptor < 0 || fdatasync(descriptor) != 0 || rename(workspace_path, entry) != 0)
        fail_on_file("write", entry);
    close(descriptor);
}

const char *workspace_file(const char *name) {
    if (!workspace) {
        workspace = mkdtemp(pool_printf("%s/work-XXXXXX", cache_folder()));
        if (!workspace)
            fail_on_file("write in the build cache", cache_folder());
        atexit(remove_workspace);
    }
    return pool_printf("%s/%s", workspace, name);
}

void remove_workspace(void) {
    if (workspace)
        mc_remove_tree(workspace);
    workspace = NULL;
}
