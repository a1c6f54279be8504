#include "formats/database/address.h"

#include "values/text.h"
#include <strings.h>

/* scheme://user:password@host, even if the password holds a `/` or a `?` that it should not. */
static mc_text password_before_host(const char *address) {
    const char *start = strstr(address, "://");
    if (!start)
        return (mc_text){0};
    start += 3;
    const char *query = strchr(start + strcspn(start, "/@"), '?');
    const char *end = memrchr(start, '@', query ? (size_t)(query - start) : strlen(start));
    const char *colon = end ? memchr(start, ':', (size_t)(end - start)) : NULL;
    return colon ? (mc_text){colon + 1, (size_t)(end - colon - 1)} : (mc_text){0};
}

static mc_text value_at(const char *at, const char *ends) {
    if (*at == '{' || *at == '\'')
        return (mc_text){at + 1, strcspn(at + 1, *at == '{' ? "}" : "'")};
    return (mc_text){at, strcspn(at, ends)};
}

mc_text mc_db_password_in(const char *address) {
    mc_text password = password_before_host(address);
    const char *ends = strchr(address, ';') ? ";" : strstr(address, "://") ? "&" : " ";
    for (const char *at = address; *at && password.size == 0; at++) {
        size_t size = strncasecmp(at, "password", 8) == 0 ? 8 : strncasecmp(at, "pwd", 3) == 0 ? 3 : 0;
        const char *sign = at + size + (size ? strspn(at + size, " ") : 0);
        if (size && *sign == '=')
            password = value_at(sign + 1 + strspn(sign + 1, " "), ends);
    }
    return password;
}

bool mc_db_is_local_host(mc_text host) {
    return host.size == 0 || *host.data == '/' || *host.data == '@' || mc_text_is_word(host, "localhost") ||
           mc_text_is_word(host, "127.0.0.1") || mc_text_is_word(host, "::1");
}

const char *mc_db_without_jdbc(const char *url) {
    return strncmp(url, "jdbc:", 5) == 0 ? url + 5 : url;
}
