#include "formats/database/stand_in.h"

#include "formats/database/session.h"
#include "formats/database/sql.h"
#include "formats/database/tables.h"
#include "functions/random.h"
#include <inttypes.h>

static const char *unused_name(const mc_connection *connection, mc_arena *arena, const char *role) {
    return mc_sql_printf(arena, "mapc_%s_%08" PRIx32 "%08" PRIx32, role, connection->owner,
                         (uint32_t)mc_random_bits());
}

static const char *beside(mc_task *task, const mc_db_session *session, const mc_db_written *note,
                          const char *name) {
    return mc_db_spell_table(&task->arena, session->dialect, note->table.schema, name);
}

static void drop(mc_db_session *session, mc_task *task, const mc_db_written *note, const char *name) {
    mc_db_run_on(session, task,
                 mc_sql_printf(&task->arena, "DROP TABLE %s", beside(task, session, note, name)));
}

/* On MySQL, the session holds a lock that is named after the owner, and that ends with the session. */
static void claim_ownership(mc_connection *connection, mc_task *task) {
    if (!connection->owner)
        connection->owner = (uint32_t)mc_random_bits() | 1;
    if (connection->session->dialect->product == MC_DB_MYSQL)
        mc_db_run_on(connection->session, task,
                     mc_sql_printf(&task->arena, "DO GET_LOCK('mapc_%08" PRIx32 "', 0)", connection->owner));
}

/* A table whose lock is free belongs to a job that has died. One that cannot be dropped does no harm. */
static void drop_orphans(mc_db_session *session, const mc_db_written *note) {
    static const char orphans[] =
        "SELECT GROUP_CONCAT(table_name) FROM information_schema.tables "
        "WHERE table_schema = COALESCE(?, DATABASE()) AND table_name REGEXP '^mapc_(new|old)_[0-9a-f]{16}$' "
        "AND IS_FREE_LOCK(CONCAT('mapc_', SUBSTRING(table_name, 10, 8)))";
    mc_task task = {0};
    mc_db_run_on(session, &task, "SET lock_wait_timeout = 1");
    for (const char *at = mc_db_ask(session, &task, orphans, &note->table.schema, 1); *at; at += *at == ',') {
        int size = (int)strcspn(at, ",");
        task.failed = false;
        drop(session, &task, note, mc_sql_printf(&task.arena, "%.*s", size, at));
        at += size;
    }
    mc_task_free(&task);
}

void mc_db_make_stand_in(mc_connection *connection, mc_task *task, mc_db_written *note,
                         const char *definition, bool exists) {
    if (note->stand_in)
        mc_stop(task, MC_BAD_DATA, "this database cannot create %s twice in one transaction",
                note->table.title);
    claim_ownership(connection, task);
    const char *name = unused_name(connection, &connection->transaction_memory, "new");
    mc_db_session *session = mc_db_open_aside(connection->session, task);
    mc_db_run_on(
        session, task,
        mc_sql_printf(&task->arena, "CREATE TABLE %s %s", beside(task, session, note, name), definition));
    if (!task->failed && session->dialect->product == MC_DB_MYSQL)
        drop_orphans(session, note);
    mc_db_close_aside(session);
    if (!task->failed) {
        note->stand_in = name;
        note->existed = exists;
    }
}

bool mc_db_expect_no_stand_in(const mc_connection *connection, mc_task *task, const char *sql) {
    for (const mc_db_written *note = connection->written; note; note = note->next)
        if (note->stand_in && mc_sql_mentions(sql, note->table.name))
            mc_stop(
                task, MC_BAD_DATA,
                "the SQL names %s, which this database creates only when the transaction commits; read it "
                "with table(), or after the transaction",
                note->table.title);
    return !task->failed;
}

static void rename_table(mc_db_session *session, mc_task *task, const mc_db_written *note, const char *from,
                         const char *to) {
    const char *schema = session->dialect->renames_together ? note->table.schema : NULL;
    mc_db_run_on(session, task,
                 mc_sql_printf(&task->arena, "ALTER TABLE %s RENAME TO %s", beside(task, session, note, from),
                               mc_db_spell_table(&task->arena, session->dialect, schema, to)));
}

static void install(const mc_connection *connection, mc_task *task, mc_db_written *note) {
    mc_db_session *session = connection->session;
    const char *old = unused_name(connection, &task->arena, "old"), *table = note->table.spelling;
    if (note->existed && session->dialect->renames_together) {
        mc_db_run_on(session, task,
                     mc_sql_printf(&task->arena, "RENAME TABLE %s TO %s, %s TO %s", table,
                                   beside(task, session, note, old),
                                   beside(task, session, note, note->stand_in), table));
    } else {
        if (note->existed)
            rename_table(session, task, note, note->table.name, old);
        rename_table(session, task, note, note->stand_in, note->table.name);
    }
    if (task->failed)
        return;
    note->stand_in = NULL;
    if (note->existed)
        drop(session, task, note, old);
    if (task->failed)
        mc_commit_note(note->table.title);
}

void mc_db_install_stand_ins(mc_connection *connection, mc_task *task) {
    for (mc_db_written *note = connection->written; note && !task->failed; note = note->next)
        if (note->stand_in)
            install(connection, task, note);
    if (task->failed)
        mc_commit_note(
            mc_sql_printf(&task->arena, "the changes to other tables of %s", connection->session->name));
}

/* The fault that led here is the one to report, so these are not. */
void mc_db_drop_stand_ins(mc_connection *connection) {
    for (const mc_db_written *note = connection->written; note; note = note->next) {
        if (!note->stand_in)
            continue;
        mc_task task = {0};
        mc_db_session *session = mc_db_open_aside(connection->session, &task);
        drop(session, &task, note, note->stand_in);
        mc_db_close_aside(session);
        mc_task_free(&task);
    }
}
