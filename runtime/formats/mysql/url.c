#include "formats/mysql/url.h"

#include "formats/database/address.h"
#include "values/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static void refuse(mc_task *task, const char *cause) {
    mc_stop(task, MC_BAD_USAGE,
            "the address of a MySQL database must look like mysql://user@host:3306/name?option=value, but %s",
            cause);
}

/* NULL if it is empty. */
static const char *decode(mc_task *task, const char *from, const char *end) {
    char *text = mc_arena_zeroed(&task->arena, (size_t)(end - from) + 1);
    for (char *out = text; from < end; out++) {
        if (*from != '%') {
            *out = *from++;
        } else if (end - from >= 3 && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *out = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 3;
        } else {
            refuse(task, "it has a `%` that is not followed by two hexadecimal digits");
            break;
        }
    }
    return *text ? text : NULL;
}

static void parse_host(mc_task *task, mc_mysql_url *url, const char *at, const char *end) {
    const char *bracket = *at == '[' ? memchr(at, ']', (size_t)(end - at)) : NULL;
    const char *from = bracket ? bracket : at, *colon = memchr(from, ':', (size_t)(end - from));
    url->host = bracket ? decode(task, at + 1, bracket) : decode(task, at, colon ? colon : end);
    if (!colon)
        return;
    char *digits_end;
    unsigned long port = strtoul(colon + 1, &digits_end, 10);
    if (digits_end != end || port == 0 || port > UINT16_MAX)
        refuse(task, "its port is not a number up to 65535");
    url->port = (unsigned)port;
}

static void parse_authority(mc_task *task, mc_mysql_url *url, const char *at, const char *end) {
    const char *sign = memrchr(at, '@', (size_t)(end - at));
    if (sign) {
        const char *colon = memchr(at, ':', (size_t)(sign - at));
        url->user = decode(task, at, colon ? colon : sign);
        url->password = colon ? decode(task, colon + 1, sign) : NULL;
    }
    parse_host(task, url, sign ? sign + 1 : at, end);
}

static mc_mysql_tls choose_tls(mc_task *task, const mc_mysql_url *url, const char *mode) {
    static const char *const modes[] = {"disabled", "required", "verify_identity"};
    if (!mode)
        return url->authority || !mc_db_is_local_host(mc_text_of(url->host ? url->host : ""))
                   ? MC_TLS_VERIFIED
                   : MC_TLS_DISABLED;
    for (mc_mysql_tls tls = MC_TLS_DISABLED; tls <= MC_TLS_VERIFIED; tls++)
        if (strcasecmp(mode, modes[tls]) == 0)
            return tls;
    refuse(task, "its ssl-mode is not disabled, required or verify_identity");
    return MC_TLS_VERIFIED;
}

static void parse_options(mc_task *task, mc_mysql_url *url, const char *at) {
    const char *mode = NULL;
    const struct {
        const char *name;
        const char **value;
    } options[] = {{"user=", &url->user},           {"password=", &url->password},
                   {"socket=", &url->socket},       {"ssl-mode=", &mode},
                   {"ssl-ca=", &url->authority},    {"ssl-key=", &url->key},
                   {"ssl-cert=", &url->certificate}};
    enum { COUNT = sizeof options / sizeof *options };
    while (*at && *++at) {
        const char *end = strchrnul(at, '&');
        size_t i = 0;
        while (i < COUNT && strncmp(at, options[i].name, strlen(options[i].name)) != 0)
            i++;
        if (i < COUNT)
            *options[i].value = decode(task, at + strlen(options[i].name), end);
        else
            refuse(
                task,
                "it has an option other than user, password, socket, ssl-mode, ssl-ca, ssl-cert and ssl-key");
        at = end;
    }
    url->tls = choose_tls(task, url, mode);
}

mc_mysql_url mc_mysql_parse_url(mc_task *task, const char *text) {
    mc_mysql_url url = {0};
    text = mc_db_without_jdbc(text);
    if (strncmp(text, "mysql://", 8) != 0 && strncmp(text, "mariadb://", 10) != 0) {
        refuse(task, "it starts otherwise");
        return url;
    }
    const char *start = strchr(text, '/') + 2, *path = start + strcspn(start, "/?"),
               *query = strchrnul(path, '?');
    if (memchr(path, '@', (size_t)(query - path)))
        refuse(task, "it has a `@` after a `/`; in a password, write the `/` as %2F");
    parse_authority(task, &url, start, path);
    url.database = *path == '/' ? decode(task, path + 1, query) : NULL;
    parse_options(task, &url, query);
    return url;
}
