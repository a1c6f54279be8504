/* Taking a value out of an mc_any. Null stays null. Another type fails, unless it widens exactly. */
#ifndef MC_VALUES_ANY_H
#define MC_VALUES_ANY_H

#include "base/task.h"
#include "values/value.h"

mc_opt_bool mc_any_to_bool(mc_task *task, mc_any value);
mc_opt_int mc_any_to_int(mc_task *task, mc_any value);
mc_opt_long mc_any_to_long(mc_task *task, mc_any value);
mc_opt_float mc_any_to_float(mc_task *task, mc_any value);
mc_opt_double mc_any_to_double(mc_task *task, mc_any value);
mc_opt_decimal mc_any_to_decimal(mc_task *task, mc_any value);
mc_opt_text mc_any_to_text(mc_task *task, mc_any value);
mc_opt_date mc_any_to_date(mc_task *task, mc_any value);
mc_opt_datetime mc_any_to_datetime(mc_task *task, mc_any value);

/* The plain text of a value of any type. */
mc_opt_text mc_any_text(mc_task *task, mc_any value);

#endif
