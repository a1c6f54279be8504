/* From a row's values to what a table's columns hold. */
#include "formats/database/conversion.h"

#include "formats/database/sql.h"
#include "values/numeral.h"
#include <inttypes.h>
#include <stdio.h>

static bool is_floating(mc_kind kind) {
    return kind == MC_KIND_FLOAT || kind == MC_KIND_DOUBLE;
}

bool mc_db_refuse_value(mc_task *task, const mc_any *value, const char *cause) {
    mc_text text = mc_db_plain_text(task, value);
    mc_fail(task, "overflow", "the table's column cannot hold %s: %s", mc_show(task, text.data, text.size),
            cause);
    return false;
}

__attribute__((cold)) static bool refuse_limit(mc_task *task, const mc_any *value, int limit,
                                               const char *unit) {
    char cause[80];
    snprintf(cause, sizeof cause, "it takes %d %s", limit, unit);
    return mc_db_refuse_value(task, value, cause);
}

/* Whether two texts spell one number, or one of them is a word such as NaN. */
static bool is_same_number(mc_text left, mc_text right) {
    mc_numeral a, b;
    mc_decimal x, y;
    if (!mc_numeral_split(mc_text_without_blanks(left), &a) || !mc_numeral_split(right, &b))
        return true;
    b.exponent -= a.exponent; /* brings both near 1, where a decimal can hold them */
    a.exponent = 0;
    return mc_numeral_to_decimal(&a, &x) == MC_FITS && mc_numeral_to_decimal(&b, &y) == MC_FITS &&
           mc_decimal_compare(x, y) == 0;
}

static bool change_kind(mc_task *task, const mc_column *from, mc_any *value, mc_kind kind) {
    mc_type type = {.kind = kind};
    mc_db_widen(value, &type);
    if (value->kind == kind)
        return true;
    mc_any changed = {.kind = kind, .present = true};
    if (kind == MC_KIND_TEXT)
        changed.as_text = mc_column_format(task, from, &value->as_decimal);
    else if (value->kind == MC_KIND_TEXT && mc_text_without_blanks(value->as_text).size == 0)
        return mc_db_refuse_value(task, value, "it is not for text");
    else if (!mc_db_convert(task, value, &type, &changed.as_decimal))
        return false;
    if (is_floating(kind) && !is_same_number(mc_db_plain_text(task, value), mc_db_plain_text(task, &changed)))
        return mc_db_refuse_value(task, value, "it would be rounded");
    *value = changed;
    return !task->failed;
}

static bool fit_decimal(mc_task *task, const mc_any *value, mc_decimal number, const mc_type *type) {
    int surplus = number.scale - type->scale;
    if (surplus > 0 && number.units != 0 &&
        (surplus > MC_DECIMAL_DIGITS ||
         mc_units_magnitude(number.units) % mc_wide_power_of_ten(surplus) != 0))
        return refuse_limit(task, value, type->scale, "decimals");
    return mc_db_has_digits(number, type->precision + surplus) ||
           refuse_limit(task, value, type->precision - type->scale, "digits before the point");
}

static mc_decimal decimal_of(mc_task *task, const mc_any *number) {
    return number->kind == MC_KIND_FLOAT    ? mc_float_to_decimal(task, number->as_float)
           : number->kind == MC_KIND_DOUBLE ? mc_double_to_decimal(task, number->as_double)
                                            : number->as_decimal;
}

static bool fit_floating(mc_task *task, const mc_any *value, const mc_type *type) {
    mc_decimal number = decimal_of(task, value);
    return !task->failed && fit_decimal(task, value, number, type);
}

static bool fit_integer(mc_task *task, const mc_any *value, int64_t number, const mc_db_column *column) {
    if (MC_LIKELY(column->most == 0 || (number >= column->least && number <= column->most)))
        return true;
    char cause[80];
    snprintf(cause, sizeof cause, "it takes %" PRId64 " to %" PRId64, column->least, column->most);
    return mc_db_refuse_value(task, value, cause);
}

static void round_number(mc_task *task, mc_any *value, const mc_type *type) {
    bool to_integer = type->kind == MC_KIND_INT || type->kind == MC_KIND_LONG;
    if (to_integer || (type->precision && type->scale >= 0)) {
        mc_decimal exact = decimal_of(task, value);
        int scale = to_integer ? 0 : type->scale;
        value->kind = MC_KIND_DECIMAL;
        value->as_decimal =
            exact.scale > scale ? mc_decimal_set_scale(task, exact, scale, MC_ROUND_HALF_UP) : exact;
    } else if (is_floating(type->kind) && value->kind != MC_KIND_FLOAT) {
        double near =
            value->kind == MC_KIND_DOUBLE ? value->as_double : mc_decimal_to_double(value->as_decimal);
        bool narrows = type->kind == MC_KIND_FLOAT && near >= -FLT_MAX && near <= FLT_MAX;
        *value = narrows ? (mc_any){.kind = MC_KIND_FLOAT, .present = true, .as_float = (float)near}
                         : (mc_any){.kind = MC_KIND_DOUBLE, .present = true, .as_double = near};
    }
}

void mc_db_round_value(mc_task *task, mc_any *value, const mc_db_column *to) {
    if (!value->present || to->untyped)
        return;
    if (is_floating(value->kind) || value->kind == MC_KIND_DECIMAL) {
        round_number(task, value, &to->type);
    } else if (value->kind == MC_KIND_DATETIME && to->type.kind == MC_KIND_DATE) {
        value->as_date = mc_datetime_to_date(value->as_datetime);
        value->kind = MC_KIND_DATE;
    } else if (value->kind == MC_KIND_DATETIME && to->tick) {
        mc_datetime later = value->as_datetime + to->tick / 2;
        value->as_datetime = later - (later % to->tick + to->tick) % to->tick;
    }
}

/* The most digits after any point, but for zeros at their end. */
static int most_decimals(mc_text text) {
    int most = 0, place = -1;
    for (size_t i = 0; i < text.size; i++) {
        place = text.data[i] == '.' ? 0 : place >= 0 && mc_is_digit(text.data[i]) ? place + 1 : -1;
        if (place > most && text.data[i] != '0')
            most = place;
    }
    return most;
}

static bool picks_member(mc_task *task, mc_text text, const char *members) {
    mc_numeral numeral;
    return mc_numeral_split(mc_text_without_blanks(text), &numeral) &&
           !strstr(members, mc_sql_printf(&task->arena, "'%.*s'", (int)text.size, text.data));
}

static bool fit_text(mc_task *task, const mc_any *value, const mc_db_column *to) {
    mc_text text = value->as_text;
    if (to->most_bytes && text.size > to->most_bytes)
        return refuse_limit(task, value, (int)to->most_bytes, to->most_bytes > 1 ? "bytes" : "byte");
    if (to->has_scale && most_decimals(text) > to->type.scale)
        return refuse_limit(task, value, to->type.scale, "decimals");
    if (to->members && picks_member(task, text, to->members))
        return mc_db_refuse_value(task, value, "it is none of the column's members");
    return !to->type.length || text.size <= (size_t)to->type.length ||
           mc_text_length(text) <= to->type.length ||
           refuse_limit(task, value, to->type.length, "characters");
}

bool mc_db_fit_value(mc_task *task, const mc_column *from, mc_any *value, const mc_db_column *to) {
    const mc_type *type = &to->type;
    if (!value->present) {
        value->kind = type->kind;
        if (to->is_key)
            mc_fail(task, "null", "the value is null, but it is part of the key");
        return !to->is_key;
    }
    if (to->untyped)
        return true;
    if (value->kind != type->kind && !change_kind(task, from, value, type->kind))
        return false;
    switch (type->kind) {
    case MC_KIND_INT:
        return fit_integer(task, value, value->as_int, to);
    case MC_KIND_LONG:
        return fit_integer(task, value, value->as_long, to);
    case MC_KIND_FLOAT:
    case MC_KIND_DOUBLE:
        return !type->precision || fit_floating(task, value, type);
    case MC_KIND_DECIMAL:
        return !type->precision || fit_decimal(task, value, value->as_decimal, type);
    case MC_KIND_TEXT:
        return fit_text(task, value, to);
    case MC_KIND_DATETIME:
        return !to->tick || value->as_datetime % to->tick == 0 ||
               (to->tick > mc_time_of(0, 0, 1)
                    ? mc_db_refuse_value(task, value, "it takes whole minutes")
                    : refuse_limit(task, value, 7 - mc_digit_count((uint64_t)to->tick),
                                   "decimals of a second"));
    default:
        return true;
    }
}
