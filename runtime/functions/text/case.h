/* Letter case, by Unicode's rules for no particular language. */
#ifndef MC_FUNCTIONS_TEXT_CASE_H
#define MC_FUNCTIONS_TEXT_CASE_H

#include "base/task.h"
#include "values/value.h"

mc_text mc_text_upper(mc_task *task, mc_text text);
mc_text mc_text_lower(mc_task *task, mc_text text);

/* As in Java, these go letter by letter, so ß does not equal ss. */
int32_t mc_text_compare_ignoring_case(mc_text left, mc_text right);
bool mc_text_same_ignoring_case(mc_text left, mc_text right);

static inline bool mc_text_equals_ignoring_case(mc_text left, mc_opt_text right) {
    return right.present && mc_text_same_ignoring_case(left, right.value);
}

#endif
