#include "formats/sqlite/sqlite.h"

#include "formats/database/affinity.h"
#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include "io/system.h"
#include <sqlite3.h>
#include <stdio.h>

enum { LOCK_WAIT_MILLISECONDS = 60000, MOST_PARAMETERS = 999 };

typedef struct session {
    mc_db_session base;
    sqlite3 *handle;
} session;

typedef struct statement {
    mc_db_statement base;
    sqlite3_stmt *handle;
} statement;

static sqlite3 *handle_of(const mc_db_session *base) {
    return ((const session *)base)->handle;
}

static bool check(const mc_db_session *base, mc_task *task, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return true;
    mc_db_fail(base, task, mc_db_cause_of(base, code, ""), sqlite3_errmsg(handle_of(base)));
    return false;
}

/* A job that only reads must not leave an empty file where it has misspelt a path. */
static void connect(mc_db_session *base, mc_task *task) {
    session *self = (session *)base;
    snprintf(base->name, sizeof base->name, "%s", base->url);
    base->dialect = &mc_sqlite_dialect;
    base->most_parameters = MOST_PARAMETERS;
    base->counts_matches = true;
    base->admit = mc_affinity_admit;
    if (base->writes && strncmp(base->url, "file:", 5) != 0 && !mc_make_folder_of(base->url)) {
        mc_stop_for_errno(task, "create the folder of", base->url);
        return;
    }
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI;
    if (sqlite3_open_v2(base->url, &self->handle, flags | (base->writes ? SQLITE_OPEN_CREATE : 0), NULL) ==
        SQLITE_OK) {
        sqlite3_busy_timeout(self->handle, LOCK_WAIT_MILLISECONDS);
        return;
    }
    int cause = sqlite3_system_errno(self->handle);
    mc_stop(task, MC_BAD_ENVIRONMENT, "cannot open %s: %s", base->url,
            cause ? strerror(cause) : sqlite3_errmsg(self->handle));
}

static void disconnect(mc_db_session *base) {
    session *self = (session *)base;
    sqlite3_close_v2(self->handle);
    self->handle = NULL;
}

static void run(mc_db_session *base, mc_task *task, const char *script) {
    while (*script && !task->failed) {
        sqlite3_stmt *next = NULL;
        int code = sqlite3_prepare_v2(handle_of(base), script, -1, &next, &script);
        if (next && mc_db_expect_arguments(task, 0, (size_t)sqlite3_bind_parameter_count(next)))
            while ((code = sqlite3_step(next)) == SQLITE_ROW)
                continue;
        check(base, task, code);
        sqlite3_finalize(next);
    }
}

/* A reader that later asks to write is refused at once if another writer waits, so a writer says so first. */
static void begin(mc_db_session *base, mc_task *task) {
    run(base, task, base->writes ? "BEGIN IMMEDIATE" : "BEGIN");
}

static void end(mc_db_session *base, mc_task *task, bool commit) {
    if (commit || !sqlite3_get_autocommit(handle_of(base)))
        run(base, task, commit ? "COMMIT" : "ROLLBACK");
}

static void prepare(mc_db_statement *base, mc_task *task) {
    statement *self = (statement *)base;
    const char *rest;
    if (!check(base->session, task,
               sqlite3_prepare_v2(handle_of(base->session), base->sql, -1, &self->handle, &rest)))
        return;
    mc_text token = mc_sql_token(&rest);
    while (token.size && *token.data == ';')
        token = mc_sql_token(&rest);
    if (!self->handle || token.size)
        mc_db_fail(base->session, task, MC_DB_BAD_SQL, "exactly one statement is needed here");
    else
        mc_db_expect_arguments(task, base->argument_count,
                               (size_t)sqlite3_bind_parameter_count(self->handle));
}

static void describe(statement *self) {
    mc_db_statement *base = &self->base;
    mc_db_make_columns(base, (size_t)sqlite3_column_count(self->handle));
    for (size_t i = 0; i < base->column_count; i++) {
        base->columns[i].name = mc_sql_copy(&base->memory, sqlite3_column_name(self->handle, (int)i));
        mc_affinity_describe(&base->columns[i], sqlite3_column_decltype(self->handle, (int)i));
    }
}

static int bind(sqlite3_stmt *handle, int number, const mc_any *value) {
    if (!value->present)
        return sqlite3_bind_null(handle, number);
    if (value->kind == MC_KIND_LONG)
        return sqlite3_bind_int64(handle, number, value->as_long);
    if (value->kind == MC_KIND_DOUBLE)
        return sqlite3_bind_double(handle, number, value->as_double);
    mc_text text = value->as_text; /* a null pointer would bind null */
    return sqlite3_bind_text64(handle, number, text.size ? text.data : "", text.size, SQLITE_STATIC,
                               SQLITE_UTF8);
}

static void step(statement *self, mc_task *task) {
    int code = sqlite3_step(self->handle);
    self->base.has_rows = code == SQLITE_ROW;
    if (self->base.has_rows)
        return;
    check(self->base.session, task, code);
    sqlite3_reset(self->handle);
}

static void start(mc_db_statement *base, mc_task *task, const mc_any *arguments, size_t sets) {
    (void)sets;
    statement *self = (statement *)base;
    sqlite3 *database = handle_of(base->session);
    for (size_t i = 0; i < base->argument_count; i++)
        if (!check(base->session, task, bind(self->handle, (int)i + 1, &arguments[i])))
            return;
    int before = sqlite3_total_changes(database); /* which, unlike sqlite3_changes, sees a view's triggers */
    step(self, task);
    base->has_changed = sqlite3_total_changes(database) != before;
    if (!base->columns)
        describe(self);
}

static mc_any value_at(sqlite3_stmt *handle, int column) {
    sqlite3_value *value = sqlite3_column_value(handle, column);
    switch (sqlite3_value_type(value)) {
    case SQLITE_NULL:
        return (mc_any){0};
    case SQLITE_INTEGER:
        return (mc_any){.kind = MC_KIND_LONG, .present = true, .as_long = sqlite3_value_int64(value)};
    case SQLITE_FLOAT:
        return (mc_any){.kind = MC_KIND_DOUBLE, .present = true, .as_double = sqlite3_value_double(value)};
    default: {
        const char *text = (const char *)sqlite3_value_text(value);
        return mc_db_text(text, (size_t)sqlite3_value_bytes(value));
    }
    }
}

static size_t fetch(mc_db_statement *base, mc_task *task, mc_buffer *out, size_t size) {
    statement *self = (statement *)base;
    size_t rows = 0;
    for (; base->has_rows && out->size < size; rows++) {
        for (size_t i = 0; i < base->column_count; i++) {
            mc_any value = value_at(self->handle, (int)i);
            mc_db_pack(out, &value, 1);
        }
        step(self, task);
    }
    return rows;
}

static void abandon(mc_db_statement *base) {
    sqlite3_reset(((statement *)base)->handle);
}

static void release(mc_db_statement *base) {
    sqlite3_finalize(((statement *)base)->handle);
}

static const mc_db_driver driver = {
    .session_size = sizeof(session),
    .statement_size = sizeof(statement),
    .connect = connect,
    .disconnect = disconnect,
    .begin = begin,
    .end = end,
    .run = run,
    .prepare = prepare,
    .start = start,
    .fetch = fetch,
    .abandon = abandon,
    .release = release,
};

mc_connection *mc_sqlite_connection(mc_task *task, const mc_sqlite_options *options) {
    return mc_db_connection(task, &driver, &(mc_server_options){.url = options->path});
}
