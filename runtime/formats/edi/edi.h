/* X12 and EDIFACT, which are two dialects of one implementation. */
#ifndef MC_FORMATS_EDI_EDI_H
#define MC_FORMATS_EDI_EDI_H

#include "engine/operator.h"

typedef struct mc_edi_options {
    mc_text path;
    mc_opt_text type; /* of the transactions or messages */
    mc_opt_text encoding;
    mc_opt_bool check_counts;
    mc_opt_text separator, component, repetition, terminator, newline, decimal;
    mc_opt_text sender, sender_qualifier, receiver, receiver_qualifier;
    mc_opt_text group, group_sender, group_receiver;
    mc_opt_text version, syntax;
    mc_opt_long control;
    mc_opt_datetime time;
    mc_opt_bool test, acknowledge;
} mc_edi_options;

typedef mc_edi_options mc_x12_options, mc_edifact_options;

mc_source *mc_x12_source(mc_task *task, const mc_binding *binding, const mc_x12_options *options);
mc_operator *mc_x12_target(mc_task *task, const mc_binding *binding, const mc_x12_options *options);

mc_source *mc_edifact_source(mc_task *task, const mc_binding *binding, const mc_edifact_options *options);
mc_operator *mc_edifact_target(mc_task *task, const mc_binding *binding, const mc_edifact_options *options);

#endif
