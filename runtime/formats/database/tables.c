#include "formats/database/tables.h"

#include "formats/database/sql.h"
#include "formats/database/stand_in.h"
#include "formats/database/statement.h"
#include "values/text.h"
#include <float.h>

mc_db_table mc_db_table_named(mc_task *task, mc_arena *arena, const mc_db_table_options *options) {
    const char *name = mc_sql_copy(arena, mc_text_to_string(task, options->name));
    const char *dot = options->schema.present ? NULL : strchr(name, '.');
    mc_text schema = dot ? (mc_text){name, (size_t)(dot - name)} : options->schema.value;
    mc_db_table table = {.schema = schema.size ? mc_sql_copy(arena, mc_text_to_string(task, schema)) : NULL,
                         .name = dot ? dot + 1 : name};
    table.title = mc_sql_printf(arena, "table %s%s%s", schema.size ? table.schema : "",
                                schema.size ? "." : "", table.name);
    if (!*table.name)
        mc_stop(task, MC_BAD_DATA, "the name of the table is empty");
    return table;
}

const char *mc_db_spell_table(mc_arena *arena, const mc_db_dialect *dialect, const char *schema,
                              const char *name) {
    mc_buffer sql = {0};
    if (schema) {
        mc_sql_append_name(&sql, dialect, schema);
        mc_buffer_append_string(&sql, ".");
    }
    mc_sql_append_name(&sql, dialect, name);
    return mc_sql_take(arena, &sql);
}

static mc_db_written *find_note(const mc_connection *connection, const mc_db_table *table) {
    mc_db_written *note = connection->written;
    while (note && strcmp(note->table.title, table->title) != 0)
        note = note->next;
    return note;
}

mc_db_written *mc_db_note_of(mc_connection *connection, const mc_db_table *table) {
    mc_arena *arena = &connection->transaction_memory;
    mc_db_written *note = find_note(connection, table);
    if (note)
        return note;
    note = mc_arena_zeroed(arena, sizeof *note);
    note->table = (mc_db_table){
        .schema = table->schema ? mc_sql_copy(arena, table->schema) : NULL,
        .name = mc_sql_copy(arena, table->name),
        .spelling = mc_db_spell_table(arena, connection->session->dialect, table->schema, table->name),
        .title = mc_sql_copy(arena, table->title),
    };
    note->next = connection->written;
    return connection->written = note;
}

void mc_db_locate_table(const mc_connection *connection, mc_arena *arena, mc_db_table *table) {
    const mc_db_written *note = find_note(connection, table);
    if (note && note->stand_in)
        table->name = mc_sql_copy(arena, note->stand_in);
    table->spelling = mc_db_spell_table(arena, connection->session->dialect, table->schema, table->name);
}

static mc_db_statement *describe(mc_db_session *session, mc_task *task, const mc_db_table *table) {
    const char *sql = mc_sql_printf(&task->arena, "SELECT * FROM %s WHERE 1 = 0", table->spelling);
    mc_db_statement *statement = mc_db_start_once(session, task, sql, NULL, 0);
    mc_db_drain(statement, task);
    return statement;
}

mc_db_column *mc_db_bind_columns(mc_connection *connection, mc_task *task, mc_arena *arena,
                                 const mc_db_table *table, const mc_column *fields, size_t count) {
    mc_db_column *columns = mc_arena_zeroed(arena, count * sizeof *columns);
    mc_db_statement *all = describe(connection->session, task, table);
    for (size_t i = 0; i < count && !task->failed; i++) {
        const mc_db_column *found =
            mc_db_find_column(task, all->columns, all->column_count, fields[i].field, table->title);
        if (!found)
            break;
        columns[i] = *found;
        columns[i].name = mc_sql_copy(arena, found->name);
    }
    mc_db_release(all);
    return columns;
}

/* A table that exists but cannot be read counts as missing, and then its creation says what is wrong. */
static bool exists(mc_connection *connection, mc_task *task, const mc_db_table *table) {
    mc_db_mark(connection, task);
    if (task->failed)
        return false;
    mc_db_release(describe(connection->session, task, table));
    bool found = !task->failed;
    mc_db_settle(connection, task);
    if (task->fault.status != MC_BAD_ENVIRONMENT && !connection->spoiled)
        task->failed = false;
    return found;
}

static void append_type(mc_buffer *sql, const mc_db_dialect *dialect, const mc_db_column *column) {
    const mc_type *type = &column->type;
    if (type->precision)
        mc_buffer_printf(sql, "%s(%d,%d)",
                         dialect->wide_decimal && type->precision > DBL_DIG ? dialect->wide_decimal
                                                                            : "DECIMAL",
                         type->precision, type->scale);
    else if (type->length && type->length <= dialect->longest_text)
        mc_buffer_printf(sql, "%s(%d)", dialect->sized_text, type->length);
    else if (type->kind == MC_KIND_TEXT && column->is_key && dialect->key_text)
        mc_buffer_append_string(sql, dialect->key_text);
    else
        mc_buffer_append_string(sql, dialect->types[type->kind]);
}

/* What follows the name in CREATE TABLE. */
static const char *definition(mc_arena *arena, const mc_db_dialect *dialect, const mc_db_column *columns,
                              size_t count) {
    mc_buffer sql = {0}, key = {0};
    for (const mc_db_column *column = columns; column < columns + count; column++) {
        mc_buffer_append_string(&sql, column == columns ? "(" : ", ");
        mc_sql_append_name(&sql, dialect, column->name);
        mc_buffer_append_string(&sql, " ");
        append_type(&sql, dialect, column);
        mc_buffer_append_string(&sql, column->type.nullable && !column->is_key ? "" : " NOT NULL");
        if (column->is_key) {
            mc_buffer_append_string(&key, key.size ? ", " : "");
            mc_sql_append_name(&key, dialect, column->name);
        }
    }
    if (key.size)
        mc_buffer_printf(&sql, ", PRIMARY KEY (%s)", mc_buffer_string(&key));
    mc_buffer_printf(&sql, ")%s", dialect->table_options ? dialect->table_options : "");
    mc_buffer_free(&key);
    return mc_sql_take(arena, &sql);
}

void mc_db_create_table(mc_connection *connection, mc_task *task, mc_arena *arena, mc_db_table *table,
                        const mc_db_column *columns, size_t count, bool replaces) {
    const mc_db_dialect *dialect = connection->session->dialect;
    if (dialect->longest_name && strlen(table->name) > dialect->longest_name) {
        mc_stop(task, MC_BAD_DATA, "the name of %s is longer than the %zu bytes that this database keeps",
                table->title, dialect->longest_name);
        return;
    }
    mc_db_written *note = mc_db_note_of(connection, table);
    mc_db_locate_table(connection, arena, table);
    bool is_there = exists(connection, task, table);
    if (task->failed || (is_there && !replaces))
        return;
    const char *body = definition(&task->arena, dialect, columns, count);
    if (dialect->definitions_commit) {
        mc_db_make_stand_in(connection, task, note, body, is_there);
        mc_db_locate_table(connection, arena, table);
        return;
    }
    if (is_there)
        mc_db_run(connection, task, mc_sql_printf(&task->arena, "DROP TABLE %s", table->spelling));
    mc_db_run(connection, task, mc_sql_printf(&task->arena, "CREATE TABLE %s %s", table->spelling, body));
}
