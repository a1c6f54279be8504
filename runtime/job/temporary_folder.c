/* Folders of the job's own, which go when it ends. */
#include "job/actions.h"

#include "base/memory.h"
#include "io/path.h"
#include "io/system.h"
#include "values/text.h"
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

static char *parent;
static int parent_error;

static void remove_parent(void) {
    mc_remove_tree(parent);
    mc_free(parent);
}

static void make_parent(void) {
    parent = mc_path_join(mc_temporary_folder(), "mapc-XXXXXX");
    if (mkdtemp(parent))
        atexit(remove_parent);
    else
        parent_error = errno;
}

mc_text mc_new_temporary_folder(mc_task *task) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_parent);
    char *path = mc_path_join(parent, "XXXXXX");
    errno = parent_error;
    if (parent_error || !mkdtemp(path))
        mc_stop_for_errno(task, "create a folder in", mc_temporary_folder());
    mc_text kept = {mc_arena_copy(&task->arena, path, strlen(path)), strlen(path)};
    mc_free(path);
    return kept;
}
