#include "formats/edi/spelling.h"

#include "values/decimal.h"
#include "values/print.h"

static char *print_day(char *out, mc_date date) {
    mc_date_parts parts = mc_date_split(date);
    return mc_print_eight(out, (uint32_t)(parts.year * 10000 + parts.month * 100 + parts.day));
}

static char *print_moment(mc_task *task, char *out, mc_datetime value) {
    mc_time_parts time = mc_time_split(value);
    if (time.second || time.microsecond)
        mc_fail(task, "format",
                "the time has seconds, which CCYYMMDDHHMM cannot hold; add @format(\"yyyyMMddHHmmss\"), or "
                "@format(\"yyyyMMddHHmm\") to drop them");
    return mc_print_pair(mc_print_pair(print_day(out, mc_datetime_to_date(value)), time.hour), time.minute);
}

static mc_decimal without_point(mc_task *task, mc_decimal value, int implied) {
    if (value.scale == implied)
        return (mc_decimal){value.units, 0};
    mc_decimal whole = mc_decimal_strip_zeros(mc_decimal_move_point(task, value, implied), 0);
    if (whole.scale > 0) {
        mc_text text = mc_decimal_to_text(task, value);
        mc_fail(task, "format", "%.*s has more than the %d implied decimals", (int)text.size, text.data,
                implied);
    }
    return whole;
}

/* An exponent is not allowed everywhere, so a double is written as a decimal. */
static char *print_fractional(mc_task *task, char *out, const mc_tree_value *value, const void *content,
                              char decimal_mark) {
    mc_decimal number = value->kind == MC_KIND_DECIMAL  ? *(const mc_decimal *)content
                        : value->kind == MC_KIND_DOUBLE ? mc_double_to_decimal(task, *(const double *)content)
                                                        : mc_float_to_decimal(task, *(const float *)content);
    if (value->column.field->implied)
        number = without_point(task, number, value->column.field->implied);
    char *end = mc_print_decimal(out, number);
    if (number.scale > 0)
        end[-number.scale - 1] = decimal_mark;
    return end;
}

mc_text mc_edi_spell(mc_task *task, const mc_tree_value *value, const void *content, char decimal_mark,
                     char *room) {
    if (value->column.pattern)
        return mc_column_format(task, &value->column, content);
    char *end;
    switch (value->kind) {
    case MC_KIND_BOOL:
        return *(const bool *)content ? MC_TEXT("Y") : MC_TEXT("N");
    case MC_KIND_INT:
    case MC_KIND_LONG:
        end = mc_print_kind(room, value->kind, content);
        break;
    case MC_KIND_DATE:
        end = print_day(room, *(const mc_date *)content);
        break;
    case MC_KIND_DATETIME:
        end = print_moment(task, room, *(const mc_datetime *)content);
        break;
    default:
        end = print_fractional(task, room, value, content, decimal_mark);
    }
    return (mc_text){room, (size_t)(end - room)};
}
