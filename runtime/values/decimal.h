/* The operators of the job language on decimals: exact, with BigDecimal's scales. Past 38 digits they fail.
 */
#ifndef MC_VALUES_DECIMAL_H
#define MC_VALUES_DECIMAL_H

#include "base/task.h"
#include "values/value.h"

mc_decimal mc_decimal_of(int64_t units, int scale);
mc_decimal mc_decimal_parse(mc_task *task, mc_text text); /* BigDecimal's syntax */

mc_decimal mc_decimal_add(mc_task *task, mc_decimal left, mc_decimal right);
mc_decimal mc_decimal_subtract(mc_task *task, mc_decimal left, mc_decimal right);
mc_decimal mc_decimal_multiply(mc_task *task, mc_decimal left, mc_decimal right);
mc_decimal mc_decimal_remainder(mc_task *task, mc_decimal left, mc_decimal right);
mc_decimal mc_decimal_negate(mc_decimal value);
int mc_decimal_compare(mc_decimal left, mc_decimal right);

/* Rounds half up to `scale`, and fails if the result does not fit a decimal(precision, scale). */
mc_decimal mc_decimal_fit(mc_task *task, mc_decimal value, int precision, int scale);
mc_decimal mc_decimal_average(mc_task *task, mc_decimal sum, int64_t count, int precision, int scale);

int32_t mc_decimal_to_int(mc_task *task, mc_decimal value);
int64_t mc_decimal_to_long(mc_task *task, mc_decimal value);
float mc_decimal_to_float(mc_decimal value);
double mc_decimal_to_double(mc_decimal value);
mc_decimal mc_float_to_decimal(mc_task *task, float value); /* the digits that the value prints as */
mc_decimal mc_double_to_decimal(mc_task *task, double value);
mc_text mc_decimal_to_text(mc_task *task, mc_decimal value);

#endif
