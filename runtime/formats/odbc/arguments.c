/* Arguments as arrays, one for each `?`. Text goes as UTF-16, the only form that no locale changes. */
#include "formats/odbc/session.h"

#include "values/print.h"
#include "values/text.h"
#include <unistr.h>

enum { LONGEST_SHORT_TEXT = 4000, SECOND_DIGITS = 6, DATE_SIZE = 10, DATETIME_SIZE = 26 };

typedef struct parameter {
    SQLSMALLINT c_type, sql_type, decimals;
    SQLULEN size;
    size_t width; /* of an item of the array */
} parameter;

/* The values of one `?` have one kind, or else go as their text. */
typedef struct series {
    const mc_any *first;
    size_t stride, count;
} series;

static mc_kind kind_of(series values) {
    const mc_any *seen = NULL;
    for (size_t i = 0; i < values.count; i++) {
        const mc_any *value = &values.first[i * values.stride];
        if (value->present && seen && seen->kind != value->kind)
            return MC_KIND_TEXT;
        seen = value->present ? value : seen;
    }
    return (seen ? seen : values.first)->kind;
}

static parameter for_decimals(series values) {
    int scale = 0;
    for (size_t i = 0; i < values.count; i++) {
        const mc_any *value = &values.first[i * values.stride];
        if (value->present && value->as_decimal.scale > scale)
            scale = value->as_decimal.scale;
    }
    return (parameter){SQL_C_CHAR, SQL_DECIMAL, (SQLSMALLINT)scale, MC_DECIMAL_DIGITS, MC_PRINT_ROOM};
}

static parameter for_texts(series values) {
    size_t longest = 1;
    for (size_t i = 0; i < values.count; i++) {
        const mc_any *value = &values.first[i * values.stride];
        size_t size = !value->present ? 0 : value->kind == MC_KIND_TEXT ? value->as_text.size : MC_PRINT_ROOM;
        longest = size > longest ? size : longest;
    }
    return (parameter){SQL_C_WCHAR, longest > LONGEST_SHORT_TEXT ? SQL_WLONGVARCHAR : SQL_WVARCHAR, 0,
                       longest, (longest + 1) * sizeof(SQLWCHAR)};
}

static parameter parameter_for(series values, mc_kind kind) {
    static const parameter fixed[] = {
        [MC_KIND_BOOL] = {SQL_C_BIT, SQL_BIT, 0, 1, sizeof(bool)},
        [MC_KIND_INT] = {SQL_C_SLONG, SQL_INTEGER, 0, 10, sizeof(int32_t)},
        [MC_KIND_LONG] = {SQL_C_SBIGINT, SQL_BIGINT, 0, 19, sizeof(int64_t)},
        [MC_KIND_FLOAT] = {SQL_C_FLOAT, SQL_REAL, 0, 7, sizeof(float)},
        [MC_KIND_DOUBLE] = {SQL_C_DOUBLE, SQL_DOUBLE, 0, 15, sizeof(double)},
        [MC_KIND_DATE] = {SQL_C_CHAR, SQL_TYPE_DATE, 0, DATE_SIZE, MC_PRINT_ROOM},
        [MC_KIND_DATETIME] = {SQL_C_CHAR, SQL_TYPE_TIMESTAMP, SECOND_DIGITS, DATETIME_SIZE, MC_PRINT_ROOM},
    };
    return kind == MC_KIND_DECIMAL                         ? for_decimals(values)
           : kind < MC_KIND_RECORD && kind != MC_KIND_TEXT ? fixed[kind]
                                                           : for_texts(values);
}

static size_t put_value(mc_task *task, const parameter *how, const mc_any *value, char *out) {
    if (how->c_type == SQL_C_CHAR) {
        char *end = mc_print_scalar(out, value->kind, &value->as_decimal);
        *end = '\0';
        return (size_t)(end - out);
    }
    if (how->c_type != SQL_C_WCHAR) {
        memcpy(out, &value->as_decimal, how->width);
        return how->width;
    }
    mc_text text = mc_scalar_to_text(task, value->kind, &value->as_decimal);
    size_t units = text.size ? how->size : 0;
    if (text.size)
        u8_to_u16((const uint8_t *)text.data, text.size, (uint16_t *)out, &units);
    return units * sizeof(SQLWCHAR);
}

static bool bind_series(mc_odbc_statement *self, mc_task *task, size_t number, series values) {
    parameter how = parameter_for(values, kind_of(values));
    char *items = mc_arena_zeroed(&task->arena, values.count * how.width);
    SQLLEN *sizes = mc_arena_allocate(&task->arena, values.count * sizeof *sizes);
    for (size_t i = 0; i < values.count; i++) {
        const mc_any *value = &values.first[i * values.stride];
        sizes[i] =
            value->present ? (SQLLEN)put_value(task, &how, value, items + i * how.width) : SQL_NULL_DATA;
    }
    return mc_odbc_check(self, task,
                         SQLBindParameter(self->handle, (SQLUSMALLINT)number, SQL_PARAM_INPUT, how.c_type,
                                          how.sql_type, how.size, how.decimals, items, (SQLLEN)how.width,
                                          sizes));
}

bool mc_odbc_has_refusal(const SQLUSMALLINT *outcomes, size_t sets) {
    for (size_t i = 0; i < sets; i++)
        if (outcomes[i] == SQL_PARAM_ERROR)
            return true;
    return false;
}

/* A driver may report the failure of some sets as a success with a warning. On SQL Server, the first count of
   rows may be that of a trigger. */
const SQLUSMALLINT *mc_odbc_execute(mc_odbc_statement *self, mc_task *task, const mc_any *arguments,
                                    size_t sets) {
    size_t count = self->base.argument_count;
    SQLUSMALLINT *outcomes = mc_arena_zeroed(&task->arena, sets * sizeof *outcomes);
    mc_odbc_check(self, task, SQLSetStmtAttr(self->handle, SQL_ATTR_PARAMSET_SIZE, (SQLPOINTER)sets, 0));
    mc_odbc_check(self, task, SQLSetStmtAttr(self->handle, SQL_ATTR_PARAM_STATUS_PTR, outcomes, 0));
    for (size_t i = 0; i < count && !task->failed; i++)
        bind_series(self, task, i + 1, (series){arguments + i, count, sets});
    SQLRETURN code = task->failed ? SQL_NO_DATA : SQLExecute(self->handle);
    if (code == SQL_SUCCESS_WITH_INFO && mc_odbc_has_refusal(outcomes, sets))
        code = SQL_ERROR;
    SQLLEN changes = 0;
    if (mc_odbc_check(self, task, code) && code != SQL_NO_DATA)
        SQLRowCount(self->handle, &changes);
    self->base.has_changed = changes > 0 && self->base.session->dialect->product != MC_DB_SQL_SERVER;
    return outcomes;
}
