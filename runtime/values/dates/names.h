/* The names of months and weekdays, as the Unicode CLDR gives them to Java. */
#ifndef MC_VALUES_DATES_NAMES_H
#define MC_VALUES_DATES_NAMES_H

#include "base/task.h"
#include "values/value.h"

/* It starts with an ASCII letter, and ends with a NUL within one vector. */
typedef char mc_name[16];

typedef struct mc_date_names {
    const char *codes; /* of the language and of countries that speak it, each followed by a blank */
    mc_name months[12], short_months[12];
    mc_name weekdays[7], short_weekdays[7]; /* from Monday */
    mc_name halves[2];                      /* of the day; they start with a and p */
} mc_date_names;

extern const mc_date_names mc_english_names;

/* For a code such as "fr", "BR" or "de_AT". Never NULL: an unknown one fails the task. */
const mc_date_names *mc_date_names_for(mc_task *task, mc_text code);

#endif
