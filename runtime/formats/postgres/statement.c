/* Results come in binary, in the rows of COPY, whichever way they are asked for. */
#include "formats/postgres/session.h"

#include "formats/database/sql.h"
#include "formats/postgres/binary.h"
#include "formats/postgres/wire.h"
#include "values/text.h"
#include <inttypes.h>
#include <stdio.h>

enum { TEXT_FORMAT, BINARY_FORMAT };
enum { INET_TYPE = 869 };

size_t mc_pg_number_marks(const char *sql, mc_buffer *out) {
    size_t marks = 0, end = 0;
    for (const char *at = sql, *before = sql; *at; before = at) {
        mc_text token = mc_sql_token(&at);
        if (token.size == 0)
            break;
        bool is_mark = *token.data == '?' && *at != '?';
        mc_buffer_append(out, before, (size_t)(at - before) - is_mark);
        if (is_mark)
            mc_buffer_printf(out, " $%zu ", ++marks);
        else if (*token.data == '?')
            at++;
        end = *token.data == ';' ? end : out->size;
    }
    out->size = end;
    return marks;
}

static void describe(mc_pg_statement *self, mc_task *task) {
    mc_db_statement *base = &self->base;
    PGresult *result = PQdescribePrepared(mc_pg_handle(base->session), self->name);
    if (mc_pg_check(base->session, task, result))
        mc_db_make_columns(base, (size_t)PQnfields(result));
    for (int i = 0; i < (int)base->column_count; i++) {
        base->columns[i].name = mc_sql_copy(&base->memory, PQfname(result, i));
        mc_pg_describe(&base->columns[i], PQftype(result, i), PQfmod(result, i));
    }
    PQclear(result);
}

static bool send_text(mc_pg_statement *self, mc_task *task) {
    mc_db_statement *base = &self->base;
    mc_pg_session *session = (mc_pg_session *)base->session;
    Oid *types = mc_arena_zeroed(&base->memory, base->argument_count * sizeof(Oid));
    for (size_t i = 0; i < base->argument_count; i++)
        types[i] = mc_pg_type_of((mc_kind)(base->kinds[i] - MC_DB_FIRST_KIND));
    if (base->argument_count > 0)
        snprintf(self->name, sizeof self->name, "mapc_%" PRIu64, ++session->statements);
    PGresult *result = PQprepare(session->handle, self->name, self->text, (int)base->argument_count, types);
    if (!mc_pg_check(base->session, task, result))
        self->name[0] = '\0';
    PQclear(result);
    return !task->failed;
}

static bool are_all_known(const mc_db_statement *base) {
    for (size_t i = 0; i < base->column_count; i++)
        if (!mc_pg_is_known(&base->columns[i]))
            return false;
    return true;
}

/* Has the server turn the columns of other types into text. */
static void wrap(mc_pg_statement *self) {
    mc_db_statement *base = &self->base;
    mc_buffer names = {0}, values = {0};
    for (size_t i = 0; i < base->column_count; i++) {
        mc_buffer_printf(&names, "%sc%zu", i ? ", " : "", i);
        bool is_address = base->columns[i].native == INET_TYPE; /* to which a cast would add "/32" */
        mc_buffer_printf(&values, "%s%s(c%zu)%s", i ? ", " : "", is_address ? "abbrev" : "", i,
                         mc_pg_is_known(&base->columns[i]) ? "" : "::text");
    }
    self->text = mc_sql_printf(&base->memory, "WITH mapc_rows (%s) AS (%s) SELECT %s FROM mapc_rows",
                               mc_buffer_string(&names), self->text, mc_buffer_string(&values));
    mc_buffer_free(&names);
    mc_buffer_free(&values);
}

void mc_pg_prepare(mc_db_statement *base, mc_task *task) {
    static const char *const queries[] = {"select", "with",   "values", "table",
                                          "insert", "update", "delete", NULL};
    mc_pg_statement *self = (mc_pg_statement *)base;
    mc_buffer text = {0};
    size_t marks = mc_pg_number_marks(base->sql, &text);
    self->text = mc_sql_take(&base->memory, &text);
    if (!mc_db_expect_arguments(task, base->argument_count, marks) || !send_text(self, task))
        return;
    describe(self, task);
    bool is_query = base->column_count > 0 && mc_sql_starts_with(self->text, queries);
    self->is_textual = !is_query;
    for (size_t i = 0; i < base->column_count && self->is_textual; i++)
        mc_pg_describe(&base->columns[i], 0, -1);
    if (is_query && !are_all_known(base)) {
        wrap(self);
        mc_pg_release(base);
        send_text(self, task);
    }
    self->copies = is_query && marks == 0;
    if (self->copies)
        self->text = mc_sql_printf(&base->memory, "COPY (%s) TO STDOUT (FORMAT binary)", self->text);
}

void mc_pg_release(mc_db_statement *base) {
    const mc_pg_statement *self = (mc_pg_statement *)base;
    PGconn *handle = mc_pg_handle(base->session);
    char sql[sizeof self->name + 16];
    snprintf(sql, sizeof sql, "DEALLOCATE %s", self->name);
    PGTransactionStatusType status = PQtransactionStatus(handle); /* unknown without a handle */
    if (*self->name && (status == PQTRANS_IDLE || status == PQTRANS_INTRANS))
        PQclear(PQexec(handle, sql));
}

static bool send_arguments(const mc_pg_statement *self, mc_task *task, const mc_any *arguments) {
    const mc_db_statement *base = &self->base;
    PGconn *handle = mc_pg_handle(base->session);
    int format = self->is_textual ? TEXT_FORMAT : BINARY_FORMAT;
    mc_arena_mark mark = mc_arena_here(&task->arena);
    const char **texts = mc_arena_zeroed(&task->arena, base->argument_count * sizeof *texts);
    for (size_t i = 0; i < base->argument_count; i++)
        if (arguments[i].present)
            texts[i] =
                mc_text_to_string(task, mc_scalar_to_text(task, arguments[i].kind, &arguments[i].as_decimal));
    bool sent = *self->name ? PQsendQueryPrepared(handle, self->name, (int)base->argument_count, texts, NULL,
                                                  NULL, format)
                            : PQsendQueryParams(handle, self->text, 0, NULL, NULL, NULL, NULL, format);
    mc_arena_release(&task->arena, mark);
    return sent || mc_pg_check(base->session, task, NULL);
}

/* All sets are on their way before the first answer is awaited. */
static void send_pipeline(const mc_pg_statement *self, mc_task *task, const mc_any *arguments, size_t sets) {
    const mc_db_session *session = self->base.session;
    PGconn *handle = mc_pg_handle(session);
    size_t sent = 0;
    PQenterPipelineMode(handle);
    while (sent < sets && send_arguments(self, task, arguments + sent * self->base.argument_count))
        sent++;
    if (!PQpipelineSync(handle))
        mc_pg_check(session, task, NULL);
    for (; sent > 0 && PQstatus(handle) == CONNECTION_OK; sent--)
        mc_pg_finish(session, task);
    PQclear(PQgetResult(handle)); /* the end of the pipeline */
    if (!PQexitPipelineMode(handle))
        mc_pg_check(session, task, NULL);
}

static void start_copy(mc_pg_statement *self, mc_task *task) {
    PGresult *result = PQexec(mc_pg_handle(self->base.session), self->text);
    self->awaits_header = self->base.has_rows = mc_pg_check(self->base.session, task, result);
    PQclear(result);
}

void mc_pg_start(mc_db_statement *base, mc_task *task, const mc_any *arguments, size_t sets) {
    mc_pg_statement *self = (mc_pg_statement *)base;
    if (self->copies) {
        start_copy(self, task);
    } else if (sets > 1) {
        send_pipeline(self, task, arguments, sets);
    } else if (send_arguments(self, task, arguments)) {
        base->has_rows = base->column_count > 0 && PQsetSingleRowMode(mc_pg_handle(base->session));
        if (!base->has_rows)
            mc_pg_finish(base->session, task);
    }
}

/* A message of COPY is a row, but the first has the header before it and the last is the trailer. */
static bool fetch_copied(mc_pg_statement *self, mc_task *task, mc_buffer *out) {
    char *message;
    int size = PQgetCopyData(mc_pg_handle(self->base.session), &message, false);
    if (size < 0) {
        if (size != -1)
            mc_pg_check(self->base.session, task, NULL);
        self->base.has_rows = false;
        return false;
    }
    size_t skipped = self->awaits_header ? MC_PG_COPY_HEADER.size : 0;
    bool is_row = (size_t)size > skipped + MC_PG_COPY_TRAILER.size;
    if (is_row)
        mc_buffer_append(out, message + skipped, (size_t)size - skipped);
    self->awaits_header = false;
    PQfreemem(message);
    return is_row;
}

static bool fetch_single(mc_db_statement *base, mc_task *task, mc_buffer *out) {
    PGresult *result = PQgetResult(mc_pg_handle(base->session));
    base->has_rows = mc_pg_check(base->session, task, result) && PQresultStatus(result) == PGRES_SINGLE_TUPLE;
    char word[sizeof(uint32_t)];
    if (base->has_rows)
        mc_buffer_append(out, word, (size_t)(mc_pg_put_16(word, (uint16_t)base->column_count) - word));
    for (int i = 0; base->has_rows && i < (int)base->column_count; i++) {
        size_t size = (size_t)PQgetlength(result, 0, i);
        mc_pg_put_32(word, PQgetisnull(result, 0, i) ? MC_PG_NULL : (uint32_t)size);
        mc_buffer_append(out, word, sizeof word);
        mc_buffer_append(out, PQgetvalue(result, 0, i), size);
    }
    PQclear(result);
    return base->has_rows;
}

size_t mc_pg_fetch(mc_db_statement *base, mc_task *task, mc_buffer *out, size_t size) {
    mc_pg_statement *self = (mc_pg_statement *)base;
    size_t rows = 0;
    while (base->has_rows && out->size < size)
        rows += self->copies ? fetch_copied(self, task, out) : fetch_single(base, task, out);
    if (!base->has_rows)
        mc_pg_finish(base->session, task);
    return rows;
}
