#include "plan/plan.h"

void plan_job(Job *job, Diagnostics *diagnostics) {
    plan_usage(job, diagnostics);
    if (diagnostics->error_count > 0)
        return;
    plan_sections(job->body);
    FOR_EACH (step, job->steps) {
        plan_limits(step);
        FOR_EACH (operation, step->operations) {
            if (operation->map) {
                operation->map->body = with_long_runs_split(operation->map->body, "variables");
                plan_sections(operation->map->body);
                plan_sections(operation->map->on_error);
            }
        }
    }
    plan_order(job, diagnostics);
    plan_shards(job);
}
