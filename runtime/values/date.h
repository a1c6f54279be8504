/* Dates and times, without a zone, in the years 1 to 9999. */
#ifndef MC_VALUES_DATE_H
#define MC_VALUES_DATE_H

#include "base/task.h"
#include "values/calendar.h"
#include "values/value.h"

mc_text mc_date_to_text(mc_task *task, mc_date date);
mc_text mc_datetime_to_text(mc_task *task, mc_datetime value);

mc_datetime mc_fail_date_range(mc_task *task) __attribute__((cold)); /* gives 0 */

/* Fails outside the years 1 to 9999. */
static inline mc_datetime mc_datetime_checked(mc_task *task, mc_datetime value) {
    return mc_datetime_in_range(value) ? value : mc_fail_date_range(task);
}

#endif
