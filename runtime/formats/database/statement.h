/* Prepared statements on an open session. */
#ifndef MC_FORMATS_DATABASE_STATEMENT_H
#define MC_FORMATS_DATABASE_STATEMENT_H

#include "formats/database/driver.h"

/* In the task's arena. */
const char *mc_db_kinds_of(mc_task *task, const mc_any *arguments, size_t count);

/* Never NULL, even after a fault. */
mc_db_statement *mc_db_prepare(mc_db_session *session, mc_task *task, const char *sql, const char *kinds);
/* The same for one use, which it starts. */
mc_db_statement *mc_db_start_once(mc_db_session *session, mc_task *task, const char *sql,
                                  const mc_any *arguments, size_t count);
void mc_db_release(mc_db_statement *statement);

/* Drops the rest of the result, and gives the number of its rows. */
size_t mc_db_drain(mc_db_statement *statement, mc_task *task);

const char *mc_db_unpack_row(const mc_db_statement *statement, mc_task *task, const char *row,
                             mc_any *values);

/* A copy in the arena, text included, of a job's mc_any. */
mc_any *mc_db_own_arguments(mc_arena *arena, mc_list arguments);
void mc_db_admit_arguments(const mc_db_session *session, mc_task *task, mc_any *arguments, size_t count);

#endif
