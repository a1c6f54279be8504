#include "formats/mysql/mysql.h"

#include "base/memory.h"
#include "formats/database/sql.h"
#include "formats/mysql/session.h"
#include "formats/mysql/url.h"
#include "values/dates/zone.h"
#include <errmsg.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PARAMETERS = 65535, CONNECT_SECONDS = 30, PACKET_MARGIN = 1024 };

/* "at row 1" would speak of what was sent, not of the input. */
void mc_mysql_fail(const mc_db_session *session, mc_task *task, unsigned number, const char *state,
                   const char *message) {
    const char *row = strstr(message, " at row ");
    if (row && row[8 + strspn(row + 8, "0123456789")] == '\0')
        message = mc_sql_printf(&task->arena, "%.*s", (int)(row - message), message);
    mc_db_fail(session, task, mc_db_cause_of(session, number, state), message);
}

void mc_mysql_run(mc_db_session *session, mc_task *task, const char *script) {
    MYSQL *handle = mc_mysql_handle(session);
    bool failed = mysql_real_query(handle, script, strlen(script)) != 0;
    while (!failed) {
        MYSQL_RES *result = mysql_use_result(handle);
        while (result && mysql_fetch_row(result))
            continue;
        mysql_free_result(result);
        if (!(failed = mysql_errno(handle) != 0) && !mysql_more_results(handle))
            return;
        failed = failed || mysql_next_result(handle) > 0;
    }
    mc_mysql_fail(session, task, mysql_errno(handle), mysql_sqlstate(handle), mysql_error(handle));
}

/* A float goes as its exact double, as the largest one's shortest text is past the server's limit. */
static bool admit(const mc_db_session *session, mc_task *task, const mc_db_column *column, mc_any *value) {
    if (value->kind == MC_KIND_BOOL)
        *value = (mc_any){.kind = MC_KIND_INT, .present = true, .as_int = value->as_bool};
    if (value->kind == MC_KIND_FLOAT)
        *value = (mc_any){.kind = MC_KIND_DOUBLE, .present = true, .as_double = value->as_float};
    if (value->kind == MC_KIND_DOUBLE && !isfinite(value->as_double))
        return mc_db_refuse_value(task, value, "MySQL has only finite numbers");
    if (value->kind == MC_KIND_TEXT &&
        value->as_text.size + PACKET_MARGIN > ((const mc_mysql_session *)session)->packet_size)
        return mc_db_refuse_value(task, value, "it is larger than the server's max_allowed_packet");
    if (value->kind == MC_KIND_DATETIME && column && column->native == MYSQL_TYPE_TIMESTAMP) {
        mc_datetime instant = mc_zone_to_instant(mc_job_zone(), value->as_datetime);
        if (!mc_datetime_in_range(instant))
            return mc_db_refuse_value(task, value, "it is out of range");
        value->as_datetime = instant;
    }
    return true;
}

static void set_options(MYSQL *handle, const mc_mysql_url *url) {
    unsigned seconds = CONNECT_SECONDS,
             protocol = url->port && !url->socket ? MYSQL_PROTOCOL_TCP : MYSQL_PROTOCOL_DEFAULT;
    my_bool encrypts = url->tls != MC_TLS_DISABLED, verifies = url->tls == MC_TLS_VERIFIED;
    mysql_options(handle, MYSQL_OPT_CONNECT_TIMEOUT, &seconds);
    mysql_options(handle, MYSQL_OPT_PROTOCOL, &protocol); /* or else "localhost" would ignore the port */
    mysql_options(handle, MYSQL_SET_CHARSET_NAME, "utf8mb4");
    if (encrypts)
        mysql_ssl_set(handle, url->key, url->certificate, url->authority, NULL, NULL);
    mysql_options(handle, MYSQL_OPT_SSL_ENFORCE, &encrypts);
    mysql_options(handle, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
}

static void open_handle(mc_mysql_session *self, mc_task *task, const mc_mysql_url *url) {
    mc_db_session *base = &self->base;
    self->handle = mc_or_die(mysql_init(NULL));
    set_options(self->handle, url);
    mc_mysql_serve_from_memory(self);
    if (!mysql_real_connect(self->handle, url->host, base->user ? base->user : url->user,
                            base->password ? base->password : url->password, url->database, url->port,
                            url->socket, CLIENT_FOUND_ROWS | CLIENT_MULTI_STATEMENTS)) {
        bool is_of_tls = mysql_errno(self->handle) == CR_SSL_CONNECTION_ERROR;
        mc_db_fail_to_connect(base, task,
                              mc_sql_printf(&task->arena, "%s%s", mysql_error(self->handle),
                                            is_of_tls
                                                ? " (TLS is verified unless the URL gives another ssl-mode; "
                                                  "ssl-ca names an authority)"
                                                : ""));
    } else if (url->tls != MC_TLS_DISABLED && !mysql_get_ssl_cipher(self->handle)) {
        mc_db_fail_to_connect(base, task, "the server has no TLS");
    }
}

static void open_session(mc_db_session *base, mc_task *task) {
    mc_mysql_session *self = (mc_mysql_session *)base;
    mc_mysql_url url = mc_mysql_parse_url(task, base->url);
    if (task->failed)
        return;
    if (url.password)
        mc_register_secret(url.password, strlen(url.password));
    const char *place = url.socket ? url.socket : url.host;
    snprintf(base->name, sizeof base->name, "MySQL database \"%s\"%s%s", url.database ? url.database : "",
             place ? " at " : "", place ? place : "");
    open_handle(self, task, &url);
    if (task->failed)
        return;
    unsigned long abilities = 0;
    mariadb_get_infov(self->handle, MARIADB_CONNECTION_EXTENDED_SERVER_CAPABILITIES, &abilities);
    base->takes_arrays = abilities & MARIADB_CLIENT_STMT_BULK_OPERATIONS >> 32;
    base->dialect = mariadb_connection(self->handle) ? &mc_mariadb_dialect : &mc_mysql_dialect;
    base->most_parameters = MOST_PARAMETERS;
    base->counts_matches = true;
    base->admit = admit;
    self->packet_size = strtoul(mc_db_ask(base, task, "SELECT @@max_allowed_packet", NULL, 0), NULL, 10);
}

static void disconnect(mc_db_session *session) {
    mysql_close(mc_mysql_handle(session));
    ((mc_mysql_session *)session)->handle = NULL;
}

/* Unlike after BEGIN, what follows a statement that commits by itself is then in a transaction again. */
static void begin(mc_db_session *session, mc_task *task) {
    mc_mysql_run(session, task, "SET autocommit = 0");
}

static void end(mc_db_session *session, mc_task *task, bool commit) {
    mc_mysql_run(session, task, commit ? "COMMIT; SET autocommit = 1" : "ROLLBACK; SET autocommit = 1");
}

static const mc_db_driver driver = {
    .session_size = sizeof(mc_mysql_session),
    .statement_size = sizeof(mc_mysql_statement),
    .is_remote = true,
    .connect = open_session,
    .disconnect = disconnect,
    .begin = begin,
    .end = end,
    .run = mc_mysql_run,
    .prepare = mc_mysql_prepare,
    .start = mc_mysql_start,
    .fetch = mc_mysql_fetch,
    .release = mc_mysql_release,
    .plan = mc_mysql_plan,
    .last_check = "DO 0",
};

mc_connection *mc_mysql_connection(mc_task *task, const mc_mysql_options *options) {
    return mc_db_connection(task, &driver, options);
}
