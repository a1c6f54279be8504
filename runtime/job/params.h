/* The values that a built job's params are given. */
#ifndef MC_JOB_PARAMS_H
#define MC_JOB_PARAMS_H

#include "job/job.h"

/* A later source wins over an earlier one. */
typedef enum mc_param_source {
    MC_NOT_GIVEN,
    MC_FROM_ENVIRONMENT,
    MC_FROM_FILE,
    MC_FROM_OPTION
} mc_param_source;

/* Takes the secrets that the environment has. */
void mc_params_start(mc_task *task, const mc_job *started);

void mc_param_set(mc_task *task, mc_text name, mc_text value, mc_param_source source);
void mc_params_read_file(mc_task *task, const char *path);
void mc_context_choose(mc_task *task, const char *name);

/* MAPC_NAME, in the task's arena. */
const char *mc_secret_variable(mc_task *task, const char *name);

#endif
