/* Results that become visible together, when a step or a transaction has succeeded. */
#ifndef MC_IO_COMMIT_H
#define MC_IO_COMMIT_H

#include "base/task.h"

/* A file or a database connection with work that is not yet visible. */
typedef struct mc_pending mc_pending;
struct mc_pending {
    const char *name; /* for the list of what was committed before a failure */
    bool database;    /* databases commit before files are renamed */
    void (*prepare)(mc_pending *pending, mc_task *task); /* all prepare before any commits; may be NULL */
    void (*commit)(mc_pending *pending, mc_task *task);
    void (*release)(mc_pending *pending, bool committed); /* always called last; rolls back if need be */
};

void mc_commit_enlist(mc_pending *pending); /* safe on any thread */

/* These nest. The outermost end commits all that was enlisted, or abandons it if the task has failed
   at this or any inner end. */
void mc_commit_begin(void);
void mc_commit_end(mc_task *task);
void mc_commit_abandon(void); /* an end as if after a fault */

bool mc_commit_is_open(void); /* inside a step or a transaction */

/* A number that is new for each step. */
uint64_t mc_commit_step(void);

/* Whether the results of a finished step wait for the end of a transaction. */
bool mc_commit_is_deferred(void);

/* For a `commit` without a name, which has several things to commit: lists one that is now visible. */
void mc_commit_note(const char *name);

#endif
