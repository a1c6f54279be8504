#include "io/files/spares.h"

#include "base/memory.h"
#include "io/files/draft.h"
#include "io/files/staging.h"
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Each takes as much of the disk as its file, and a small file is quickly copied. */
enum { MOST_SPARES = 8, LEAST_SIZE = 64 << 10 };

typedef struct spare {
    char *target;
    mc_version committed; /* of the target */
    char *path;           /* NULL until the second append */
    mc_version kept;
} spare;

static spare spares[MOST_SPARES];
static size_t spares_made;

static spare *find(const char *target) {
    for (spare *each = spares; each < spares + MOST_SPARES; each++)
        if (each->target && strcmp(each->target, target) == 0)
            return each;
    return NULL;
}

static void forget(spare *self) {
    if (self->path)
        unlink(self->path);
    mc_free(self->path);
    mc_free(self->target);
    *self = (spare){0};
}

void mc_note_replacement(const mc_output *output) {
    spare *self = find(output->target);
    bool follows_own = mc_follows_own_append(output);
    if (self)
        forget(self);
    if (!output->extends || output->size < LEAST_SIZE)
        return;
    if (!self)
        forget(self = &spares[spares_made++ % MOST_SPARES]);
    self->target = mc_duplicate(output->target, strlen(output->target));
    self->committed = mc_version_at(output->staged);
    self->kept = output->original;
    if (follows_own && (self->path = mc_staging_lasting_name(output->home)) &&
        link(output->target, self->path) != 0)
        forget(self);
}

bool mc_follows_own_append(const mc_output *output) {
    const spare *self = output->extends ? find(output->target) : NULL;
    return self && mc_is_same_version(self->committed, output->original);
}

/* The spare was visible once, and whoever has opened or linked it since must not see it change. A lease is
   granted only on a file that nobody else has open. Its signal would end the job, unlike SIGURG. */
static bool is_ours_alone(const spare *self, int descriptor) {
    struct stat status;
    return fcntl(descriptor, F_SETSIG, SIGURG) == 0 && fcntl(descriptor, F_SETLEASE, F_WRLCK) == 0 &&
           fcntl(descriptor, F_SETLEASE, F_UNLCK) == 0 && fstat(descriptor, &status) == 0 &&
           status.st_nlink == 1 && mc_is_same_version(mc_version_of(&status), self->kept);
}

bool mc_take_spare(mc_output *output) {
    spare *self = find(output->target);
    if (!self->path)
        return false;
    output->descriptor = open(self->path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    bool taken = output->descriptor >= 0 && is_ours_alone(self, output->descriptor) &&
                 (output->staged = mc_staging_name(output->home)) && rename(self->path, output->staged) == 0;
    if (taken) {
        output->size = self->kept.size;
    } else {
        unlink(self->path);
        mc_draft_close(output);
        mc_free(output->staged);
        output->staged = NULL;
    }
    mc_free(self->path);
    self->path = NULL;
    return taken;
}

void mc_drop_spares(void) {
    mc_staging_begin();
    for (spare *each = spares; each < spares + MOST_SPARES; each++)
        forget(each);
    mc_staging_end();
}
