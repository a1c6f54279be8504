/* A result's columns and values. Decimals and times come as text, which keeps all of their digits. */
#include "formats/odbc/session.h"

#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include <strings.h>
#include <unistr.h>

enum { NAME_ROOM = 1024, FIRST_ROOM = 1024 };

static void describe_type(mc_db_column *column, SQLSMALLINT type, int size, int decimals, bool is_signed) {
    column->type = (mc_type){.kind = MC_KIND_TEXT};
    switch (type) {
    case SQL_BIT:
        column->type.kind = MC_KIND_BOOL;
        break;
    case SQL_TINYINT:
    case SQL_SMALLINT:
        mc_db_column_holds_bits(column, type == SQL_TINYINT ? 8 : 16, is_signed);
        break;
    case SQL_INTEGER:
    case SQL_BIGINT:
        mc_db_column_holds_bits(column, type == SQL_INTEGER ? 32 : 64, is_signed);
        break;
    case SQL_REAL:
        column->type.kind = MC_KIND_FLOAT;
        break;
    case SQL_FLOAT:
    case SQL_DOUBLE:
        column->type.kind = MC_KIND_DOUBLE;
        break;
    case SQL_DECIMAL:
    case SQL_NUMERIC:
        column->type = (mc_type){MC_KIND_DECIMAL, .precision = size, .scale = decimals};
        break;
    case SQL_TYPE_DATE:
        column->type.kind = MC_KIND_DATE;
        break;
    case SQL_TYPE_TIMESTAMP:
        mc_db_column_holds_second_digits(column, decimals);
        break;
    case SQL_CHAR:
    case SQL_VARCHAR:
    case SQL_WCHAR:
    case SQL_WVARCHAR:
        column->type.length = size;
        break;
    default:
        break;
    }
}

/* Where the driver's account of a type would lose digits. */
static void correct_type(mc_db_column *column, mc_db_product product, const char *name) {
    if (product == MC_DB_SQLITE || (product == MC_DB_POSTGRES && strcmp(name, "money") == 0))
        column->type = (mc_type){.kind = MC_KIND_TEXT};
    if (product == MC_DB_ORACLE && column->type.kind == MC_KIND_DOUBLE && !strcasestr(name, "binary"))
        column->type = (mc_type){.kind = MC_KIND_DECIMAL}; /* a NUMBER without a precision */
    if (product == MC_DB_SQL_SERVER && strcmp(name, "smalldatetime") == 0)
        column->tick = mc_time_of(0, 1, 0);
    if (product == MC_DB_SQL_SERVER && strcmp(name, "datetime") == 0)
        column->native = MC_ODBC_COARSE_DATETIME;
}

static void describe_column(mc_odbc_statement *self, mc_task *task, SQLUSMALLINT number) {
    mc_db_column *column = &self->base.columns[number - 1];
    char name[NAME_ROOM] = "", type_name[NAME_ROOM] = "";
    SQLSMALLINT type = 0, decimals = 0, ignored;
    SQLULEN size = 0;
    SQLLEN is_unsigned = SQL_FALSE;
    mc_odbc_check(self, task,
                  SQLDescribeCol(self->handle, number, (SQLCHAR *)name, sizeof name, &ignored, &type, &size,
                                 &decimals, &ignored));
    SQLColAttribute(self->handle, number, SQL_DESC_UNSIGNED, NULL, 0, NULL, &is_unsigned);
    SQLColAttribute(self->handle, number, SQL_DESC_TYPE_NAME, type_name, sizeof type_name, &ignored, NULL);
    column->name = mc_sql_copy(&self->base.memory, name);
    describe_type(column, strcasecmp(type_name, "bool") == 0 ? SQL_BIT : type,
                  size < INT32_MAX ? (int)size : 0, decimals, is_unsigned != SQL_TRUE);
    correct_type(column, self->base.session->dialect->product, type_name);
}

void mc_odbc_describe(mc_odbc_statement *self, mc_task *task) {
    SQLSMALLINT count = 0;
    if (mc_odbc_check(self, task, SQLNumResultCols(self->handle, &count)))
        mc_db_make_columns(&self->base, (size_t)count);
    for (SQLSMALLINT i = 0; i < count; i++)
        describe_column(self, task, (SQLUSMALLINT)(i + 1));
}

/* A long value comes in parts, each of which fills the room but for a terminator. False for null. */
static bool get_text(mc_odbc_statement *self, mc_task *task, SQLUSMALLINT number, bool is_wide) {
    size_t terminator = is_wide ? sizeof(SQLWCHAR) : 1;
    self->text.size = 0;
    for (size_t room = FIRST_ROOM;; room *= 2) {
        SQLLEN size = 0;
        SQLRETURN code = SQLGetData(self->handle, number, is_wide ? SQL_C_WCHAR : SQL_C_CHAR,
                                    mc_buffer_room(&self->text, room), (SQLLEN)room, &size);
        if (!mc_odbc_check(self, task, code) || size == SQL_NULL_DATA)
            return false;
        if (code == SQL_NO_DATA)
            return true;
        bool has_more = size == SQL_NO_TOTAL || (size_t)size > room - terminator;
        self->text.size += has_more ? room - terminator : (size_t)size;
        if (!has_more)
            return true;
    }
}

/* Half a surrogate pair becomes a byte that is not UTF-8, and so a row error. */
static mc_any narrow(mc_task *task, const mc_buffer *wide) {
    enum { GROWTH = 3 };
    size_t units = wide->size / sizeof(SQLWCHAR), size = units * GROWTH;
    char *text = mc_arena_room(&task->arena, size);
    if (units && !u16_to_u8((const uint16_t *)wide->data, units, (uint8_t *)text, &size))
        return mc_db_text("\xFF", 1);
    return mc_db_text(text, size);
}

static mc_any get_value(mc_odbc_statement *self, mc_task *task, SQLUSMALLINT number) {
    static const SQLSMALLINT c_types[] = {SQL_C_BIT, SQL_C_SLONG, SQL_C_SBIGINT, SQL_C_FLOAT, SQL_C_DOUBLE};
    mc_any value = {.kind = self->base.columns[number - 1].type.kind};
    if (value.kind <= MC_KIND_DOUBLE) {
        SQLLEN size = SQL_NULL_DATA;
        mc_odbc_check(
            self, task,
            SQLGetData(self->handle, number, c_types[value.kind], &value.as_decimal, sizeof(int64_t), &size));
        value.present = size != SQL_NULL_DATA;
        return value;
    }
    if (!get_text(self, task, number, value.kind == MC_KIND_TEXT))
        return value;
    return value.kind == MC_KIND_TEXT ? narrow(task, &self->text)
                                      : mc_db_text(self->text.data, self->text.size);
}

void mc_odbc_pack_row(mc_odbc_statement *self, mc_task *task, mc_buffer *out) {
    for (size_t i = 0; i < self->base.column_count && !task->failed; i++) {
        mc_any value = get_value(self, task, (SQLUSMALLINT)(i + 1));
        if (self->is_tagged && value.present)
            value = mc_odbc_untag(value.as_text);
        mc_db_pack(out, &value, 1);
    }
}
