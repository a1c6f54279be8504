#include "functions/format/format.h"

#include "functions/format/magnitude.h"
#include "functions/numbers/numbers.h"
#include "functions/text/builder.h"
#include "functions/text/character.h"
#include "values/dates/pattern.h"
#include "values/schema.h"
#include <math.h>

static inline void build_blanks(mc_builder *out, const mc_specifier *spec, int64_t missing, int side) {
    if (spec->width != MC_NOT_GIVEN && (spec->flags & MC_FLAG_LEFT) == side)
        mc_build_copies(out, MC_TEXT(" "), missing);
}

static void build_text(mc_builder *out, const mc_specifier *spec, mc_text text) {
    if (spec->upper)
        text = mc_text_upper(out->task, text);
    int64_t missing = spec->width == MC_NOT_GIVEN ? 0 : spec->width - mc_text_length(text);
    build_blanks(out, spec, missing, 0);
    mc_build_text(out, text);
    build_blanks(out, spec, missing, MC_FLAG_LEFT);
}

/* Zeros go between the prefix and the digits. */
static void build_number(mc_builder *out, const mc_specifier *spec, mc_text prefix, mc_text digits) {
    if (spec->upper)
        digits = mc_text_upper(out->task, digits);
    bool in_parentheses = *prefix.data == '(';
    int64_t missing = spec->width - (int64_t)(prefix.size + digits.size + in_parentheses);
    if (!(spec->flags & MC_FLAG_ZEROS))
        build_blanks(out, spec, missing, 0);
    if (prefix.size > 0)
        mc_build_text(out, prefix);
    if (spec->flags & MC_FLAG_ZEROS)
        mc_build_copies(out, MC_TEXT("0"), missing);
    mc_build_text(out, digits);
    if (in_parentheses)
        mc_build_byte(out, ')');
    build_blanks(out, spec, missing, MC_FLAG_LEFT);
}

static inline mc_text sign_of(const mc_specifier *spec, bool negative) {
    if (negative)
        return spec->flags & MC_FLAG_PARENTHESES ? MC_TEXT("(") : MC_TEXT("-");
    return (mc_text){spec->flags & MC_FLAG_PLUS ? "+" : " ",
                     (spec->flags & (MC_FLAG_PLUS | MC_FLAG_BLANK)) != 0};
}

static void build_double(mc_builder *out, const mc_specifier *spec, double value) {
    if (isfinite(value)) {
        build_number(out, spec, sign_of(spec, signbit(value)), mc_format_double(out->task, spec, value));
    } else if (isnan(value)) {
        build_text(out, spec, MC_TEXT("NaN"));
    } else {
        mc_specifier without_zeros = *spec;
        without_zeros.flags &= ~MC_FLAG_ZEROS;
        build_number(out, &without_zeros, sign_of(spec, value < 0), MC_TEXT("Infinity"));
    }
}

static void build_real(mc_builder *out, const mc_specifier *spec, const mc_any *value) {
    if (value->kind == MC_KIND_DECIMAL)
        build_number(out, spec, sign_of(spec, value->as_decimal.units < 0),
                     mc_format_decimal(out->task, spec, &value->as_decimal));
    else if (value->kind == MC_KIND_DOUBLE || value->kind == MC_KIND_FLOAT)
        build_double(out, spec, value->kind == MC_KIND_FLOAT ? value->as_float : value->as_double);
    else
        mc_specifier_refuse(out->task, spec, "needs a double, a float or a decimal");
}

static void build_integer(mc_builder *out, const mc_specifier *spec, const mc_any *value) {
    if (value->kind != MC_KIND_INT && value->kind != MC_KIND_LONG) {
        mc_specifier_refuse(out->task, spec, "needs an int or a long");
        return;
    }
    int64_t integer = value->kind == MC_KIND_INT ? value->as_int : value->as_long;
    if (spec->conversion == 'd') {
        build_number(out, spec, sign_of(spec, integer < 0), mc_format_long(out->task, spec, integer));
        return;
    }
    int64_t bits = value->kind == MC_KIND_INT ? (uint32_t)integer : integer;
    bool is_hex = spec->conversion == 'x';
    const char *prefix = !(spec->flags & MC_FLAG_ALTERNATE) ? "" : !is_hex ? "0" : spec->upper ? "0X" : "0x";
    build_number(out, spec, mc_text_of(prefix),
                 (is_hex ? mc_long_to_hex : mc_long_to_octal)(out->task, bits));
}

static mc_text time_text(mc_task *task, const mc_specifier *spec, const mc_any *value) {
    static const char *const patterns[128] = {
        ['H'] = "HH",       ['I'] = "hh",         ['k'] = "H",        ['l'] = "h",          ['M'] = "mm",
        ['S'] = "ss",       ['L'] = "SSS",        ['p'] = "a",        ['B'] = "MMMM",       ['b'] = "MMM",
        ['h'] = "MMM",      ['A'] = "EEEE",       ['a'] = "EEE",      ['Y'] = "yyyy",       ['y'] = "yy",
        ['j'] = "DDD",      ['m'] = "MM",         ['d'] = "dd",       ['e'] = "d",          ['R'] = "HH:mm",
        ['T'] = "HH:mm:ss", ['r'] = "hh:mm:ss a", ['D'] = "MM/dd/yy", ['F'] = "yyyy-MM-dd",
    };
    const char *pattern = patterns[(uint8_t)spec->time_field];
    if (!pattern)
        return mc_specifier_refuse(task, spec, "is no part of a date that mapc knows");
    if (value->kind != MC_KIND_DATE && value->kind != MC_KIND_DATETIME)
        return mc_specifier_refuse(task, spec, "needs a date or a datetime");
    mc_datetime time = value->kind == MC_KIND_DATE ? mc_date_to_datetime(value->as_date) : value->as_datetime;
    mc_text text = mc_date_pattern_format(task, mc_date_pattern_prepare(task, mc_text_of(pattern)), time);
    return spec->time_field == 'p' ? mc_text_lower(task, text) : text;
}

static mc_text character_text(mc_task *task, const mc_specifier *spec, const mc_any *value) {
    if (value->kind == MC_KIND_INT)
        return mc_char_of(task, value->as_int);
    if (value->kind != MC_KIND_TEXT || mc_text_length(value->as_text) != 1)
        return mc_specifier_refuse(task, spec, "needs one character or its code");
    return value->as_text;
}

static mc_text text_of(mc_task *task, const mc_specifier *spec, const mc_any *value) {
    if (spec->conversion == 'b')
        return mc_bool_to_text(value->present && (value->kind != MC_KIND_BOOL || value->as_bool));
    if (!value->present)
        return MC_TEXT("null");
    if (spec->conversion == 's')
        return mc_scalar_to_text(task, value->kind, &value->as_decimal);
    return spec->conversion == 'c' ? character_text(task, spec, value) : time_text(task, spec, value);
}

static void build_value(mc_builder *out, const mc_specifier *spec, const mc_any *value) {
    char conversion = spec->conversion;
    if (value->present && (conversion == 'd' || conversion == 'x' || conversion == 'o')) {
        build_integer(out, spec, value);
    } else if (value->present && conversion >= 'e' && conversion <= 'g') {
        build_real(out, spec, value);
    } else {
        mc_text text = text_of(out->task, spec, value);
        build_text(out, spec, spec->precision == MC_NOT_GIVEN ? text : mc_text_head(text, spec->precision));
    }
}

mc_text mc_format_fill(mc_task *task, const mc_format *format, mc_list values) {
    mc_builder out = mc_builder_start(task, 32 * format->count + format->rest.size);
    for (size_t i = 0; i < format->count; i++) {
        const mc_specifier *spec = &format->specifiers[i];
        if (spec->before.size > 0)
            mc_build_text(&out, spec->before);
        if (!mc_specifier_takes_value(spec))
            build_text(&out, spec, spec->conversion == 'n' ? MC_TEXT("\n") : MC_TEXT("%"));
        else if ((size_t)spec->index - 1 < values.count)
            build_value(&out, spec, (const mc_any *)values.items + spec->index - 1);
        else
            return mc_specifier_refuse(task, spec, "has no value");
    }
    if (format->rest.size > 0)
        mc_build_text(&out, format->rest);
    return mc_built(&out);
}

void mc_format_check(mc_task *task, mc_text source, mc_list samples) {
    const mc_format *format = mc_format_prepare(task, source);
    for (size_t i = 0; i < format->count; i++) /* so that the trial stays small */
        format->specifiers[i].width = format->specifiers[i].precision = MC_NOT_GIVEN;
    mc_format_fill(task, format, samples);
}
