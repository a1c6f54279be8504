/* query(db, sql, arguments...) and table(db, name), and the connections that they use. */
#include "check/formats.h"

enum { BOTH = OPTION_READ | OPTION_WRITE };

static const FormatOption query_options[] = {
    {.name = "connection", .type = "connection", .flags = OPTION_READ | OPTION_POSITIONAL},
    {.name = "sql", .type = "string", .flags = OPTION_READ | OPTION_POSITIONAL},
    {.name = "arguments", .type = "any...", .flags = OPTION_READ | OPTION_POSITIONAL},
    {0},
};

const Format query_format = {
    .name = "query",
    .header = "formats/database/database.h",
    .flags = FORMAT_SOURCE,
    .options = query_options,
};

static const FormatOption table_options[] = {
    {.name = "connection", .type = "connection", .flags = BOTH | OPTION_POSITIONAL},
    {.name = "name", .type = "string", .flags = BOTH | OPTION_POSITIONAL},
    {.name = "schema", .type = "string", .flags = BOTH},
    {.name = "mode", .type = "string", .flags = OPTION_WRITE, .choices = "insert|update|upsert|delete"},
    {.name = "key", .type = "[string]", .flags = OPTION_WRITE},
    {.name = "create", .type = "bool", .flags = OPTION_WRITE},
    {.name = "create",
     .type = "string",
     .flags = OPTION_WRITE | OPTION_NO_SHARDS,
     .choices = "replace",
     .member = "replace"},
    {.name = "truncate", .type = "bool", .flags = OPTION_WRITE | OPTION_NO_SHARDS},
    {0},
};

const Format table_format = {
    .name = "table",
    .header = "formats/database/database.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET,
    .options = table_options,
};

static const FormatOption file_options[] = {
    {.name = "path", .type = "path", .flags = OPTION_POSITIONAL},
    {0},
};

static const FormatOption server_options[] = {
    {.name = "url", .type = "string", .flags = OPTION_POSITIONAL},
    {.name = "user", .type = "string"},
    {.name = "password", .type = "string"},
    {0},
};

const Format sqlite_format = {
    .name = "sqlite",
    .header = "formats/sqlite/sqlite.h",
    .flags = FORMAT_CONNECTION,
    .options = file_options,
    .library = "sqlite",
};

const Format postgres_format = {
    .name = "postgres",
    .header = "formats/postgres/postgres.h",
    .flags = FORMAT_CONNECTION,
    .options = server_options,
    .library = "postgres",
};

const Format mysql_format = {
    .name = "mysql",
    .header = "formats/mysql/mysql.h",
    .flags = FORMAT_CONNECTION,
    .options = server_options,
    .library = "mysql",
};

const Format odbc_format = {
    .name = "odbc",
    .header = "formats/odbc/odbc.h",
    .flags = FORMAT_CONNECTION,
    .options = server_options,
    .library = "odbc",
};
