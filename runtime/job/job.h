/* The frame of a built job: its command line, params, exit status and statistics. */
#ifndef MC_JOB_JOB_H
#define MC_JOB_JOB_H

#include "values/schema.h"

typedef struct mc_job_param {
    const char *fallback; /* the default as the job spells it, for --help; or NULL */
} mc_job_param;

typedef struct mc_job_endpoint {
    const char *flow, *format;
    const char *path; /* as the job spells it, or NULL if it has none for --input or --output to replace */
    const mc_record *record;
} mc_job_endpoint;

typedef struct mc_job {
    const char *name;
    const char *source_hash, *mapc_version;
    const char *const *libraries; /* "name (licence)"; ends with NULL */

    const mc_record *context_record; /* the params; NULL if there are none */
    void *context;
    const mc_job_param *params;       /* for each field */
    const char *const *context_names; /* ends with NULL; NULL for none */

    const mc_job_endpoint *inputs, *outputs;
    size_t input_count, output_count;
    const char *shard_obstacle; /* why --shard is refused, or NULL */

    void (*run)(mc_task *task);
    void (*clean_up)(void); /* may be NULL */
} mc_job;

/* Stores the params that the command line and the environment give, calls `run`, and reports its fault. */
int mc_job_main(const mc_job *job, int argc, char **argv);

bool mc_param_given(const char *name);
bool mc_context_is(const char *name);
void mc_param_missing(mc_task *task, const char *name); /* fails with MC_BAD_USAGE */

/* One row of `load context`. Unless the command line gave that param, it parses the value into `context`.
   An unknown name is a fault. */
void mc_param_load(mc_task *task, const mc_record *record, void *context, mc_text name, mc_opt_text value);

#endif
