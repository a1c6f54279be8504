/* Java's BigDecimal, beyond the operators in values/decimal.h. */
#ifndef MC_FUNCTIONS_NUMBERS_DECIMALS_H
#define MC_FUNCTIONS_NUMBERS_DECIMALS_H

#include "values/decimal.h"

/* A MathContext is a rounding mode with a flag and a count of digits above it. */
enum { MC_CONTEXT_FLAG = 8, MC_CONTEXT_DIGIT = 16 };

#define MC_CONTEXT(digits, rounding) (MC_CONTEXT_FLAG + (digits)*MC_CONTEXT_DIGIT + (rounding))

int32_t mc_context_of(mc_task *task, int32_t digits, int32_t rounding);
int32_t mc_context_half_up(mc_task *task, int32_t digits);

mc_decimal mc_decimal_from_unscaled(mc_task *task, int64_t units, int32_t scale);
mc_decimal mc_decimal_from_float(mc_task *task, float value);
mc_decimal mc_decimal_from_double(mc_task *task, double value);

mc_decimal mc_decimal_round(mc_task *task, mc_decimal value, int32_t context);
mc_decimal mc_decimal_add_rounded(mc_task *task, mc_decimal left, mc_decimal right, int32_t context);
mc_decimal mc_decimal_subtract_rounded(mc_task *task, mc_decimal left, mc_decimal right, int32_t context);
mc_decimal mc_decimal_multiply_rounded(mc_task *task, mc_decimal left, mc_decimal right, int32_t context);
mc_decimal mc_decimal_divide_rounded(mc_task *task, mc_decimal left, mc_decimal right,
                                     int32_t mode_or_context);
mc_decimal mc_decimal_divide_to_whole(mc_task *task, mc_decimal left, mc_decimal right);
mc_decimal mc_decimal_power(mc_task *task, mc_decimal base, int32_t exponent);

int32_t mc_decimal_to_exact_int(mc_task *task, mc_decimal value);
int64_t mc_decimal_to_exact_long(mc_task *task, mc_decimal value);
int32_t mc_decimal_to_short(mc_task *task, mc_decimal value);

/* Java's older methods take the mode as any int. */
static inline int32_t mc_rounding_checked(mc_task *task, int32_t rounding) {
    if (rounding >= 0 && rounding <= MC_ROUND_UNNECESSARY)
        return rounding;
    mc_fail(task, "argument", "this needs a rounding mode, such as RoundingMode.HALF_UP");
    return MC_ROUND_DOWN;
}

static inline mc_decimal mc_decimal_divide_to_scale(mc_task *task, mc_decimal left, mc_decimal right,
                                                    int32_t scale, int32_t rounding) {
    return mc_decimal_divide(task, left, right, scale, mc_rounding_checked(task, rounding));
}

static inline mc_decimal mc_decimal_to_scale(mc_task *task, mc_decimal value, int32_t scale,
                                             int32_t rounding) {
    return mc_decimal_set_scale(task, value, scale, mc_rounding_checked(task, rounding));
}

static inline mc_decimal mc_decimal_from_long(int64_t value) {
    return mc_decimal_of(value, 0);
}

static inline mc_decimal mc_decimal_itself(mc_decimal value) {
    return value;
}

static inline mc_decimal mc_decimal_abs(mc_decimal value) {
    return value.units < 0 ? mc_decimal_negate(value) : value;
}

static inline int32_t mc_decimal_sign(mc_decimal value) {
    return (value.units > 0) - (value.units < 0);
}

static inline int32_t mc_decimal_scale(mc_decimal value) {
    return value.scale;
}

static inline mc_decimal mc_decimal_unscaled(mc_decimal value) {
    return (mc_decimal){value.units, 0};
}

static inline mc_decimal mc_decimal_last_place(mc_decimal value) {
    return mc_decimal_of(1, value.scale);
}

static inline mc_decimal mc_decimal_max(mc_decimal left, mc_decimal right) {
    return mc_decimal_compare(left, right) >= 0 ? left : right;
}

static inline mc_decimal mc_decimal_min(mc_decimal left, mc_decimal right) {
    return mc_decimal_compare(left, right) <= 0 ? left : right;
}

static inline mc_decimal mc_decimal_without_zeros(mc_decimal value) {
    return mc_decimal_strip_zeros(value, 0);
}

static inline mc_decimal mc_decimal_to_exact_scale(mc_task *task, mc_decimal value, int32_t scale) {
    return mc_decimal_set_scale(task, value, scale, MC_ROUND_UNNECESSARY);
}

static inline mc_decimal mc_decimal_whole(mc_task *task, mc_decimal value) {
    return mc_decimal_set_scale(task, value, 0, MC_ROUND_DOWN);
}

static inline mc_decimal mc_decimal_move_left(mc_task *task, mc_decimal value, int32_t places) {
    return mc_decimal_move_point(task, value, -(int64_t)places);
}

#endif
