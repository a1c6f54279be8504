/* Describes a table to `mapc infer`, as formats/probe/probe.h says. */
#ifndef MC_FORMATS_DATABASE_PROBE_H
#define MC_FORMATS_DATABASE_PROBE_H

#include "formats/database/database.h"

/* The variable that holds the database's address, which may have a password in it. */
#define MC_DB_PROBE_ADDRESS "MAPC_DATABASE"

mc_text mc_db_probe_address(void);

/* Reports each column's name and type, and gives the exit status. If the database does not enforce its types,
   `checks_values` has all rows read to see whether they hold. */
int mc_db_probe(mc_task *task, mc_connection *connection, const char *table, bool checks_values);

#endif
