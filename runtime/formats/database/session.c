#include "formats/database/session.h"

#include "base/memory.h"
#include "base/settings.h"
#include "formats/database/sql.h"
#include "values/dates/zone.h"
#include "values/text.h"

/* So that the server reads a datetime as the job means it. To the server, the name "GMT+2" is west of
 * Greenwich. */
static void set_zone(mc_db_session *session, mc_task *task) {
    const char *name = mc_text_to_string(task, mc_job_zone_name());
    bool is_offset = strpbrk(name, "+-") && !strchr(name, '/');
    session->driver->run(session, task,
                         is_offset ? mc_sql_printf(&task->arena, "SET TIME ZONE INTERVAL '%d seconds'",
                                                   (int)mc_zone_at(mc_job_zone(), 0)->offset)
                                   : mc_sql_printf(&task->arena, "SET TIME ZONE '%s'", name));
}

void mc_db_open_session(mc_db_session *session, mc_task *task) {
    session->driver->connect(session, task);
    for (size_t i = 0; i < 2 && !task->failed && session->dialect->settings[i]; i++)
        session->driver->run(session, task, session->dialect->settings[i]);
    if (!task->failed && session->dialect->has_zone)
        set_zone(session, task);
    if (!task->failed && mc_current_settings.is_preview && session->dialect->read_only)
        session->driver->run(session, task, session->dialect->read_only);
    session->is_open = !task->failed;
    if (task->failed)
        session->driver->disconnect(session);
}

void mc_db_close_session(mc_db_session *session) {
    if (session->is_open)
        session->driver->disconnect(session);
    session->is_open = false;
}

mc_db_session *mc_db_new_session(mc_db_session settings) {
    mc_db_session *session = mc_allocate(settings.driver->session_size);
    *session = settings;
    session->is_open = false;
    return session;
}

mc_db_session *mc_db_open_aside(const mc_db_session *first, mc_task *task) {
    mc_db_session *session = mc_db_new_session(*first);
    if (!task->failed)
        mc_db_open_session(session, task);
    return session;
}

void mc_db_close_aside(mc_db_session *session) {
    mc_db_close_session(session);
    mc_free(session);
}
