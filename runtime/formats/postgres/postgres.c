#include "formats/postgres/postgres.h"

#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include "formats/postgres/binary.h"
#include "formats/postgres/session.h"
#include "formats/postgres/wire.h"
#include "values/text.h"

enum { COPY_MESSAGE_BYTES = 1 << 15 };

bool mc_pg_check(const mc_db_session *session, mc_task *task, const PGresult *result) {
    ExecStatusType status = PQresultStatus(result);
    if (status != PGRES_FATAL_ERROR && status != PGRES_BAD_RESPONSE)
        return true;
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    const char *detail = PQresultErrorField(result, PG_DIAG_MESSAGE_DETAIL);
    if (!state || !message)
        mc_db_fail(session, task, MC_DB_TROUBLE, PQerrorMessage(mc_pg_handle(session)));
    else
        mc_db_fail(session, task, mc_db_cause_of(session, 0, state),
                   detail ? mc_sql_printf(&task->arena, "%s: %s", message, detail) : message);
    return false;
}

/* A user's own COPY has no data to take or to give. */
static bool dismiss_copy(PGconn *handle, ExecStatusType status) {
    if (status == PGRES_COPY_IN)
        return PQputCopyEnd(handle, "write to a table() instead") == 1;
    int size = -1;
    for (char *row; status == PGRES_COPY_OUT && (size = PQgetCopyData(handle, &row, false)) > 0;)
        PQfreemem(row);
    return size == -1;
}

void mc_pg_finish(const mc_db_session *session, mc_task *task) {
    PGconn *handle = mc_pg_handle(session);
    for (PGresult *result; (result = PQgetResult(handle));) {
        mc_pg_check(session, task, result);
        bool goes_on = dismiss_copy(handle, PQresultStatus(result)) && PQstatus(handle) == CONNECTION_OK;
        PQclear(result);
        if (!goes_on) {
            mc_pg_check(session, task, NULL);
            return;
        }
    }
}

static void run(mc_db_session *session, mc_task *task, const char *script) {
    mc_buffer text = {0};
    if (mc_db_expect_arguments(task, 0, mc_pg_number_marks(script, &text)) &&
        (PQsendQuery(mc_pg_handle(session), mc_buffer_string(&text)) || mc_pg_check(session, task, NULL)))
        mc_pg_finish(session, task);
    mc_buffer_free(&text);
}

static bool admit(const mc_db_session *session, mc_task *task, const mc_db_column *column, mc_any *value) {
    (void)session;
    (void)column;
    return value->kind != MC_KIND_TEXT || value->as_text.size == 0 ||
           !memchr(value->as_text.data, '\0', value->as_text.size) ||
           mc_db_refuse_value(task, value, "PostgreSQL has no character U+0000");
}

static void connect(mc_db_session *session, mc_task *task) {
    session->dialect = &mc_postgres_dialect;
    session->takes_arrays = true;
    session->admit = admit;
    mc_pg_connect(session, task);
}

static void disconnect(mc_db_session *session) {
    PQfinish(mc_pg_handle(session));
    ((mc_pg_session *)session)->handle = NULL;
}

static void begin(mc_db_session *session, mc_task *task) {
    run(session, task, "BEGIN");
}

static void end(mc_db_session *session, mc_task *task, bool commit) {
    run(session, task, commit ? "COMMIT" : "ROLLBACK");
}

/* Small messages let the server begin while the rest is being sent. */
static void feed_copy(const mc_db_load *load, mc_text bytes) {
    for (size_t at = 0; at < bytes.size; at += COPY_MESSAGE_BYTES) {
        size_t size = bytes.size - at < COPY_MESSAGE_BYTES ? bytes.size - at : COPY_MESSAGE_BYTES;
        if (PQputCopyData(mc_pg_handle(load->session), bytes.data + at, (int)size) != 1)
            ((mc_pg_session *)load->session)->has_lost_data = true;
    }
}

static void begin_copy(const mc_db_load *load, mc_task *task) {
    ((mc_pg_session *)load->session)->has_lost_data = false;
    PGresult *result = PQexec(mc_pg_handle(load->session), load->bulk_sql);
    if (mc_pg_check(load->session, task, result) && load->encode == mc_pg_encode)
        feed_copy(load, MC_PG_COPY_HEADER);
    PQclear(result);
}

static void end_copy(const mc_db_load *load, mc_task *task) {
    if (load->encode == mc_pg_encode)
        feed_copy(load, MC_PG_COPY_TRAILER);
    if (((mc_pg_session *)load->session)->has_lost_data)
        mc_pg_check(load->session, task, NULL);
    PQputCopyEnd(mc_pg_handle(load->session), task->failed ? "the job has failed" : NULL);
    mc_pg_finish(load->session, task);
}

static const mc_db_stream copy = {begin_copy, feed_copy, end_copy};

/* COPY refuses views and tables with row security, and passes over rules. */
static void plan(mc_db_load *load, mc_task *task) {
    if (load->mode == MC_DB_UPSERT)
        load->upsert = MC_DB_UPDATE_IN_WITH;
    if (load->mode != MC_DB_INSERT ||
        !*mc_db_ask(load->session, task,
                    "SELECT 1 FROM pg_catalog.pg_class WHERE oid = ?::text::regclass "
                    "AND relkind IN ('r', 'p', 'f') AND NOT relrowsecurity AND NOT relhasrules",
                    &load->table.spelling, 1))
        return;
    bool is_binary = true;
    for (size_t i = 0; i < load->column_count; i++)
        is_binary &= mc_pg_is_known(&load->columns[i]);
    load->bulk_sql = mc_sql_printf(&load->memory, "COPY %s (%s) FROM STDIN%s", load->table.spelling,
                                   load->column_list, is_binary ? " (FORMAT binary)" : "");
    load->encode = is_binary ? mc_pg_encode : mc_db_encode_line;
    load->stream = &copy;
}

static const mc_db_driver driver = {
    .session_size = sizeof(mc_pg_session),
    .statement_size = sizeof(mc_pg_statement),
    .is_remote = true,
    .connect = connect,
    .disconnect = disconnect,
    .begin = begin,
    .end = end,
    .run = run,
    .prepare = mc_pg_prepare,
    .start = mc_pg_start,
    .fetch = mc_pg_fetch,
    .release = mc_pg_release,
    .unpack = mc_pg_decode,
    .plan = plan,
    .last_check = "SET CONSTRAINTS ALL IMMEDIATE",
};

mc_connection *mc_postgres_connection(mc_task *task, const mc_postgres_options *options) {
    return mc_db_connection(task, &driver, options);
}
