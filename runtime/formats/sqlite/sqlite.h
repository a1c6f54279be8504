/* Connections to SQLite files: see docs/databases.md. */
#ifndef MC_FORMATS_SQLITE_SQLITE_H
#define MC_FORMATS_SQLITE_SQLITE_H

#include "formats/database/database.h"

typedef struct mc_sqlite_options {
    mc_text path;
} mc_sqlite_options;

mc_connection *mc_sqlite_connection(mc_task *task, const mc_sqlite_options *options);

#endif
