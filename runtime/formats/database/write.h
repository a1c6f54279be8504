/* One write to a table: its options, and what must be done before its first row. */
#ifndef MC_FORMATS_DATABASE_WRITE_H
#define MC_FORMATS_DATABASE_WRITE_H

#include "formats/database/changes.h"

typedef struct mc_db_write {
    mc_connection *connection;
    mc_binding binding;
    mc_db_load load;
    mc_column *fields; /* for each of the load's columns */
    bool creates, replaces;
    mc_db_changes *changes; /* unless the load goes in bulk */
    bool rounds;
} mc_db_write;

/* Until it is opened, the load's columns are those of a table that it would create. */
void mc_db_write_init(mc_db_write *write, mc_task *task, const mc_binding *binding,
                      const mc_db_table_options *options);
void mc_db_write_open(mc_db_write *write, mc_task *task);
void mc_db_write_free(mc_db_write *write);

/* Appends the row, or fails with a row error. `values` has room for the columns. On any thread. */
bool mc_db_write_encode(const mc_db_write *write, mc_task *task, const void *row, mc_any *values,
                        mc_buffer *out);

/* Inside the connection. If it fails, none of the rows has been written. */
void mc_db_write_send(mc_db_write *write, mc_task *task, mc_text bytes, size_t rows);

/* The same for a load that has a stream, which is fed in between. A step uses a connection for one write at a
   time, so the stream may stay open outside the connection. */
bool mc_db_write_begin_stream(mc_db_write *write, mc_task *task);
void mc_db_write_end_stream(mc_db_write *write, mc_task *task);

#endif
