/* Queries, tables and SQL statements on any connection: see docs/databases.md. */
#ifndef MC_FORMATS_DATABASE_DATABASE_H
#define MC_FORMATS_DATABASE_DATABASE_H

#include "engine/operator.h"

/* It opens on first use. All that name one database and one user share it. */
typedef struct mc_connection mc_connection;

typedef struct mc_server_options {
    mc_text url;
    mc_opt_text user, password;
} mc_server_options;

void mc_connection_execute(mc_task *task, mc_connection *connection, mc_text sql, mc_list arguments);
void mc_connections_close(void);

typedef struct mc_query_options {
    mc_connection *connection;
    mc_text sql;
    mc_list arguments; /* of mc_any */
    mc_opt_bool header;
} mc_query_options;

mc_source *mc_query_source(mc_task *task, const mc_binding *binding, const mc_query_options *options);

/* The names and types of the query's columns, in the task's arena. The fields have no offsets. */
mc_record mc_query_describe(mc_task *task, const mc_query_options *options);

typedef struct mc_db_table_options {
    mc_connection *connection;
    mc_text name;
    mc_opt_text schema, mode, replace;
    mc_opt_list key; /* of mc_text */
    mc_opt_bool create, truncate, round;
} mc_db_table_options;

mc_source *mc_db_table_source(mc_task *task, const mc_binding *binding, const mc_db_table_options *options);
mc_operator *mc_db_table_target(mc_task *task, const mc_binding *binding, const mc_db_table_options *options);

#endif
