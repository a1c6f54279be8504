/* Connections to MySQL and MariaDB: see docs/databases.md. */
#ifndef MC_FORMATS_MYSQL_MYSQL_H
#define MC_FORMATS_MYSQL_MYSQL_H

#include "formats/database/database.h"

typedef mc_server_options mc_mysql_options;

mc_connection *mc_mysql_connection(mc_task *task, const mc_mysql_options *options);

#endif
