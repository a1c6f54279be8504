/* The operators of the job language on text. */
#ifndef MC_VALUES_TEXT_H
#define MC_VALUES_TEXT_H

#include "base/task.h"
#include "values/value.h"

bool mc_text_equals(mc_text left, mc_text right);
int mc_text_compare(mc_text left, mc_text right); /* by code point */
int32_t mc_text_length(mc_text text);             /* in code points */
mc_text mc_text_concat(mc_task *task, size_t count, const mc_text *parts);
mc_text mc_text_fit(mc_task *task, mc_text text, int length); /* fails if it does not fit a string(length) */
mc_text mc_text_of(const char *string);
const char *mc_text_to_string(mc_task *task, mc_text text); /* with a NUL at the end; fails on one inside */

/* The size of the longest valid UTF-8 prefix. */
size_t mc_utf8_valid_size(const char *data, size_t size);

mc_text mc_bool_to_text(bool value);

#endif
