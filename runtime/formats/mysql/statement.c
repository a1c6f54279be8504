/* Prepared statements, whose values travel in binary. */
#include "formats/mysql/session.h"

#include "base/memory.h"
#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include "values/dates/zone.h"

enum { BINARY_CHARSET = 63, BYTES_IN_CHARACTER = 4, FIRST_TEXT_ROOM = 256 };
enum { WIDEST_SCALE = 30 };

typedef struct mc_mysql_cell {
    union {
        uint64_t integer;
        float single;
        double floating;
        MYSQL_TIME time;
    };
    mc_buffer text;
    unsigned long size;
    my_bool is_null;
} cell;

static bool check(mc_mysql_statement *self, mc_task *task, bool succeeded) {
    if (!succeeded)
        mc_mysql_fail(self->base.session, task, mysql_stmt_errno(self->handle),
                      mysql_stmt_sqlstate(self->handle), mysql_stmt_error(self->handle));
    return succeeded;
}

void mc_mysql_prepare(mc_db_statement *base, mc_task *task) {
    mc_mysql_statement *self = (mc_mysql_statement *)base;
    self->handle = mc_or_die(mysql_stmt_init(mc_mysql_handle(base->session)));
    if (check(self, task, mysql_stmt_prepare(self->handle, base->sql, strlen(base->sql)) == 0))
        mc_db_expect_arguments(task, base->argument_count, mysql_stmt_param_count(self->handle));
}

void mc_mysql_release(mc_db_statement *base) {
    mc_mysql_statement *self = (mc_mysql_statement *)base;
    if (self->handle)
        mysql_stmt_close(self->handle);
    for (size_t i = 0; i < base->column_count; i++)
        mc_buffer_free(&self->cells[i].text);
}

/* Columns */

static void describe_column(mc_db_column *column, const MYSQL_FIELD *field) {
    static const uint8_t bits[UINT8_MAX + 1] = {[MYSQL_TYPE_TINY] = 8,
                                                [MYSQL_TYPE_SHORT] = 16,
                                                [MYSQL_TYPE_INT24] = 24,
                                                [MYSQL_TYPE_LONG] = 32,
                                                [MYSQL_TYPE_LONGLONG] = 64};
    bool is_signed = !(field->flags & UNSIGNED_FLAG);
    int size = field->length < INT32_MAX ? (int)field->length : 0, decimals = (int)field->decimals;
    column->native = field->type;
    column->type = (mc_type){.kind = MC_KIND_TEXT};
    switch (field->type) {
    case MYSQL_TYPE_BIT:
        mc_db_column_holds_bits(column, size, false);
        break;
    case MYSQL_TYPE_YEAR:
        mc_db_column_holds_years(column);
        break;
    case MYSQL_TYPE_FLOAT:
    case MYSQL_TYPE_DOUBLE:
        column->type.kind = field->type == MYSQL_TYPE_FLOAT ? MC_KIND_FLOAT : MC_KIND_DOUBLE;
        column->type.precision = decimals <= WIDEST_SCALE ? size : 0;
        column->type.scale = decimals;
        break;
    case MYSQL_TYPE_NEWDECIMAL: /* its size counts the sign and the point */
        column->type =
            (mc_type){MC_KIND_DECIMAL, .precision = size - is_signed - (decimals > 0), .scale = decimals};
        break;
    case MYSQL_TYPE_TIME:
        column->type.scale = decimals;
        column->has_scale = true;
        break;
    case MYSQL_TYPE_DATE:
        column->type.kind = MC_KIND_DATE;
        break;
    case MYSQL_TYPE_DATETIME:
    case MYSQL_TYPE_TIMESTAMP:
        mc_db_column_holds_second_digits(column, decimals);
        break;
    case MYSQL_TYPE_STRING:
    case MYSQL_TYPE_VAR_STRING:
        column->type.length = field->charsetnr == BINARY_CHARSET ? size : size / BYTES_IN_CHARACTER;
        break;
    default:
        if (bits[(uint8_t)field->type])
            mc_db_column_holds_bits(column, bits[(uint8_t)field->type], is_signed);
    }
}

static MYSQL_BIND bind_cell(cell *own, const mc_db_column *column, const MYSQL_FIELD *field) {
    static const enum enum_field_types types[] = {
        [MC_KIND_INT] = MYSQL_TYPE_LONGLONG,   [MC_KIND_LONG] = MYSQL_TYPE_LONGLONG,
        [MC_KIND_FLOAT] = MYSQL_TYPE_FLOAT,    [MC_KIND_DOUBLE] = MYSQL_TYPE_DOUBLE,
        [MC_KIND_DECIMAL] = MYSQL_TYPE_STRING, [MC_KIND_TEXT] = MYSQL_TYPE_STRING,
        [MC_KIND_DATE] = MYSQL_TYPE_DATE,      [MC_KIND_DATETIME] = MYSQL_TYPE_DATETIME};
    MYSQL_BIND binding = {.buffer_type =
                              field->type == MYSQL_TYPE_BIT ? MYSQL_TYPE_STRING : types[column->type.kind],
                          .buffer = &own->time,
                          .length = &own->size,
                          .is_null = &own->is_null,
                          .is_unsigned = (field->flags & UNSIGNED_FLAG) != 0};
    if (binding.buffer_type == MYSQL_TYPE_STRING) {
        binding.buffer = mc_buffer_room(&own->text, FIRST_TEXT_ROOM);
        binding.buffer_length = FIRST_TEXT_ROOM;
    }
    return binding;
}

static void describe(mc_mysql_statement *self) {
    mc_db_statement *base = &self->base;
    MYSQL_RES *metadata = mysql_stmt_result_metadata(self->handle);
    if (!metadata)
        return;
    mc_db_make_columns(base, mysql_num_fields(metadata));
    self->bindings = mc_arena_zeroed(&base->memory, base->column_count * sizeof(MYSQL_BIND));
    self->cells = mc_arena_zeroed(&base->memory, base->column_count * sizeof(cell));
    for (unsigned i = 0; i < base->column_count; i++) {
        const MYSQL_FIELD *field = mysql_fetch_field_direct(metadata, i);
        describe_column(&base->columns[i], field);
        base->columns[i].name = mc_sql_copy(&base->memory, field->name);
        self->bindings[i] = bind_cell(&self->cells[i], &base->columns[i], field);
    }
    mysql_free_result(metadata);
}

/* Arguments */

/* One argument in each of the sets. Texts come as an array of pointers, unless there is only one. */
static MYSQL_BIND bind_argument(mc_task *task, const mc_any *values, size_t stride, size_t sets) {
    MYSQL_BIND binding = {.buffer_type = MYSQL_TYPE_STRING,
                          .buffer = mc_arena_zeroed(&task->arena, sets * sizeof(int64_t)),
                          .length = mc_arena_zeroed(&task->arena, sets * sizeof(unsigned long)),
                          .u.indicator = mc_arena_zeroed(&task->arena, sets)};
    for (size_t i = 0; i < sets; i++) {
        const mc_any *value = &values[i * stride];
        if (!value->present) {
            binding.u.indicator[i] = STMT_INDICATOR_NULL;
        } else if (value->kind == MC_KIND_INT || value->kind == MC_KIND_LONG) {
            binding.buffer_type = MYSQL_TYPE_LONGLONG;
            ((int64_t *)binding.buffer)[i] = value->kind == MC_KIND_INT ? value->as_int : value->as_long;
        } else if (value->kind == MC_KIND_DOUBLE) {
            binding.buffer_type = MYSQL_TYPE_DOUBLE;
            ((double *)binding.buffer)[i] = value->as_double;
        } else {
            mc_text text = mc_scalar_to_text(task, value->kind, &value->as_decimal);
            binding.buffer_type = value->kind == MC_KIND_DECIMAL ? MYSQL_TYPE_NEWDECIMAL : MYSQL_TYPE_STRING;
            ((const char **)binding.buffer)[i] = text.size ? text.data : "";
            binding.length[i] = text.size;
        }
    }
    if (sets > 1)
        return binding;
    binding.u.indicator = NULL;
    if (!values->present)
        binding.buffer_type = MYSQL_TYPE_NULL;
    else if (binding.buffer_type == MYSQL_TYPE_STRING || binding.buffer_type == MYSQL_TYPE_NEWDECIMAL)
        binding.buffer = *(void **)binding.buffer;
    return binding;
}

static bool execute(mc_mysql_statement *self, mc_task *task, const mc_any *arguments, size_t sets) {
    size_t count = self->base.argument_count;
    unsigned array_size = sets > 1 ? (unsigned)sets : 0;
    mc_arena_mark mark = mc_arena_here(&task->arena);
    MYSQL_BIND *bindings = mc_arena_allocate(&task->arena, count * sizeof *bindings);
    for (size_t i = 0; i < count; i++)
        bindings[i] = bind_argument(task, arguments + i, count, sets);
    mysql_stmt_attr_set(self->handle, STMT_ATTR_ARRAY_SIZE, &array_size);
    bool done = (count == 0 || mysql_stmt_bind_param(self->handle, bindings) == 0) &&
                mysql_stmt_execute(self->handle) == 0;
    mc_arena_release(&task->arena, mark);
    return check(self, task, done);
}

/* A CALL has further results, and its failure comes after them. */
static void skip_other_results(mc_mysql_statement *self, mc_task *task) {
    while (mysql_stmt_more_results(self->handle) &&
           check(self, task, mysql_stmt_next_result(self->handle) <= 0))
        if (mysql_stmt_field_count(self->handle) > 0 &&
            check(self, task, mysql_stmt_store_result(self->handle) == 0))
            mysql_stmt_free_result(self->handle);
}

void mc_mysql_start(mc_db_statement *base, mc_task *task, const mc_any *arguments, size_t sets) {
    mc_mysql_statement *self = (mc_mysql_statement *)base;
    if (!execute(self, task, arguments, sets))
        return;
    if (mysql_stmt_field_count(self->handle) == 0) {
        base->has_changed = mysql_stmt_affected_rows(self->handle) > 0;
        skip_other_results(self, task);
        return;
    }
    if (!base->columns)
        describe(self);
    base->has_rows = true;
    if (mysql_stmt_field_count(self->handle) != base->column_count)
        mc_db_fail(base->session, task, MC_DB_TROUBLE, "the query's columns have changed since it last ran");
    else
        check(self, task, mysql_stmt_bind_result(self->handle, self->bindings) == 0);
}

/* Values */

static void fetch_long_texts(mc_mysql_statement *self, mc_task *task) {
    for (unsigned i = 0; i < self->base.column_count; i++) {
        MYSQL_BIND *binding = &self->bindings[i];
        cell *own = &self->cells[i];
        if (binding->buffer_type != MYSQL_TYPE_STRING || own->is_null || own->size <= binding->buffer_length)
            continue;
        binding->buffer = mc_buffer_room(&own->text, own->size);
        binding->buffer_length = own->size;
        check(self, task, mysql_stmt_fetch_column(self->handle, binding, i, 0) == 0);
    }
}

/* A date such as 0000-00-00 comes as text, which a string takes and a date refuses. */
static mc_any time_of(cell *own, const mc_db_column *column) {
    const MYSQL_TIME *time = &own->time;
    int year = (int)time->year, month = (int)time->month, day = (int)time->day;
    if (!mc_date_exists(year, month, day)) {
        own->text.size = 0;
        mc_buffer_printf(&own->text, "%04d-%02d-%02d", year, month, day);
        return mc_db_text(own->text.data, own->text.size);
    }
    mc_date date = mc_date_of(year, month, day);
    if (column->type.kind == MC_KIND_DATE)
        return (mc_any){.kind = MC_KIND_DATE, .present = true, .as_date = date};
    mc_datetime value = mc_date_to_datetime(date) +
                        mc_time_of((int)time->hour, (int)time->minute, (int)time->second) +
                        (int64_t)time->second_part;
    if (column->native == MYSQL_TYPE_TIMESTAMP)
        value = mc_zone_to_local(mc_job_zone(), value);
    return (mc_any){.kind = MC_KIND_DATETIME, .present = true, .as_datetime = value};
}

static mc_any bits_of(const cell *own) {
    mc_any value = {.kind = MC_KIND_DECIMAL, .present = true, .as_decimal = {0}};
    for (size_t i = 0; i < own->size && i < sizeof(uint64_t); i++)
        value.as_decimal.units = value.as_decimal.units << 8 | (unsigned char)own->text.data[i];
    return value;
}

static mc_any value_of(cell *own, const mc_db_column *column) {
    if (own->is_null)
        return (mc_any){0};
    if (column->native == MYSQL_TYPE_BIT)
        return bits_of(own);
    switch (column->type.kind) {
    case MC_KIND_INT:
    case MC_KIND_LONG:
        return (mc_any){.kind = MC_KIND_LONG, .present = true, .as_long = (int64_t)own->integer};
    case MC_KIND_FLOAT:
        return (mc_any){.kind = MC_KIND_FLOAT, .present = true, .as_float = own->single};
    case MC_KIND_DOUBLE:
        return (mc_any){.kind = MC_KIND_DOUBLE, .present = true, .as_double = own->floating};
    case MC_KIND_DATE:
    case MC_KIND_DATETIME:
        return time_of(own, column);
    default:
        return mc_db_text(own->text.data, own->size);
    }
}

size_t mc_mysql_fetch(mc_db_statement *base, mc_task *task, mc_buffer *out, size_t size) {
    mc_mysql_statement *self = (mc_mysql_statement *)base;
    size_t rows = 0;
    for (; out->size < size; rows++) {
        int status = mysql_stmt_fetch(self->handle);
        if (status == MYSQL_DATA_TRUNCATED)
            fetch_long_texts(self, task);
        if (task->failed || status == MYSQL_NO_DATA || !check(self, task, status != 1)) {
            base->has_rows = false;
            skip_other_results(self, task);
            break;
        }
        for (size_t i = 0; i < base->column_count; i++) {
            mc_any value = value_of(&self->cells[i], &base->columns[i]);
            mc_db_pack(out, &value, 1);
        }
        /* Buffers have grown. Some releases of the library clear the sizes here, so the row came first. */
        if (status == MYSQL_DATA_TRUNCATED)
            check(self, task, mysql_stmt_bind_result(self->handle, self->bindings) == 0);
    }
    return rows;
}
