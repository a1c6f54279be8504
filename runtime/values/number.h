/* The operators of the job language on int, long, float and double. Overflow and division by zero fail. */
#ifndef MC_VALUES_NUMBER_H
#define MC_VALUES_NUMBER_H

#include "base/task.h"
#include "values/value.h"

int32_t mc_int_add(mc_task *task, int32_t left, int32_t right);
int32_t mc_int_subtract(mc_task *task, int32_t left, int32_t right);
int32_t mc_int_multiply(mc_task *task, int32_t left, int32_t right);
int32_t mc_int_divide(mc_task *task, int32_t left, int32_t right);
int32_t mc_int_remainder(mc_task *task, int32_t left, int32_t right);
int32_t mc_int_negate(mc_task *task, int32_t value);
int32_t mc_int_shift_left(int32_t value, int64_t count); /* shifts work on the bits, as Java's do */
int32_t mc_int_shift_right(int32_t value, int64_t count);
int32_t mc_int_shift_right_unsigned(int32_t value, int64_t count);

int64_t mc_long_add(mc_task *task, int64_t left, int64_t right);
int64_t mc_long_subtract(mc_task *task, int64_t left, int64_t right);
int64_t mc_long_multiply(mc_task *task, int64_t left, int64_t right);
int64_t mc_long_divide(mc_task *task, int64_t left, int64_t right);
int64_t mc_long_remainder(mc_task *task, int64_t left, int64_t right);
int64_t mc_long_negate(mc_task *task, int64_t value);
int64_t mc_long_shift_left(int64_t value, int64_t count);
int64_t mc_long_shift_right(int64_t value, int64_t count);
int64_t mc_long_shift_right_unsigned(int64_t value, int64_t count);

float mc_float_remainder(float left, float right);
double mc_double_remainder(double left, double right);

/* Casts drop the fraction, and fail on a value that does not fit. */
int32_t mc_long_to_int(mc_task *task, int64_t value);
int32_t mc_double_to_int(mc_task *task, double value);
int64_t mc_double_to_long(mc_task *task, double value);

mc_text mc_long_to_text(mc_task *task, int64_t value);
mc_text mc_float_to_text(mc_task *task, float value);
mc_text mc_double_to_text(mc_task *task, double value);

#endif
