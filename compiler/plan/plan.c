#include "plan/plan.h"

void plan_job(Job *job, Diagnostics *diagnostics) {
    plan_usage(job, diagnostics);
    if (diagnostics->error_count > 0)
        return;
    plan_sections(job);
    FOR_EACH (step, job->steps) {
        plan_limits(step);
        plan_order(step, diagnostics);
    }
    plan_shards(job);
}
