/* The `record` option of JSON: a JSON Pointer (RFC 6901). */
#ifndef MC_FORMATS_JSON_POINTER_H
#define MC_FORMATS_JSON_POINTER_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_json_pointer {
    mc_text text;
    const mc_text *steps;
    size_t count;
} mc_json_pointer;

/* No option, "" and "/" all mean the whole document. The result lives in `arena`. */
mc_json_pointer mc_json_pointer_parse(mc_task *task, mc_arena *arena, mc_opt_text option);

#endif
