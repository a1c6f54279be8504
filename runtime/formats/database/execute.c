/* The action `execute`. */
#include "formats/database/connection.h"

#include "formats/database/script.h"
#include "formats/database/stand_in.h"
#include "formats/database/statement.h"
#include "values/text.h"

static void run_with_arguments(mc_connection *connection, mc_task *task, const char *sql, mc_list given) {
    mc_db_session *session = connection->session;
    mc_any *arguments = mc_db_own_arguments(&task->arena, given);
    mc_db_admit_arguments(session, task, arguments, given.count);
    mc_db_statement *statement = mc_db_start_once(session, task, sql, arguments, given.count);
    mc_db_drain(statement, task);
    mc_db_release(statement);
}

static bool is_safe_now(mc_connection *connection, mc_task *task, const char *sql, mc_db_effects effects) {
    bool is_inside = connection->in_transaction;
    if (is_inside && effects.ends_transaction)
        mc_stop(task, MC_BAD_DATA, "a step or a transaction commits when it ends, so its SQL must not");
    if (is_inside && ((effects.commits && connection->has_changed) || effects.commits_own_change))
        mc_db_fail(connection->session, task, MC_DB_BAD_SQL,
                   "this statement would commit the earlier changes of its transaction; move it before or "
                   "after that");
    if (effects.reads_local_file)
        mc_stop(task, MC_BAD_DATA, "the server may not read local files; write to a table() instead");
    connection->has_changed |= is_inside && effects.leaves_change;
    connection->has_executed = true;
    return mc_db_expect_no_stand_in(connection, task, sql);
}

/* A failure that the job catches must leave the transaction usable, or else keep it from committing. */
static void execute(mc_connection *connection, mc_task *task, const char *sql, mc_list arguments) {
    mc_db_effects effects = mc_db_effects_of(connection->session->dialect, sql);
    if (!is_safe_now(connection, task, sql, effects))
        return;
    bool marks = connection->in_transaction && !effects.commits;
    if (marks)
        mc_db_mark(connection, task);
    if (arguments.count > 0)
        run_with_arguments(connection, task, sql, arguments);
    else
        mc_db_run(connection, task, sql);
    if (marks)
        mc_db_settle(connection, task);
    else if (connection->in_transaction && task->failed && task->fault.status == MC_BAD_ENVIRONMENT)
        connection->spoiled = true;
}

void mc_connection_execute(mc_task *task, mc_connection *connection, mc_text sql, mc_list arguments) {
    if (task->failed)
        return;
    mc_arena_mark mark = mc_arena_here(&task->arena);
    const char *script = mc_text_to_string(task, sql);
    connection->writers++;
    if (mc_db_enter(connection, task))
        execute(connection, task, script, arguments);
    mc_db_make_fatal(connection, task);
    mc_db_close_if_lost(connection, task);
    connection->writers--;
    mc_db_leave(connection);
    mc_arena_release(&task->arena, mark);
}
