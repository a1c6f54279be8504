#include "formats/database/connection.h"

#include "base/settings.h"
#include "formats/database/cursor.h"
#include "formats/database/session.h"
#include "formats/database/sql.h"
#include "formats/database/stand_in.h"
#include "formats/database/statement.h"

enum { MOST_IDLE_STATEMENTS = 32 };

static void release_from(mc_db_statement **place) {
    for (mc_db_statement *statement; (statement = *place);) {
        *place = statement->next;
        mc_db_release(statement);
    }
}

mc_db_statement *mc_db_borrow(mc_connection *connection, mc_task *task, const char *sql, const char *kinds) {
    mc_db_statement **place = &connection->idle;
    for (size_t seen = 0; *place && seen < MOST_IDLE_STATEMENTS; place = &(*place)->next, seen++) {
        mc_db_statement *statement = *place;
        if (strcmp(statement->sql, sql) == 0 && strcmp(statement->kinds, kinds) == 0) {
            *place = statement->next;
            return statement;
        }
    }
    release_from(place);
    mc_db_statement *statement = mc_db_prepare(connection->session, task, sql, kinds);
    if (task->failed)
        statement->kinds = "unusable"; /* so that nobody borrows it again */
    return statement;
}

void mc_db_give_back(mc_connection *connection, mc_db_statement *statement) {
    if (statement->has_rows && connection->session->driver->abandon) {
        connection->session->driver->abandon(statement);
        statement->has_rows = false;
    }
    statement->next = connection->idle;
    connection->idle = statement;
}

static mc_db_statement *unfinished_statement(const mc_connection *connection) {
    mc_db_statement *statement = connection->idle;
    while (statement && !statement->has_rows)
        statement = statement->next;
    return statement;
}

void mc_db_disconnect(mc_connection *connection) {
    mc_db_close_session(connection->session);
    release_from(&connection->idle);
}

static void prepare_commit(mc_pending *pending, mc_task *task) {
    mc_connection *connection = (mc_connection *)pending;
    if (mc_db_enter(connection, task))
        mc_db_run_on(connection->session, task, connection->session->driver->last_check);
    mc_db_make_fatal(connection, task);
    mc_db_leave(connection);
}

static void commit(mc_pending *pending, mc_task *task) {
    mc_connection *connection = (mc_connection *)pending;
    mc_db_session *session = connection->session;
    session->driver->end(session, task, !mc_current_settings.is_preview);
    mc_db_make_fatal(connection, task);
    if (task->failed && task->fault.status == MC_BAD_ENVIRONMENT && session->driver->is_remote)
        mc_commit_note(mc_sql_printf(&task->arena, "perhaps %s", session->name));
    if (!task->failed)
        mc_db_install_stand_ins(connection, task);
}

/* Closing the session ends a long result sooner than fetching it would, but loses what the job has set up. */
static void roll_back(mc_connection *connection) {
    mc_task task = {0};
    mc_db_statement *unfinished = unfinished_statement(connection);
    if (unfinished && connection->has_executed)
        mc_db_drain(unfinished, &task);
    task.failed = unfinished && unfinished->has_rows;
    if (!task.failed)
        connection->session->driver->end(connection->session, &task, false);
    if (task.failed)
        mc_db_close_session(connection->session);
    mc_task_free(&task);
    mc_db_drop_stand_ins(connection);
}

static void release(mc_pending *pending, bool committed) {
    mc_connection *connection = (mc_connection *)pending;
    if (!committed)
        roll_back(connection);
    release_from(&connection->idle);
    mc_arena_free(&connection->transaction_memory);
    connection->written = NULL;
    connection->in_transaction = connection->has_changed = connection->spoiled = false;
}

static void begin(mc_connection *connection, mc_task *task) {
    mc_db_session *session = connection->session;
    session->driver->begin(session, task);
    if (task->failed)
        return;
    connection->in_transaction = true;
    connection->pending =
        (mc_pending){.database = true, .prepare = prepare_commit, .commit = commit, .release = release};
    mc_commit_enlist(&connection->pending);
}

/* A lost session is replaced only after the job has seen the failure, since its settings are gone too. */
static void open_and_begin(mc_connection *connection, mc_task *task) {
    mc_db_session *session = connection->session;
    session->writes = connection->writers > 0;
    if (!session->is_open)
        mc_db_open_session(session, task);
    if (!task->failed && mc_commit_is_open())
        begin(connection, task);
    mc_db_close_if_lost(connection, task);
}

void mc_db_close_if_lost(mc_connection *connection, const mc_task *task) {
    mc_db_session *session = connection->session;
    if (!task->failed || !session->is_open || connection->in_transaction || !session->driver->is_remote)
        return;
    mc_task probe = {0};
    session->driver->begin(session, &probe);
    session->driver->run(session, &probe, session->dialect->mark);
    session->driver->end(session, &probe, false);
    if (probe.failed)
        mc_db_disconnect(connection);
    mc_task_free(&probe);
}

bool mc_db_enter(mc_connection *connection, mc_task *task) {
    pthread_mutex_lock(&connection->lock);
    if (!task->failed && !connection->in_transaction)
        open_and_begin(connection, task);
    if (connection->spoiled)
        mc_db_fail(connection->session, task, MC_DB_TROUBLE, "an earlier failure has ended the transaction");
    if (!task->failed && connection->reader)
        mc_db_cursor_park(connection->reader, task);
    mc_db_statement *unfinished = unfinished_statement(connection);
    if (unfinished)
        mc_db_drain(unfinished, task);
    if (connection->writers > 0)
        connection->pending.name = connection->session->name;
    return !task->failed;
}

void mc_db_leave(mc_connection *connection) {
    pthread_mutex_unlock(&connection->lock);
}

/* It may change what the idle statements refer to. */
void mc_db_run(mc_connection *connection, mc_task *task, const char *script) {
    if (task->failed)
        return;
    release_from(&connection->idle);
    connection->session->driver->run(connection->session, task, script);
}

void mc_db_mark(mc_connection *connection, mc_task *task) {
    mc_db_run_on(connection->session, task, connection->session->dialect->mark);
}

void mc_db_settle(mc_connection *connection, mc_task *task) {
    mc_db_session *session = connection->session;
    mc_task own = {0};
    if (task->failed)
        session->driver->run(session, &own, session->dialect->undo);
    mc_db_run_on(session, &own, session->dialect->keep);
    connection->spoiled |= own.failed;
    if (own.failed) {
        mc_fault_adopt(task, &own.fault);
        mc_db_make_fatal(connection, task);
    }
    mc_task_free(&own);
}

void mc_db_make_fatal(const mc_connection *connection, mc_task *task) {
    mc_fault row_error = task->fault;
    if (!mc_recover(task))
        return;
    mc_db_fail(connection->session, task, MC_DB_BAD_SQL, row_error.message);
    mc_fault_at(task, row_error.place, row_error.column);
    mc_fault_from(task, row_error.origin);
}
