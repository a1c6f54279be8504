#include "io/commit.h"

#include "base/buffer.h"
#include "base/memory.h"
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NAMES_LISTED = 10 };

typedef struct enlisted {
    mc_pending *pending;
    bool committed;
} enlisted;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static enlisted *list;
static size_t list_count;
static int depth;
static uint64_t step_number;
static bool inner_step_ended, inner_step_failed;
static mc_buffer committed_names;
static size_t committed_count;

void mc_commit_enlist(mc_pending *pending) {
    pthread_mutex_lock(&lock);
    list = mc_reallocate(list, (list_count + 1) * sizeof *list);
    list[list_count++] = (enlisted){pending, false};
    pthread_mutex_unlock(&lock);
}

void mc_commit_begin(void) {
    depth++;
    step_number++;
}

bool mc_commit_is_open(void) {
    return depth > 0;
}

uint64_t mc_commit_step(void) {
    return step_number;
}

bool mc_commit_is_deferred(void) {
    return inner_step_ended && list_count > 0;
}

void mc_commit_note(const char *name) {
    if (committed_count++ < MOST_NAMES_LISTED)
        mc_buffer_printf(&committed_names, "%s%s", committed_count > 1 ? ", " : "", name);
}

static void commit_kind(mc_task *task, bool database) {
    for (size_t i = 0; i < list_count && !task->failed; i++) {
        mc_pending *pending = list[i].pending;
        if (pending->database != database)
            continue;
        pending->commit(pending, task);
        list[i].committed = !task->failed;
        if (list[i].committed && pending->name)
            mc_commit_note(pending->name);
    }
}

static void list_what_was_committed(mc_task *task) {
    if (committed_count > MOST_NAMES_LISTED)
        mc_buffer_printf(&committed_names, " and %zu more", committed_count - MOST_NAMES_LISTED);
    char *message = task->fault.message;
    size_t used = strlen(message);
    if (committed_count > 0)
        snprintf(message + used, MC_MESSAGE_SIZE - used, "; already committed: %s", committed_names.data);
    else
        snprintf(message + used, MC_MESSAGE_SIZE - used, "; nothing was committed");
}

static void commit_all(mc_task *task) {
    commit_kind(task, true);
    commit_kind(task, false);
    if (task->failed)
        list_what_was_committed(task);
    mc_buffer_free(&committed_names);
    committed_count = 0;
}

static void release_all(void) {
    for (size_t i = 0; i < list_count; i++)
        list[i].pending->release(list[i].pending, list[i].committed);
    mc_free(list);
    list = NULL;
    list_count = 0;
}

/* A request to end waits for the commit, so that it does not split the set. */
static sigset_t defer_signals(void) {
    sigset_t deferred, before;
    sigemptyset(&deferred);
    sigaddset(&deferred, SIGTERM);
    sigaddset(&deferred, SIGINT);
    sigaddset(&deferred, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &deferred, &before);
    return before;
}

void mc_commit_end(mc_task *task) {
    if (--depth > 0) {
        inner_step_ended = true;
        inner_step_failed |= task->failed;
        return;
    }
    if (inner_step_failed)
        mc_stop(task, MC_BAD_DATA,
                "a step inside the transaction has failed, so nothing of it was committed");
    inner_step_ended = inner_step_failed = false;
    for (size_t i = 0; i < list_count && !task->failed; i++)
        if (list[i].pending->prepare)
            list[i].pending->prepare(list[i].pending, task);
    sigset_t before = defer_signals();
    if (!task->failed)
        commit_all(task);
    release_all();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void mc_commit_abandon(void) {
    mc_commit_end(&(mc_task){.failed = true});
}
