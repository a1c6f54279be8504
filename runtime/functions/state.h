/* What all rows of a job share: Talend's sequences and its globalMap. The plan runs their users one at a
   time, in input order, so there is no lock. Once the task has failed, they change nothing. */
#ifndef MC_FUNCTIONS_STATE_H
#define MC_FUNCTIONS_STATE_H

#include "base/task.h"
#include "values/any.h"

int32_t mc_sequence_next(mc_task *task, mc_text name, int32_t start, int32_t step);
int32_t mc_sequence_reset(mc_task *task, mc_text name, int32_t value);
bool mc_sequence_remove(mc_task *task, mc_text name);

/* Text is copied both ways. `put` and `remove` give the value that was there. */
mc_any mc_global_get_or(mc_task *task, mc_text key, mc_any fallback);
mc_any mc_global_put(mc_task *task, mc_text key, mc_any value);
mc_any mc_global_remove(mc_task *task, mc_text key);
bool mc_global_contains(mc_text key);

static inline mc_any mc_global_get(mc_task *task, mc_text key) {
    return mc_global_get_or(task, key, (mc_any){0});
}

#endif
