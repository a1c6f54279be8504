#include "formats/postgres/binary.h"

#include "formats/postgres/numeric.h"
#include "formats/postgres/wire.h"
#include "values/dates/zone.h"
#include "values/text.h"

/* The catalogue's fixed numbers. */
enum {
    BOOL = 16,
    NAME = 19,
    INT8 = 20,
    INT2 = 21,
    INT4 = 23,
    TEXT = 25,
    JSON = 114,
    FLOAT4 = 700,
    FLOAT8 = 701,
    BPCHAR = 1042,
    VARCHAR = 1043,
    DATE = 1082,
    TIMESTAMP = 1114,
    TIMESTAMPTZ = 1184,
    NUMERIC = 1700,
};

enum { EPOCH = 10957 /* 2000-01-01 */, MODIFIER_BASE = 4 };

static const uint32_t types[] = {BOOL, INT4, INT8, FLOAT4, FLOAT8, NUMERIC, 0, DATE, TIMESTAMP};

uint32_t mc_pg_type_of(mc_kind kind) {
    return kind <= MC_KIND_DATETIME ? types[kind] : 0;
}

void mc_pg_describe(mc_db_column *column, uint32_t type, int modifier) {
    int sizes = modifier - MODIFIER_BASE;
    column->native = type;
    column->type = (mc_type){.kind = MC_KIND_TEXT};
    for (mc_kind kind = MC_KIND_BOOL; kind <= MC_KIND_DATETIME; kind++)
        if (types[kind] == type)
            column->type.kind = kind;
    if (type == INT2)
        mc_db_column_holds_bits(column, 16, true);
    if (type == TIMESTAMP || type == TIMESTAMPTZ)
        mc_db_column_holds_second_digits(column, modifier);
    if ((type == VARCHAR || type == BPCHAR) && sizes > 0)
        column->type.length = sizes;
    if (type == NUMERIC && sizes > 0) {
        column->type.precision = sizes >> 16;
        column->type.scale = ((sizes & 0x7FF) ^ 0x400) - 0x400; /* 11 bits with a sign */
    }
}

bool mc_pg_is_known(const mc_db_column *column) {
    uint32_t type = column->native;
    return column->type.kind != MC_KIND_TEXT || type == TEXT || type == VARCHAR || type == BPCHAR ||
           type == NAME || type == JSON;
}

static char *encode_value(char *out, uint32_t type, const mc_any *value) {
    switch (type) {
    case BOOL:
        *out = value->as_bool;
        return out + 1;
    case INT2:
        return mc_pg_put_16(out, (uint16_t)value->as_int);
    case INT4:
    case FLOAT4:
        return mc_pg_put_32(out, (uint32_t)value->as_int);
    case INT8:
    case FLOAT8:
        return mc_pg_put_64(out, (uint64_t)value->as_long);
    case NUMERIC:
        return mc_pg_put_numeric(out, value->as_decimal);
    case DATE:
        return mc_pg_put_32(out, (uint32_t)(value->as_date - EPOCH));
    case TIMESTAMP:
        return mc_pg_put_64(out, (uint64_t)(value->as_datetime - EPOCH * MC_DAY));
    case TIMESTAMPTZ:
        return mc_pg_put_64(
            out, (uint64_t)(mc_zone_to_instant(mc_job_zone(), value->as_datetime) - EPOCH * MC_DAY));
    default:
        return mc_text_copy(out, value->as_text);
    }
}

void mc_pg_encode(const mc_db_load *load, const mc_any *values, mc_buffer *out) {
    size_t room = sizeof(uint16_t);
    for (const mc_any *value = values; value < values + load->column_count; value++)
        room += sizeof(uint32_t) +
                (value->present && value->kind == MC_KIND_TEXT ? value->as_text.size : MC_PG_NUMERIC_ROOM);
    char *at = mc_pg_put_16(mc_buffer_room(out, room), (uint16_t)load->column_count);
    for (size_t i = 0; i < load->column_count; i++) {
        char *start = at + sizeof(uint32_t);
        char *end = values[i].present ? encode_value(start, load->columns[i].native, &values[i]) : start;
        mc_pg_put_32(at, values[i].present ? (uint32_t)(end - start) : MC_PG_NULL);
        at = end;
    }
    out->size = (size_t)(at - out->data);
}

/* The sums wrap for `infinity`, which leaves it outside the calendar all the same. */
static void decode_value(mc_task *task, uint32_t type, mc_text bytes, mc_any *value) {
    switch (type) {
    case BOOL:
        value->as_bool = *bytes.data != 0;
        break;
    case INT2:
        value->as_int = (int16_t)mc_pg_get_16(bytes.data);
        break;
    case INT4:
    case FLOAT4:
        value->as_int = (int32_t)mc_pg_get_32(bytes.data);
        break;
    case INT8:
    case FLOAT8:
        value->as_long = (int64_t)mc_pg_get_64(bytes.data);
        break;
    case NUMERIC:
        mc_pg_get_numeric(task, bytes, value);
        break;
    case DATE:
        value->as_date = (mc_date)(mc_pg_get_32(bytes.data) + EPOCH);
        break;
    case TIMESTAMP:
    case TIMESTAMPTZ:
        value->as_datetime = (mc_datetime)(mc_pg_get_64(bytes.data) + EPOCH * MC_DAY);
        if (type == TIMESTAMPTZ && value->as_datetime >= (MC_FIRST_DATE - 1) * MC_DAY &&
            value->as_datetime < (MC_LAST_DATE + 2) * MC_DAY)
            value->as_datetime = mc_zone_to_local(mc_job_zone(), value->as_datetime);
        break;
    default:
        value->as_text = bytes;
    }
}

const char *mc_pg_decode(const mc_db_statement *statement, mc_task *task, const char *row, mc_any *values) {
    row += sizeof(uint16_t);
    for (size_t i = 0; i < statement->column_count; i++) {
        uint32_t size = mc_pg_get_32(row);
        row += sizeof size;
        values[i].kind = statement->columns[i].type.kind;
        values[i].present = size != MC_PG_NULL;
        if (!values[i].present)
            continue;
        decode_value(task, statement->columns[i].native, (mc_text){row, size}, &values[i]);
        row += size;
    }
    return row;
}
