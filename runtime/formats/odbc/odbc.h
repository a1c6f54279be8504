/* Connections to any database with an ODBC driver: see docs/databases.md. */
#ifndef MC_FORMATS_ODBC_ODBC_H
#define MC_FORMATS_ODBC_ODBC_H

#include "formats/database/database.h"

typedef mc_server_options mc_odbc_options;

mc_connection *mc_odbc_connection(mc_task *task, const mc_odbc_options *options);

#endif
