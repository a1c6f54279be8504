/* The operators of the job language on decimals: exact, with BigDecimal's scales. Past 38 digits they fail.
   The inline part of each serves units that fit 64 bits. */
#ifndef MC_VALUES_DECIMAL_H
#define MC_VALUES_DECIMAL_H

#include "base/task.h"
#include "values/digits.h"
#include "values/value.h"

/* In the order of BigDecimal's ROUND_ constants. */
typedef enum mc_rounding {
    MC_ROUND_UP,
    MC_ROUND_DOWN,
    MC_ROUND_CEILING,
    MC_ROUND_FLOOR,
    MC_ROUND_HALF_UP,
    MC_ROUND_HALF_DOWN,
    MC_ROUND_HALF_EVEN,
    MC_ROUND_UNNECESSARY,
} mc_rounding;

/* These give the units of the result, which come back in registers, and leave the scale to the caller. */
mc_int128 mc_units_add(mc_task *task, mc_int128 left, int left_scale, mc_int128 right, int right_scale);
mc_int128 mc_units_multiply(mc_task *task, mc_int128 left, mc_int128 right, int scale);
mc_int128 mc_units_divide(mc_task *task, mc_int128 left, int left_scale, mc_int128 right, int right_scale,
                          int scale, int rounding);
mc_int128 mc_units_fit(mc_task *task, mc_int128 units, int from_scale, int precision, int scale);
int mc_units_compare(mc_int128 left, int left_scale, mc_int128 right, int right_scale);

static inline mc_decimal mc_decimal_of(int64_t units, int scale) {
    return (mc_decimal){units, scale};
}

mc_decimal mc_decimal_parse(mc_task *task, mc_text text); /* BigDecimal's syntax */

static inline bool mc_decimal_is_narrow(mc_decimal value) {
    return (int64_t)value.units == value.units;
}

static inline mc_decimal mc_decimal_negate(mc_decimal value) {
    return (mc_decimal){-value.units, value.scale};
}

static inline mc_decimal mc_decimal_add(mc_task *task, mc_decimal left, mc_decimal right) {
    if (MC_LIKELY(left.scale == right.scale && mc_decimal_is_narrow(left) && mc_decimal_is_narrow(right)))
        return (mc_decimal){left.units + right.units, left.scale};
    return (mc_decimal){mc_units_add(task, left.units, left.scale, right.units, right.scale),
                        left.scale > right.scale ? left.scale : right.scale};
}

static inline mc_decimal mc_decimal_subtract(mc_task *task, mc_decimal left, mc_decimal right) {
    return mc_decimal_add(task, left, mc_decimal_negate(right));
}

static inline mc_decimal mc_decimal_multiply(mc_task *task, mc_decimal left, mc_decimal right) {
    int scale = left.scale + right.scale;
    if (MC_LIKELY(mc_decimal_is_narrow(left) && mc_decimal_is_narrow(right) && scale <= MC_DECIMAL_DIGITS))
        return (mc_decimal){(mc_int128)(int64_t)left.units * (int64_t)right.units, scale};
    return (mc_decimal){mc_units_multiply(task, left.units, right.units, scale),
                        scale <= MC_DECIMAL_DIGITS ? scale : 0};
}

mc_decimal mc_decimal_remainder(mc_task *task, mc_decimal left, mc_decimal right);

/* -1, 0 or 1. */
static inline int mc_decimal_compare(mc_decimal left, mc_decimal right) {
    mc_int128 a = left.units, b = right.units;
    unsigned more = (unsigned)(left.scale - right.scale), fewer = 0 - more;
    if (more == 0)
        return (a > b) - (a < b);
    if (more <= MC_LONG_DIGITS && mc_decimal_is_narrow(right))
        b = (mc_int128)(int64_t)b * (int64_t)mc_powers_of_ten[more];
    else if (fewer <= MC_LONG_DIGITS && mc_decimal_is_narrow(left))
        a = (mc_int128)(int64_t)a * (int64_t)mc_powers_of_ten[fewer];
    else
        return mc_units_compare(a, left.scale, b, right.scale);
    return (a > b) - (a < b);
}

/* Rounds half up to `scale`, and fails if the result does not fit a decimal(precision, scale). */
static inline mc_decimal mc_decimal_fit(mc_task *task, mc_decimal value, int precision, int scale) {
    uint64_t limit = mc_powers_of_ten[precision < 19 ? precision : 19];
    if (MC_LIKELY(value.scale == scale && mc_decimal_is_narrow(value) &&
                  mc_long_magnitude((int64_t)value.units) < limit))
        return (mc_decimal){value.units, scale};
    return (mc_decimal){mc_units_fit(task, value.units, value.scale, precision, scale), scale};
}

mc_decimal mc_decimal_average(mc_task *task, mc_decimal sum, int64_t count, int precision, int scale);

/* A negative `scale` rounds to tens, hundreds and so on, and gives a result of scale 0. */
static inline mc_decimal mc_decimal_divide(mc_task *task, mc_decimal left, mc_decimal right, int32_t scale,
                                           int32_t rounding) {
    return (mc_decimal){
        mc_units_divide(task, left.units, left.scale, right.units, right.scale, scale, rounding),
        (unsigned)scale <= MC_DECIMAL_DIGITS ? scale : 0};
}

static inline mc_decimal mc_decimal_set_scale(mc_task *task, mc_decimal value, int32_t scale,
                                              int32_t rounding) {
    return mc_decimal_divide(task, value, mc_decimal_of(1, 0), scale, rounding);
}

/* Fails if the quotient has no end within 38 decimals. */
mc_decimal mc_decimal_divide_exactly(mc_task *task, mc_decimal left, mc_decimal right);

/* Rounds the quotient to so many significant digits. */
mc_decimal mc_decimal_divide_to_digits(mc_task *task, mc_decimal left, mc_decimal right, int32_t digits,
                                       int32_t rounding);

/* Times 10^places, by a change of scale where that is enough. */
mc_decimal mc_decimal_move_point(mc_task *task, mc_decimal value, int64_t places);

/* Drops zeros at the end of the fraction, down to `least_scale`. */
mc_decimal mc_decimal_strip_zeros(mc_decimal value, int least_scale);
int32_t mc_decimal_precision(mc_decimal value); /* the digits of its units; 1 for zero */

int32_t mc_decimal_to_int(mc_task *task, mc_decimal value);
int64_t mc_decimal_to_long(mc_task *task, mc_decimal value);
float mc_decimal_to_float(mc_decimal value);
double mc_decimal_to_double(mc_decimal value);
mc_decimal mc_float_to_decimal(mc_task *task, float value); /* the digits that the value prints as */
mc_decimal mc_double_to_decimal(mc_task *task, double value);
mc_text mc_decimal_to_text(mc_task *task, mc_decimal value);

#endif
