#include "io/files/draft.h"

#include "io/path.h"
#include "io/system.h"
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool mc_draft_stop(const mc_output *self, mc_task *task) {
    return mc_stop_for_errno(task, "write", self->name);
}

const char *mc_draft_path(const mc_output *self, mc_task *task) {
    enum { SIZE = 32 };
    if (self->staged)
        return self->staged;
    char *path = mc_arena_bytes(&task->arena, SIZE);
    snprintf(path, SIZE, "/proc/self/fd/%d", self->descriptor);
    return path;
}

bool mc_draft_wake(mc_output *self, mc_task *task) {
    if (self->descriptor < 0)
        self->descriptor = open(self->staged, O_RDWR | O_CLOEXEC);
    return self->descriptor >= 0 || mc_draft_stop(self, task);
}

bool mc_draft_close(mc_output *self) {
    int descriptor = self->descriptor;
    self->descriptor = -1;
    return descriptor < 0 || close(descriptor) == 0;
}

bool mc_drafts_share_folder(const mc_output *left, const mc_output *right) {
    size_t size = (size_t)(mc_path_name(left->target) - left->target);
    return strncmp(left->target, right->target, size) == 0 &&
           mc_path_name(right->target) == right->target + size;
}
