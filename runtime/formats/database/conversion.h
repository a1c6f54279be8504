/* A value changes its type by way of its plain text, so the rules are those for a field of a file. */
#ifndef MC_FORMATS_DATABASE_CONVERSION_H
#define MC_FORMATS_DATABASE_CONVERSION_H

#include "formats/database/column.h"
#include "values/decimal.h"
#include "values/text.h"
#include <float.h>

static inline mc_text mc_db_plain_text(mc_task *task, const mc_any *value) {
    return mc_scalar_to_text(task, value->kind, &value->as_decimal);
}

static inline bool mc_db_convert(mc_task *task, const mc_any *value, const mc_type *type, void *slot) {
    mc_text text = value->kind == MC_KIND_BOOL && type->kind != MC_KIND_TEXT
                       ? mc_text_of(value->as_bool ? "1" : "0")
                       : mc_db_plain_text(task, value);
    return mc_column_parse(task, &(mc_column){.field = &(mc_field){0}, .type = type}, text, slot);
}

/* Whether the units have at most so many digits. */
static inline bool mc_db_has_digits(mc_decimal value, int digits) {
    return digits >= MC_DECIMAL_DIGITS ||
           mc_units_magnitude(value.units) < mc_wide_power_of_ten(digits > 0 ? digits : 0);
}

static inline bool mc_db_is_float(double number) {
    return number >= -FLT_MAX && number <= FLT_MAX && (float)number == number;
}

/* The common changes of kind that lose nothing, without the way through text. */
static inline void mc_db_widen(mc_any *value, const mc_type *type) {
    bool is_integer = value->kind == MC_KIND_INT || value->kind == MC_KIND_LONG;
    int64_t integer = value->kind == MC_KIND_INT ? value->as_int : is_integer ? value->as_long : 0;
    if (is_integer && type->kind == MC_KIND_INT && integer == (int32_t)integer)
        value->as_int = (int32_t)integer;
    else if (is_integer && type->kind == MC_KIND_LONG)
        value->as_long = integer;
    else if (is_integer && type->kind == MC_KIND_DECIMAL)
        value->as_decimal = mc_decimal_of(integer, 0);
    else if (is_integer && type->kind == MC_KIND_BOOL && (integer == 0 || integer == 1))
        value->as_bool = integer;
    else if (value->kind == MC_KIND_BOOL && type->kind == MC_KIND_INT)
        value->as_int = value->as_bool ? 1 : 0;
    else if (value->kind == MC_KIND_DOUBLE && type->kind == MC_KIND_FLOAT && mc_db_is_float(value->as_double))
        value->as_float = (float)value->as_double;
    else if (value->kind == MC_KIND_DATE && type->kind == MC_KIND_DATETIME)
        value->as_datetime = mc_date_to_datetime(value->as_date);
    else
        return;
    value->kind = type->kind;
}

#endif
