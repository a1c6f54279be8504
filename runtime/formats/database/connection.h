/* A session with its transaction, shared by a job's sources, targets and actions. */
#ifndef MC_FORMATS_DATABASE_CONNECTION_H
#define MC_FORMATS_DATABASE_CONNECTION_H

#include "formats/database/driver.h"
#include "io/commit.h"
#include <pthread.h>

/* A table that the transaction has written. */
typedef struct mc_db_written {
    struct mc_db_written *next;
    mc_db_table table;
    uint64_t step;        /* of the latest write */
    const char *stand_in; /* the name of a table that takes its place at the commit, or NULL */
    bool existed;         /* before the stand-in was made */
} mc_db_written;

struct mc_connection {
    mc_pending pending;
    mc_connection *next;
    mc_db_session *session;
    mc_arena settings;
    pthread_mutex_t lock;
    _Atomic size_t writers; /* targets and actions that exist */
    bool has_executed;      /* SQL of the job's own, which may have changed settings */
    bool in_transaction;
    bool has_changed; /* rows, in this transaction */
    bool spoiled;     /* the database may have rolled a part of the transaction back */

    struct mc_db_cursor *reader; /* whose result is on the wire */
    mc_db_statement *idle;       /* for reuse, newest first; one may still have rows */
    mc_db_written *written;
    uint32_t owner; /* in the names of its stand-ins; 0 until the first */
    mc_arena transaction_memory;
};

/* Locks the connection, opens it, begins the step's transaction, and clears the wire of any result.
   Even if it fails, mc_db_leave must follow. */
bool mc_db_enter(mc_connection *connection, mc_task *task);
void mc_db_leave(mc_connection *connection);

/* A statement from the idle ones, or a new one. It goes back to them, with the lock held. */
mc_db_statement *mc_db_borrow(mc_connection *connection, mc_task *task, const char *sql, const char *kinds);
void mc_db_give_back(mc_connection *connection, mc_db_statement *statement);

/* Outside a transaction, the second after a failure. The next use opens a new session. */
void mc_db_disconnect(mc_connection *connection);
void mc_db_close_if_lost(mc_connection *connection, const mc_task *task);

void mc_db_run(mc_connection *connection, mc_task *task, const char *script);

/* Work between the two is undone if the task has failed. A failure of the undoing replaces a row error. */
void mc_db_mark(mc_connection *connection, mc_task *task);
void mc_db_settle(mc_connection *connection, mc_task *task);

/* Keeps `errors` and `rejects` from catching the task's fault. */
void mc_db_make_fatal(const mc_connection *connection, mc_task *task);

#endif
