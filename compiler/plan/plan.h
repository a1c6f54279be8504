/* Decides how a checked job runs, and records that in the job's members marked "set by the plan". */
#ifndef MAPC_PLAN_PLAN_H
#define MAPC_PLAN_PLAN_H

#include "check/job.h"

void plan_job(Job *job, Diagnostics *diagnostics);

/* The passes of plan_job. */
void plan_usage(Job *job, Diagnostics *diagnostics); /* which columns are read; refuses too deep a job */
void plan_sections(Job *job);                        /* splits long ones, and finds what each takes */
void plan_limits(const Step *step);
void plan_order(const Step *step, Diagnostics *diagnostics);
void plan_shards(Job *job);

bool depends_on_order(Exprs exprs);
bool is_pure(Exprs exprs); /* they change nothing, and call nothing volatile */

/* Whether it is the same for all rows of a step, and costs more to compute than to recall. `state` is that of
   the map around it, or NULL. */
bool is_worth_keeping(Expr *expr, const Variable *state);
bool reads_decimal_literal(const Expr *call); /* which the emitter does for it */

/* The value that a call passes for one of its section's parameters. */
Expr *section_argument(const Statement *call, Variable *parameter);

#endif
