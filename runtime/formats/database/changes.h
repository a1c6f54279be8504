/* A load's rows as prepared INSERT, UPDATE and DELETE statements. */
#ifndef MC_FORMATS_DATABASE_CHANGES_H
#define MC_FORMATS_DATABASE_CHANGES_H

#include "formats/database/connection.h"

typedef struct mc_db_changes mc_db_changes;

/* Lives in the load's memory. */
mc_db_changes *mc_db_changes_new(mc_connection *connection, mc_db_load *load);

/* Inside the connection. The rows are in the form of mc_db_pack. */
void mc_db_changes_send(mc_db_changes *changes, mc_task *task, const char *bytes, size_t rows);

#endif
