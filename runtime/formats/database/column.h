/* A database's columns, and the exact way of values into and out of them. */
#ifndef MC_FORMATS_DATABASE_COLUMN_H
#define MC_FORMATS_DATABASE_COLUMN_H

#include "values/calendar.h"
#include "values/column.h"
#include <string.h>

typedef struct mc_db_column {
    const char *name;
    /* A type that the language lacks is text. A precision may pass 38 and a scale be negative. A float or a
       double with a precision is rounded to its scale. */
    mc_type type;
    int64_t least, most; /* of an int or a long, if `most` is not 0 */
    int64_t tick;        /* the microseconds between two datetimes, if not 0 */
    /* For text that the database reads as another type. */
    size_t most_bytes;   /* if not 0 */
    bool has_scale;      /* it rounds each number in the text to the type's scale */
    const char *members; /* of an enum or a set, in quotes, where a number would pick one of them */
    bool untyped;        /* it keeps any value as it is */
    bool is_key;
    uint32_t native; /* the driver's */
} mc_db_column;

/* Makes it an int or a long of so many bits. */
void mc_db_column_holds_bits(mc_db_column *column, int bits, bool is_signed);
void mc_db_column_holds_second_digits(mc_db_column *column, int digits);
void mc_db_column_holds_years(mc_db_column *column); /* as MySQL's YEAR does */

/* The column for a field, by the rules for a header; or NULL and a fault. `owner` is for messages. */
const mc_db_column *mc_db_find_column(mc_task *task, const mc_db_column *columns, size_t count,
                                      const mc_field *field, const char *owner);

/* Puts a value of `from` in the slot of `to`, or fails. Text must be followed by MC_SCAN_SLACK bytes. */
bool mc_db_read_value(mc_task *task, const mc_db_column *from, const mc_any *value, const mc_column *to,
                      void *slot);

/* Drops what the column has no digits for: numbers are rounded half up, and a date loses its time. */
void mc_db_round_value(mc_task *task, mc_any *value, const mc_db_column *to);

/* Gives a value of `from` the kind of `to`, or fails because `to` cannot hold it exactly. */
bool mc_db_fit_value(mc_task *task, const mc_column *from, mc_any *value, const mc_db_column *to);

/* A row error that shows the value and then the cause. */
bool mc_db_refuse_value(mc_task *task, const mc_any *value, const char *cause) __attribute__((cold));

static inline mc_any mc_db_text(const char *data, size_t size) {
    return (mc_any){.kind = MC_KIND_TEXT, .present = true, .as_text = {data, size}};
}

/* False only for a date or a datetime outside the years 1 to 9999, which databases can hold. */
static inline bool mc_db_is_in_calendar(const mc_any *value) {
    if (value->kind == MC_KIND_DATE)
        return value->as_date >= MC_FIRST_DATE && value->as_date <= MC_LAST_DATE;
    return value->kind != MC_KIND_DATETIME || mc_datetime_in_range(value->as_datetime);
}

/* A copy of constant size costs a move or two, where one of variable size costs a call. */
static inline void mc_db_copy_value(void *to, const void *from, mc_kind kind) {
    switch (kind) {
    case MC_KIND_BOOL:
        memcpy(to, from, sizeof(bool));
        break;
    case MC_KIND_INT:
    case MC_KIND_FLOAT:
    case MC_KIND_DATE:
        memcpy(to, from, sizeof(int32_t));
        break;
    case MC_KIND_TEXT:
        memcpy(to, from, sizeof(mc_text));
        break;
    case MC_KIND_DECIMAL:
        memcpy(to, from, sizeof(mc_decimal));
        break;
    default:
        memcpy(to, from, sizeof(int64_t));
    }
}

static inline void mc_db_take_field(mc_any *value, const mc_field *field, const void *row) {
    const char *slot = (const char *)row + field->offset;
    value->kind = field->type.kind;
    value->present = !field->type.nullable || slot[mc_value_sizes[value->kind]];
    mc_db_copy_value(&value->as_decimal, slot, value->kind);
}

#endif
