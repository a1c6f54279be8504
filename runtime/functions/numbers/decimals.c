#include "functions/numbers/decimals.h"

#include "functions/numbers/numbers.h"

int32_t mc_context_of(mc_task *task, int32_t digits, int32_t rounding) {
    if (digits < 0)
        mc_fail(task, "argument", "a MathContext cannot have %d digits", digits);
    /* Any count past a decimal's own digits has the same effect. */
    return MC_CONTEXT(mc_int_min(mc_int_max(digits, 0), MC_DECIMAL_DIGITS + 1),
                      mc_rounding_checked(task, rounding));
}

int32_t mc_context_half_up(mc_task *task, int32_t digits) {
    return mc_context_of(task, digits, MC_ROUND_HALF_UP);
}

mc_decimal mc_decimal_from_unscaled(mc_task *task, int64_t units, int32_t scale) {
    return mc_decimal_move_left(task, mc_decimal_from_long(units), scale);
}

mc_decimal mc_decimal_from_float(mc_task *task, float value) {
    return mc_decimal_without_zeros(mc_float_to_decimal(task, value));
}

mc_decimal mc_decimal_from_double(mc_task *task, double value) {
    return mc_decimal_without_zeros(mc_double_to_decimal(task, value));
}

mc_decimal mc_decimal_round(mc_task *task, mc_decimal value, int32_t context) {
    if (!(context & MC_CONTEXT_FLAG))
        mc_fail(task, "argument", "this needs a MathContext; setScale(decimals, mode) rounds to a scale");
    int32_t digits = context / MC_CONTEXT_DIGIT;
    if (digits == 0 || mc_decimal_precision(value) <= digits)
        return value;
    return mc_decimal_divide_to_digits(task, value, mc_decimal_from_long(1), digits,
                                       context % MC_CONTEXT_FLAG);
}

mc_decimal mc_decimal_add_rounded(mc_task *task, mc_decimal left, mc_decimal right, int32_t context) {
    return mc_decimal_round(task, mc_decimal_add(task, left, right), context);
}

mc_decimal mc_decimal_subtract_rounded(mc_task *task, mc_decimal left, mc_decimal right, int32_t context) {
    return mc_decimal_round(task, mc_decimal_subtract(task, left, right), context);
}

mc_decimal mc_decimal_multiply_rounded(mc_task *task, mc_decimal left, mc_decimal right, int32_t context) {
    return mc_decimal_round(task, mc_decimal_multiply(task, left, right), context);
}

mc_decimal mc_decimal_divide_rounded(mc_task *task, mc_decimal left, mc_decimal right,
                                     int32_t mode_or_context) {
    int32_t digits = mode_or_context / MC_CONTEXT_DIGIT;
    if (!(mode_or_context & MC_CONTEXT_FLAG))
        return mc_decimal_divide(task, left, right, left.scale, mode_or_context);
    return digits ? mc_decimal_divide_to_digits(task, left, right, digits, mode_or_context % MC_CONTEXT_FLAG)
                  : mc_decimal_divide_exactly(task, left, right);
}

mc_decimal mc_decimal_divide_to_whole(mc_task *task, mc_decimal left, mc_decimal right) {
    mc_decimal whole = mc_decimal_divide(task, left, right, 0, MC_ROUND_DOWN);
    return mc_decimal_to_exact_scale(task, whole, mc_int_max(left.scale - right.scale, 0));
}

mc_decimal mc_decimal_power(mc_task *task, mc_decimal base, int32_t exponent) {
    if (exponent < 0)
        mc_fail(task, "argument", "the exponent %d is negative; divide 1 by the power instead", exponent);
    mc_decimal power = mc_decimal_from_long(1);
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2)
            power = mc_decimal_multiply(task, power, base);
        if (exponent > 1)
            base = mc_decimal_multiply(task, base, base);
    }
    return power;
}

int32_t mc_decimal_to_exact_int(mc_task *task, mc_decimal value) {
    return mc_decimal_to_int(task, mc_decimal_to_exact_scale(task, value, 0));
}

int64_t mc_decimal_to_exact_long(mc_task *task, mc_decimal value) {
    return mc_decimal_to_long(task, mc_decimal_to_exact_scale(task, value, 0));
}

int32_t mc_decimal_to_short(mc_task *task, mc_decimal value) {
    return mc_long_to_short(task, mc_decimal_to_long(task, value));
}
