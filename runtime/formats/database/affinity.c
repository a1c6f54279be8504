#include "formats/database/affinity.h"

#include "values/decimal.h"
#include "values/numeral.h"
#include "values/print.h"
#include "values/scan.h"
#include "values/text.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { KEEPS_TEXT, MAKES_NUMBERS };

static bool has(const char *declared, const char *word) {
    return strcasestr(declared, word);
}

static int number_after(const char *declared, char mark) {
    const char *at = strchr(declared, mark);
    long number = at ? strtol(at + 1, NULL, 10) : 0;
    return number > 0 && number <= INT32_MAX ? (int)number : 0;
}

static mc_kind kind_of(const char *declared, bool keeps_text) {
    if (has(declared, "INT"))
        return MC_KIND_LONG;
    if (has(declared, "DEC") || has(declared, "NUM"))
        return MC_KIND_DECIMAL;
    if (keeps_text)
        return MC_KIND_TEXT;
    if (has(declared, "REAL") || has(declared, "FLOA") || has(declared, "DOUB"))
        return MC_KIND_DOUBLE;
    if (has(declared, "DATETIME") || has(declared, "TIMESTAMP"))
        return MC_KIND_DATETIME;
    return has(declared, "DATE") ? MC_KIND_DATE : has(declared, "BOOL") ? MC_KIND_BOOL : MC_KIND_TEXT;
}

void mc_affinity_describe(mc_db_column *column, const char *declared) {
    declared = declared ? declared : "";
    bool keeps_text = has(declared, "CHAR") || has(declared, "CLOB") || has(declared, "TEXT");
    *column = (mc_db_column){
        .name = column->name, .type.kind = kind_of(declared, keeps_text), .is_key = column->is_key};
    column->untyped = column->type.kind == MC_KIND_TEXT && !keeps_text;
    column->native = keeps_text || !*declared || has(declared, "BLOB") ? KEEPS_TEXT : MAKES_NUMBERS;
    if (column->type.kind == MC_KIND_TEXT && keeps_text)
        column->type.length = number_after(declared, '(');
    if (column->type.kind == MC_KIND_DECIMAL) {
        column->type.precision = number_after(declared, '(');
        column->type.scale = number_after(declared, ',');
    }
}

static void make_text(mc_task *task, mc_any *value) {
    mc_text text = mc_scalar_to_text(task, value->kind, &value->as_decimal);
    *value = mc_db_text(text.data, text.size);
}

static void make_long(mc_any *value, int64_t number) {
    value->kind = MC_KIND_LONG;
    value->as_long = number;
}

/* The double that prints as the float does. */
static void make_double(mc_any *value) {
    char text[MC_PRINT_ROOM];
    mc_scan_double(text, (size_t)(mc_print_float(text, value->as_float) - text), &value->as_double);
    value->kind = MC_KIND_DOUBLE;
}

/* Whether there is a long or a double that reads back as the same number. */
static bool make_number(mc_any *value) {
    mc_decimal number = value->as_decimal;
    if (mc_units_magnitude(number.units) >= mc_powers_of_ten[DBL_DIG])
        number = mc_decimal_strip_zeros(number, 0);
    if (number.scale == 0 && mc_decimal_is_narrow(number)) {
        make_long(value, (int64_t)number.units);
        return true;
    }
    if (mc_units_magnitude(number.units) >= mc_powers_of_ten[DBL_DIG])
        return false;
    value->kind = MC_KIND_DOUBLE;
    value->as_double = mc_decimal_to_double(number);
    return true;
}

static bool admit_decimal(mc_task *task, const mc_db_column *column, mc_any *value) {
    bool is_for_text = column && !column->untyped && column->native == KEEPS_TEXT;
    if (!is_for_text && make_number(value))
        return true;
    if (column && column->native == MAKES_NUMBERS)
        return mc_db_refuse_value(task, value, "SQLite keeps 15 digits of a number; declare it DECIMAL_TEXT");
    const mc_type *type = is_for_text ? &column->type : NULL;
    if (type && type->precision && type->precision <= MC_DECIMAL_DIGITS && type->scale <= type->precision)
        value->as_decimal = mc_decimal_fit(task, value->as_decimal, type->precision, type->scale);
    make_text(task, value);
    return !task->failed;
}

bool mc_affinity_admit(const mc_db_session *session, mc_task *task, const mc_db_column *column,
                       mc_any *value) {
    mc_numeral numeral;
    switch (value->kind) {
    case MC_KIND_BOOL:
        make_long(value, value->as_bool);
        return true;
    case MC_KIND_INT:
        make_long(value, value->as_int);
        return true;
    case MC_KIND_LONG:
        return true;
    case MC_KIND_FLOAT:
        make_double(value);
        return mc_affinity_admit(session, task, column, value);
    case MC_KIND_DOUBLE:
        return !isnan(value->as_double) || mc_db_refuse_value(task, value, "SQLite would make it null");
    case MC_KIND_DECIMAL:
        return admit_decimal(task, column, value);
    case MC_KIND_TEXT:
        return !column || column->native == KEEPS_TEXT ||
               !mc_numeral_split(mc_text_without_blanks(value->as_text), &numeral) ||
               mc_db_refuse_value(task, value, "SQLite would make it a number; declare it TEXT");
    default:
        make_text(task, value);
        return true;
    }
}
