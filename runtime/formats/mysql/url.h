/* mysql://user:password@host:port/database?option=value */
#ifndef MC_FORMATS_MYSQL_URL_H
#define MC_FORMATS_MYSQL_URL_H

#include "base/task.h"

typedef enum mc_mysql_tls { MC_TLS_DISABLED, MC_TLS_REQUIRED, MC_TLS_VERIFIED } mc_mysql_tls;

/* What is not given is NULL or 0. */
typedef struct mc_mysql_url {
    const char *user, *password, *host, *database, *socket;
    const char *authority, *certificate, *key;
    unsigned port;
    mc_mysql_tls tls;
} mc_mysql_url;

/* Lives in the task's arena. No message shows a value. */
mc_mysql_url mc_mysql_parse_url(mc_task *task, const char *url);

#endif
