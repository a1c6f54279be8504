/* Row counts for --stats and the summary. A step that runs again adds to its earlier counts. */
#ifndef MC_JOB_STATISTICS_H
#define MC_JOB_STATISTICS_H

#include "job/step.h"

/* It goes up when a key is removed or changes its meaning, and not when one is added. */
enum { MC_STATISTICS_VERSION = 1 };

void mc_statistics_add(const mc_step *step);

/* Before the job runs. Fails if writing there would lose what the file holds. */
void mc_statistics_claim(mc_task *task, const char *path);

/* `error` is NULL after success. */
void mc_statistics_write(mc_task *task, const char *path, const char *job_name, mc_status status,
                         const char *error, double seconds);

void mc_statistics_print_summary(double seconds);

#endif
