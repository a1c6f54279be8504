/* Naming, describing and creating tables. All but the first run inside the connection. */
#ifndef MC_FORMATS_DATABASE_TABLES_H
#define MC_FORMATS_DATABASE_TABLES_H

#include "formats/database/connection.h"

/* Without its spelling, which needs an open session. */
mc_db_table mc_db_table_named(mc_task *task, mc_arena *arena, const mc_db_table_options *options);

const char *mc_db_spell_table(mc_arena *arena, const mc_db_dialect *dialect, const char *schema,
                              const char *name);

/* Sets the spelling, and turns to the table's stand-in if it has one. */
void mc_db_locate_table(const mc_connection *connection, mc_arena *arena, mc_db_table *table);

/* The table's column for each of the fields, in the arena. */
mc_db_column *mc_db_bind_columns(mc_connection *connection, mc_task *task, mc_arena *arena,
                                 const mc_db_table *table, const mc_column *fields, size_t count);

/* Creates the table with these columns if it is missing, or in its place; and then locates it. */
void mc_db_create_table(mc_connection *connection, mc_task *task, mc_arena *arena, mc_db_table *table,
                        const mc_db_column *columns, size_t count, bool replaces);

/* The transaction's note on a table that has not been located yet. It is made if need be. */
mc_db_written *mc_db_note_of(mc_connection *connection, const mc_db_table *table);

#endif
