/* A database's complaints as the task's faults. */
#include "formats/database/driver.h"

#include "values/text.h"

/* The errors whose SQLSTATE misleads. The first row that fits counts. */
static const struct {
    mc_db_product product;
    long first, last;
    mc_db_cause cause;
} numbered[] = {
    {MC_DB_SQLITE, 1, 1, MC_DB_BAD_SQL},
    {MC_DB_SQLITE, 18, 20, MC_DB_BAD_VALUE}, /* too big, a constraint, a mismatch */
    {MC_DB_SQLITE, 2, 99, MC_DB_TROUBLE},
    {MC_DB_MYSQL, 1265, 1265, MC_DB_BAD_VALUE},            /* truncated */
    {MC_DB_MYSQL, 1364, 1364, MC_DB_BAD_VALUE},            /* no default */
    {MC_DB_MYSQL, 1366, 1366, MC_DB_BAD_VALUE},            /* a wrong value */
    {MC_DB_MYSQL, 1526, 1526, MC_DB_BAD_VALUE},            /* no partition for it */
    {MC_DB_MYSQL, 3819, 3819, MC_DB_BAD_VALUE},            /* a check */
    {MC_DB_MYSQL, 3988, 3988, MC_DB_BAD_VALUE},            /* a character that the column lacks */
    {MC_DB_MYSQL, 1021, 1021, MC_DB_TROUBLE},              /* a full disk */
    {MC_DB_MYSQL, 1044, 1044, MC_DB_TROUBLE},              /* rights to a database */
    {MC_DB_MYSQL, 1114, 1114, MC_DB_TROUBLE},              /* a full table */
    {MC_DB_MYSQL, 1142, 1143, MC_DB_TROUBLE},              /* rights to a table or a column */
    {MC_DB_MYSQL, 1205, 1205, MC_DB_TROUBLE},              /* a lock */
    {MC_DB_MYSQL, 1290, 1290, MC_DB_TROUBLE},              /* a read-only server */
    {MC_DB_MYSQL, 2000, 2999, MC_DB_TROUBLE},              /* the client's */
    {MC_DB_MYSQL, 5000, 5999, MC_DB_TROUBLE},              /* MariaDB's client's */
    {MC_DB_SQL_SERVER, 2628, 2628, MC_DB_BAD_VALUE},       /* truncated */
    {MC_DB_SQL_SERVER, 50000, INT32_MAX, MC_DB_BAD_VALUE}, /* a trigger's own */
    {MC_DB_ORACLE, 1438, 1438, MC_DB_BAD_VALUE},           /* too many digits */
    {MC_DB_ORACLE, 12899, 12899, MC_DB_BAD_VALUE},         /* too long */
    {MC_DB_ORACLE, 20000, 20999, MC_DB_BAD_VALUE},         /* a trigger's own */
};

static mc_db_cause cause_of_state(const char *sqlstate) {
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

mc_db_cause mc_db_cause_of(const mc_db_session *session, long number, const char *sqlstate) {
    for (size_t i = 0; i < sizeof numbered / sizeof *numbered; i++)
        if (numbered[i].product == session->dialect->product && number >= numbered[i].first &&
            number <= numbered[i].last)
            return numbered[i].cause;
    return cause_of_state(sqlstate);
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
