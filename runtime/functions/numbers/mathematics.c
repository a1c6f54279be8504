#include "functions/numbers/mathematics.h"

#include "functions/random.h"
#include "values/decimal.h"

double mc_random_fraction(void) {
    return (double)(mc_random_bits() >> 11) * 0x1p-53;
}

double mc_talend_random_below(double bound) {
    return mc_random_fraction() * bound;
}

int32_t mc_talend_random_between(mc_task *task, int32_t least, int32_t greatest) {
    if (least <= greatest)
        return (int32_t)(least + (int64_t)mc_random_below((uint64_t)((int64_t)greatest - least) + 1));
    mc_fail(task, "argument", "the maximum %d is less than the minimum %d", greatest, least);
    return 0;
}

int32_t mc_talend_divide(mc_task *task, double left, double right) {
    return right == 0 ? (int32_t)mc_fail_division(task) : mc_double_to_int(task, left / right);
}

int32_t mc_talend_is_number(mc_text text) {
    for (size_t i = 0; i < text.size; i++)
        if (!mc_is_digit(text.data[i]))
            return 0;
    return text.size != 0;
}

mc_text mc_talend_fix(mc_task *task, double value, int32_t decimals) {
    double power = decimals >= 0 && decimals <= 19 ? (double)mc_powers_of_ten[decimals] : pow(10, decimals);
    /* What is too large for a long once it is scaled has no digits left to round away. */
    if (fabs(value * power) < 0x1p63)
        value = (double)mc_double_round(task, value * power) / power;
    return mc_double_to_text(task, value);
}

mc_text mc_talend_fix_14(mc_task *task, double value) {
    return mc_talend_fix(task, value, 14);
}

double mc_talend_text_add(mc_task *task, mc_text left, mc_text right) {
    double first = mc_double_parse(task, left);
    return first + mc_double_parse(task, right);
}

mc_text mc_talend_text_subtract(mc_task *task, mc_text left, mc_text right) {
    double first = mc_double_parse(task, left);
    return mc_double_to_text(task, first - mc_double_parse(task, right));
}

double mc_talend_text_multiply(mc_task *task, mc_text left, mc_text right) {
    double first = mc_double_parse(task, left);
    return first * mc_double_parse(task, right);
}

int32_t mc_talend_text_compare(mc_task *task, mc_text left, mc_text right) {
    double first = mc_double_parse(task, left), second = mc_double_parse(task, right);
    return first > second ? 1 : first == second ? 0 : -1;
}

mc_text mc_talend_digit(int32_t digit) {
    return (mc_text){digit >= 0 && digit <= 9 ? &"0123456789"[digit] : "", 1};
}

int32_t mc_talend_from_hex(mc_task *task, mc_text text) {
    return mc_int_parse_radix(task, text, 16);
}

mc_decimal mc_talend_implied_decimal(mc_task *task, mc_text format, mc_text text) {
    int64_t decimals = 0;
    bool past_point = false;
    for (size_t i = 0; i < format.size; i++) {
        decimals += past_point && format.data[i] == '9';
        past_point |= format.data[i] == 'V';
    }
    mc_decimal value = mc_decimal_parse(task, text);
    return mc_decimal_strip_zeros(mc_decimal_move_point(task, value, -decimals), value.scale);
}

float mc_talend_implied_float(mc_task *task, mc_text format, mc_text text) {
    return mc_decimal_to_float(mc_talend_implied_decimal(task, format, text));
}
