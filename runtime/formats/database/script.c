#include "formats/database/script.h"

#include "formats/database/sql.h"
#include "values/text.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether one of the words stands before the statement's first bracket or end. */
static bool head_has(const char *statement, const char *const *words) {
    for (mc_text token; (token = mc_sql_token(&statement)).size && !strchr("(;", *token.data);)
        for (const char *const *word = words; *word; word++)
            if (mc_text_is_word(token, *word))
                return true;
    return false;
}

/* END is a commit only where it cannot close a block. */
static bool ends_transaction(const mc_db_dialect *dialect, const char *statement, bool is_first) {
    if (mc_sql_starts_with(statement, WORDS("rollback")))
        return !head_has(statement, WORDS("to"));
    if (mc_sql_starts_with(statement, WORDS("end")))
        return is_first || dialect->product == MC_DB_POSTGRES || dialect->product == MC_DB_SQLITE;
    if (dialect->product == MC_DB_MYSQL && mc_sql_starts_with(statement, WORDS("set")))
        return head_has(statement, WORDS("autocommit"));
    return mc_sql_starts_with(statement, WORDS("commit", "abort"));
}

static bool commits_by_itself(const mc_db_dialect *dialect, const char *statement) {
    if (!dialect->definitions_commit)
        return false;
    if (mc_sql_starts_with(statement, WORDS("create", "drop")))
        return dialect->product != MC_DB_MYSQL || !head_has(statement, WORDS("temporary"));
    if (mc_sql_starts_with(statement, WORDS("alter")))
        return dialect->product == MC_DB_MYSQL || !head_has(statement, WORDS("session"));
    if (mc_sql_starts_with(statement, WORDS("rename", "truncate", "grant", "revoke", "analyze", "comment")))
        return true;
    return dialect->product == MC_DB_MYSQL && !head_has(statement, WORDS("atomic")) &&
           mc_sql_starts_with(statement,
                              WORDS("begin", "start", "lock", "optimize", "repair", "check", "flush"));
}

/* Its semicolons are those of statements that do not run now. */
static bool has_body(const mc_db_dialect *dialect, const char *statement) {
    if (dialect->product == MC_DB_POSTGRES && !mc_sql_mentions(statement, "atomic"))
        return false; /* the body is in quotes */
    return mc_sql_starts_with(statement, WORDS("create", "alter")) &&
           head_has(statement, WORDS("trigger", "procedure", "proc", "function", "event", "package"));
}

mc_db_effects mc_db_effects_of(const mc_db_dialect *dialect, const char *script) {
    mc_db_effects found = {0};
    for (const char *at = script; at; at = has_body(dialect, at) ? NULL : mc_sql_next_statement(at)) {
        mc_text first = mc_sql_token(&(const char *){at});
        if (first.size == 0 || *first.data == ';')
            continue;
        bool commits = commits_by_itself(dialect, at);
        found.ends_transaction |= ends_transaction(dialect, at, at == script);
        found.commits |= commits;
        found.commits_own_change |= commits && found.leaves_change;
        found.leaves_change = !commits && (found.leaves_change || !mc_text_is_word(first, "set"));
        found.reads_local_file |= mc_text_is_word(first, "load") && head_has(at, WORDS("local"));
    }
    return found;
}
