#include "functions/once.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool step_runs;
static mc_once *kept;
static mc_arena memory;

void mc_once_keep(mc_task *task, mc_once *once, const mc_type *type, const void *value) {
    if (task->failed || !step_runs)
        return;
    pthread_mutex_lock(&lock);
    if (!once->value) {
        void *copy = mc_arena_copy(&memory, value, mc_slot_size(type));
        mc_slot_own(&memory, type, copy);
        mc_arena_bytes(&memory, MC_ARENA_SLACK); /* others may read past it while the next is written */
        once->next = kept;
        kept = once;
        once->value = copy;
    }
    pthread_mutex_unlock(&lock);
}

void mc_once_begin(void) {
    step_runs = true;
}

void mc_once_end(void) {
    step_runs = false;
    for (; kept; kept = kept->next)
        kept->value = NULL;
    mc_arena_free(&memory);
}
