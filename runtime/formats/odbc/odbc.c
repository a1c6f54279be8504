#include "formats/odbc/odbc.h"

#include "formats/database/affinity.h"
#include "formats/database/sql.h"
#include "formats/odbc/session.h"
#include "values/decimal.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LOGIN_SECONDS = 30 };

/* Drivers take our text to be in the encoding of the environment's locale. This runs before any thread. */
__attribute__((constructor)) static void declare_utf8(void) {
    setenv("LC_ALL", "C.UTF-8", true);
}

typedef struct diagnostic {
    SQLCHAR state[SQL_SQLSTATE_SIZE + 1], message[MC_MESSAGE_SIZE];
    SQLINTEGER number;
} diagnostic;

/* The first record that is more than a warning, or else the last. */
static diagnostic diagnose(SQLSMALLINT type, SQLHANDLE handle) {
    diagnostic found = {"HY000", "the driver gives no cause", 0}, next;
    SQLSMALLINT size;
    for (SQLSMALLINT i = 1; SQL_SUCCEEDED(SQLGetDiagRec(type, handle, i, next.state, &next.number,
                                                        next.message, sizeof next.message, &size));
         i++) {
        found = next;
        if (memcmp(found.state, "01", 2) != 0)
            break;
    }
    return found;
}

static SQLHDBC handle_of(const mc_db_session *session) {
    return ((const mc_odbc_session *)session)->handle;
}

static bool is_dead(const mc_db_session *session) {
    SQLUINTEGER state = SQL_CD_FALSE;
    SQLGetConnectAttr(handle_of(session), SQL_ATTR_CONNECTION_DEAD, &state, 0, NULL);
    return state == SQL_CD_TRUE;
}

void mc_odbc_fail(const mc_db_session *session, mc_task *task, SQLSMALLINT type, SQLHANDLE handle) {
    diagnostic found = diagnose(type, handle);
    mc_db_cause cause = mc_db_cause_of(session, found.number, (char *)found.state);
    mc_db_fail(session, task, is_dead(session) ? MC_DB_TROUBLE : cause, (char *)found.message);
}

/* MySQL gives some errors the state of a warning, and MariaDB's driver then reports a success. */
static bool hides_error(const mc_odbc_statement *self, SQLRETURN code) {
    enum { FIRST_SERVER_ERROR = 1000 };
    return code == SQL_SUCCESS_WITH_INFO && self->base.session->dialect->product == MC_DB_MYSQL &&
           diagnose(SQL_HANDLE_STMT, self->handle).number >= FIRST_SERVER_ERROR;
}

bool mc_odbc_check(const mc_odbc_statement *self, mc_task *task, SQLRETURN code) {
    if ((SQL_SUCCEEDED(code) && !hides_error(self, code)) || code == SQL_NO_DATA)
        return true;
    mc_odbc_fail(self->base.session, task, SQL_HANDLE_STMT, self->handle);
    return false;
}

static bool check_session(const mc_db_session *session, mc_task *task, SQLRETURN code) {
    if (!SQL_SUCCEEDED(code))
        mc_odbc_fail(session, task, SQL_HANDLE_DBC, handle_of(session));
    return SQL_SUCCEEDED(code);
}

static void add_attribute(mc_buffer *out, const char *keyword, const char *value) {
    if (!value)
        return;
    bool is_plain = !value[strcspn(value, "[]{}(),;?*=!@%+ ")];
    mc_buffer_printf(out, "%s%s=%s", out->data[out->size - 1] == ';' ? "" : ";", keyword,
                     is_plain ? "" : "{");
    for (; *value; value++)
        mc_buffer_append(out, *value == '}' ? "}}" : value, *value == '}' ? 2 : 1);
    mc_buffer_append_string(out, is_plain ? "" : "}");
}

/* Oracle's driver takes no integer of 64 bits. */
static void make_decimal(mc_any *value) {
    mc_decimal number = mc_decimal_of(value->as_long, 0);
    *value = (mc_any){.kind = MC_KIND_DECIMAL, .present = true, .as_decimal = number};
}

/* SQL Server's `datetime` counts in 300ths of a second, which it shows as milliseconds. */
static bool is_in_300ths(mc_datetime value) {
    int64_t digit = (value / 1000 % 10 + 10) % 10;
    return digit == 0 || digit == 3 || digit == 7;
}

/* Some drivers cut text short at U+0000, or spell NaN as a name. */
static bool admit(const mc_db_session *session, mc_task *task, const mc_db_column *column, mc_any *value) {
    if (value->kind == MC_KIND_TEXT && value->as_text.size &&
        memchr(value->as_text.data, '\0', value->as_text.size))
        return mc_db_refuse_value(task, value, "ODBC has no character U+0000");
    if ((value->kind == MC_KIND_FLOAT && !isfinite(value->as_float)) ||
        (value->kind == MC_KIND_DOUBLE && !isfinite(value->as_double)))
        return mc_db_refuse_value(task, value, "ODBC has only finite numbers");
    if (column && column->native == MC_ODBC_COARSE_DATETIME &&
        session->dialect->product == MC_DB_SQL_SERVER && !is_in_300ths(value->as_datetime))
        return mc_db_refuse_value(task, value, "its milliseconds must end in 0, 3 or 7");
    if (value->kind == MC_KIND_LONG && session->dialect->product == MC_DB_ORACLE)
        make_decimal(value);
    return session->dialect->product != MC_DB_SQLITE || mc_affinity_admit(session, task, column, value);
}

static void learn_product(mc_db_session *session, mc_task *task) {
    char product[100] = "";
    SQLUSMALLINT transactions = SQL_TC_NONE;
    SQLGetInfo(handle_of(session), SQL_DBMS_NAME, product, sizeof product, NULL);
    SQLGetInfo(handle_of(session), SQL_TXN_CAPABLE, &transactions, sizeof transactions, NULL);
    snprintf(session->name, sizeof session->name, "%s through ODBC", product);
    session->dialect = mc_db_dialect_of(product);
    session->takes_arrays = true;
    session->admit = admit;
    if (transactions == SQL_TC_NONE)
        mc_db_fail_to_connect(session, task, "it has no transactions");
}

static void open_session(mc_db_session *session, mc_task *task) {
    mc_odbc_session *self = (mc_odbc_session *)session;
    snprintf(session->name, sizeof session->name, "the ODBC data source");
    if (!SQL_SUCCEEDED(SQLAllocHandle(SQL_HANDLE_ENV, SQL_NULL_HANDLE, &self->environment)) ||
        !SQL_SUCCEEDED(
            SQLSetEnvAttr(self->environment, SQL_ATTR_ODBC_VERSION, (SQLPOINTER)SQL_OV_ODBC3, 0)) ||
        !SQL_SUCCEEDED(SQLAllocHandle(SQL_HANDLE_DBC, self->environment, &self->handle))) {
        mc_db_fail_to_connect(session, task, "the driver manager does not start");
        return;
    }
    mc_buffer address = {0};
    mc_buffer_append_string(&address, session->url);
    add_attribute(&address, "UID", session->user);
    add_attribute(&address, "PWD", session->password);
    if (!session->writes && strcasestr(session->url, "sqlite")) /* whose driver would create a missing file */
        add_attribute(&address, "NoCreat", "1");
    SQLSetConnectAttr(self->handle, SQL_ATTR_LOGIN_TIMEOUT, (SQLPOINTER)LOGIN_SECONDS, 0);
    if (SQL_SUCCEEDED(SQLDriverConnect(self->handle, NULL, (SQLCHAR *)mc_buffer_string(&address), SQL_NTS,
                                       NULL, 0, NULL, SQL_DRIVER_NOPROMPT))) {
        learn_product(session, task);
    } else {
        diagnostic found = diagnose(SQL_HANDLE_DBC, self->handle);
        mc_db_fail_to_connect(session, task, (char *)found.message);
    }
    mc_buffer_free(&address);
}

static void disconnect(mc_db_session *session) {
    mc_odbc_session *self = (mc_odbc_session *)session;
    SQLEndTran(SQL_HANDLE_DBC, self->handle, SQL_ROLLBACK);
    SQLDisconnect(self->handle); /* which frees the statements */
    SQLFreeHandle(SQL_HANDLE_DBC, self->handle);
    SQLFreeHandle(SQL_HANDLE_ENV, self->environment);
    self->handle = self->environment = NULL;
}

static void begin(mc_db_session *session, mc_task *task) {
    check_session(
        session, task,
        SQLSetConnectAttr(handle_of(session), SQL_ATTR_AUTOCOMMIT, (SQLPOINTER)SQL_AUTOCOMMIT_OFF, 0));
}

static void end(mc_db_session *session, mc_task *task, bool commit) {
    SQLHDBC handle = handle_of(session);
    if (check_session(session, task, SQLEndTran(SQL_HANDLE_DBC, handle, commit ? SQL_COMMIT : SQL_ROLLBACK)))
        check_session(session, task,
                      SQLSetConnectAttr(handle, SQL_ATTR_AUTOCOMMIT, (SQLPOINTER)SQL_AUTOCOMMIT_ON, 0));
}

static bool allocate(mc_odbc_statement *self, mc_task *task) {
    const mc_db_session *session = self->base.session;
    return check_session(session, task, SQLAllocHandle(SQL_HANDLE_STMT, handle_of(session), &self->handle));
}

static void abandon(mc_db_statement *base) {
    SQLFreeStmt(((mc_odbc_statement *)base)->handle, SQL_CLOSE);
}

/* The failure of a later statement of a script shows only when its result is reached. */
static void finish(mc_odbc_statement *self, mc_task *task) {
    SQLRETURN code = SQL_NO_DATA;
    while (!task->failed && SQL_SUCCEEDED(code = SQLMoreResults(self->handle)))
        continue;
    mc_odbc_check(self, task, code);
    abandon(&self->base);
    self->base.has_rows = false;
}

static void release(mc_db_statement *base) {
    mc_odbc_statement *self = (mc_odbc_statement *)base;
    if (self->handle && handle_of(base->session))
        SQLFreeHandle(SQL_HANDLE_STMT, self->handle);
    mc_buffer_free(&self->text);
}

static void run(mc_db_session *session, mc_task *task, const char *script) {
    mc_odbc_statement statement = {.base.session = session};
    if (allocate(&statement, task) &&
        mc_odbc_check(&statement, task, SQLExecDirect(statement.handle, (SQLCHAR *)script, SQL_NTS)))
        finish(&statement, task);
    release(&statement.base);
}

static void prepare(mc_db_statement *base, mc_task *task) {
    mc_odbc_statement *self = (mc_odbc_statement *)base;
    SQLSMALLINT marks = 0;
    if (allocate(self, task) &&
        mc_odbc_check(self, task, SQLPrepare(self->handle, (SQLCHAR *)base->sql, SQL_NTS)) &&
        mc_odbc_check(self, task, SQLNumParams(self->handle, &marks)) &&
        mc_db_expect_arguments(task, base->argument_count, (size_t)marks) &&
        base->session->dialect->product == MC_DB_SQLITE)
        mc_odbc_tag_values(self, task);
}

/* In a procedure or a script, the counts of changed rows may come before the rows. */
static bool reach_rows(mc_odbc_statement *self, mc_task *task) {
    SQLSMALLINT count = 0;
    SQLRETURN code = SQL_SUCCESS;
    while (code != SQL_NO_DATA && mc_odbc_check(self, task, code) &&
           mc_odbc_check(self, task, SQLNumResultCols(self->handle, &count)) && count == 0)
        code = SQLMoreResults(self->handle);
    return count > 0;
}

/* SQL Server's driver knows the outcomes only after the last result. MariaDB's calls a whole array a success
   if the error that undid it has the state of a warning. The caller then finds the row, and so the cause. */
static void check_array(mc_db_session *session, mc_task *task, const SQLUSMALLINT *outcomes, size_t sets) {
    if (mc_odbc_has_refusal(outcomes, sets) ||
        (session->dialect->product == MC_DB_MYSQL &&
         *mc_db_ask(session, task, "SELECT 1 FROM DUAL WHERE @@error_count > 0", NULL, 0)))
        mc_db_fail(session, task, MC_DB_BAD_VALUE, "a row of the array has failed");
}

static void start(mc_db_statement *base, mc_task *task, const mc_any *arguments, size_t sets) {
    mc_odbc_statement *self = (mc_odbc_statement *)base;
    mc_arena_mark mark = mc_arena_here(&task->arena);
    const SQLUSMALLINT *outcomes = mc_odbc_execute(self, task, arguments, sets);
    bool has_rows = !task->failed && sets == 1 && reach_rows(self, task);
    if (has_rows && !base->columns)
        mc_odbc_describe(self, task);
    base->has_rows = has_rows && !task->failed;
    if (!base->has_rows)
        finish(self, task);
    if (sets > 1 && !task->failed)
        check_array(base->session, task, outcomes, sets);
    SQLSetStmtAttr(self->handle, SQL_ATTR_PARAM_STATUS_PTR, NULL, 0);
    mc_arena_release(&task->arena, mark);
}

static size_t fetch(mc_db_statement *base, mc_task *task, mc_buffer *out, size_t size) {
    mc_odbc_statement *self = (mc_odbc_statement *)base;
    size_t rows = 0;
    for (; out->size < size; rows++) {
        SQLRETURN code = SQLFetch(self->handle);
        if (code != SQL_NO_DATA && mc_odbc_check(self, task, code))
            mc_odbc_pack_row(self, task, out);
        if (code == SQL_NO_DATA || task->failed) {
            finish(self, task);
            break;
        }
    }
    return rows;
}

static const mc_db_driver driver = {
    .session_size = sizeof(mc_odbc_session),
    .statement_size = sizeof(mc_odbc_statement),
    .is_remote = true,
    .connect = open_session,
    .disconnect = disconnect,
    .begin = begin,
    .end = end,
    .run = run,
    .prepare = prepare,
    .start = start,
    .fetch = fetch,
    .abandon = abandon,
    .release = release,
    .plan = mc_odbc_plan,
};

mc_connection *mc_odbc_connection(mc_task *task, const mc_odbc_options *options) {
    return mc_db_connection(task, &driver, options);
}
