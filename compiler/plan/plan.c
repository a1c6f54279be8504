#include "plan/plan.h"

void plan_job(Job *job, Diagnostics *diagnostics) {
    plan_sections(job->body);
    FOR_EACH (step, job->steps) {
        plan_limits(step);
        FOR_EACH (operation, step->operations) {
            if (operation->map) {
                plan_sections(operation->map->body);
                plan_sections(operation->map->on_error);
            }
        }
    }
    plan_usage(job);
    plan_order(job, diagnostics);
    plan_shards(job);
}
