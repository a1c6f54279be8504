/* Numbers with another decimal mark, or with their thousands grouped. */
#ifndef MC_VALUES_NUMBER_STYLE_H
#define MC_VALUES_NUMBER_STYLE_H

#include "values/column.h"

/* The number with a point and no grouping, in the task's arena. Empty if the marks are misplaced. */
mc_text mc_number_style_remove(mc_task *task, mc_number_style style, mc_text text);
mc_text mc_number_style_apply(mc_task *task, mc_number_style style, mc_text plain);

/* For a text that is no number in this style: the options that would make it one, or what is misplaced. The
   advice starts with a colon or a semicolon, or is empty. */
const char *mc_number_style_advice(mc_task *task, mc_number_style style, mc_text text);

#endif
