/* Java's Integer, Long, Short, Byte, Float, Double and Boolean. A short or a byte is an int in its range. */
#ifndef MC_FUNCTIONS_NUMBERS_NUMBERS_H
#define MC_FUNCTIONS_NUMBERS_NUMBERS_H

#include "values/number.h"
#include "values/text.h"
#include <float.h>
#include <math.h>

int32_t mc_int_parse(mc_task *task, mc_text text);
int32_t mc_int_parse_radix(mc_task *task, mc_text text, int32_t radix);
int64_t mc_long_parse(mc_task *task, mc_text text);
int64_t mc_long_parse_radix(mc_task *task, mc_text text, int32_t radix);
int32_t mc_short_parse(mc_task *task, mc_text text);
int32_t mc_byte_parse(mc_task *task, mc_text text);
float mc_float_parse(mc_task *task, mc_text text);
double mc_double_parse(mc_task *task, mc_text text);

int32_t mc_long_to_short(mc_task *task, int64_t value);
int32_t mc_long_to_byte(mc_task *task, int64_t value);
int32_t mc_double_to_short(mc_task *task, double value);
int32_t mc_double_to_byte(mc_task *task, double value);

mc_text mc_long_to_radix(mc_task *task, int64_t value, int32_t radix);

/* These show a negative number's bits. */
mc_text mc_int_to_hex(mc_task *task, int32_t value);
mc_text mc_int_to_octal(mc_task *task, int32_t value);
mc_text mc_int_to_binary(mc_task *task, int32_t value);
mc_text mc_long_to_hex(mc_task *task, int64_t value);
mc_text mc_long_to_octal(mc_task *task, int64_t value);
mc_text mc_long_to_binary(mc_task *task, int64_t value);

static inline bool mc_bool_parse(mc_opt_text text) {
    return mc_text_is_word(text.value, "true");
}

static inline bool mc_bool_itself(bool value) {
    return value;
}

static inline int32_t mc_int_itself(int32_t value) {
    return value;
}

static inline int64_t mc_long_itself(int64_t value) {
    return value;
}

static inline float mc_float_itself(float value) {
    return value;
}

static inline double mc_double_itself(double value) {
    return value;
}

static inline float mc_long_to_float(int64_t value) {
    return (float)value;
}

static inline double mc_long_to_double(int64_t value) {
    return (double)value;
}

static inline float mc_double_to_float(double value) {
    return (float)value;
}

static inline int32_t mc_long_sign(int64_t value) {
    return mc_long_compare(value, 0);
}

static inline int32_t mc_int_bit_count(int32_t value) {
    return __builtin_popcount((uint32_t)value);
}

static inline int32_t mc_long_bit_count(int64_t value) {
    return __builtin_popcountll((uint64_t)value);
}

static inline int32_t mc_bool_compare(bool left, bool right) {
    return left - right;
}

/* As Java's, in which -0.0 is less than 0.0. */
static inline int32_t mc_double_compare_to(double left, double right) {
    return left == right ? !signbit(left) - !signbit(right) : mc_double_compare(left, right);
}

static inline bool mc_double_is_nan(double value) {
    return isnan(value);
}

static inline bool mc_double_is_infinite(double value) {
    return isinf(value);
}

static inline bool mc_double_is_finite(double value) {
    return isfinite(value);
}

static inline int32_t mc_int_max(int32_t left, int32_t right) {
    return left > right ? left : right;
}

static inline int32_t mc_int_min(int32_t left, int32_t right) {
    return left < right ? left : right;
}

static inline int64_t mc_long_max(int64_t left, int64_t right) {
    return left > right ? left : right;
}

static inline int64_t mc_long_min(int64_t left, int64_t right) {
    return left < right ? left : right;
}

static inline double mc_double_max(double left, double right) {
    return mc_double_compare_to(left, right) > 0 ? left : right;
}

static inline double mc_double_min(double left, double right) {
    return isnan(left) || (!isnan(right) && mc_double_compare_to(left, right) < 0) ? left : right;
}

static inline float mc_float_max(float left, float right) {
    return (float)mc_double_max(left, right);
}

static inline float mc_float_min(float left, float right) {
    return (float)mc_double_min(left, right);
}

static inline float mc_float_sum(float left, float right) {
    return left + right;
}

static inline double mc_double_sum(double left, double right) {
    return left + right;
}

#endif
