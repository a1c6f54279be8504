#include "io/files/placing.h"

#include "io/commit.h"
#include "io/files/draft.h"
#include "io/files/permissions.h"
#include "io/files/spares.h"
#include "io/files/staging.h"
#include "io/system.h"
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Past so many files, to sync their whole file system once is far quicker than to sync each. */
enum { MOST_SYNCED_SINGLY = 1000 };

static bool give_name(mc_output *self, mc_task *task) {
    if (self->staged)
        return true;
    const char *nameless = mc_draft_path(self, task);
    self->staged = mc_staging_name(self->home);
    return self->staged && linkat(AT_FDCWD, nameless, AT_FDCWD, self->staged, AT_SYMLINK_FOLLOW) == 0;
}

/* `sync` is fsync, syncfs or NULL. */
static void prepare_file(mc_output *self, mc_task *task, int (*sync)(int descriptor)) {
    struct stat now = {0};
    bool exists = stat(self->target, &now) == 0;
    if ((exists || sync) && !mc_draft_wake(self, task))
        return;
    if ((exists && !mc_keep_permissions(self->descriptor, self->target, &now)) ||
        (sync && sync(self->descriptor) != 0) || !give_name(self, task) || !mc_draft_close(self))
        mc_draft_stop(self, task);
}

static bool awaits_commit(const mc_output *self) {
    return !self->direct && !self->replaced;
}

static void check_unchanged(const mc_output *self, mc_task *task) {
    if (!mc_is_same_version(mc_version_at(self->target), self->original))
        mc_stop(task, MC_BAD_ENVIRONMENT, "cannot append to %s: something else has changed it meanwhile",
                self->name);
}

/* The disk then works on all files at once, and one entry in its journal serves many of them. */
static void start_writeback(mc_task *task, mc_output *outputs) {
    for (mc_output *self = outputs; self && !task->failed; self = self->next) {
        if (awaits_commit(self) && mc_draft_wake(self, task)) {
            sync_file_range(self->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
            mc_output_rest(self, task);
        }
    }
}

/* The oldest of many files syncs them all, since its descriptor hears of each error since it was opened. */
static void sync_files(mc_task *task, mc_output *outputs) {
    size_t count = 0;
    dev_t device = 0;
    for (const mc_output *self = outputs; self; self = self->next) {
        count += awaits_commit(self);
        device = awaits_commit(self) ? self->device : device;
    }
    if (count > 1 && count <= MOST_SYNCED_SINGLY)
        start_writeback(task, outputs);
    mc_output *oldest = NULL;
    for (mc_output *self = outputs; self && !task->failed; self = self->next) {
        if (!awaits_commit(self))
            continue;
        bool is_one_of_many = count > MOST_SYNCED_SINGLY && self->device == device;
        if (is_one_of_many && !oldest)
            oldest = self;
        else
            prepare_file(self, task, is_one_of_many ? NULL : fsync);
    }
    if (oldest && !task->failed)
        prepare_file(oldest, task, syncfs);
}

void mc_prepare_drafts(mc_task *task, mc_output *outputs) {
    sync_files(task, outputs);
    const mc_output *previous = NULL;
    for (const mc_output *self = outputs; self && !task->failed; self = self->next) {
        if (!awaits_commit(self))
            continue;
        if (self->extends)
            check_unchanged(self, task);
        if (!task->failed && !(previous && mc_drafts_share_folder(previous, self)) &&
            !mc_make_folder_of(self->target))
            mc_stop_for_errno(task, "create the folder of", self->name);
        previous = self;
    }
}

static void place_file(const mc_output *self, mc_task *task) {
    mc_note_replacement(self);
    if (rename(self->staged, self->target) == 0)
        mc_commit_note(self->name);
    else
        mc_draft_stop(self, task);
}

void mc_place_drafts(mc_task *task, const mc_output *outputs) {
    for (const mc_output *self = outputs; self && !task->failed; self = self->next)
        if (awaits_commit(self))
            place_file(self, task);
    const mc_output *synced = NULL;
    for (const mc_output *self = outputs; self && !task->failed; self = self->next) {
        if (!awaits_commit(self) || (synced && mc_drafts_share_folder(synced, self)))
            continue;
        if (!mc_sync_folder_of(self->target))
            mc_stop_for_errno(task, "sync the folder of", self->name);
        synced = self;
    }
}
