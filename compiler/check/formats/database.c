/* query(db, sql, arguments...) and table(db, name), and the connections that they use. */
#include "check/formats.h"
#include "check/job.h"

#include <string.h>

static const FormatOption query_options[] = {
    {.name = "connection", .type = "connection", .flags = OPTION_READ | OPTION_POSITIONAL},
    {.name = "sql", .type = "string", .flags = OPTION_READ | OPTION_POSITIONAL},
    {.name = "arguments", .type = "any...", .flags = OPTION_READ | OPTION_POSITIONAL},
    {.name = "header", .type = "bool", .flags = OPTION_READ},
    {0},
};

const Format query_format = {
    .name = "query",
    .header = "formats/database/database.h",
    .flags = FORMAT_SOURCE,
    .options = query_options,
    .check_record = check_any_column,
};

static const FormatOption table_options[] = {
    {.name = "connection", .type = "connection", .flags = OPTION_BOTH | OPTION_POSITIONAL},
    {.name = "name", .type = "string", .flags = OPTION_BOTH | OPTION_POSITIONAL},
    {.name = "schema", .type = "string", .flags = OPTION_BOTH},
    {.name = "mode", .type = "string", .flags = OPTION_WRITE, .choices = "insert|update|upsert|delete"},
    {.name = "key", .type = "[string]", .flags = OPTION_WRITE},
    {.name = "create", .type = "bool", .flags = OPTION_WRITE},
    {.name = "create",
     .type = "string",
     .flags = OPTION_WRITE | OPTION_NO_SHARDS,
     .choices = "replace",
     .member = "replace"},
    {.name = "round", .type = "bool", .flags = OPTION_WRITE},
    {.name = "truncate", .type = "bool", .flags = OPTION_WRITE | OPTION_NO_SHARDS},
    {0},
};

static void check_key_column(Diagnostics *diagnostics, const Endpoint *endpoint, const Expr *column) {
    Strings names = {0};
    FOR_EACH (field, endpoint->record->fields) {
        if (strcmp(field->name, column->text) == 0 || strcmp(name_in_file(field), column->text) == 0)
            return;
        PUSH(names, field->name);
    }
    report_error(diagnostics, column->span, "'%s' has no column '%s'%s", endpoint->flow, column->text,
                 suggestion(column->text, names));
}

static void check_key(Diagnostics *diagnostics, const Endpoint *endpoint) {
    const Expr *mode = option_named(endpoint, "mode"), *key = option_named(endpoint, "key");
    if (mode && mode->kind == EXPR_LITERAL && strcmp(mode->text, "insert") != 0 && !key)
        report_error(diagnostics, mode->span, "this mode finds rows by a key, such as key: [\"id\"]");
    if (key && key->kind == EXPR_LIST)
        FOR_EACH (column, key->operands)
            if (column->kind == EXPR_LITERAL)
                check_key_column(diagnostics, endpoint, column);
}

const Format table_format = {
    .name = "table",
    .runtime_name = "db_table",
    .header = "formats/database/database.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET,
    .options = table_options,
    .check_record = check_any_column,
    .check_options = check_key,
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
};

const Format postgres_format = {
    .name = "postgres",
    .header = "formats/postgres/postgres.h",
    .flags = FORMAT_CONNECTION,
    .options = server_options,
};

const Format mysql_format = {
    .name = "mysql",
    .header = "formats/mysql/mysql.h",
    .flags = FORMAT_CONNECTION,
    .options = server_options,
};

const Format odbc_format = {
    .name = "odbc",
    .header = "formats/odbc/odbc.h",
    .flags = FORMAT_CONNECTION,
    .options = server_options,
};
