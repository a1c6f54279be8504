#include "formats/postgres/session.h"

#include "formats/database/address.h"
#include "formats/database/sql.h"
#include "values/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char system_roots[] = "/etc/ssl/certs/ca-certificates.crt";

/* The options that the URL gives, and those that libpq takes from the environment. */
typedef struct settings {
    PQconninfoOption *given, *defaults;
} settings;

static const char *value_in(const PQconninfoOption *options, const char *keyword) {
    for (; options && options->keyword; options++)
        if (strcmp(options->keyword, keyword) == 0)
            return options->val;
    return NULL;
}

static const char *setting(settings all, const char *keyword) {
    const char *value = value_in(all.given, keyword);
    value = value ? value : value_in(all.defaults, keyword);
    return value ? value : "";
}

static bool are_local(const char *hosts) {
    for (;; hosts++) {
        size_t size = strcspn(hosts, ",");
        if (!mc_db_is_local_host((mc_text){hosts, size}))
            return false;
        if (!*(hosts += size))
            return true;
    }
}

/* To JDBC, ssl=true asks for a verified host, but libpq reads it as sslmode=require. */
static const char *given_tls_mode(const char *url, settings all) {
    const char *mode = value_in(all.given, "sslmode");
    if (strstr(url, "ssl=true") && !strstr(url, "sslmode="))
        return "verify-full";
    return mode && *mode ? mode : NULL;
}

/* A service names its host in a file, so it counts as another machine. */
static const char *tls_mode(const char *url, settings all) {
    const char *given = given_tls_mode(url, all);
    bool is_local = are_local(setting(all, "host")) && are_local(setting(all, "hostaddr")) &&
                    !value_in(all.given, "service");
    return given || is_local ? given : "verify-full";
}

/* libpq trusts no authority at all unless it is given one. */
static const char *root_certificates(mc_task *task, settings all, const char *mode) {
    const char *home = getenv("HOME");
    bool has_own = *setting(all, "sslrootcert") ||
                   (home && access(mc_sql_printf(&task->arena, "%s/.postgresql/root.crt", home), F_OK) == 0);
    return mode && strncmp(mode, "verify", 6) == 0 && !has_own ? system_roots : NULL;
}

/* A password with a bare `@` or `/` spills into the parts that messages show. */
static bool is_well_formed(const char *url, settings all) {
    const char *host = setting(all, "host");
    return all.given && (mc_db_password_in(url).size == 0 ||
                         !(strchr(host + (*host == '@'), '@') || strchr(setting(all, "port"), '@') ||
                           strchr(setting(all, "dbname"), '@')));
}

static void open_handle(mc_pg_session *self, mc_task *task, const char *url, settings all) {
    mc_db_session *base = &self->base;
    const char *host = setting(all, "host"), *password = setting(all, "password"), *mode = tls_mode(url, all);
    mc_register_secret(password, strlen(password));
    snprintf(base->name, sizeof base->name, "PostgreSQL database \"%s\"%s%s", setting(all, "dbname"),
             *host ? " at " : "", host);
    /* The URL overrides what comes before it, and what comes after it overrides the URL. */
    const char *keywords[] = {"fallback_application_name",
                              "connect_timeout",
                              "sslrootcert",
                              "dbname",
                              "sslmode",
                              "user",
                              "password",
                              "client_encoding",
                              NULL};
    const char *values[] = {"mapc",
                            *setting(all, "connect_timeout") ? NULL : "30",
                            root_certificates(task, all, mode),
                            url,
                            mode,
                            base->user,
                            base->password,
                            "UTF8",
                            NULL};
    self->handle = PQconnectdbParams(keywords, values, true);
    if (PQstatus(self->handle) == CONNECTION_OK)
        return;
    const char *message = PQerrorMessage(self->handle);
    bool is_our_demand =
        mode && !given_tls_mode(url, all) && (strstr(message, "SSL") || strstr(message, "certificate"));
    mc_db_fail_to_connect(base, task,
                          mc_sql_printf(&task->arena, "%s%s", message,
                                        is_our_demand
                                            ? "(TLS is verified unless the URL gives another sslmode; "
                                              "sslrootcert names an authority)"
                                            : ""));
}

static void ignore_notice(void *context, const char *message) {
    (void)context;
    (void)message;
}

void mc_pg_connect(mc_db_session *session, mc_task *task) {
    const char *url = mc_db_without_jdbc(session->url);
    settings all = {PQconninfoParse(url, NULL), PQconndefaults()};
    if (is_well_formed(url, all))
        open_handle((mc_pg_session *)session, task, url, all);
    else
        mc_stop(task, MC_BAD_USAGE,
                "the address of a PostgreSQL database must look like "
                "postgres://user@host:5432/name?option=value, "
                "with libpq's options, and with %%XX for a `@`, `/` or `%%` in a password");
    PQconninfoFree(all.given);
    PQconninfoFree(all.defaults);
    if (!task->failed)
        PQsetNoticeProcessor(mc_pg_handle(session), ignore_notice, NULL);
}
