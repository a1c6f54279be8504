/* Opening and closing a driver's session. */
#ifndef MC_FORMATS_DATABASE_SESSION_H
#define MC_FORMATS_DATABASE_SESSION_H

#include "formats/database/driver.h"

mc_db_session *mc_db_new_session(mc_db_session settings); /* on the heap, and closed */
void mc_db_open_session(mc_db_session *session, mc_task *task);
void mc_db_close_session(mc_db_session *session);

/* Does nothing if the script is NULL or the task has failed. */
void mc_db_run_on(mc_db_session *session, mc_task *task, const char *script);

/* A second session to the same database. The caller closes it, after a fault too, which also frees it. */
mc_db_session *mc_db_open_aside(const mc_db_session *first, mc_task *task);
void mc_db_close_aside(mc_db_session *session);

#endif
