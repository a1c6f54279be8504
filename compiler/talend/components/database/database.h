/* The components for databases, of any vendor. */
#ifndef MAPC_TALEND_COMPONENTS_DATABASE_DATABASE_H
#define MAPC_TALEND_COMPONENTS_DATABASE_DATABASE_H

#include "talend/components/converters.h"

/* connections.c */
typedef struct Vendor {
    const char *names; /* words: as they start a component's kind */
    const char *driver, *scheme;
    const char *quote;    /* around a name in SQL; NULL if mapc is to create its tables */
    const char *types[8]; /* for columns that do not name theirs */
} Vendor;

typedef struct Database {
    const char *name; /* NULL until it is declared */
    const Vendor *vendor;
    Component *settings; /* of the component that opens it */
    bool needs_commit;
    size_t changes_before; /* how many of Import.changed came before it was opened */
    /* The writes that wait for a tDBCommit. */
    size_t writes, files_written;
    const Stage *last_stage;
    Block *first_block;
    size_t first_line;
} Database;

Converter convert_connection;
const char *database_kind(Component *c); /* tDBInput for tMysqlInput; any other kind as it is */
bool is_database_component(const Component *c);
bool reaches_database(Component *c); /* it, or any that its rows flow on to */
Database *database_of(Import *im, Component *c);
const char *connection_name(Import *im, Database *database);
Database *shared_database(Import *im, Component *c); /* NULL unless a component of this job opens it */

/* commits.c */
Converter convert_commit, convert_rollback;
void note_write(Import *im, Database *database);
void remark_on_commits(Import *im);

/* tables.c */
Converter convert_database_input, convert_database_output, convert_database_statement, convert_table_creation;
Converter convert_bulk_load;
Columns as_table_columns(Import *im, Component *c);

#endif
