/* JSON and JSON Lines. */
#ifndef MC_FORMATS_JSON_JSON_H
#define MC_FORMATS_JSON_JSON_H

#include "engine/operator.h"

typedef struct mc_json_options {
    mc_text path;
    mc_opt_text record, encoding;
    mc_opt_bool pretty, append;
} mc_json_options;

typedef mc_json_options mc_jsonl_options;

mc_source *mc_json_source(mc_task *task, const mc_binding *binding, const mc_json_options *options);
mc_operator *mc_json_target(mc_task *task, const mc_binding *binding, const mc_json_options *options);
void mc_json_parse(mc_task *task, const mc_record *record, const mc_json_options *options, void *row);

mc_source *mc_jsonl_source(mc_task *task, const mc_binding *binding, const mc_jsonl_options *options);
mc_operator *mc_jsonl_target(mc_task *task, const mc_binding *binding, const mc_jsonl_options *options);

#endif
