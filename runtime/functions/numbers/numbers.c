#include "functions/numbers/numbers.h"

#include "values/decimal.h"
#include "values/scan.h"

static bool is_radix(mc_task *task, int32_t radix) {
    if (radix < 2 || radix > 36)
        mc_fail(task, "argument", "the radix %d is not from 2 to 36", radix);
    return radix >= 2 && radix <= 36;
}

static unsigned digit_value(char character) {
    return mc_is_digit(character)          ? (unsigned)(character - '0')
           : mc_is_ascii_letter(character) ? (unsigned)(mc_ascii_lower(character) - 'a' + 10)
                                           : 36;
}

/* Java's syntax: a sign and digits, and no blanks. */
__attribute__((noinline)) static int64_t parse_integer(mc_task *task, mc_text text, unsigned radix,
                                                       int64_t greatest, const char *type) {
    bool negative = text.size && *text.data == '-', overflow = false;
    size_t first = negative || (text.size && *text.data == '+'), at = first;
    uint64_t magnitude = 0;
    for (unsigned digit; at < text.size && (digit = digit_value(text.data[at])) < radix; at++) {
        overflow |= __builtin_mul_overflow(magnitude, radix, &magnitude);
        overflow |= __builtin_add_overflow(magnitude, digit, &magnitude);
    }
    if (at == first || at < text.size)
        mc_fail(task, "format", "%s is not %s", mc_show(task, text.data, text.size), type);
    else if (overflow || magnitude > (uint64_t)greatest + negative)
        mc_fail_range(task, mc_text_of(mc_show(task, text.data, text.size)), type);
    else
        return mc_with_sign(magnitude, negative);
    return 0;
}

int32_t mc_int_parse(mc_task *task, mc_text text) {
    if (text.size - 1 < sizeof(uint64_t) && mc_text_has_full_piece(text)) { /* most are a few digits */
        uint64_t digits = mc_digits_load(text.data, text.size);
        if (MC_LIKELY(!mc_digits_faults(digits)))
            return (int32_t)mc_digits_value(digits);
    }
    return (int32_t)parse_integer(task, text, 10, INT32_MAX, "an int");
}

int32_t mc_int_parse_radix(mc_task *task, mc_text text, int32_t radix) {
    return is_radix(task, radix) ? (int32_t)parse_integer(task, text, (unsigned)radix, INT32_MAX, "an int")
                                 : 0;
}

int64_t mc_long_parse(mc_task *task, mc_text text) {
    int64_t plain;
    return mc_text_is_scannable(text) && mc_scan_long(text.data, text.size, &plain)
               ? plain
               : parse_integer(task, text, 10, INT64_MAX, "a long");
}

int64_t mc_long_parse_radix(mc_task *task, mc_text text, int32_t radix) {
    return is_radix(task, radix) ? parse_integer(task, text, (unsigned)radix, INT64_MAX, "a long") : 0;
}

int32_t mc_short_parse(mc_task *task, mc_text text) {
    return (int32_t)parse_integer(task, text, 10, INT16_MAX, "a short");
}

int32_t mc_byte_parse(mc_task *task, mc_text text) {
    return (int32_t)parse_integer(task, text, 10, INT8_MAX, "a byte");
}

/* Java allows blanks around the number, and a literal's f or d after it. */
static mc_text floating_numeral(mc_text text) {
    text = mc_text_without_blanks(text);
    if (text.size > 1 && memchr("fFdD", text.data[text.size - 1], 4) &&
        !mc_is_ascii_letter(text.data[text.size - 2]))
        text.size--;
    return text;
}

float mc_float_parse(mc_task *task, mc_text text) {
    mc_decimal plain; /* but for zero, whose sign a decimal does not keep */
    if (mc_text_is_scannable(text) && mc_scan_decimal(text.data, text.size, 0, 0, &plain) && plain.units != 0)
        return mc_decimal_to_float(plain);
    mc_text numeral = floating_numeral(text);
    float value;
    if (mc_scan_float(numeral.data, numeral.size, &value))
        return value;
    mc_fail(task, "format", "%s is not a float", mc_show(task, text.data, text.size));
    return 0;
}

double mc_double_parse(mc_task *task, mc_text text) {
    double value;
    if (mc_text_is_scannable(text) && mc_scan_short_double(text.data, text.size, &value))
        return value;
    mc_text numeral = floating_numeral(text);
    if (mc_scan_double(numeral.data, numeral.size, &value))
        return value;
    mc_fail(task, "format", "%s is not a double", mc_show(task, text.data, text.size));
    return 0;
}

int32_t mc_long_to_short(mc_task *task, int64_t value) {
    return (int32_t)(value == (int16_t)value ? value
                                             : mc_fail_range(task, mc_long_to_text(task, value), "a short"));
}

int32_t mc_long_to_byte(mc_task *task, int64_t value) {
    return (int32_t)(value == (int8_t)value ? value
                                            : mc_fail_range(task, mc_long_to_text(task, value), "a byte"));
}

int32_t mc_double_to_short(mc_task *task, double value) {
    return mc_long_to_short(task, mc_double_to_long(task, value));
}

int32_t mc_double_to_byte(mc_task *task, double value) {
    return mc_long_to_byte(task, mc_double_to_long(task, value));
}

static inline mc_text in_radix(mc_task *task, uint64_t magnitude, bool negative, unsigned radix) {
    char digits[65], *end = digits + sizeof digits, *first = end;
    do
        *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[magnitude % radix];
    while (magnitude /= radix);
    if (negative)
        *--first = '-';
    return mc_text_claim(task, mc_text_copy(mc_arena_room(&task->arena, sizeof digits),
                                            (mc_text){first, (size_t)(end - first)}));
}

mc_text mc_long_to_radix(mc_task *task, int64_t value, int32_t radix) {
    return is_radix(task, radix) ? in_radix(task, mc_long_magnitude(value), value < 0, (unsigned)radix)
                                 : (mc_text){0};
}

mc_text mc_long_to_hex(mc_task *task, int64_t value) {
    return in_radix(task, (uint64_t)value, false, 16);
}

mc_text mc_long_to_octal(mc_task *task, int64_t value) {
    return in_radix(task, (uint64_t)value, false, 8);
}

mc_text mc_long_to_binary(mc_task *task, int64_t value) {
    return in_radix(task, (uint64_t)value, false, 2);
}

mc_text mc_int_to_hex(mc_task *task, int32_t value) {
    return mc_long_to_hex(task, (uint32_t)value);
}

mc_text mc_int_to_octal(mc_task *task, int32_t value) {
    return mc_long_to_octal(task, (uint32_t)value);
}

mc_text mc_int_to_binary(mc_task *task, int32_t value) {
    return mc_long_to_binary(task, (uint32_t)value);
}
