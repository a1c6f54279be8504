/* How the SQL that mapc writes differs between database products. */
#ifndef MC_FORMATS_DATABASE_DIALECT_H
#define MC_FORMATS_DATABASE_DIALECT_H

#include "values/value.h"

typedef enum mc_db_product {
    MC_DB_OTHER,
    MC_DB_SQLITE,
    MC_DB_POSTGRES,
    MC_DB_MYSQL, /* or MariaDB */
    MC_DB_SQL_SERVER,
    MC_DB_ORACLE,
} mc_db_product;

typedef struct mc_db_dialect {
    mc_db_product product;
    char quote;
    const char *types[MC_KIND_DATETIME + 1]; /* for a new column without a size */
    const char *sized_text;                  /* for a string(n), up to `longest_text` */
    int longest_text;
    const char *key_text;     /* for a string in a key, if the unsized type cannot be one */
    const char *wide_decimal; /* for a decimal(p, s) that has more digits than a double, if not DECIMAL */
    const char *table_options;
    size_t longest_name;            /* in bytes, if the database would cut a longer one in silence */
    const char *truncate;           /* in a way that can be rolled back */
    const char *mark, *undo, *keep; /* on a savepoint; `keep` may be NULL */
    const char *settings[2];        /* statements for each new session */
    const char *read_only;          /* makes the session refuse changes; may be NULL */
    bool has_zone;                  /* SET TIME ZONE takes the names of zones */
    bool definitions_commit;        /* CREATE and DROP end the transaction */
    bool renames_together;          /* RENAME TABLE a TO b, c TO a */

    /* Queries on a table's schema and name. Each may be NULL. */
    const char *unsafe_engine; /* the table's engine, if that cannot roll back */
    const char *dependent;     /* a table that refers to it, if the database does not mind that itself */
    const char *declared;      /* for each column a line end, its name, a tab and its type */
} mc_db_dialect;

extern const mc_db_dialect mc_sqlite_dialect, mc_postgres_dialect, mc_mysql_dialect, mc_mariadb_dialect;

/* By the name that a server gives itself. An unknown one gets standard SQL. */
const mc_db_dialect *mc_db_dialect_of(const char *product);

#endif
