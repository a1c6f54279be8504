/* A table's columns, as the database declares them. */
#include "formats/database/address.h"
#include "formats/database/probe.h"
#include "infer/formats.h"
#include "infer/probe.h"
#include "support/failure.h"
#include "support/files.h"
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *start, *format;
} address_forms[] = {
    {"postgres://", "postgres"},
    {"postgresql://", "postgres"},
    {"host=", "postgres"},
    {"dbname=", "postgres"},
    {"mysql://", "mysql"},
    {"mariadb://", "mysql"},
    {"dsn=", "odbc"},
    {"driver=", "odbc"},
};

/* Messages show a path, so what might hold a password is never taken for one. */
const char *server_format(const char *address) {
    const char *url = mc_db_without_jdbc(address);
    for (size_t i = 0; i < sizeof address_forms / sizeof *address_forms; i++)
        if (strncasecmp(url, address_forms[i].start, strlen(address_forms[i].start)) == 0 &&
            !file_exists(address))
            return address_forms[i].format;
    if (!file_exists(address) &&
        (url != address || strstr(address, "://") || mc_db_password_in(address).size))
        fail(EXIT_USAGE, "a database's address starts with postgres://, mysql://, DSN= or Driver=");
    return NULL;
}

/* It errs on the safe side, since drivers have their own words for a password. */
static bool may_hold_secret(const char *address) {
    static const char *const words[] = {"pass", "pwd", "secret", "token", "key", "auth", "credential"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcasestr(address, words[i]))
            return true;
    const char *host = strstr(address, "://"), *at = strrchr(address, '@');
    return strchr(address, '%') || (host && at > host && memchr(host + 1, ':', (size_t)(at - host - 1)));
}

static void take(void *user, int kind, mc_text text) {
    StarterSchema *schema = user;
    const char *copy = pool_copy(text.data, text.size);
    if (kind == MC_PROBE_COLUMN)
        PUSH(schema->fields, (StarterField){.label = copy, .keeps_label = true});
    else if (kind == MC_PROBE_TYPE)
        schema->fields.items[schema->fields.count - 1].type = copy;
    else
        schema->fields.items[schema->fields.count - 1].nullable = strcmp(copy, "true") == 0;
}

void infer_database(const Sample *sample, Starter *starter) {
    const char *server = server_format(sample->path), *format = server ? server : "sqlite";
    if (!sample->table)
        fail(EXIT_USAGE, "name the database's table with --table");
    StarterInput *input = NEW(StarterInput);
    *input = (StarterInput){
        .schema = new_starter_schema(sample->table), .format = "table", .target = TABLE_TARGET};
    PUSH(input->arguments, "db");
    PUSH(input->arguments, as_literal(sample->table));
    PUSH(starter->inputs, input);

    Strings arguments = {0};
    PUSH(arguments, sample->table);
    setenv(MC_DB_PROBE_ADDRESS, sample->path, true);
    run_probe(
        pool_printf("#include <formats/database/probe.h>\n#include <formats/%s/%s.h>\n", format, format),
        pool_printf(
            "mc_db_probe(task, mc_%s_connection(task, &(mc_%s_options){.%s = mc_db_probe_address()}), "
            "argv[1], %s)",
            format, format, server ? "url" : "path", server ? "false" : "true"),
        format, arguments, take, input->schema);

    bool is_secret = server && may_hold_secret(sample->path);
    if (is_secret) {
        PUSH(starter->preamble,
             "// The address may hold a password, so it comes from the variable " MC_DB_PROBE_ADDRESS ".");
        PUSH(starter->preamble, "param database: secret;");
    }
    PUSH(starter->preamble, pool_printf("connection db = %s(%s);", format,
                                        is_secret ? "context.database" : as_literal(sample->path)));
}
