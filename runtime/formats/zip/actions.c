#include "formats/zip/actions.h"

#include "base/memory.h"
#include "io/files/output.h"
#include "io/files/spares.h"
#include "io/files/staging.h"
#include "io/path.h"
#include "io/system.h"
#include "values/text.h"
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

enum { DEFLATE_LEVEL = 4, PIECE = 64 << 10 };

static zip_t *open_archive(mc_task *task, const char *path, int flags) {
    int code;
    zip_t *archive = zip_open(path, flags, &code);
    if (archive)
        return archive;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    mc_stop(task, code == ZIP_ER_NOZIP || code == ZIP_ER_INCONS ? MC_BAD_DATA : MC_BAD_ENVIRONMENT,
            "cannot open the zip %s: %s", path, zip_error_strerror(&error));
    zip_error_fini(&error);
    return NULL;
}

static bool may_write(mc_task *task, const char *path, bool overwrite) {
    if (!overwrite && access(path, F_OK) == 0)
        mc_stop(task, MC_BAD_ENVIRONMENT,
                "cannot write %s: that file exists; add `overwrite: true` to replace it", path);
    return !task->failed && (mc_make_folder_of(path) || mc_stop_for_errno(task, "write", path));
}

static void add_file(mc_task *task, zip_t *archive, const char *path, const char *name) {
    zip_source_t *source = zip_source_file(archive, path, 0, 0);
    zip_int64_t index = source ? zip_file_add(archive, name, source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0)
        zip_source_free(source);
    if (index < 0 ||
        zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_DEFLATE, DEFLATE_LEVEL) != 0)
        mc_stop(task, MC_BAD_ENVIRONMENT, "cannot zip %s: %s", path, zip_strerror(archive));
}

static int compare_names(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void add_files(mc_task *task, zip_t *archive, const char *from, const char *to) {
    struct stat itself = {0};
    stat(to, &itself);
    mc_drop_spares();
    FTS *walk = fts_open((char *[]){(char *)from, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    for (const FTSENT *entry; walk && !task->failed && (entry = fts_read(walk));) {
        const char *below = entry->fts_path + strlen(from);
        if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            mc_stop(task, MC_BAD_ENVIRONMENT, "cannot zip %s: %s", entry->fts_path,
                    strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F &&
                 (entry->fts_statp->st_ino != itself.st_ino || entry->fts_statp->st_dev != itself.st_dev))
            add_file(task, archive, entry->fts_path,
                     entry->fts_level == 0 ? mc_path_name(from) : below + strspn(below, "/"));
    }
    if (walk)
        fts_close(walk);
    if (!task->failed && zip_get_num_entries(archive, 0) == 0)
        mc_stop(task, MC_BAD_ENVIRONMENT, "cannot zip %s: it holds no file", from);
}

/* libzip writes beside the target, and renames. */
void mc_action_zip(mc_task *task, mc_text from, mc_text to, bool overwrite) {
    const char *source = mc_path_of_text(task, from), *target = mc_path_of_text(task, to);
    if (task->failed || mc_output_refuse_pending(task, "zip", source) || !may_write(task, target, overwrite))
        return;
    zip_t *archive = open_archive(task, target, ZIP_CREATE | ZIP_TRUNCATE);
    if (!archive)
        return;
    add_files(task, archive, source, target);
    if (!task->failed && zip_close(archive) == 0)
        return;
    if (!task->failed)
        mc_stop(task, MC_BAD_ENVIRONMENT, "cannot write %s: %s", target, zip_strerror(archive));
    zip_discard(archive);
}

static bool leads_outside(const char *name) {
    for (const char *at = name; (at = strstr(at, "..")); at++)
        if ((at == name || at[-1] == '/') && (at[2] == '/' || at[2] == '\0'))
            return true;
    return *name == '/';
}

static void copy_entry(mc_task *task, zip_file_t *entry, const char *name, const char *staged,
                       const char *path) {
    int file = staged ? open(staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    char *piece = mc_reallocate(NULL, PIECE);
    bool written = file >= 0;
    zip_int64_t size = 0;
    while (written && (size = zip_fread(entry, piece, PIECE)) > 0)
        written = mc_write_fully(file, piece, (size_t)size, -1);
    mc_free(piece);
    written = file >= 0 && mc_close_after(file, written && fsync(file) == 0);
    if (size < 0)
        mc_stop(task, MC_BAD_DATA, "cannot unzip %s: %s", mc_show(task, name, strlen(name)),
                zip_file_strerror(entry));
    else if (!written || rename(staged, path) != 0)
        mc_stop_for_errno(task, "write", path);
}

static void extract(mc_task *task, zip_t *archive, zip_uint64_t index, const char *path) {
    const char *name = zip_get_name(archive, index, 0);
    zip_file_t *entry = zip_fopen_index(archive, index, 0);
    if (!entry) {
        mc_stop(task, MC_BAD_DATA, "cannot unzip %s: %s", mc_show(task, name, strlen(name)),
                zip_strerror(archive));
        return;
    }
    char *folder = mc_path_folder(path);
    mc_staging_begin();
    char *staged = mc_staging_name(folder);
    copy_entry(task, entry, name, staged, path);
    mc_staging_end();
    mc_free(staged);
    mc_free(folder);
    zip_fclose(entry);
}

void mc_action_unzip(mc_task *task, mc_text from, mc_text to, bool overwrite, bool flat) {
    const char *source = mc_path_of_text(task, from), *folder = mc_path_of_text(task, to);
    zip_t *archive = task->failed || mc_output_refuse_pending(task, "unzip", source)
                         ? NULL
                         : open_archive(task, source, ZIP_RDONLY);
    zip_uint64_t count = archive ? (zip_uint64_t)zip_get_num_entries(archive, 0) : 0;
    for (zip_uint64_t i = 0; i < count && !task->failed; i++) {
        const char *name = zip_get_name(archive, i, 0);
        if (!name || leads_outside(name))
            mc_stop(task, MC_BAD_DATA, "cannot unzip %s: the name of its entry %llu leads out of the folder",
                    source, (unsigned long long)i + 1);
    }
    for (zip_uint64_t i = 0; i < count && !task->failed; i++) {
        const char *name = zip_get_name(archive, i, 0);
        if (!*name || name[strlen(name) - 1] == '/')
            continue;
        char *path = mc_path_join(folder, flat ? mc_path_name(name) : name);
        if (may_write(task, path, overwrite))
            extract(task, archive, i, path);
        mc_free(path);
    }
    if (archive)
        zip_discard(archive);
}
