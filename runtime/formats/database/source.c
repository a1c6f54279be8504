/* query(...) and table(...) as sources. One worker at a time fetches a chunk's bytes, and all decode. */
#include "base/memory.h"
#include "formats/database/cursor.h"
#include "formats/database/sql.h"
#include "formats/database/stand_in.h"
#include "formats/database/statement.h"
#include "formats/database/tables.h"
#include "formats/table/table.h"
#include "values/text.h"

typedef struct source {
    mc_source base;
    mc_binding binding;
    mc_arena memory;
    const char *sql; /* NULL until a table's is made */
    mc_db_table table;
    mc_any *arguments;
    size_t argument_count;
    mc_tabular fields;
    bool by_position;
    size_t *places; /* of each field among the result's columns */
    mc_db_cursor cursor;
    mc_origin origin; /* of the last row that was fetched */
} source;

typedef struct chunk {
    mc_buffer bytes;
    size_t rows;
    mc_origin origin; /* of the row before its first */
    mc_any values[];
} chunk;

static void write_select(source *self, mc_task *task) {
    mc_connection *connection = self->cursor.connection;
    size_t count = self->fields.column_count;
    mc_db_locate_table(connection, &self->memory, &self->table);
    const mc_db_column *columns =
        mc_db_bind_columns(connection, task, &self->memory, &self->table, self->fields.columns, count);
    if (task->failed)
        return;
    const char *list = mc_sql_column_list(&self->memory, connection->session->dialect, columns, count);
    self->sql = mc_sql_printf(&self->memory, "SELECT %s FROM %s", list, self->table.spelling);
}

static void start_result(source *self, mc_task *task) {
    mc_connection *connection = self->cursor.connection;
    if (self->sql)
        mc_db_expect_no_stand_in(connection, task, self->sql);
    else
        write_select(self, task);
    mc_db_admit_arguments(connection->session, task, self->arguments, self->argument_count);
    for (size_t i = 0; i < self->argument_count; i++)
        if (self->arguments[i].present)
            mc_slot_own(&self->memory, &(mc_type){.kind = self->arguments[i].kind},
                        &self->arguments[i].as_decimal);
    if (!task->failed)
        mc_db_cursor_start(&self->cursor, task, self->sql, self->arguments, self->argument_count);
}

static void find_places(source *self, mc_task *task) {
    const mc_db_statement *result = self->cursor.statement;
    self->places = mc_arena_zeroed(&self->memory, self->fields.column_count * sizeof(size_t));
    if (self->by_position && result->column_count < self->fields.column_count)
        mc_stop(task, MC_BAD_DATA, "the query gives %zu columns, but the schema has %zu",
                result->column_count, self->fields.column_count);
    for (size_t i = 0; i < self->fields.column_count && !task->failed; i++) {
        const mc_db_column *found =
            self->by_position ? &result->columns[i]
                              : mc_db_find_column(task, result->columns, result->column_count,
                                                  self->fields.columns[i].field, "the query's result");
        self->places[i] = found ? (size_t)(found - result->columns) : 0;
    }
}

/* The database's message may show the SQL or an argument. */
static void place_fault(const source *self, mc_task *task) {
    if (!task->failed)
        return;
    mc_fault_from(task, self->origin - (mc_origin)mc_origin_line(self->origin));
    if (self->binding.has_secret && task->fault.status != MC_BAD_ENVIRONMENT)
        mc_fault_withhold(task);
}

static void open_source(mc_source *base, mc_task *task) {
    source *self = (source *)base;
    mc_connection *connection = self->cursor.connection;
    self->origin = mc_origin_register(self->binding.flow);
    if (mc_db_enter(connection, task))
        start_result(self, task);
    mc_db_make_fatal(connection, task);
    mc_db_leave(connection);
    if (!task->failed)
        find_places(self, task);
    place_fault(self, task);
}

static void *start(mc_source *base, mc_stage *stage) {
    (void)stage;
    return mc_allocate(sizeof(chunk) + ((source *)base)->cursor.statement->column_count * sizeof(mc_any));
}

static bool claim(mc_source *base, mc_stage *stage) {
    source *self = (source *)base;
    chunk *own = stage->local;
    own->rows = mc_db_cursor_fetch(&self->cursor, stage->task, &own->bytes);
    own->origin = self->origin;
    self->origin += own->rows;
    place_fault(self, stage->task);
    return own->rows > 0;
}

static bool fill_row(const source *self, mc_task *task, const mc_any *values, char *row) {
    const mc_db_column *columns = self->cursor.statement->columns;
    for (size_t i = 0; i < self->fields.column_count; i++) {
        const mc_column *field = &self->fields.columns[i];
        size_t place = self->places[i];
        if (!mc_db_read_value(task, &columns[place], &values[place], field, row + field->field->offset)) {
            mc_fault_at(task, NULL, field->field->name);
            return false;
        }
    }
    return true;
}

static mc_text raw_text(const source *self, mc_task *task, const mc_any *values) {
    mc_buffer text = {0};
    for (size_t i = 0; i < self->fields.column_count; i++) {
        const mc_any *value = &values[self->places[i]];
        mc_text shown = !value->present ? MC_TEXT("null")
                        : mc_db_is_in_calendar(value)
                            ? mc_scalar_to_text(task, value->kind, &value->as_decimal)
                            : MC_TEXT("?");
        mc_buffer_printf(&text, "%s%s = ", i ? " " : "{", self->fields.columns[i].field->name);
        mc_buffer_append(&text, shown.data, shown.size);
        mc_buffer_append_string(&text, i + 1 < self->fields.column_count ? ";" : ";}");
    }
    mc_text copy = {mc_arena_copy(&task->arena, text.data, text.size), text.size};
    mc_buffer_free(&text);
    return copy;
}

static void read_chunk(mc_source *base, mc_stage *stage) {
    const source *self = (source *)base;
    chunk *own = stage->local;
    mc_task *task = stage->task;
    const char *at = own->bytes.data;
    for (size_t number = 1; number <= own->rows; number++) {
        at = mc_db_unpack_row(self->cursor.statement, task, at, own->values);
        stage->origin = own->origin + number;
        char *row = mc_port_room(stage->outputs[0], 1);
        if (fill_row(self, task, own->values, row) && self->fields.origin_field_count)
            mc_tabular_set_origin(task, &self->fields, row, stage->origin);
        if (!task->failed)
            mc_add_row(stage, 0);
        else if (!mc_reject_row(stage, &self->binding, stage->origin, raw_text(self, task, own->values)))
            return;
        if (number % MC_BATCH_ROWS == 0 && !mc_deliver(stage))
            return;
    }
}

static void stop(mc_source *base, mc_stage *stage) {
    (void)base;
    mc_buffer_free(&((chunk *)stage->local)->bytes);
    mc_free(stage->local);
}

static void destroy(mc_source *base) {
    source *self = (source *)base;
    mc_db_cursor_close(&self->cursor);
    mc_arena_free(&self->memory);
    mc_free(self);
}

static source *new_source(mc_task *task, const mc_binding *binding, mc_connection *connection) {
    source *self = mc_allocate(sizeof *self);
    self->base = (mc_source){.store = connection,
                             .open = open_source,
                             .start = start,
                             .claim = claim,
                             .read = read_chunk,
                             .stop = stop,
                             .destroy = destroy};
    self->binding = *binding;
    self->cursor.connection = connection;
    self->fields = mc_tabular_prepare(task, &self->memory, binding->record, (mc_tabular_options){0});
    return self;
}

mc_source *mc_query_source(mc_task *task, const mc_binding *binding, const mc_query_options *options) {
    source *self = new_source(task, binding, options->connection);
    self->sql = mc_sql_copy(&self->memory, mc_text_to_string(task, options->sql));
    self->arguments = mc_db_own_arguments(&self->memory, options->arguments);
    self->argument_count = options->arguments.count;
    self->by_position = options->header.present && !options->header.value;
    return &self->base;
}

mc_source *mc_db_table_source(mc_task *task, const mc_binding *binding, const mc_db_table_options *options) {
    source *self = new_source(task, binding, options->connection);
    self->table = mc_db_table_named(task, &self->memory, options);
    self->by_position = true;
    return &self->base;
}

static mc_field field_of(mc_task *task, const mc_db_column *column) {
    mc_type type = column->type;
    type.nullable = true;
    if (type.kind != MC_KIND_DECIMAL || type.precision > MC_DECIMAL_DIGITS || type.scale < 0 ||
        type.scale > type.precision)
        type.precision = type.scale = 0;
    return (mc_field){.name = mc_sql_copy(&task->arena, column->name), .type = type};
}

/* The transaction is abandoned, so that the query changes nothing. */
mc_record mc_query_describe(mc_task *task, const mc_query_options *options) {
    mc_record record = {.name = "Row"};
    mc_commit_begin();
    mc_source *base = mc_query_source(task, &(mc_binding){.flow = "query", .record = &record}, options);
    open_source(base, task);
    const mc_db_statement *result = ((source *)base)->cursor.statement;
    record.field_count = task->failed ? 0 : result->column_count;
    mc_field *fields = mc_arena_zeroed(&task->arena, record.field_count * sizeof *fields);
    for (size_t i = 0; i < record.field_count; i++)
        fields[i] = field_of(task, &result->columns[i]);
    record.fields = fields;
    destroy(base);
    mc_commit_abandon();
    return record;
}
