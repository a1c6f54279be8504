/* A result that streams. If the connection is needed for something else, the rest of it moves to the disk. */
#ifndef MC_FORMATS_DATABASE_CURSOR_H
#define MC_FORMATS_DATABASE_CURSOR_H

#include "formats/database/connection.h"

/* Zeroed, with its connection, is ready. */
typedef struct mc_db_cursor {
    mc_connection *connection;
    mc_db_statement *statement;
    mc_buffer parked; /* a list of blocks */
    size_t next_parked;
    bool is_cut_off;
} mc_db_cursor;

/* Inside the connection. The arguments must last as long as the cursor. */
void mc_db_cursor_start(mc_db_cursor *cursor, mc_task *task, const char *sql, const mc_any *arguments,
                        size_t count);
void mc_db_cursor_park(mc_db_cursor *cursor, mc_task *task);

/* Outside the connection. Replaces the buffer's content with the next rows, and gives their number. */
size_t mc_db_cursor_fetch(mc_db_cursor *cursor, mc_task *task, mc_buffer *rows);
void mc_db_cursor_close(mc_db_cursor *cursor);

#endif
