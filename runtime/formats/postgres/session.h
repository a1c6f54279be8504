/* What the files of the PostgreSQL driver share. */
#ifndef MC_FORMATS_POSTGRES_SESSION_H
#define MC_FORMATS_POSTGRES_SESSION_H

#include "formats/database/driver.h"
#include <libpq-fe.h>

typedef struct mc_pg_session {
    mc_db_session base;
    PGconn *handle;
    uint64_t statements; /* numbers their names */
    bool has_lost_data;  /* of the COPY in progress */
} mc_pg_session;

typedef struct mc_pg_statement {
    mc_db_statement base;
    char name[32];    /* empty for one without arguments, which the server does not keep */
    const char *text; /* as it is sent */
    bool copies;      /* its rows come by COPY, which is faster but takes no arguments */
    bool is_textual;  /* its values come as text */
    bool awaits_header;
} mc_pg_statement;

static inline PGconn *mc_pg_handle(const mc_db_session *session) {
    return ((const mc_pg_session *)session)->handle;
}

void mc_pg_connect(mc_db_session *session, mc_task *task);

/* Whether the result is no error. NULL stands for the connection's last error. */
bool mc_pg_check(const mc_db_session *session, mc_task *task, const PGresult *result);

/* Takes all results of the command in progress, and keeps the first error. */
void mc_pg_finish(const mc_db_session *session, mc_task *task);

/* Numbers and counts each `?`, makes `??` a question mark, and leaves off what follows the last statement. */
size_t mc_pg_number_marks(const char *sql, mc_buffer *out);

void mc_pg_prepare(mc_db_statement *statement, mc_task *task);
void mc_pg_start(mc_db_statement *statement, mc_task *task, const mc_any *arguments, size_t sets);
size_t mc_pg_fetch(mc_db_statement *statement, mc_task *task, mc_buffer *out, size_t size);
void mc_pg_release(mc_db_statement *statement);

#endif
