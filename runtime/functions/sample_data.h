/* Talend's TalendDataGenerator, and random identifiers. */
#ifndef MC_FUNCTIONS_SAMPLE_DATA_H
#define MC_FUNCTIONS_SAMPLE_DATA_H

#include "base/task.h"
#include "values/value.h"

mc_text mc_sample_first_name(void);
mc_text mc_sample_last_name(void);
mc_text mc_sample_street(void);
mc_text mc_sample_city(void);
mc_text mc_sample_state(void);
mc_text mc_sample_state_code(void);
mc_text mc_random_uuid(mc_task *task);

#endif
