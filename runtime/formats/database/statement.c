#include "formats/database/statement.h"

#include "base/memory.h"
#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include "values/text.h"

enum { DRAINED_BYTES = 1 << 16 };

const char *mc_db_kinds_of(mc_task *task, const mc_any *arguments, size_t count) {
    char *kinds = mc_arena_zeroed(&task->arena, count + 1);
    for (size_t i = 0; i < count; i++)
        kinds[i] = (char)(MC_DB_FIRST_KIND + arguments[i].kind);
    return kinds;
}

mc_db_statement *mc_db_prepare(mc_db_session *session, mc_task *task, const char *sql, const char *kinds) {
    mc_db_statement *statement = mc_allocate(session->driver->statement_size);
    statement->session = session;
    statement->sql = mc_sql_copy(&statement->memory, sql);
    statement->kinds = mc_sql_copy(&statement->memory, kinds);
    statement->argument_count = strlen(kinds);
    if (!task->failed)
        session->driver->prepare(statement, task);
    return statement;
}

mc_db_statement *mc_db_start_once(mc_db_session *session, mc_task *task, const char *sql,
                                  const mc_any *arguments, size_t count) {
    mc_db_statement *statement = mc_db_prepare(session, task, sql, mc_db_kinds_of(task, arguments, count));
    if (!task->failed)
        session->driver->start(statement, task, arguments, 1);
    return statement;
}

void mc_db_release(mc_db_statement *statement) {
    statement->session->driver->release(statement);
    mc_arena_free(&statement->memory);
    mc_free(statement);
}

bool mc_db_expect_arguments(mc_task *task, size_t given, size_t marks) {
    if (marks != given)
        mc_stop(task, MC_BAD_DATA, "the SQL has %zu `?`, but %zu argument%s given", marks, given,
                given == 1 ? " is" : "s are");
    return marks == given;
}

void mc_db_make_columns(mc_db_statement *statement, size_t count) {
    statement->columns = mc_arena_zeroed(&statement->memory, count * sizeof(mc_db_column));
    statement->column_count = count;
}

size_t mc_db_drain(mc_db_statement *statement, mc_task *task) {
    mc_buffer rows = {0};
    size_t count = 0;
    for (; statement->has_rows && !task->failed; rows.size = 0)
        count += statement->session->driver->fetch(statement, task, &rows, DRAINED_BYTES);
    mc_buffer_free(&rows);
    return count;
}

const char *mc_db_unpack_row(const mc_db_statement *statement, mc_task *task, const char *row,
                             mc_any *values) {
    const mc_db_driver *driver = statement->session->driver;
    return driver->unpack ? driver->unpack(statement, task, row, values)
                          : mc_db_unpack(row, values, statement->column_count);
}

mc_any *mc_db_own_arguments(mc_arena *arena, mc_list arguments) {
    mc_any *copies = mc_arena_copy(arena, arguments.items, arguments.count * sizeof(mc_any));
    for (mc_any *copy = copies; copy < copies + arguments.count; copy++)
        if (copy->present)
            mc_slot_own(arena, &(mc_type){.kind = copy->kind}, &copy->as_decimal);
    return copies;
}

void mc_db_admit_arguments(const mc_db_session *session, mc_task *task, mc_any *arguments, size_t count) {
    for (size_t i = 0; i < count && session->admit && !task->failed; i++)
        if (arguments[i].present && !session->admit(session, task, NULL, &arguments[i]))
            mc_fault_at(task, NULL, mc_sql_printf(&task->arena, "argument %zu", i + 1));
}

const char *mc_db_ask(mc_db_session *session, mc_task *task, const char *sql, const char *const *arguments,
                      size_t count) {
    mc_any *values = mc_arena_zeroed(&task->arena, count * sizeof(mc_any));
    for (size_t i = 0; i < count; i++)
        values[i] = arguments[i] ? mc_db_text(arguments[i], strlen(arguments[i]))
                                 : (mc_any){MC_KIND_TEXT, false, {0}};
    mc_db_statement *statement = mc_db_start_once(session, task, sql, values, count);
    mc_buffer row = {0};
    mc_any answer = {0};
    if (!task->failed && statement->has_rows && session->driver->fetch(statement, task, &row, 1))
        mc_db_unpack_row(statement, task, row.data, &answer);
    const char *text = answer.present
                           ? mc_text_to_string(task, mc_scalar_to_text(task, answer.kind, &answer.as_decimal))
                           : "";
    mc_buffer_free(&row);
    mc_db_drain(statement, task);
    mc_db_release(statement);
    return text;
}

const char *mc_db_ask_about(const mc_db_load *load, mc_task *task, const char *sql) {
    const char *arguments[] = {load->table.schema, load->table.name};
    return sql ? mc_db_ask(load->session, task, sql, arguments, 2) : "";
}
