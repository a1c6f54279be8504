/* Connections to PostgreSQL: see docs/databases.md. */
#ifndef MC_FORMATS_POSTGRES_POSTGRES_H
#define MC_FORMATS_POSTGRES_POSTGRES_H

#include "formats/database/database.h"

typedef mc_server_options mc_postgres_options;

mc_connection *mc_postgres_connection(mc_task *task, const mc_postgres_options *options);

#endif
