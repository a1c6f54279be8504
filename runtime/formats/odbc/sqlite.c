/* SQLite's ODBC driver guesses at a column's type, and gives each value as text: a double with 15 digits. */
#include "formats/odbc/session.h"

#include "formats/database/affinity.h"
#include "formats/database/sql.h"
#include "values/scan.h"
#include <math.h>

void mc_odbc_plan(mc_db_load *load, mc_task *task) {
    const mc_db_table *table = &load->table;
    if (load->session->dialect->product != MC_DB_SQLITE)
        return;
    for (mc_db_column *column = load->columns; column < load->columns + load->column_count; column++)
        mc_affinity_describe(
            column, mc_db_ask(load->session, task, "SELECT type FROM pragma_table_info(?, ?) WHERE name = ?",
                              (const char *[]){table->name, table->schema, column->name}, 3));
}

/* The OFFSET keeps SQLite from computing an expression once for each mention of its column. */
void mc_odbc_tag_values(mc_odbc_statement *self, mc_task *task) {
    static const char *const queries[] = {"select", "with", NULL};
    mc_db_statement *base = &self->base;
    if (!mc_sql_starts_with(base->sql, queries) || mc_sql_mentions(base->sql, "returning"))
        return;
    mc_odbc_describe(self, task);
    if (task->failed || base->column_count == 0)
        return;
    mc_buffer names = {0}, values = {0};
    for (size_t i = 0; i < base->column_count; i++) {
        mc_buffer_printf(&names, "%sc%zu", i ? ", " : "", i);
        mc_buffer_printf(&values, "%siif(typeof(c%zu) = 'real', printf('r%%!.20e', c%zu), 't' || c%zu)",
                         i ? ", " : "", i, i, i);
    }
    mc_text query = mc_sql_trimmed(base->sql);
    const char *sql = mc_sql_printf(
        &base->memory,
        "WITH mapc_rows (%s) AS (SELECT * FROM (%.*s) LIMIT -1 OFFSET 0) SELECT %s FROM mapc_rows",
        mc_buffer_string(&names), (int)query.size, query.data, mc_buffer_string(&values));
    self->is_tagged = mc_odbc_check(self, task, SQLPrepare(self->handle, (SQLCHAR *)sql, SQL_NTS));
    mc_buffer_free(&names);
    mc_buffer_free(&values);
}

mc_any mc_odbc_untag(mc_text text) {
    mc_any real = {.kind = MC_KIND_DOUBLE, .present = true};
    if (text.size == 0 || (*text.data != 'r' && *text.data != 't'))
        return mc_db_text(text.data, text.size);
    if (*text.data == 't')
        return mc_db_text(text.data + 1, text.size - 1);
    if (text.data[text.size - 1] == 'f') /* Inf */
        real.as_double = text.data[1] == '-' ? -INFINITY : INFINITY;
    else if (!mc_scan_double(text.data + 1, text.size - 1, &real.as_double))
        return mc_db_text(text.data + 1, text.size - 1);
    return real;
}
