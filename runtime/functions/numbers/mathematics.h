/* Java's Math, where libm does not have it, and Talend's Mathematical, DataOperation and Numeric. */
#ifndef MC_FUNCTIONS_NUMBERS_MATHEMATICS_H
#define MC_FUNCTIONS_NUMBERS_MATHEMATICS_H

#include "functions/numbers/numbers.h"

#define MC_PI 3.141592653589793
#define MC_E 2.718281828459045

static inline int32_t mc_int_abs(mc_task *task, int32_t value) {
    return value < 0 ? mc_int_negate(task, value) : value;
}

static inline int32_t mc_int_floor_mod(mc_task *task, int32_t left, int32_t right) {
    int32_t rest = mc_int_remainder(task, left, right);
    return rest && (rest ^ right) < 0 ? rest + right : rest;
}

static inline int32_t mc_int_floor_divide(mc_task *task, int32_t left, int32_t right) {
    return mc_int_divide(task, left, right) - ((left ^ right) < 0 && mc_int_remainder(task, left, right));
}

static inline int64_t mc_long_abs(mc_task *task, int64_t value) {
    return value < 0 ? mc_long_negate(task, value) : value;
}

static inline int64_t mc_long_floor_mod(mc_task *task, int64_t left, int64_t right) {
    int64_t rest = mc_long_remainder(task, left, right);
    return rest && (rest ^ right) < 0 ? rest + right : rest;
}

static inline int64_t mc_long_floor_divide(mc_task *task, int64_t left, int64_t right) {
    return mc_long_divide(task, left, right) - ((left ^ right) < 0 && mc_long_remainder(task, left, right));
}

/* A half goes toward positive infinity. */
static inline int64_t mc_double_round(mc_task *task, double value) {
    int64_t whole = mc_double_to_long(task, value);
    double rest = task->failed ? 0 : value - (double)whole;
    return whole + (rest >= 0.5) - (rest < -0.5);
}

static inline int32_t mc_float_round(mc_task *task, float value) {
    return mc_long_to_int(task, mc_double_round(task, value));
}

static inline double mc_double_sign(double value) {
    return value > 0 ? 1 : value < 0 ? -1 : value;
}

static inline float mc_float_sign(float value) {
    return (float)mc_double_sign(value);
}

/* C gives 1 for 1 to the power of NaN or infinity. */
static inline double mc_double_power(double base, double exponent) {
    return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
}

static inline double mc_to_degrees(double radians) {
    return radians * (180 / MC_PI);
}

static inline double mc_to_radians(double degrees) {
    return degrees * (MC_PI / 180);
}

static inline double mc_talend_negate(double value) {
    return -value;
}

static inline int32_t mc_talend_bit_and(int32_t left, int32_t right) {
    return left & right;
}

static inline int32_t mc_talend_bit_or(int32_t left, int32_t right) {
    return left | right;
}

static inline int32_t mc_talend_bit_xor(int32_t left, int32_t right) {
    return left ^ right;
}

static inline int32_t mc_talend_bit_not(int32_t value) {
    return ~value;
}

double mc_random_fraction(void);
double mc_talend_random_below(double bound);
int32_t mc_talend_random_between(mc_task *task, int32_t least, int32_t greatest);

int32_t mc_talend_divide(mc_task *task, double left, double right);
int32_t mc_talend_is_number(mc_text text);
mc_text mc_talend_fix(mc_task *task, double value, int32_t decimals);
mc_text mc_talend_fix_14(mc_task *task, double value);
double mc_talend_text_add(mc_task *task, mc_text left, mc_text right);
mc_text mc_talend_text_subtract(mc_task *task, mc_text left, mc_text right);
double mc_talend_text_multiply(mc_task *task, mc_text left, mc_text right);
int32_t mc_talend_text_compare(mc_task *task, mc_text left, mc_text right);

mc_text mc_talend_digit(int32_t digit);
int32_t mc_talend_from_hex(mc_task *task, mc_text text);

mc_decimal mc_talend_implied_decimal(mc_task *task, mc_text format, mc_text text);
float mc_talend_implied_float(mc_task *task, mc_text format, mc_text text);

#endif
