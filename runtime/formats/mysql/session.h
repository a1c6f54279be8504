/* What the files of the MySQL driver share. */
#ifndef MC_FORMATS_MYSQL_SESSION_H
#define MC_FORMATS_MYSQL_SESSION_H

#include "formats/database/driver.h"
#include <mysql.h>

typedef struct mc_mysql_session {
    mc_db_session base;
    MYSQL *handle;
    size_t packet_size;
    mc_text *feed; /* what LOAD DATA LOCAL has yet to read; NULL unless a target is sending */
} mc_mysql_session;

typedef struct mc_mysql_statement {
    mc_db_statement base;
    MYSQL_STMT *handle;
    MYSQL_BIND *bindings;
    struct mc_mysql_cell *cells;
} mc_mysql_statement;

static inline MYSQL *mc_mysql_handle(const mc_db_session *session) {
    return ((const mc_mysql_session *)session)->handle;
}

void mc_mysql_fail(const mc_db_session *session, mc_task *task, unsigned number, const char *state,
                   const char *message);
void mc_mysql_run(mc_db_session *session, mc_task *task, const char *script);

/* From then on, no request of the server for a local file is answered from a file. */
void mc_mysql_serve_from_memory(mc_mysql_session *session);
void mc_mysql_plan(mc_db_load *load, mc_task *task);

void mc_mysql_prepare(mc_db_statement *statement, mc_task *task);
void mc_mysql_start(mc_db_statement *statement, mc_task *task, const mc_any *arguments, size_t sets);
size_t mc_mysql_fetch(mc_db_statement *statement, mc_task *task, mc_buffer *out, size_t size);
void mc_mysql_release(mc_db_statement *statement);

#endif
