/* What the files of the ODBC driver share. */
#ifndef MC_FORMATS_ODBC_SESSION_H
#define MC_FORMATS_ODBC_SESSION_H

#include "formats/database/driver.h"
#include <sql.h>
#include <sqlext.h>

enum { MC_ODBC_COARSE_DATETIME = 1 }; /* a column's `native` on SQL Server */

typedef struct mc_odbc_session {
    mc_db_session base;
    SQLHENV environment;
    SQLHDBC handle;
} mc_odbc_session;

typedef struct mc_odbc_statement {
    mc_db_statement base;
    SQLHSTMT handle;
    mc_buffer text; /* a value as the driver gives it */
    bool is_tagged;
} mc_odbc_statement;

/* Fails with the handle's diagnostics. */
void mc_odbc_fail(const mc_db_session *session, mc_task *task, SQLSMALLINT type, SQLHANDLE handle);

/* SQL_NO_DATA is no failure. */
bool mc_odbc_check(const mc_odbc_statement *statement, mc_task *task, SQLRETURN code);

/* Gives each set's outcome, in the task's arena. */
const SQLUSMALLINT *mc_odbc_execute(mc_odbc_statement *statement, mc_task *task, const mc_any *arguments,
                                    size_t sets);
bool mc_odbc_has_refusal(const SQLUSMALLINT *outcomes, size_t sets);

void mc_odbc_describe(mc_odbc_statement *statement, mc_task *task);
void mc_odbc_pack_row(mc_odbc_statement *statement, mc_task *task, mc_buffer *out);

/* For SQLite. Prepares a query anew, so that each value comes whole and tells its type. */
void mc_odbc_tag_values(mc_odbc_statement *statement, mc_task *task);
mc_any mc_odbc_untag(mc_text text);
void mc_odbc_plan(mc_db_load *load, mc_task *task);

#endif
