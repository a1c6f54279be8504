/* For `mapc test`: keeps the rows of flows, and compares them with the rows that a test expects. */
#ifndef MC_FORMATS_EXPECTATION_EXPECTATION_H
#define MC_FORMATS_EXPECTATION_EXPECTATION_H

#include "engine/operator.h"

typedef struct mc_expectation_options {
    bool none;
} mc_expectation_options;

/* A step that runs again adds to the rows that its flow had. */
mc_operator *mc_expectation_target(mc_task *task, const mc_binding *binding,
                                   const mc_expectation_options *options);

/* Prints each difference. `record` has those of the flow's columns that are compared. */
void mc_expect_rows(mc_task *task, const char *flow, const mc_record *record, mc_list expected);

/* Fails if there was any difference. */
void mc_expect_end(mc_task *task);

#endif
