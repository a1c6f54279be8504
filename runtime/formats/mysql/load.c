/* Chooses how rows reach a table, and feeds LOAD DATA from memory. */
#include "formats/mysql/session.h"

#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include <mysqld_error.h>
#include <stdio.h>
#include <stdlib.h>

#define OF_THE_TABLE " WHERE table_schema = COALESCE(?, DATABASE()) AND table_name = ?"

static int open_feed(void **handle, const char *name, void *session) {
    (void)name;
    *handle = ((mc_mysql_session *)session)->feed;
    return *handle == NULL;
}

static int read_feed(void *handle, char *out, unsigned room) {
    mc_text *feed = handle;
    size_t size = feed->size < room ? feed->size : room;
    memcpy(out, feed->data, size);
    *feed = (mc_text){feed->data + size, feed->size - size};
    return (int)size;
}

static void close_feed(void *handle) {
    (void)handle;
}

static int explain_refusal(void *handle, char *out, unsigned room) {
    (void)handle;
    snprintf(out, room, "the server may not read local files; write to a table() instead");
    return ER_NOT_ALLOWED_COMMAND;
}

void mc_mysql_serve_from_memory(mc_mysql_session *session) {
    unsigned enabled = 1;
    mysql_options(session->handle, MYSQL_OPT_LOCAL_INFILE, &enabled);
    mysql_set_local_infile_handler(session->handle, open_feed, read_feed, close_feed, explain_refusal,
                                   session);
}

/* LOCAL makes the server skip or mend a bad row, and only warn. */
static void fail_on_warning(mc_db_session *session, mc_task *task) {
    MYSQL *handle = mc_mysql_handle(session);
    MYSQL_RES *warnings = mysql_query(handle, "SHOW WARNINGS") == 0 ? mysql_store_result(handle) : NULL;
    if (!warnings) {
        mc_db_fail(session, task, MC_DB_TROUBLE, mysql_error(handle));
        return;
    }
    if (mysql_num_rows(warnings) == 0)
        mc_db_fail(session, task, MC_DB_BAD_VALUE, "the server has warned, but does not say of what");
    for (MYSQL_ROW row; (row = mysql_fetch_row(warnings));)
        if (strtol(row[1], NULL, 10) != ER_BINLOG_UNSAFE_STATEMENT)
            mc_mysql_fail(session, task, WARN_DATA_TRUNCATED, "", row[2]);
    mysql_free_result(warnings);
}

static void load_data(const mc_db_load *load, mc_task *task, mc_text bytes, size_t rows) {
    mc_mysql_session *session = (mc_mysql_session *)load->session;
    session->feed = &bytes;
    mc_mysql_run(load->session, task, load->bulk_sql);
    session->feed = NULL;
    uint64_t loaded = mysql_affected_rows(session->handle);
    if (!task->failed && mysql_warning_count(session->handle) > 0)
        fail_on_warning(load->session, task);
    if (loaded < rows)
        mc_db_fail(load->session, task, MC_DB_BAD_VALUE, "the server has skipped it");
}

/* `names` has a line for each column. */
static bool has_columns(const mc_db_load *load, mc_task *task, const char *names, bool only_as_key) {
    size_t lines = *names != '\0', found = 0, keys = 0;
    for (const char *at = names; *at; at++)
        lines += *at == '\n';
    const char *framed = mc_sql_printf(&task->arena, "\n%s\n", names);
    for (const mc_db_column *column = load->columns; column < load->columns + load->column_count; column++) {
        keys += column->is_key;
        found += (column->is_key || !only_as_key) &&
                 strstr(framed, mc_sql_printf(&task->arena, "\n%s\n", column->name));
    }
    return found == lines && (!only_as_key || found == keys);
}

static bool has_required_columns(const mc_db_load *load, mc_task *task) {
    const char *required = mc_db_ask_about(
        load, task,
        "SELECT GROUP_CONCAT(column_name SEPARATOR '\n') FROM information_schema.columns" OF_THE_TABLE
        " AND is_nullable = 'NO' AND column_default IS NULL AND extra NOT LIKE '%auto_increment%'");
    return has_columns(load, task, required, false);
}

/* ON DUPLICATE KEY acts on any unique index, and first demands a whole row. */
static bool suits_duplicate_key(const mc_db_load *load, mc_task *task) {
    const char *unique = mc_db_ask_about(
        load, task,
        "SELECT GROUP_CONCAT(column_name SEPARATOR '\n') FROM information_schema.statistics" OF_THE_TABLE
        " AND non_unique = 0 HAVING COUNT(DISTINCT index_name) = 1 AND COUNT(sub_part) = 0");
    return has_columns(load, task, unique, true) && has_required_columns(load, task);
}

/* LOAD DATA would take the digits of a number as the bytes of a BIT, and on MySQL itself would make up
   the value of a required column without a warning. */
static bool suits_load_data(const mc_db_load *load, mc_task *task) {
    for (size_t i = 0; i < load->column_count; i++)
        if (load->columns[i].native == MYSQL_TYPE_BIT)
            return false;
    return *mc_db_ask(load->session, task, "SELECT 1 FROM DUAL WHERE @@local_infile", NULL, 0) &&
           has_required_columns(load, task);
}

void mc_mysql_plan(mc_db_load *load, mc_task *task) {
    if (load->mode == MC_DB_UPSERT && suits_duplicate_key(load, task))
        load->upsert = MC_DB_ON_DUPLICATE_KEY;
    if (load->mode != MC_DB_INSERT || !suits_load_data(load, task))
        return;
    load->bulk_sql =
        mc_sql_printf(&load->memory,
                      "LOAD DATA LOCAL INFILE 'rows' INTO TABLE %s CHARACTER SET utf8mb4 "
                      "FIELDS TERMINATED BY X'09' ESCAPED BY X'5C' LINES TERMINATED BY X'0A' (%s)",
                      load->table.spelling, load->column_list);
    load->encode = mc_db_encode_line;
    load->send_bulk = load_data;
}
