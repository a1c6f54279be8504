/* What a database's driver implements. One thread at a time is inside a connection. */
#ifndef MC_FORMATS_DATABASE_DRIVER_H
#define MC_FORMATS_DATABASE_DRIVER_H

#include "formats/database/column.h"
#include "formats/database/database.h"
#include "formats/database/dialect.h"

/* A driver embeds this as the first member of its own struct, as it does a statement. */
typedef struct mc_db_session {
    const struct mc_db_driver *driver;
    const char *url, *user, *password; /* the last two may be NULL */
    bool writes;                       /* more than queries are about to run, so a file may be created */
    bool is_open;

    /* `connect` sets these. */
    char name[256]; /* for messages, so without the password */
    const mc_db_dialect *dialect;
    size_t most_parameters; /* if INSERT may take several rows, else 0 */
    bool counts_matches;    /* `has_changed` also holds for a row that had the new values already */
    bool takes_arrays;      /* `start` may have several sets of arguments */

    /* Readies a value that fits the column, or an argument if that is NULL; or fails with a row error because
       the database would change it. On any thread. May be NULL. */
    bool (*admit)(const struct mc_db_session *session, mc_task *task, const mc_db_column *column,
                  mc_any *value);
} mc_db_session;

enum { MC_DB_FIRST_KIND = 'a' };

typedef struct mc_db_statement {
    mc_db_session *session;
    const char *sql;
    const char *kinds; /* for each argument, MC_DB_FIRST_KIND plus its kind; the same at each start */
    size_t argument_count;
    mc_arena memory;
    struct mc_db_statement *next;

    /* `start` sets these. */
    mc_db_column *columns;
    size_t column_count;
    bool has_rows;    /* until `fetch` has reached the end */
    bool has_changed; /* any row, with one set of arguments */
} mc_db_statement;

typedef enum mc_db_mode { MC_DB_INSERT, MC_DB_UPDATE, MC_DB_UPSERT, MC_DB_DELETE } mc_db_mode;

typedef enum mc_db_upsert {
    MC_DB_UPDATE_THEN_INSERT, /* two statements for each row */
    MC_DB_UPDATE_IN_WITH,     /* WITH updated AS (UPDATE ...) INSERT ... */
    MC_DB_ON_DUPLICATE_KEY,
} mc_db_upsert;

typedef struct mc_db_table {
    const char *schema, *name; /* the first may be NULL */
    const char *spelling;      /* in SQL */
    const char *title;         /* in messages */
} mc_db_table;

/* How one write reaches its table. */
typedef struct mc_db_load {
    mc_db_session *session;
    mc_db_table table;
    mc_db_mode mode;
    bool truncates;
    mc_db_column *columns; /* those that it writes or matches */
    size_t column_count;
    const char *column_list; /* their names in SQL */
    mc_arena memory;

    /* `plan` may set these. Without `send_bulk` or `stream`, rows go through prepared statements. */
    mc_db_upsert upsert;
    const char *bulk_sql;
    void (*encode)(const struct mc_db_load *load, const mc_any *values, mc_buffer *out); /* on any thread */
    void (*send_bulk)(const struct mc_db_load *load, mc_task *task, mc_text bytes, size_t rows);
    const struct mc_db_stream *stream;
} mc_db_load;

/* A bulk load that takes its bytes in parts. */
typedef struct mc_db_stream {
    void (*begin)(const mc_db_load *load, mc_task *task);
    void (*feed)(const mc_db_load *load, mc_text bytes); /* `end` reports a failure */
    void (*end)(const mc_db_load *load, mc_task *task);  /* calls the load off if the task has failed */
} mc_db_stream;

/* A failure that the values have caused is a row error. The caller then rolls back to a savepoint. */
typedef struct mc_db_driver {
    size_t session_size, statement_size;
    bool is_remote; /* its sessions can be lost */
    void (*connect)(mc_db_session *session, mc_task *task);
    void (*disconnect)(mc_db_session *session); /* after a failed `connect` too; it rolls back */
    void (*begin)(mc_db_session *session, mc_task *task);
    void (*end)(mc_db_session *session, mc_task *task, bool commit);
    void (*run)(mc_db_session *session, mc_task *task, const char *script);

    void (*prepare)(mc_db_statement *statement, mc_task *task);
    /* The arguments stay valid until the last `fetch`. */
    void (*start)(mc_db_statement *statement, mc_task *task, const mc_any *arguments, size_t sets);
    /* Appends rows until there are `size` bytes or no more rows, and gives their number. */
    size_t (*fetch)(mc_db_statement *statement, mc_task *task, mc_buffer *out, size_t size);
    void (*abandon)(mc_db_statement *statement); /* NULL if a result can only be fetched to its end */
    void (*release)(mc_db_statement *statement); /* also after `disconnect`, or a failed `prepare` */
    /* Gives the end of the row. On any thread. NULL if `fetch` uses mc_db_pack. */
    const char *(*unpack)(const mc_db_statement *statement, mc_task *task, const char *row, mc_any *values);

    void (*plan)(mc_db_load *load, mc_task *task); /* may be NULL */
    const char *last_check;                        /* SQL that brings forward what would fail the commit */
} mc_db_driver;

mc_connection *mc_db_connection(mc_task *task, const mc_db_driver *driver, const mc_server_options *options);

typedef enum mc_db_cause { MC_DB_BAD_VALUE, MC_DB_BAD_SQL, MC_DB_TROUBLE } mc_db_cause;

/* `number` is the product's own for the error, or 0. */
mc_db_cause mc_db_cause_of(const mc_db_session *session, long number, const char *sqlstate);
void mc_db_fail(const mc_db_session *session, mc_task *task, mc_db_cause cause, const char *message)
    __attribute__((cold));
void mc_db_fail_to_connect(const mc_db_session *session, mc_task *task, const char *message)
    __attribute__((cold));

/* Fails unless there is an argument for each `?`. */
bool mc_db_expect_arguments(mc_task *task, size_t given, size_t marks);

/* Gives the statement so many zeroed columns. */
void mc_db_make_columns(mc_db_statement *statement, size_t count);

/* Runs a query for one value, which it gives as plain text in the task's arena; empty if there is none. */
const char *mc_db_ask(mc_db_session *session, mc_task *task, const char *sql, const char *const *arguments,
                      size_t count);

/* The same with the table's schema and name as the arguments. A NULL query gives no value. */
const char *mc_db_ask_about(const mc_db_load *load, mc_task *task, const char *sql);

#endif
