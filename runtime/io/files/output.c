#include "io/files/output.h"

#include "base/memory.h"
#include "io/commit.h"
#include "io/files/draft.h"
#include "io/files/placing.h"
#include "io/files/reserved.h"
#include "io/files/spares.h"
#include "io/files/staging.h"
#include "io/path.h"
#include "io/path_index.h"
#include "io/system.h"
#include "values/text.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file without a name leaves nothing after a kill, but it needs a descriptor until the commit. */
enum { MOST_NAMELESS = 64 };

/* The disk starts on each such stretch at once, so that the sync at the end is short. */
enum { WRITEBACK_SIZE = 8 << 20 };

static void prepare_files(mc_pending *pending, mc_task *task);
static void commit_files(mc_pending *pending, mc_task *task);
static void release_files(mc_pending *pending, bool committed);

/* All files are one party to the commit. */
static mc_pending party = {.prepare = prepare_files, .commit = commit_files, .release = release_files};
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static mc_output *outputs, **last_output = &outputs;
static const mc_output *latest_file;
static mc_path_index by_target;
static size_t nameless_count;

static mc_output *add_output(const char *name, char *target) {
    mc_output *self = mc_allocate(sizeof *self);
    self->name = mc_duplicate(name, strlen(name));
    self->target = target;
    self->descriptor = -1;
    self->step = mc_commit_step();
    if (!outputs) {
        mc_commit_enlist(&party);
        mc_staging_begin();
    }
    *last_output = self;
    last_output = &self->next;
    return self;
}

/* A file that replaces another is private until it gets that one's permissions. */
static bool create(mc_output *self, bool replaces) {
    mode_t mode = replaces ? 0600 : 0666;
    if (nameless_count < MOST_NAMELESS && access("/proc/self/fd", X_OK) == 0)
        self->descriptor = open(self->home, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    if (self->descriptor >= 0) {
        nameless_count++;
        return true;
    }
    self->staged = mc_staging_name(self->home);
    if (self->staged)
        self->descriptor = open(self->staged, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return self->descriptor >= 0;
}

static bool create_as_copy(mc_output *self) {
    int original = open(self->target, O_RDONLY | O_CLOEXEC);
    if (original < 0)
        return false;
    struct stat status = {0};
    bool is_known = fstat(original, &status) == 0;
    self->original = mc_version_of(&status);
    bool follows_own = mc_follows_own_append(self);
    self->appends += follows_own;
    bool copied = is_known && ((follows_own && mc_take_spare(self)) || create(self, true)) &&
                  mc_copy_content(original, self->descriptor, self->size) &&
                  (self->size = lseek(self->descriptor, 0, SEEK_CUR)) >= 0;
    return mc_close_after(original, copied);
}

/* Many files share one folder to wait in, unless a rename from there would cross devices. */
static char *choose_home(const char *target, const char *near) {
    char *own = mc_path_existing_folder(target);
    char *resolved = near ? mc_path_resolve(near) : NULL;
    char *shared = resolved ? mc_path_existing_folder(resolved) : NULL;
    struct stat own_status, shared_status;
    bool shares = shared && stat(own, &own_status) == 0 && stat(shared, &shared_status) == 0 &&
                  own_status.st_dev == shared_status.st_dev && access(shared, W_OK) == 0;
    mc_free(resolved);
    mc_free(shares ? own : shared);
    return shares ? shared : own;
}

static void find_home(mc_output *self, const char *near) {
    self->owns_home = !latest_file || !mc_drafts_share_folder(latest_file, self);
    self->home = self->owns_home ? choose_home(self->target, near) : latest_file->home;
    struct stat status;
    if (!self->owns_home)
        self->device = latest_file->device;
    else if (stat(self->home, &status) == 0)
        self->device = status.st_dev;
    latest_file = self;
}

typedef struct request {
    const char *path, *near;
    bool append;
} request;

static mc_output *start_file(mc_task *task, request wanted, char *target, mc_output *earlier) {
    mc_output *self = add_output(wanted.path, target);
    mc_path_index_put(&by_target, mc_text_of(target), self);
    self->earlier = earlier;
    if (earlier)
        earlier->replaced = true;
    find_home(self, wanted.near);
    self->extends = wanted.append;
    self->appends = wanted.append;
    bool exists = access(target, W_OK) == 0;
    bool ready =
        exists && wanted.append ? create_as_copy(self) : (exists || errno == ENOENT) && create(self, exists);
    return ready || mc_draft_stop(self, task) ? self : NULL;
}

static mc_output *open_file(mc_task *task, request wanted) {
    char *target = mc_path_resolve(wanted.path);
    if (!target) {
        mc_stop_for_errno(task, "write", wanted.path);
        return NULL;
    }
    mc_output *earlier = mc_path_index_find(&by_target, mc_text_of(target));
    if (!earlier || (earlier->step != mc_commit_step() && !wanted.append))
        return start_file(task, wanted, target, earlier);
    mc_free(target);
    if (earlier->step == mc_commit_step()) {
        mc_stop(task, MC_BAD_DATA, "two writes go to one file: %s and %s; join their flows with `union`",
                earlier->name, wanted.path);
        return NULL;
    }
    earlier->step = mc_commit_step();
    earlier->appends++;
    return mc_draft_wake(earlier, task) ? earlier : NULL;
}

static mc_output *open_direct(mc_task *task, const char *path) {
    mc_output *self = add_output(path, NULL);
    self->direct = true;
    self->descriptor = open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    return self->descriptor >= 0 || mc_draft_stop(self, task) ? self : NULL;
}

/* Behind a descriptor's name there may be a plain file, which its opener expects to be written in place. */
bool mc_is_direct_path(const char *path) {
    struct stat status;
    return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 || strcmp(path, "/dev/stderr") == 0 ||
           strncmp(path, "/proc/", strlen("/proc/")) == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

mc_output *mc_output_open(mc_task *task, const char *path, const char *near, bool append) {
    request wanted = {path, near, append};
    if (!*mc_path_name(wanted.path))
        mc_stop(task, MC_BAD_ENVIRONMENT, "cannot write %s: the path names a folder", wanted.path);
    mc_refuse_reserved(task, "write", path);
    if (task->failed)
        return NULL;
    pthread_mutex_lock(&lock);
    mc_output *self =
        mc_is_direct_path(wanted.path) ? open_direct(task, wanted.path) : open_file(task, wanted);
    pthread_mutex_unlock(&lock);
    return self;
}

bool mc_output_refuse_pending(mc_task *task, const char *verb, const char *path) {
    pthread_mutex_lock(&lock);
    char *target = outputs ? mc_path_resolve(path) : NULL;
    const mc_output *self = target ? mc_path_index_find(&by_target, mc_text_of(target)) : NULL;
    bool pending = self && self->step != mc_commit_step();
    pthread_mutex_unlock(&lock);
    mc_free(target);
    if (pending)
        mc_stop(task, MC_BAD_DATA, "cannot %s %s: this transaction has written it and not yet committed",
                verb, path);
    return pending;
}

const char *mc_output_content(mc_task *task, const mc_output *output) {
    return output->direct || output->size == 0 ? NULL : mc_draft_path(output, task);
}

const char *mc_output_predecessor(mc_task *task, const mc_output *output) {
    if (output->earlier)
        return mc_output_content(task, output->earlier);
    return !output->direct && access(output->target, F_OK) == 0 ? output->target : NULL;
}

bool mc_output_follows_append(const mc_output *output) {
    return output->appends > 1;
}

bool mc_output_is_direct(const mc_output *output) {
    return output->direct;
}

int64_t mc_output_reserve(mc_output *output, size_t size) {
    output->size += (int64_t)size;
    return output->size - (int64_t)size;
}

void mc_output_fill(mc_output *output, mc_task *task, const char *data, size_t size, int64_t offset) {
    if (!mc_write_fully(output->descriptor, data, size, output->direct ? -1 : offset))
        mc_draft_stop(output, task);
    /* One stretch behind, where no worker still writes. */
    int64_t stretch = (offset + (int64_t)size) / WRITEBACK_SIZE;
    if (!output->direct && stretch > offset / WRITEBACK_SIZE && stretch > 1)
        sync_file_range(output->descriptor, 0, (stretch - 1) * WRITEBACK_SIZE, SYNC_FILE_RANGE_WRITE);
}

void mc_output_write(mc_output *output, mc_task *task, const char *data, size_t size) {
    if (size > 0 && !task->failed && mc_draft_wake(output, task))
        mc_output_fill(output, task, data, size, mc_output_reserve(output, size));
}

void mc_output_rest(mc_output *output, mc_task *task) {
    if (output->staged && !mc_draft_close(output))
        mc_draft_stop(output, task);
}

static void prepare_files(mc_pending *pending, mc_task *task) {
    (void)pending;
    mc_prepare_drafts(task, outputs);
}

static void commit_files(mc_pending *pending, mc_task *task) {
    (void)pending;
    mc_place_drafts(task, outputs);
}

static void release_files(mc_pending *pending, bool committed) {
    (void)pending, (void)committed;
    for (mc_output *self; (self = outputs);) {
        outputs = self->next;
        mc_draft_close(self);
        mc_free(self->name);
        mc_free(self->target);
        if (self->owns_home)
            mc_free(self->home);
        mc_free(self->staged);
        mc_free(self);
    }
    last_output = &outputs;
    latest_file = NULL;
    nameless_count = 0;
    mc_path_index_free(&by_target);
    mc_staging_end();
}
