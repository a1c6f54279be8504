#include "values/column.h"

#include "values/cursor.h"
#include "values/date.h"
#include "values/number_style.h"
#include "values/numeral.h"
#include "values/scan.h"
#include "values/text.h"
#include <stdio.h>

static bool is_number(const mc_type *type) {
    return type->kind >= MC_KIND_INT && type->kind <= MC_KIND_DECIMAL;
}

static bool is_time(const mc_type *type) {
    return type->kind == MC_KIND_DATE || type->kind == MC_KIND_DATETIME;
}

static bool is_styled(const mc_column *column) {
    return column->style.decimal.size || column->style.thousands.size;
}

static bool is_mark(mc_text mark) {
    for (size_t i = 0; i < mark.size; i++)
        if (mc_is_digit(mark.data[i]) || mc_is_ascii_letter(mark.data[i]) || memchr("+-", mark.data[i], 2))
            return false;
    return true;
}

static mc_text own(mc_arena *arena, mc_text text) {
    mc_slot_own(arena, &(mc_type){.kind = MC_KIND_TEXT}, &text);
    return text;
}

static mc_number_style checked_style(mc_task *task, mc_arena *arena, mc_number_style style) {
    mc_text decimal = style.decimal.size ? style.decimal : MC_TEXT(".");
    if (mc_text_equals(decimal, style.thousands))
        mc_stop(task, MC_BAD_DATA,
                "the options decimal and thousands are both %s; set decimal to the other mark",
                mc_show(task, decimal.data, decimal.size));
    if (!is_mark(decimal) || !is_mark(style.thousands))
        mc_stop(task, MC_BAD_DATA,
                "the options decimal and thousands cannot hold a digit, a letter or a sign");
    if (mc_text_equals(decimal, MC_TEXT(".")))
        decimal.size = 0;
    return (mc_number_style){own(arena, decimal), own(arena, style.thousands)};
}

mc_column mc_column_prepare(mc_task *task, mc_arena *arena, const mc_field *field, const mc_type *type,
                            mc_number_style style) {
    mc_column column = {.field = field, .type = type};
    if (field->fallback) { /* before the pattern and the style are set, since it is plain text */
        void *slot = mc_arena_zeroed(arena, mc_slot_size(type));
        if (type->kind == MC_KIND_TEXT && !*field->fallback)
            mc_slot_fill(arena, type, slot);
        else if (!mc_column_parse(task, &column, mc_text_of(field->fallback), slot))
            mc_fault_at(task, NULL, field->name);
        column.fallback = slot;
    }
    if (is_number(type))
        column.style = checked_style(task, arena, style);
    if (is_time(type) && field->format)
        column.pattern = mc_date_pattern_prepare(task, mc_text_of(field->format));
    return column;
}

__attribute__((cold)) static bool refuse(mc_task *task, const mc_column *column, mc_text text,
                                         const char *cause, const char *more) {
    mc_fail(task, "format", "%s is not %s%s%s", mc_show(task, text.data, text.size),
            mc_type_phrase(task, column->type), cause, more);
    return false;
}

const char mc_bool_words[MC_BOOL_WORDS][8] = {"false", "true", "0", "1", "n", "y", "no", "yes", "f", "t"};

static bool parse_bool(mc_task *task, const mc_column *column, mc_text text, bool *value) {
    for (size_t i = 0; i < MC_BOOL_WORDS; i++)
        if (mc_text_is_word(text, mc_bool_words[i])) {
            *value = i % 2;
            return true;
        }
    return refuse(task, column, text, "; write true or false, yes or no, y or n, t or f, 1 or 0", "");
}

static mc_fit store_integer(const mc_numeral *numeral, mc_kind kind, void *value) {
    mc_int128 units;
    mc_fit fit = mc_numeral_to_units(numeral, 19, 0, &units);
    if (kind == MC_KIND_INT ? units != (int32_t)units : units != (int64_t)units)
        return MC_TOO_LARGE;
    if (kind == MC_KIND_INT)
        *(int32_t *)value = (int32_t)units;
    else
        *(int64_t *)value = (int64_t)units;
    return fit;
}

static mc_fit store_exact(const mc_numeral *numeral, const mc_type *type, void *value) {
    if (type->kind != MC_KIND_DECIMAL)
        return store_integer(numeral, type->kind, value);
    mc_decimal *decimal = value;
    if (!type->precision)
        return mc_numeral_to_decimal(numeral, decimal);
    decimal->scale = type->scale;
    return mc_numeral_to_units(numeral, type->precision, type->scale, &decimal->units);
}

static bool parse_number(mc_task *task, const mc_column *column, mc_text text, void *value) {
    const mc_type *type = column->type;
    mc_text plain = is_styled(column) ? mc_number_style_remove(task, column->style, text) : text;
    if (type->kind == MC_KIND_DOUBLE
            ? mc_scan_double(plain.data, plain.size, value)
            : type->kind == MC_KIND_FLOAT && mc_scan_float(plain.data, plain.size, value))
        return true;
    mc_numeral numeral;
    if (!mc_numeral_split(plain, &numeral))
        return refuse(task, column, text, mc_number_style_advice(task, column->style, text), "");
    bool floating = type->kind == MC_KIND_DOUBLE || type->kind == MC_KIND_FLOAT;
    mc_fit fit = floating ? MC_TOO_LARGE : store_exact(&numeral, type, value);
    if (fit == MC_TOO_LARGE)
        mc_fail(task, "overflow", "overflow: %s does not fit %s", mc_show(task, text.data, text.size),
                mc_type_phrase(task, type));
    if (fit == MC_TOO_PRECISE)
        refuse(task, column, text,
               type->kind == MC_KIND_DECIMAL ? ": it has too many decimals" : ": it has a fraction", "");
    return fit == MC_FITS;
}

/* For 01/02/2024 and its kin, the patterns that would read it. */
static const char *date_advice(mc_task *task, mc_text text) {
    mc_cursor cursor = mc_cursor_of(text);
    int first, second, year;
    mc_take_number(&cursor, 0, 2, &first);
    char mark = mc_cursor_peek(&cursor);
    if (!memchr("/-.", mark, 3) || !mc_take(&cursor, mark) || !mc_take_number(&cursor, 1, 2, &second) ||
        !mc_take(&cursor, mark))
        return "; write it as 2024-01-31, or give its pattern with an annotation such as "
               "@format(\"dd/MM/yyyy\")";
    const char *years = mc_take_number(&cursor, 4, 4, &year) ? "yyyy" : "yy";
    const char *colon = memchr(text.data, ':', text.size);
    const char *time = !colon ? "" : colon == memrchr(text.data, ':', text.size) ? " HH:mm" : " HH:mm:ss";
    enum { ROOM = 200 };
    char *advice = mc_arena_bytes(&task->arena, ROOM);
    snprintf(advice, ROOM,
             " until the order of day and month is known; add @format(\"dd%cMM%c%s%s\") or "
             "@format(\"MM%cdd%c%s%s\") to the column",
             mark, mark, years, time, mark, mark, years, time);
    return advice;
}

static bool read_time(mc_task *task, const mc_column *column, mc_text text, mc_datetime *value) {
    mc_date date;
    if (!column->pattern && mc_scan_date(text.data, text.size, &date)) { /* reads only the text */
        *value = mc_date_to_datetime(date);
        return true;
    }
    mc_moment moment;
    const char *cause = column->pattern
                            ? mc_date_pattern_read(column->pattern, &mc_english_names, text, &moment)
                            : mc_moment_read(text, &moment);
    if (cause && column->pattern)
        mc_date_pattern_parse(task, column->pattern, text); /* for its message */
    else if (cause)
        refuse(task, column, text, *cause ? ": " : date_advice(task, text), cause);
    else
        *value = mc_moment_value(task, moment);
    return !cause && !task->failed;
}

static bool parse_time(mc_task *task, const mc_column *column, mc_text text, void *value) {
    mc_datetime time;
    if (!read_time(task, column, text, &time))
        return false;
    if (column->type->kind == MC_KIND_DATETIME)
        *(mc_datetime *)value = time;
    else if (mc_time_of_day(time) == 0)
        *(mc_date *)value = mc_datetime_to_date(time);
    else
        return refuse(task, column, text, ": it has a time of day; make the column a datetime", "");
    return true;
}

static bool parse_empty(mc_task *task, const mc_column *column, void *slot) {
    const mc_type *type = column->type;
    if (column->fallback) {
        memcpy(slot, column->fallback, mc_slot_size(type));
    } else if (type->nullable || type->kind == MC_KIND_TEXT) {
        memset(slot, 0, mc_slot_size(type));
    } else {
        mc_fail(task, "null",
                "the value is empty, but %s is needed; make the column %s? or give it a @default",
                mc_type_phrase(task, type), mc_type_name(task, type));
        return false;
    }
    return true;
}

static bool parse(mc_task *task, const mc_column *column, mc_text text, void *slot) {
    const mc_type *type = column->type;
    if (type->kind != MC_KIND_TEXT)
        text = mc_text_without_blanks(text);
    if (text.size == 0)
        return parse_empty(task, column, slot);
    void *value = mc_slot_fill(&task->arena, type, slot);
    if (type->kind == MC_KIND_TEXT) {
        *(mc_text *)value = type->length ? mc_text_fit(task, text, type->length) : text;
        return ((mc_text *)value)->size != 0;
    }
    return is_number(type) ? parse_number(task, column, text, value)
           : is_time(type) ? parse_time(task, column, text, value)
                           : parse_bool(task, column, text, value);
}

bool mc_column_parse(mc_task *task, const mc_column *column, mc_text text, void *slot) {
    if (MC_LIKELY(parse(task, column, text, slot)))
        return true;
    memset(slot, 0, mc_slot_size(column->type));
    if (column->field->secret)
        mc_fault_withhold(task);
    return false;
}

mc_text mc_column_format(mc_task *task, const mc_column *column, const void *value) {
    mc_kind kind = column->type->kind;
    if (column->pattern)
        return mc_date_pattern_format(task, column->pattern,
                                      kind == MC_KIND_DATE ? mc_date_to_datetime(*(const mc_date *)value)
                                                           : *(const mc_datetime *)value);
    mc_text plain = mc_scalar_to_text(task, kind, value);
    return is_styled(column) ? mc_number_style_apply(task, column->style, plain) : plain;
}
