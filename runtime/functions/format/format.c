#include "functions/format/format.h"

#include "functions/text/builder.h"
#include "functions/text/character.h"
#include "values/any.h"
#include "values/dates/pattern.h"
#include "values/print.h"
#include "values/shortest.h"
#include <math.h>

static const char flag_letters[] = "-#+ 0,(<";
enum {
    LEFT = 1,
    ALTERNATE = 2,
    PLUS = 4,
    BLANK = 8,
    ZEROS = 16,
    GROUPS = 32,
    PARENTHESES = 64,
    SAME_VALUE = 128
};
enum { SIGNS = PLUS | BLANK | PARENTHESES, ABSENT = -1 };

/* %[index$][flags][width][.precision]conversion */
typedef struct specifier {
    mc_text source;
    int index, flags, width, precision;
    char conversion; /* in lower case */
    bool upper;
    char time_field;
} specifier;

/* 0.digits * 10^point, where digits past `count` are 0. */
typedef struct number {
    char digits[MC_PRINT_ROOM];
    int count, point;
    bool negative;
} number;

static mc_text refuse(mc_task *task, const specifier *spec, const char *cause) {
    mc_fail(task, "format", "%s in a format %s", mc_show(task, spec->source.data, spec->source.size), cause);
    return (mc_text){0};
}

static char peek(mc_text format, size_t at) {
    return at < format.size ? format.data[at] : 0;
}

static int take_count(mc_text format, size_t *at) {
    if (!mc_is_digit(peek(format, *at)))
        return ABSENT;
    int64_t count = 0;
    for (; mc_is_digit(peek(format, *at)); ++*at)
        count = count > MC_RESULT_LIMIT / 10 ? 2 * MC_RESULT_LIMIT : count * 10 + format.data[*at] - '0';
    return (int)count;
}

static char take_letter(mc_text format, size_t *at) {
    uint32_t code = *at < format.size ? mc_next_code_point(format, at) : 0;
    return (char)(code < 0x80 ? code : 0);
}

/* `*at` is at the %. */
static specifier take_specifier(mc_text format, size_t *at) {
    size_t start = (*at)++;
    specifier spec = {.index = take_count(format, at), .precision = ABSENT};
    if (spec.index != ABSENT && peek(format, *at) == '$')
        ++*at;
    else
        spec.index = ABSENT, *at = start + 1;
    for (const char *flag; peek(format, *at) <= '<' && (flag = memchr(flag_letters, peek(format, *at), 8));
         ++*at)
        spec.flags |= 1 << (flag - flag_letters);
    spec.width = take_count(format, at);
    if (peek(format, *at) == '.' && mc_is_digit(peek(format, *at + 1))) {
        ++*at;
        spec.precision = take_count(format, at);
    }
    char letter = take_letter(format, at);
    spec.upper = letter >= 'A' && letter <= 'Z' && strchr("SBCXEGT", letter);
    spec.conversion = (char)(letter | spec.upper << 5);
    if (spec.conversion == 't')
        spec.time_field = take_letter(format, at);
    spec.source = mc_slice(format, start, *at);
    return spec;
}

/* Negative for an unknown conversion. */
static int allowed_flags(char conversion) {
    switch (conversion) {
    case 's':
    case 'b':
    case 'c':
    case 't':
    case '%':
    case 'n':
        return LEFT;
    case 'x':
    case 'o':
        return LEFT | ZEROS | ALTERNATE;
    case 'd':
    case 'g':
        return LEFT | ZEROS | SIGNS | GROUPS;
    case 'e':
        return LEFT | ZEROS | SIGNS | ALTERNATE;
    case 'f':
        return LEFT | ZEROS | SIGNS | GROUPS | ALTERNATE;
    default:
        return -1;
    }
}

static bool is_valid(mc_task *task, const specifier *spec) {
    int allowed = allowed_flags(spec->conversion), flags = spec->flags;
    if (allowed < 0)
        refuse(task, spec, "is no conversion that mapc knows; write %% for the character");
    else if (flags & ~(allowed | SAME_VALUE) || (flags & LEFT && flags & ZEROS) ||
             (flags & PLUS && flags & BLANK))
        refuse(task, spec, "has a flag that does not fit");
    else if (flags & (LEFT | ZEROS) && spec->width == ABSENT)
        refuse(task, spec, "needs a width");
    else if (spec->precision != ABSENT && !strchr("sbefg", spec->conversion))
        refuse(task, spec, "cannot have a precision");
    else if (spec->precision > 0)
        mc_result_fits(task, (uint64_t)spec->precision);
    return !task->failed;
}

static void set_digits(number *value, const char *end, int exponent) {
    value->count = value->digits[0] == '0' ? 0 : (int)(end - value->digits);
    value->point = value->count > 0 ? value->count + exponent : 1;
}

static number number_of_integer(int64_t integer) {
    number value = {.negative = integer < 0};
    set_digits(&value, mc_print_unsigned(value.digits, mc_long_magnitude(integer)), 0);
    return value;
}

static number number_of_decimal(mc_decimal decimal) {
    number value = {.negative = decimal.units < 0};
    mc_decimal whole = {value.negative ? -decimal.units : decimal.units, 0};
    set_digits(&value, mc_print_decimal(value.digits, whole), -decimal.scale);
    return value;
}

/* Java rounds the digits that the value prints as, not the binary value: 2.675 gives 2.68. */
static number number_of_double(double real) {
    number value = {.negative = signbit(real) != 0};
    mc_shortest shortest = real == 0 ? (mc_shortest){0} : mc_double_shortest(real);
    set_digits(&value, mc_print_unsigned(value.digits, shortest.digits), shortest.exponent);
    return value;
}

static void round_half_up(number *value, int kept) {
    if (kept >= value->count)
        return;
    bool up = kept >= 0 && value->digits[kept] >= '5';
    value->count = kept > 0 ? kept : 0;
    if (!up)
        return;
    while (value->count > 0 && value->digits[value->count - 1] == '9')
        value->count--;
    if (value->count > 0) {
        value->digits[value->count - 1]++;
    } else {
        value->digits[value->count++] = '1';
        value->point++;
    }
}

static char digit_at(const number *value, int place) {
    return place >= 0 && place < value->count ? value->digits[place] : '0';
}

static char *put_fixed(char *out, const number *value, int decimals, int flags) {
    if (value->point <= 0)
        *out++ = '0';
    for (int place = 0; place < value->point; place++) {
        if (flags & GROUPS && place > 0 && (value->point - place) % 3 == 0)
            *out++ = ',';
        *out++ = digit_at(value, place);
    }
    if (decimals > 0 || flags & ALTERNATE)
        *out++ = '.';
    for (int place = 0; place < decimals; place++)
        *out++ = digit_at(value, value->point + place);
    return out;
}

static char *put_scientific(char *out, number *value, int decimals, int flags) {
    round_half_up(value, decimals + 1);
    int exponent = value->point - 1;
    value->point = 1;
    out = put_fixed(out, value, decimals, flags);
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    if (exponent > -10 && exponent < 10)
        *out++ = '0';
    return mc_print_unsigned(out, mc_long_magnitude(exponent));
}

static mc_text magnitude_text(mc_task *task, const specifier *spec, number *value) {
    enum { LONGEST_WHOLE_PART = 512 };
    int decimals = spec->conversion == 'd' ? 0 : spec->precision == ABSENT ? 6 : spec->precision;
    char *out = mc_arena_room(&task->arena, LONGEST_WHOLE_PART + (size_t)decimals);
    if (spec->conversion == 'e')
        return mc_text_claim(task, put_scientific(out, value, decimals, spec->flags));
    if (spec->conversion == 'g') {
        int significant = decimals > 0 ? decimals : 1;
        round_half_up(value, significant);
        if (value->point < -3 || value->point > significant)
            return mc_text_claim(task, put_scientific(out, value, significant - 1, spec->flags));
        decimals = significant - value->point;
    }
    round_half_up(value, value->point + decimals);
    return mc_text_claim(task, put_fixed(out, value, decimals, spec->flags));
}

/* What a specifier gives, in the three parts between which zeros may go. */
typedef struct field {
    mc_text prefix, body, suffix;
    bool takes_zeros;
} field;

static field signed_field(const specifier *spec, bool negative, mc_text body, bool takes_zeros) {
    if (negative && spec->flags & PARENTHESES)
        return (field){MC_TEXT("("), body, MC_TEXT(")"), takes_zeros};
    const char *sign = negative ? "-" : spec->flags & PLUS ? "+" : spec->flags & BLANK ? " " : "";
    return (field){{sign, *sign != 0}, body, {0}, takes_zeros};
}

static field number_field(mc_task *task, const specifier *spec, number value) {
    return signed_field(spec, value.negative, magnitude_text(task, spec, &value), true);
}

static field real_field(mc_task *task, const specifier *spec, mc_any value) {
    if (value.kind == MC_KIND_DECIMAL)
        return number_field(task, spec, number_of_decimal(value.as_decimal));
    if (value.kind != MC_KIND_DOUBLE && value.kind != MC_KIND_FLOAT)
        return (field){.body = refuse(task, spec, "needs a double, a float or a decimal")};
    double real = value.kind == MC_KIND_FLOAT ? value.as_float : value.as_double;
    if (isnan(real))
        return (field){.body = MC_TEXT("NaN")};
    if (isinf(real))
        return signed_field(spec, real < 0, MC_TEXT("Infinity"), false);
    return number_field(task, spec, number_of_double(real));
}

static field integer_field(mc_task *task, const specifier *spec, mc_any value) {
    if (value.kind != MC_KIND_INT && value.kind != MC_KIND_LONG)
        return (field){.body = refuse(task, spec, "needs an int or a long")};
    if (spec->conversion == 'd')
        return number_field(task, spec,
                            number_of_integer(value.kind == MC_KIND_INT ? value.as_int : value.as_long));
    uint64_t bits = value.kind == MC_KIND_INT ? (uint32_t)value.as_int : (uint64_t)value.as_long;
    int step = spec->conversion == 'x' ? 4 : 3;
    char *end = mc_arena_bytes(&task->arena, 22) + 22, *start = end;
    do
        *--start = "0123456789abcdef"[bits & ((1u << step) - 1)];
    while (bits >>= step);
    mc_text prefix = {spec->upper ? "0X" : "0x", spec->flags & ALTERNATE ? (size_t)step - 2 : 0};
    return (field){prefix, {start, (size_t)(end - start)}, {0}, true};
}

static mc_text time_text(mc_task *task, const specifier *spec, mc_any value) {
    static const char *const patterns[128] = {
        ['H'] = "HH",       ['I'] = "hh",         ['k'] = "H",        ['l'] = "h",          ['M'] = "mm",
        ['S'] = "ss",       ['L'] = "SSS",        ['p'] = "a",        ['B'] = "MMMM",       ['b'] = "MMM",
        ['h'] = "MMM",      ['A'] = "EEEE",       ['a'] = "EEE",      ['Y'] = "yyyy",       ['y'] = "yy",
        ['j'] = "DDD",      ['m'] = "MM",         ['d'] = "dd",       ['e'] = "d",          ['R'] = "HH:mm",
        ['T'] = "HH:mm:ss", ['r'] = "hh:mm:ss a", ['D'] = "MM/dd/yy", ['F'] = "yyyy-MM-dd",
    };
    const char *pattern = patterns[(uint8_t)spec->time_field];
    if (!pattern)
        return refuse(task, spec, "is no part of a date that mapc knows");
    if (value.kind != MC_KIND_DATE && value.kind != MC_KIND_DATETIME)
        return refuse(task, spec, "needs a date or a datetime");
    mc_datetime time = value.kind == MC_KIND_DATE ? mc_date_to_datetime(value.as_date) : value.as_datetime;
    mc_text text = mc_date_pattern_format(task, mc_date_pattern_prepare(task, mc_text_of(pattern)), time);
    return spec->time_field == 'p' ? mc_text_lower(task, text) : text;
}

static mc_text character_text(mc_task *task, const specifier *spec, mc_any value) {
    if (value.kind == MC_KIND_INT)
        return mc_char_of(task, value.as_int);
    if (value.kind != MC_KIND_TEXT || mc_text_length(value.as_text) != 1)
        return refuse(task, spec, "needs one character or its code");
    return value.as_text;
}

static field text_field(const specifier *spec, mc_text text) {
    return (field){.body = spec->precision == ABSENT ? text : mc_text_head(text, spec->precision)};
}

static field field_of(mc_task *task, const specifier *spec, mc_any value) {
    char conversion = spec->conversion;
    if (conversion == 'b')
        return text_field(spec,
                          mc_bool_to_text(value.present && (value.kind != MC_KIND_BOOL || value.as_bool)));
    if (!value.present)
        return text_field(spec, MC_TEXT("null"));
    if (conversion == 's')
        return text_field(spec, mc_any_text(task, value).value);
    if (conversion == 'c')
        return text_field(spec, character_text(task, spec, value));
    if (conversion == 't')
        return text_field(spec, time_text(task, spec, value));
    bool is_real = conversion >= 'e' && conversion <= 'g';
    return is_real ? real_field(task, spec, value) : integer_field(task, spec, value);
}

static void build_field(mc_builder *out, const specifier *spec, field parts) {
    if (spec->upper)
        parts.body = mc_text_upper(out->task, parts.body);
    int64_t missing = spec->width == ABSENT ? 0
                                            : spec->width - (int64_t)(parts.prefix.size + parts.suffix.size) -
                                                  mc_text_length(parts.body);
    bool zeros = parts.takes_zeros && spec->flags & ZEROS;
    if (!zeros && !(spec->flags & LEFT))
        mc_build_copies(out, MC_TEXT(" "), missing);
    mc_build_text(out, parts.prefix);
    if (zeros)
        mc_build_copies(out, MC_TEXT("0"), missing);
    mc_build_text(out, parts.body);
    mc_build_text(out, parts.suffix);
    if (spec->flags & LEFT)
        mc_build_copies(out, MC_TEXT(" "), missing);
}

static mc_text fill(mc_task *task, mc_text format, mc_list values, bool is_trial) {
    mc_builder out = mc_builder_start(task, 2 * format.size);
    size_t next = 0, chosen = SIZE_MAX;
    for (size_t at = 0; at < format.size;) {
        if (format.data[at] != '%') {
            mc_build_byte(&out, format.data[at++]);
            continue;
        }
        specifier spec = take_specifier(format, &at);
        if (!is_valid(task, &spec))
            return (mc_text){0};
        if (is_trial)
            spec.width = spec.precision = ABSENT;
        if (spec.conversion == '%' || spec.conversion == 'n') {
            build_field(&out, &spec, (field){.body = {spec.conversion == 'n' ? "\n" : "%", 1}});
            continue;
        }
        if (!(spec.flags & SAME_VALUE))
            chosen = spec.index == ABSENT ? next++ : (size_t)spec.index - 1;
        if (chosen >= values.count)
            return refuse(task, &spec, "has no value");
        build_field(&out, &spec, field_of(task, &spec, ((const mc_any *)values.items)[chosen]));
    }
    return mc_built(&out);
}

mc_text mc_format(mc_task *task, mc_text format, mc_list values) {
    return fill(task, format, values, false);
}

void mc_format_check(mc_task *task, mc_text format, mc_list samples) {
    fill(task, format, samples, true);
}
