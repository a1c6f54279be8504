/* A database's complaints as the task's faults. */
#include "formats/database/driver.h"

#include "values/text.h"

mc_db_cause mc_db_cause_of_state(const char *sqlstate) {
    /* Data, constraints, a view's check, triggers' own errors, and an index entry that is too large. */
    static const char *const values[] = {"22", "23", "27", "44", "45", "P0", "54000", NULL};
    /* The connection, a read-only server, login, deadlock, rights, resources, locks, shutdown, timeouts. */
    static const char *const troubles[] = {"08", "25006", "28", "3D",  "40",  "42501", "53", "55P03",
                                           "57", "58",    "70", "HYT", "IM0", "XX",    NULL};
    for (const char *const *start = values; *start; start++)
        if (strncmp(sqlstate, *start, strlen(*start)) == 0)
            return MC_DB_BAD_VALUE;
    for (const char *const *start = troubles; *start; start++)
        if (strncmp(sqlstate, *start, strlen(*start)) == 0)
            return MC_DB_TROUBLE;
    return MC_DB_BAD_SQL;
}

/* Each run of blanks that holds a line end becomes one blank. */
static const char *one_line(mc_task *task, const char *message) {
    mc_text text = mc_text_without_blanks(mc_text_of(message));
    char *line = mc_arena_bytes(&task->arena, text.size + 1), *out = line;
    for (const char *at = text.data; at < text.data + text.size;) {
        size_t blanks = *at == '\n' ? strspn(at, "\n\t ") : 0;
        *out++ = blanks ? ' ' : *at;
        at += blanks ? blanks : 1;
    }
    *out = '\0';
    return line;
}

void mc_db_fail(const mc_db_session *session, mc_task *task, mc_db_cause cause, const char *message) {
    if (cause == MC_DB_BAD_VALUE)
        mc_fail(task, "database", "%s", one_line(task, message));
    else
        mc_stop(task, cause == MC_DB_TROUBLE ? MC_BAD_ENVIRONMENT : MC_BAD_DATA, "%s: %s", session->name,
                one_line(task, message));
}

void mc_db_fail_to_connect(const mc_db_session *session, mc_task *task, const char *message) {
    mc_stop(task, MC_BAD_ENVIRONMENT, "cannot connect to %s: %s", session->name, one_line(task, message));
}
