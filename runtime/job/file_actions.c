/* These act at once, and cannot be undone. A copy appears whole or not at all. */
#include "job/actions.h"

#include "base/memory.h"
#include "io/commit.h"
#include "io/files/output.h"
#include "io/files/spares.h"
#include "io/files/staging.h"
#include "io/path.h"
#include "io/pattern.h"
#include "io/system.h"
#include "values/text.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef bool transfer(const char *from, const char *to, bool overwrite);

/* NFS cannot refuse to replace in a rename, but it can in a link. */
static bool rename_file(const char *from, const char *to, bool overwrite) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, overwrite ? 0 : RENAME_NOREPLACE) != 0 &&
        (errno != EINVAL || link(from, to) != 0 || unlink(from) != 0))
        return false;
    return mc_sync_folder_of(to);
}

static bool write_copy(int original, const char *staged, bool keeps_time) {
    struct stat status;
    if (fstat(original, &status) != 0)
        return false;
    errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    int copy = S_ISREG(status.st_mode)
                   ? open(staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status.st_mode & 0777)
                   : -1;
    if (copy < 0)
        return false;
    bool written =
        mc_copy_content(original, copy, 0) &&
        (!keeps_time || futimens(copy, (struct timespec[]){status.st_atim, status.st_mtim}) == 0) &&
        fsync(copy) == 0;
    return mc_close_after(copy, written);
}

static bool copy_through_staging(const char *from, const char *to, bool overwrite, bool keeps_time) {
    int original = open(from, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (original < 0)
        return false;
    char *folder = mc_path_folder(to);
    mc_staging_begin();
    char *staged = mc_staging_name(folder);
    bool copied = mc_close_after(original, staged && write_copy(original, staged, keeps_time)) &&
                  rename_file(staged, to, overwrite);
    int cause = errno;
    mc_staging_end();
    mc_free(staged);
    mc_free(folder);
    errno = cause;
    return copied;
}

static bool copy_file(const char *from, const char *to, bool overwrite) {
    return copy_through_staging(from, to, overwrite, false);
}

static bool names_folder(const char *path) {
    struct stat status;
    return !*mc_path_name(path) || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

static bool move_file(const char *from, const char *to, bool overwrite) {
    if (names_folder(from))
        mc_drop_spares();
    return rename_file(from, to, overwrite) ||
           (errno == EXDEV && copy_through_staging(from, to, overwrite, true) && unlink(from) == 0);
}

static bool may_replace(mc_task *task, const char *verb, const char *from, const char *to, bool overwrite) {
    struct stat original, target;
    if (stat(from, &original) != 0)
        return mc_stop_for_errno(task, verb, from);
    if (stat(to, &target) != 0)
        return true;
    if (original.st_dev == target.st_dev && original.st_ino == target.st_ino)
        mc_stop(task, MC_BAD_DATA, "cannot %s %s to %s: they are the same file", verb, from, to);
    else if (!S_ISREG(target.st_mode))
        mc_stop(task, MC_BAD_ENVIRONMENT, "cannot %s %s to %s: that is not a plain file", verb, from, to);
    else if (!overwrite)
        mc_stop(task, MC_BAD_ENVIRONMENT,
                "cannot %s %s to %s: that file exists; add `overwrite: true` to replace it", verb, from, to);
    return !task->failed;
}

/* An input that is gone would not be loaded again if the transaction failed after all. */
static bool may_remove(mc_task *task, const char *verb, const char *path) {
    if (!mc_output_refuse_pending(task, verb, path) && mc_commit_is_deferred())
        mc_stop(task, MC_BAD_DATA,
                "cannot %s %s before the transaction has committed, since that could not be undone; do it "
                "after the transaction",
                verb, path);
    return !task->failed;
}

static void transfer_one(mc_task *task, const char *verb, transfer *act, const char *from, const char *to,
                         bool overwrite) {
    char *name = names_folder(to) ? mc_path_join(to, mc_path_name(from)) : mc_duplicate(to, strlen(to));
    char *target = NULL;
    if (!mc_output_refuse_pending(task, verb, from) && may_replace(task, verb, from, name, overwrite) &&
        (!(target = mc_path_resolve(name)) || !mc_make_folder_of(target) || !act(from, target, overwrite)))
        mc_stop(task, MC_BAD_ENVIRONMENT, "cannot %s %s to %s: %s", verb, from, name, strerror(errno));
    mc_free(target);
    mc_free(name);
}

/* `from` is never a pattern: it often comes from `files`, and a name may hold any character. */
static void transfer_file(mc_task *task, const char *verb, transfer *act, mc_text from, mc_text to,
                          bool overwrite) {
    mc_arena_mark mark = mc_arena_here(&task->arena);
    const char *from_path = mc_path_of_text(task, from), *to_path = mc_path_of_text(task, to);
    if (!task->failed && (act != move_file || may_remove(task, verb, from_path)))
        transfer_one(task, verb, act, from_path, to_path, overwrite);
    mc_arena_release(&task->arena, mark);
}

void mc_action_move(mc_task *task, mc_text from, mc_text to, bool overwrite) {
    transfer_file(task, "move", move_file, from, to, overwrite);
}

void mc_action_copy(mc_task *task, mc_text from, mc_text to, bool overwrite) {
    transfer_file(task, "copy", copy_file, from, to, overwrite);
}

void mc_action_delete(mc_task *task, mc_text path) {
    const char *name = mc_path_of_text(task, path);
    if (!name || !may_remove(task, "delete", name) || unlink(name) == 0)
        return;
    if (errno != ENOENT)
        mc_stop_for_errno(task, "delete", name);
    else if (strchr(name, '*'))
        mc_stop(task, MC_BAD_DATA,
                "cannot delete %s: `delete` takes one file; loop over files(...) for a pattern", name);
}

static mc_text keep(mc_task *task, const char *string) {
    return (mc_text){mc_arena_copy(&task->arena, string, strlen(string)), strlen(string)};
}

static mc_file_entry describe_file(mc_task *task, const char *path, const struct stat *status) {
    const char *name = mc_path_name(path), *dot = strrchr(name, '.');
    char *folder = mc_path_folder(path);
    mc_file_entry entry = {
        .path = keep(task, path),
        .name = keep(task, name),
        .folder = keep(task, folder),
        .extension = keep(task, dot && dot > name ? dot + 1 : ""),
        .size = status->st_size,
        .modified = (mc_datetime)status->st_mtim.tv_sec * 1000000 + status->st_mtim.tv_nsec / 1000,
    };
    mc_free(folder);
    if (mc_utf8_valid_size(path, entry.path.size) < entry.path.size)
        mc_stop(task, MC_BAD_ENVIRONMENT, "the name of the file %s is not UTF-8", path);
    return entry;
}

mc_list mc_list_files(mc_task *task, mc_text pattern) {
    const char *written = mc_path_of_text(task, pattern);
    if (!written)
        return (mc_list){0};
    char *wanted = names_folder(written) ? mc_path_join(written, "*") : mc_duplicate(written, pattern.size);
    mc_paths paths = mc_paths_matching(task, wanted);
    mc_file_entry *entries = mc_arena_allocate(&task->arena, paths.count * sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < paths.count && !task->failed; i++) {
        struct stat status;
        if (stat(paths.items[i], &status) == 0)
            entries[count++] = describe_file(task, paths.items[i], &status);
        else if (errno != ENOENT)
            mc_stop_for_errno(task, "list", paths.items[i]);
    }
    mc_paths_free(&paths);
    mc_free(wanted);
    return (mc_list){entries, task->failed ? 0 : count};
}
