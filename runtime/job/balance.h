/* The last guard against a lost row: the counts of a step must add up before it commits. */
#ifndef MC_JOB_BALANCE_H
#define MC_JOB_BALANCE_H

#include "job/step.h"

/* For a step that has run without a fault. */
void mc_step_check_balance(const mc_step *step);

#endif
