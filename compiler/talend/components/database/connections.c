/* The vendors of databases, and their connections. */
#include "talend/components/database/database.h"

#include <string.h>

/* The types are for string, int, long, float, double, decimal, datetime and bool. */
static const Vendor vendors[] = {
    {"Postgresql PostgresPlus Greenplum Redshift",
     "postgres",
     "postgresql",
     "\"",
     {"VARCHAR", "INT4", "INT8", "FLOAT4", "FLOAT8", "NUMERIC", "DATE", "BOOL"}},
    {"Mysql AmazonMysql AmazonAurora",
     "mysql",
     "mysql",
     "`",
     {"VARCHAR", "INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL", "DATETIME", "BIT"}},
    {"SQLite",
     "sqlite",
     NULL,
     "\"",
     {"VARCHAR", "INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL", "DATETIME", "BOOLEAN"}},
    {"MSSql Oracle AmazonOracle Snowflake AS400 DB2 Access HSQLDb JDBC DB Sybase Teradata Informix Ingres "
     "Firebird Interbase Netezza Vertica Exasol SAPHana MaxDB JavaDB ParAccel AzureSynapse",
     "odbc",
     NULL,
     NULL,
     {0}},
};

/* Components of Talend's later framework have other names for the same settings. */
static void rename_settings(Component *c) {
    static const char *const names[][2] = {
        {"query sql", "QUERY"},
        {"table.tableName tableSelection.tablename", "TABLE"},
        {"tableAction", "TABLE_ACTION"},
        {"outputAction dataAction", "DATA_ACTION"},
        {"dieOnError", "DIE_ON_ERROR"},
        {"autoCommit autocommit", "AUTO_COMMIT"},
        {"*userPassword.userId", "USER"},
        {"*userPassword.password", "PASS"},
        {"account connection.account *jdbcUrl", "HOST"},
        {"db connection.db", "DBNAME"},
        {"schemaName connection.schemaName", "SCHEMA_DB"},
        {"connection.referencedComponent.componentInstanceId referencedComponent.componentInstanceId",
         "CONNECTION"},
    };
    Strings given = c->settings.names;
    FOR_EACH (name, given)
        for (size_t i = 0; i < sizeof names / sizeof *names; i++)
            if (has_word(names[i][0], name))
                set_setting(c, names[i][1], setting(c, name));
    if (same_text(setting(c, "connection.referencedComponent.referenceType"), "COMPONENT_INSTANCE"))
        set_setting(c, "USE_EXISTING_CONNECTION", "true");
}

static const Vendor *vendor_of(const char *kind, const char **verb) {
    static const char *const verbs[] = {"Input",  "Output",   "Row",   "Connection",
                                        "Commit", "Rollback", "Close", "OutputBulkExec"};
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (*kind != 't' || !has_suffix(kind + 1, *verb = verbs[i]))
            continue;
        const char *name = pool_copy(kind + 1, strlen(kind) - 1 - strlen(verbs[i]));
        for (size_t k = 0; k < sizeof vendors / sizeof *vendors; k++)
            if (has_word(vendors[k].names, name))
                return &vendors[k];
    }
    return NULL;
}

/* A tCreateTable names its vendor in a setting, and has settings of its own for each. */
static const char *adopt_vendor(Component *c) {
    static const char *const names[][2] = {
        {"MYSQL", "Mysql"}, {"POSTGRE", "Postgresql"}, {"SQLITE", "SQLite"}};
    const char *type = setting(c, "DBTYPE");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (!same_text(type, names[i][0]))
            continue;
        set_setting(c, "CONNECTION", setting(c, pool_printf("CONNECTION_%s", type)));
        set_setting(c, "DBNAME", setting(c, same_text(type, "SQLITE") ? "DBFILE_SQLITE" : "DBNAME"));
        set_setting(c, "SCHEMA_DB", same_text(type, "POSTGRE") ? setting(c, "SCHEMA_DB") : "");
        c->kind = pool_printf("t%sOutput", names[i][1]);
        return "tCreateTable";
    }
    return "tCreateTable for another vendor";
}

const char *database_kind(Component *c) {
    const char *verb;
    if (same_text(c->kind, "tCreateTable"))
        return adopt_vendor(c);
    if (!vendor_of(c->kind, &verb))
        return c->kind;
    rename_settings(c);
    return pool_printf("tDB%s", verb);
}

bool is_database_component(const Component *c) {
    const char *verb;
    return vendor_of(c->kind, &verb) != NULL;
}

bool reaches_database(Component *c) {
    NameTable reached = {0};
    name_table_put(&reached, c->name, c);
    FOR_EACH (name, reached.names) {
        const Component *each = name_table_get(&reached, name);
        if (is_database_component(each))
            return true;
        FOR_EACH (link, each->outputs)
            name_table_put(&reached, link->target->name, link->target);
    }
    return false;
}

static Database *database_opened_by(Import *im, Component *c) {
    const char *verb;
    const Vendor *vendor = vendor_of(c->kind, &verb);
    bool is_shared = same_text(verb, "Connection");
    const char *key =
        is_shared
            ? c->name
            : join_strings(TEXTS(vendor->driver, setting(c, "HOST"), setting(c, "PORT"), setting(c, "DBNAME"),
                                 setting(c, "URL"), setting(c, "USER"), setting(c, "SCHEMA_DB"),
                                 setting(c, "DB_SCHEMA"), setting(c, "RAC_URL"), setting(c, "JDBC_URL"),
                                 setting(c, "LOCAL_SERVICE_NAME"), setting(c, "DBPATH")),
                           "\n");
    if (!name_table_get(&im->databases, key)) {
        Database *database = NEW(Database);
        *database = (Database){.vendor = vendor,
                               .settings = c,
                               .needs_commit = is_shared && !is_on(c, "AUTO_COMMIT") &&
                                               !has_word("tSnowflake*", c->kind)};
        name_table_put(&im->databases, key, database);
    }
    return name_table_get(&im->databases, key);
}

Database *shared_database(Import *im, Component *c) {
    Component *opener = name_table_get(&im->item.by_name, setting(c, "CONNECTION"));
    return opener && opener->type->convert == convert_connection ? database_opened_by(im, opener) : NULL;
}

/* mapc computes a connection's address at each use. */
static bool has_moved(const Import *im, const Database *database) {
    Component *c = database->settings;
    const char *address = join_strings(
        TEXTS(setting(c, "HOST"), setting(c, "PORT"), setting(c, "DBNAME"), setting(c, "USER")), " ");
    for (size_t i = database->changes_before; i < im->changed.count; i++)
        if (strstr(address, replaced(im->changed.items[i], "key ", "\"")))
            return true;
    return false;
}

Database *database_of(Import *im, Component *c) {
    Database *shared = is_on(c, "USE_EXISTING_CONNECTION") ? shared_database(im, c) : NULL;
    if (is_on(c, "USE_EXISTING_CONNECTION") && !shared)
        refuse(im, "it uses a connection that this job does not open");
    if (shared && has_moved(im, shared))
        refuse(im, "the address of its connection changes after that is opened");
    return shared ? shared : database_opened_by(im, c);
}

/* Java for the setting. A value that is written in the Talend job is left out of this one. */
static const char *private_setting(Import *im, Database *database, const char *name, const char *suffix,
                                   const char *type) {
    const char *java = setting(database->settings, name);
    if (fits_pattern(java,
                     "^\\(*(\\(String\\) "
                     "*)?(context\\.[[:alnum:]_]+|globalMap\\.get\\(\"[^\"]*\"\\))\\)*(\\.toString\\(\\))?$"))
        return java;
    return declare_param(im, pool_printf("%s_%s", database->name, suffix), type, NULL);
}

static const char *address_of(Import *im, Database *database) {
    Component *c = database->settings;
    if (same_text(database->vendor->driver, "sqlite"))
        return path_param(im, setting(c, "DBNAME"), pool_printf("%s_file", database->name));
    if (!database->vendor->scheme) {
        remark(im, "give an ODBC connection string in place of Talend's host, port and database");
        return declare_param(im, pool_printf("%s_odbc", database->name), "string", NULL);
    }
    const char *java = setting_or(c, "PROPERTIES", "\"\"");
    const Element *variable =
        has_prefix(java, "context.") ? name_table_get(&im->item.variables, java + strlen("context.")) : NULL;
    const char *properties = variable ? replaced(attribute(variable, "value"), "\"", "") : java_text(java);
    if (!properties || (*properties && !same_text(properties, "noDatetimeStringSync=true")))
        remark(im, "the additional JDBC parameters are left out");
    const char *host = private_setting(im, database, "HOST", "host", "string"),
               *port = setting_or(c, "PORT", "\"\"");
    return java_concatenation(im,
                              TEXTS(pool_printf("\"%s://\"", database->vendor->scheme), host,
                                    same_text(port, "\"\"") ? port : "\":\"", port, "\"/\"",
                                    setting_or(c, "DBNAME", "\"\"")),
                              false);
}

const char *connection_name(Import *im, Database *database) {
    if (database->name)
        return database->name;
    Import outer = *im;
    im->aliases = NULL;
    im->notes = (Strings){0};
    im->component = database->settings;
    database->name = fresh_name(im, "db");
    Strings options = {0};
    PUSH(options, address_of(im, database));
    if (text_setting(database->settings, "USER")) {
        PUSH(options, pool_printf("user: %s",
                                  java_value(im, private_setting(im, database, "USER", "user", "string"))));
        PUSH(options, pool_printf("password: %s", java_value(im, private_setting(im, database, "PASS",
                                                                                 "password", "secret"))));
    }
    PUSH(im->connection_lines,
         pool_printf("\n" COMPONENT_MARK "%s\n%sconnection %s = %s;\n", im->component->name, take_remarks(im),
                     database->name, call_of(database->vendor->driver, options)));
    name_table_put(&im->spoken, im->component->name, im->component);
    im->aliases = outer.aliases;
    im->notes = outer.notes;
    im->component = outer.component;
    return database->name;
}

/* It opens on first use. */
void convert_connection(Import *im, Component *c) {
    database_opened_by(im, c)->changes_before = im->changed.count;
}
