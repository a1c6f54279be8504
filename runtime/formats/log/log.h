/* Rows on standard output, for people to read: see docs/csv.md. */
#ifndef MC_FORMATS_LOG_LOG_H
#define MC_FORMATS_LOG_LOG_H

#include "engine/operator.h"

typedef struct mc_log_options {
    mc_opt_text style, title, separator;
} mc_log_options;

mc_operator *mc_log_target(mc_task *task, const mc_binding *binding, const mc_log_options *options);

#endif
