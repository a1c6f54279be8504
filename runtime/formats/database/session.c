#include "formats/database/session.h"

#include "base/memory.h"
#include "base/settings.h"
#include "formats/database/sql.h"
#include "values/dates/zone.h"
#include "values/text.h"

void mc_db_run_on(mc_db_session *session, mc_task *task, const char *script) {
    if (script && !task->failed)
        session->driver->run(session, task, script);
}

/* So that the server reads a datetime as the job means it. To the server, "GMT+2" is west of Greenwich. */
static const char *zone_setting(mc_task *task) {
    const char *name = mc_text_to_string(task, mc_job_zone_name());
    if (!strpbrk(name, "+-") || strchr(name, '/'))
        return mc_sql_printf(&task->arena, "SET TIME ZONE '%s'", name);
    return mc_sql_printf(&task->arena, "SET TIME ZONE INTERVAL '%d seconds'",
                         (int)mc_zone_at(mc_job_zone(), 0)->offset);
}

static void apply_settings(mc_db_session *session, mc_task *task) {
    const mc_db_dialect *dialect = session->dialect;
    for (size_t i = 0; i < sizeof dialect->settings / sizeof *dialect->settings; i++)
        mc_db_run_on(session, task, dialect->settings[i]);
    if (dialect->has_zone)
        mc_db_run_on(session, task, zone_setting(task));
    if (mc_current_settings.is_preview)
        mc_db_run_on(session, task, dialect->read_only);
}

void mc_db_open_session(mc_db_session *session, mc_task *task) {
    session->driver->connect(session, task);
    if (!task->failed)
        apply_settings(session, task);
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
