/* The command line of a built job. */
#ifndef MC_JOB_OPTIONS_H
#define MC_JOB_OPTIONS_H

#include "base/buffer.h"
#include "job/job.h"

typedef struct mc_options {
    /* Set if the job should print this, and not run. */
    void (*answer)(mc_task *task, const mc_job *job, mc_buffer *out);
    const char *statistics_path;
} mc_options;

/* Also stores the params and mc_current_settings, which may point into the task's arena. */
mc_options mc_options_parse(mc_task *task, const mc_job *job, int argc, char **argv);

void mc_job_help(mc_task *task, const mc_job *job, mc_buffer *out);
void mc_job_version(mc_task *task, const mc_job *job, mc_buffer *out);
void mc_job_describe(mc_task *task, const mc_job *job, mc_buffer *out);

#endif
