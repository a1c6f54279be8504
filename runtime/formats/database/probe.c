#include "formats/database/probe.h"

#include "engine/pass.h"
#include "formats/database/sql.h"
#include "formats/database/tables.h"
#include "formats/probe/probe.h"
#include "values/text.h"
#include <stdlib.h>

/* Sees each row as text, and widens the types that cannot hold it. */
typedef struct checker {
    mc_operator run;
    mc_field *fields;
    size_t count;
} checker;

mc_text mc_db_probe_address(void) {
    const char *address = getenv(MC_DB_PROBE_ADDRESS);
    return mc_text_of(address ? address : "");
}

static bool holds(mc_task *task, const mc_field *field, mc_text text) {
    mc_opt_decimal slot;
    mc_moment moment;
    if (mc_text_without_blanks(text).size == 0 ||
        (field->type.kind >= MC_KIND_DATE && !mc_moment_read(text, &moment) && moment.has_offset))
        return false;
    mc_column_parse(task, &(mc_column){.field = field, .type = &field->type}, text, &slot);
    return !mc_recover(task);
}

static mc_kind wider_than(const mc_type *type) {
    if (type->kind == MC_KIND_DATE)
        return MC_KIND_DATETIME;
    bool is_bounded_number = type->kind == MC_KIND_INT || type->kind == MC_KIND_LONG || type->precision;
    return is_bounded_number ? MC_KIND_DECIMAL : MC_KIND_TEXT;
}

static void widen(mc_task *task, mc_field *field, mc_opt_text value) {
    mc_type *type = &field->type;
    type->nullable |= !value.present;
    while (value.present && type->kind != MC_KIND_TEXT && !holds(task, field, value.value))
        *type = (mc_type){.kind = wider_than(type), .nullable = type->nullable};
}

static void check_rows(mc_operator *run, mc_stage *stage, mc_batch batch) {
    const checker *self = (checker *)run;
    const mc_opt_text *values = batch.rows;
    for (size_t i = 0; i < batch.count * self->count; i++)
        widen(stage->task, &self->fields[i % self->count], values[i]);
}

static void check_values(mc_task *task, const mc_db_table_options *table, mc_field *fields, size_t count) {
    mc_field *texts = mc_arena_zeroed(&task->arena, count * sizeof *texts);
    for (size_t i = 0; i < count; i++) {
        texts[i] = (mc_field){.name = fields[i].name,
                              .offset = i * sizeof(mc_opt_text),
                              .type = {MC_KIND_TEXT, .nullable = true}};
        fields[i].type.nullable = false;
    }
    mc_record record = {"Row", count * sizeof(mc_opt_text), texts, count};
    checker self = {{.consume = check_rows}, fields, count};
    mc_commit_begin();
    mc_source *source = mc_db_table_source(task, &(mc_binding){.flow = "table", .record = &record}, table);
    mc_run_alone(task, source, &record, &self.run);
    mc_source_destroy(source);
    mc_commit_abandon();
}

static mc_record describe(mc_task *task, const mc_db_table_options *options) {
    mc_db_table table = mc_db_table_named(task, &task->arena, options);
    mc_commit_begin();
    if (mc_db_enter(options->connection, task))
        mc_db_locate_table(options->connection, &task->arena, &table);
    mc_db_leave(options->connection);
    mc_commit_abandon();
    if (task->failed)
        return (mc_record){0};
    const char *sql = mc_sql_printf(&task->arena, "SELECT * FROM %s WHERE 1 = 0", table.spelling);
    return mc_query_describe(task,
                             &(mc_query_options){.connection = options->connection, .sql = mc_text_of(sql)});
}

int mc_db_probe(mc_task *task, mc_connection *connection, const char *table, bool checks_values) {
    mc_db_table_options options = {.connection = connection, .name = mc_text_of(table)};
    mc_record record = task->failed ? (mc_record){0} : describe(task, &options);
    mc_field *fields = mc_arena_copy(&task->arena, record.fields, record.field_count * sizeof *fields);
    if (checks_values && !task->failed)
        check_values(task, &options, fields, record.field_count);
    for (size_t i = 0; i < record.field_count && !task->failed; i++) {
        mc_type type = fields[i].type;
        type.nullable = false;
        type.length = checks_values ? 0 : type.length;
        mc_probe_send(MC_PROBE_COLUMN, mc_text_of(fields[i].name));
        mc_probe_send(MC_PROBE_TYPE, mc_text_of(mc_type_name(task, &type)));
        mc_probe_send(MC_PROBE_NULLABLE, mc_bool_to_text(fields[i].type.nullable));
    }
    mc_connections_close();
    return mc_probe_end(task);
}
