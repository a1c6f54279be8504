#include "formats/database/dialect.h"

#include <string.h>

#define SAVEPOINTS .mark = "SAVEPOINT mapc", .undo = "ROLLBACK TO SAVEPOINT mapc"

/* SQLite turns a number into a double unless the name of its column's type holds TEXT. */
const mc_db_dialect mc_sqlite_dialect = {
    .product = MC_DB_SQLITE,
    .read_only = "PRAGMA query_only = 1",
    .dependent =
        "SELECT t.name FROM sqlite_master t, pragma_foreign_key_list(t.name) k, pragma_foreign_keys f "
        "WHERE ? IS NULL AND k.\"table\" = ? COLLATE NOCASE AND t.type = 'table' "
        "AND t.name <> k.\"table\" AND f.foreign_keys",
    .quote = '"',
    .types = {"BOOLEAN", "INTEGER", "BIGINT", "REAL", "REAL", "DECIMAL_TEXT", "TEXT", "DATE", "DATETIME"},
    .sized_text = "VARCHAR",
    .longest_text = INT32_MAX,
    .wide_decimal = "DECIMAL_TEXT",
    .truncate = "DELETE FROM",
    SAVEPOINTS,
    .keep = "RELEASE SAVEPOINT mapc",
};

/* A domain counts as its base type, and money shows the decimals that the session's locale gives it. */
static const char postgres_declared[] =
    "SELECT string_agg(chr(10) || attname || chr(9) || "
    "CASE WHEN 'money'::regtype IN (atttypid, typbasetype) THEN 'money(' || scale(0::money::numeric) || ')' "
    "WHEN typtype = 'd' THEN format_type(typbasetype, typtypmod) ELSE format_type(atttypid, atttypmod) END, "
    "'') "
    "FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_type t ON t.oid = atttypid WHERE attnum > 0 "
    "AND attrelid = to_regclass(concat_ws('.', quote_ident(?::text), quote_ident(?::text)))";

const mc_db_dialect mc_postgres_dialect = {
    .product = MC_DB_POSTGRES,
    .longest_name = 63,
    .settings = {"SET datestyle = 'ISO'"},
    .read_only = "SET default_transaction_read_only = on",
    .declared = postgres_declared,
    .quote = '"',
    .types = {"boolean", "integer", "bigint", "real", "double precision", "numeric", "text", "date",
              "timestamp"},
    .sized_text = "varchar",
    .longest_text = 10 << 20,
    .truncate = "TRUNCATE",
    .has_zone = true,
    SAVEPOINTS,
    .keep = "RELEASE SAVEPOINT mapc",
};

/* A value that does not fit must be an error, and a 0 or an empty text must stay what it is. The server must
   wait while the job is busy with earlier rows, and cut no result short. */
static const char mysql_settings[] =
    "SET SESSION sql_mode = CONCAT(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', ''), "
    "',STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION'), time_zone = '+00:00', "
    "net_write_timeout = 86400, autocommit = 1, group_concat_max_len = 16777216, "
    "sql_select_limit = 18446744073709551615";

/* A transaction must see a stand-in that is created while it runs. */
static const char mysql_isolation[] = "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED";

static const char mysql_unsafe_engine[] =
    "SELECT engine FROM information_schema.tables WHERE table_schema = COALESCE(?, DATABASE()) AND "
    "table_name = ? "
    "AND engine IN (SELECT engine FROM information_schema.engines WHERE transactions = 'NO')";

static const char mysql_dependent[] =
    "SELECT table_name FROM information_schema.referential_constraints "
    "WHERE unique_constraint_schema = COALESCE(?, DATABASE()) AND referenced_table_name = ? "
    "AND table_name <> referenced_table_name";

static const char mysql_declared[] =
    "SELECT GROUP_CONCAT('\n', column_name, '\t', column_type SEPARATOR '') FROM information_schema.columns "
    "WHERE table_schema = COALESCE(?, DATABASE()) AND table_name = ?";

/* The collations tell apart what the job tells apart: letter case, accents and blanks at the end. */
/* clang-format off */
#define MYSQL_DIALECT(collation) {                                                                           \
    .product = MC_DB_MYSQL,                                                                                  \
    .quote = '`',                                                                                            \
    .types = {"BOOLEAN", "INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL(65,30)", "LONGTEXT", "DATE",           \
              "DATETIME(6)"},                                                                                \
    .sized_text = "VARCHAR",                                                                                 \
    .longest_text = 768,                                                                                     \
    .key_text = "VARCHAR(255)",                                                                              \
    .table_options = " ENGINE=InnoDB CHARACTER SET utf8mb4 COLLATE " collation,                              \
    .truncate = "DELETE FROM",                                                                               \
    SAVEPOINTS,                                                                                              \
    .settings = {mysql_settings, mysql_isolation},                                                           \
    .read_only = "SET SESSION TRANSACTION READ ONLY",                                                        \
    .declared = mysql_declared,                                                                              \
    .definitions_commit = true,                                                                              \
    .renames_together = true,                                                                                \
    .unsafe_engine = mysql_unsafe_engine,                                                                    \
    .dependent = mysql_dependent,                                                                            \
}
/* clang-format on */

const mc_db_dialect mc_mysql_dialect = MYSQL_DIALECT("utf8mb4_0900_bin");
const mc_db_dialect mc_mariadb_dialect = MYSQL_DIALECT("utf8mb4_nopad_bin");

static const mc_db_dialect sql_server = {
    .product = MC_DB_SQL_SERVER,
    .settings = {"SET ANSI_WARNINGS ON"}, /* without which text is cut to fit */
    .quote = '"',
    .types = {"bit", "int", "bigint", "real", "float", "decimal(38,10)", "nvarchar(max)", "date",
              "datetime2(6)"},
    .sized_text = "nvarchar",
    .longest_text = 4000,
    .key_text = "nvarchar(225)",
    .truncate = "TRUNCATE TABLE",
    /* The driver begins a transaction only with the first statement that touches a table. */
    .mark = "IF @@TRANCOUNT = 0 SELECT TOP 0 1 FROM sys.objects; SAVE TRANSACTION mapc",
    .undo = "ROLLBACK TRANSACTION mapc",
};

static const mc_db_dialect oracle = {
    .product = MC_DB_ORACLE,
    /* Numbers and times travel as text, which the client's language would otherwise shape. */
    .settings = {"ALTER SESSION SET NLS_NUMERIC_CHARACTERS = '.,' NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS' "
                 "NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF'"},
    .quote = '"',
    .types = {"NUMBER(1)", "NUMBER(10)", "NUMBER(19)", "BINARY_FLOAT", "BINARY_DOUBLE", "NUMBER",
              "NVARCHAR2(2000)", "DATE", "TIMESTAMP(6)"},
    .sized_text = "NVARCHAR2",
    .longest_text = 2000,
    .truncate = "DELETE FROM",
    SAVEPOINTS,
    .definitions_commit = true,
};

static const mc_db_dialect standard = {
    .quote = '"',
    .types = {"BOOLEAN", "INTEGER", "BIGINT", "REAL", "DOUBLE PRECISION", "DECIMAL(31,10)", "VARCHAR(4000)",
              "DATE", "TIMESTAMP"},
    .sized_text = "VARCHAR",
    .longest_text = INT32_MAX,
    .key_text = "VARCHAR(255)",
    .truncate = "DELETE FROM",
    SAVEPOINTS,
    .keep = "RELEASE SAVEPOINT mapc",
};

const mc_db_dialect *mc_db_dialect_of(const char *product) {
    static const struct {
        const char *name;
        const mc_db_dialect *dialect;
    } products[] = {
        {"SQLite", &mc_sqlite_dialect},   {"PostgreSQL", &mc_postgres_dialect},
        {"MariaDB", &mc_mariadb_dialect}, {"MySQL", &mc_mysql_dialect},
        {"SQL Server", &sql_server},      {"Oracle", &oracle},
    };
    for (size_t i = 0; i < sizeof products / sizeof *products; i++)
        if (strstr(product, products[i].name))
            return products[i].dialect;
    return &standard;
}
