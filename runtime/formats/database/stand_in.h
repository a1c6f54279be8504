/* Where CREATE TABLE would end the transaction, a second session creates the table under another name. It is
   loaded in the transaction, and renamed after the commit. */
#ifndef MC_FORMATS_DATABASE_STAND_IN_H
#define MC_FORMATS_DATABASE_STAND_IN_H

#include "formats/database/connection.h"

void mc_db_make_stand_in(mc_connection *connection, mc_task *task, mc_db_written *note,
                         const char *definition, bool exists);

/* Fails if a user's SQL names a table that has a stand-in, since it would see the old one. */
bool mc_db_expect_no_stand_in(const mc_connection *connection, mc_task *task, const char *sql);

void mc_db_install_stand_ins(mc_connection *connection, mc_task *task);
void mc_db_drop_stand_ins(mc_connection *connection);

#endif
