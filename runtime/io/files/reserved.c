#include "io/files/reserved.h"

#include "base/memory.h"
#include "io/path.h"
#include <string.h>

static char *reserved;
static _Atomic bool is_contested;

void mc_reserve_file(const char *path) {
    reserved = mc_path_resolve(path);
}

void mc_refuse_reserved(mc_task *task, const char *verb, const char *path) {
    char *target = reserved ? mc_path_resolve(path) : NULL;
    if (target && strcmp(target, reserved) == 0) {
        is_contested = true;
        mc_stop(task, MC_BAD_USAGE, "cannot %s %s: --stats names it too; choose another file for that", verb,
                path);
    }
    mc_free(target);
}

bool mc_release_reserved(void) {
    mc_free(reserved);
    reserved = NULL;
    return !is_contested;
}
