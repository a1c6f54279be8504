/* The operators of the job language on int, long, float and double. Overflow and division by zero fail. */
#ifndef MC_VALUES_NUMBER_H
#define MC_VALUES_NUMBER_H

#include "base/task.h"
#include "values/digits.h"
#include "values/value.h"

/* Each fails the task and gives 0. `type` is "an int", "a long" and so on. */
int64_t mc_fail_overflow(mc_task *task, int64_t left, char sign, int64_t right, const char *type)
    __attribute__((cold));
int64_t mc_fail_division(mc_task *task) __attribute__((cold));
int64_t mc_fail_range(mc_task *task, mc_text value, const char *type) __attribute__((cold));

mc_text mc_long_to_text(mc_task *task, int64_t value);
mc_text mc_float_to_text(mc_task *task, float value);
mc_text mc_double_to_text(mc_task *task, double value);

static inline int32_t mc_int_add(mc_task *task, int32_t left, int32_t right) {
    int32_t result;
    if (MC_UNLIKELY(__builtin_add_overflow(left, right, &result)))
        return (int32_t)mc_fail_overflow(task, left, '+', right, "an int");
    return result;
}

static inline int32_t mc_int_subtract(mc_task *task, int32_t left, int32_t right) {
    int32_t result;
    if (MC_UNLIKELY(__builtin_sub_overflow(left, right, &result)))
        return (int32_t)mc_fail_overflow(task, left, '-', right, "an int");
    return result;
}

static inline int32_t mc_int_multiply(mc_task *task, int32_t left, int32_t right) {
    int32_t result;
    if (MC_UNLIKELY(__builtin_mul_overflow(left, right, &result)))
        return (int32_t)mc_fail_overflow(task, left, '*', right, "an int");
    return result;
}

static inline int32_t mc_int_divide(mc_task *task, int32_t left, int32_t right) {
    if (MC_UNLIKELY(right == 0))
        return (int32_t)mc_fail_division(task);
    if (MC_UNLIKELY(right == -1 && left == INT32_MIN))
        return (int32_t)mc_fail_overflow(task, left, '/', right, "an int");
    return left / right;
}

static inline int32_t mc_int_remainder(mc_task *task, int32_t left, int32_t right) {
    if (MC_UNLIKELY(right == 0))
        return (int32_t)mc_fail_division(task);
    return right == -1 ? 0 : left % right;
}

static inline int32_t mc_int_negate(mc_task *task, int32_t value) {
    return mc_int_subtract(task, 0, value);
}

/* Shifts work on the bits, as Java's do. */
static inline int32_t mc_int_shift_left(int32_t value, int64_t count) {
    return (int32_t)((uint32_t)value << (count & 31));
}

static inline int32_t mc_int_shift_right(int32_t value, int64_t count) {
    return value >> (count & 31);
}

static inline int32_t mc_int_shift_right_unsigned(int32_t value, int64_t count) {
    return (int32_t)((uint32_t)value >> (count & 31));
}

static inline int64_t mc_long_add(mc_task *task, int64_t left, int64_t right) {
    int64_t result;
    if (MC_UNLIKELY(__builtin_add_overflow(left, right, &result)))
        return mc_fail_overflow(task, left, '+', right, "a long");
    return result;
}

static inline int64_t mc_long_subtract(mc_task *task, int64_t left, int64_t right) {
    int64_t result;
    if (MC_UNLIKELY(__builtin_sub_overflow(left, right, &result)))
        return mc_fail_overflow(task, left, '-', right, "a long");
    return result;
}

static inline int64_t mc_long_multiply(mc_task *task, int64_t left, int64_t right) {
    int64_t result;
    if (MC_UNLIKELY(__builtin_mul_overflow(left, right, &result)))
        return mc_fail_overflow(task, left, '*', right, "a long");
    return result;
}

static inline int64_t mc_long_divide(mc_task *task, int64_t left, int64_t right) {
    if (MC_UNLIKELY(right == 0))
        return mc_fail_division(task);
    if (MC_UNLIKELY(right == -1 && left == INT64_MIN))
        return mc_fail_overflow(task, left, '/', right, "a long");
    return left / right;
}

static inline int64_t mc_long_remainder(mc_task *task, int64_t left, int64_t right) {
    if (MC_UNLIKELY(right == 0))
        return mc_fail_division(task);
    return right == -1 ? 0 : left % right;
}

static inline int64_t mc_long_negate(mc_task *task, int64_t value) {
    return mc_long_subtract(task, 0, value);
}

static inline int64_t mc_long_shift_left(int64_t value, int64_t count) {
    return (int64_t)((uint64_t)value << (count & 63));
}

static inline int64_t mc_long_shift_right(int64_t value, int64_t count) {
    return value >> (count & 63);
}

static inline int64_t mc_long_shift_right_unsigned(int64_t value, int64_t count) {
    return (int64_t)((uint64_t)value >> (count & 63));
}

static inline float mc_float_remainder(float left, float right) {
    return __builtin_fmodf(left, right);
}

static inline double mc_double_remainder(double left, double right) {
    return __builtin_fmod(left, right);
}

/* Casts drop the fraction, and fail on a value that does not fit. */
static inline int32_t mc_long_to_int(mc_task *task, int64_t value) {
    if (MC_UNLIKELY(value != (int32_t)value))
        return (int32_t)mc_fail_range(task, mc_long_to_text(task, value), "an int");
    return (int32_t)value;
}

static inline int32_t mc_double_to_int(mc_task *task, double value) {
    if (MC_LIKELY(value > -2147483649.0 && value < 2147483648.0))
        return (int32_t)value;
    return (int32_t)mc_fail_range(task, mc_double_to_text(task, value), "an int");
}

static inline int64_t mc_double_to_long(mc_task *task, double value) {
    if (MC_LIKELY(value >= -0x1p63 && value < 0x1p63))
        return (int64_t)value;
    return mc_fail_range(task, mc_double_to_text(task, value), "a long");
}

/* -1, 0 or 1. */
static inline int mc_long_compare(int64_t left, int64_t right) {
    return (left > right) - (left < right);
}

/* The order of sorting: NaN is highest and equals itself, and the two zeros are equal. */
static inline int mc_double_compare(double left, double right) {
    return (left > right) - (left < right) + (left != left) - (right != right);
}

#endif
