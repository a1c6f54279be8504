/* The job's connections: one for each database and user. */
#include "formats/database/connection.h"

#include "base/memory.h"
#include "formats/database/address.h"
#include "formats/database/session.h"
#include "values/text.h"

enum { MOST_IDLE_CONNECTIONS = 64 };

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static mc_connection *connections; /* the one used last comes first */

static void free_connection(mc_connection *connection) {
    mc_db_disconnect(connection);
    mc_free(connection->session);
    mc_arena_free(&connection->settings);
    pthread_mutex_destroy(&connection->lock);
    mc_free(connection);
}

void mc_connections_close(void) {
    for (mc_connection *connection; (connection = connections);) {
        connections = connection->next;
        free_connection(connection);
    }
}

/* An empty option is like none. */
static bool is_setting(const char *setting, mc_opt_text given) {
    return given.value.size ? setting && mc_text_equals(mc_text_of(setting), given.value) : !setting;
}

static bool is_for(const mc_db_session *session, const mc_db_driver *driver,
                   const mc_server_options *options) {
    return session->driver == driver && is_setting(session->url, mc_some_text(options->url)) &&
           is_setting(session->user, options->user) && is_setting(session->password, options->password);
}

static const char *own_setting(mc_connection *connection, mc_opt_text given) {
    char *setting = given.value.size ? mc_arena_zeroed(&connection->settings, given.value.size + 1) : NULL;
    if (setting)
        mc_text_copy(setting, given.value);
    return setting;
}

static mc_connection *new_connection(const mc_db_driver *driver, const mc_server_options *options) {
    mc_connection *connection = mc_allocate(sizeof *connection);
    pthread_mutex_init(&connection->lock, NULL);
    connection->session =
        mc_db_new_session((mc_db_session){.driver = driver,
                                          .url = own_setting(connection, mc_some_text(options->url)),
                                          .user = own_setting(connection, options->user),
                                          .password = own_setting(connection, options->password)});
    mc_text in_url = mc_db_password_in(connection->session->url);
    mc_register_secret(in_url.data, in_url.size);
    mc_register_secret(options->password.value.data, options->password.value.size);
    return connection;
}

/* A loop over many databases must not use up the descriptors. */
static void close_the_oldest(void) {
    size_t idle = 0;
    for (mc_connection *connection = connections; connection; connection = connection->next) {
        if (pthread_mutex_trylock(&connection->lock) != 0)
            continue;
        if (!connection->in_transaction && ++idle > MOST_IDLE_CONNECTIONS)
            mc_db_disconnect(connection);
        mc_db_leave(connection);
    }
}

mc_connection *mc_db_connection(mc_task *task, const mc_db_driver *driver, const mc_server_options *options) {
    if (options->url.size == 0 || memchr(options->url.data, '\0', options->url.size)) {
        mc_stop(task, MC_BAD_DATA, "the address of a database is empty, or holds the character U+0000");
        return NULL;
    }
    pthread_mutex_lock(&list_lock);
    mc_connection **place = &connections;
    while (*place && !is_for((*place)->session, driver, options))
        place = &(*place)->next;
    mc_connection *connection = *place;
    if (connection) {
        *place = connection->next;
    } else {
        close_the_oldest();
        connection = new_connection(driver, options);
    }
    connection->next = connections;
    connections = connection;
    pthread_mutex_unlock(&list_lock);
    return connection;
}
