/* What generated code needs for the language's own constructs: assertions, recursion, checks, state and C. */
#ifndef MC_FUNCTIONS_LANGUAGE_H
#define MC_FUNCTIONS_LANGUAGE_H

#include "values/schema.h"

enum { MC_MAX_CALL_DEPTH = 1000 };

void mc_fail_null(mc_task *task, const char *spelling) __attribute__((cold));

/* The `!` after a value. */
static inline bool mc_require(mc_task *task, bool present, const char *spelling) {
    if (__builtin_expect(!present, 0))
        mc_fail_null(task, spelling);
    return present;
}

/* The casts (byte) and (short). */
int32_t mc_require_bits(mc_task *task, int32_t value, int bits);

/* Around a recursive call, which is made only if this gives true. */
bool mc_enter_call(mc_task *task, const char *function);

static inline void mc_leave_call(mc_task *task) {
    task->call_depth--;
}

void mc_fail_check(mc_task *task, int32_t number, mc_text message, mc_text path);

/* A map's `state` lives in the task's arena during a batch, where its rows may point to it, and in `memory`
   between batches. */
void mc_state_lend(mc_task *task, const mc_record *record, void *state);
void mc_state_keep(mc_arena *memory, const mc_record *record, void *state);

/* Copies the text that an extern function gave. */
mc_opt_text mc_extern_text(mc_task *task, const char *function, const char *result, bool nullable);

#endif
