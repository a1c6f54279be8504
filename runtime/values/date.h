/* Dates and times, without a zone, in the years 1 to 9999. */
#ifndef MC_VALUES_DATE_H
#define MC_VALUES_DATE_H

#include "base/task.h"
#include "values/value.h"

mc_datetime mc_date_to_datetime(mc_date date);
mc_date mc_datetime_to_date(mc_datetime value);
mc_text mc_date_to_text(mc_task *task, mc_date date);
mc_text mc_datetime_to_text(mc_task *task, mc_datetime value);

#endif
