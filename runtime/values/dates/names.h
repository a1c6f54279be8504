/* The names of months and weekdays, as the Unicode CLDR gives them to Java. */
#ifndef MC_VALUES_DATES_NAMES_H
#define MC_VALUES_DATES_NAMES_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_date_names {
    const char *codes; /* of the language and of countries that speak it, each followed by a blank */
    const char *months[12], *short_months[12];   /* none is shorter than three bytes */
    const char *weekdays[7], *short_weekdays[7]; /* from Monday */
    const char *halves[2];                       /* of the day */
} mc_date_names;

extern const mc_date_names mc_english_names;

/* For a code such as "fr", "BR" or "de_AT". Never NULL: an unknown one fails the task. */
const mc_date_names *mc_date_names_for(mc_task *task, mc_text code);

#endif
