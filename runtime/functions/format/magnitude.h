/* A number without its sign, as %d, %e, %f or %g writes it. */
#ifndef MC_FUNCTIONS_FORMAT_MAGNITUDE_H
#define MC_FUNCTIONS_FORMAT_MAGNITUDE_H

#include "functions/format/specifier.h"

mc_text mc_format_long(mc_task *task, const mc_specifier *spec, int64_t value);
mc_text mc_format_decimal(mc_task *task, const mc_specifier *spec, const mc_decimal *value);
mc_text mc_format_double(mc_task *task, const mc_specifier *spec, double value); /* a finite one */

#endif
