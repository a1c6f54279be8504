/* The sets of bytes of a pattern's steps. PCRE2 says what is in them, so both agree on what a class means. */
#ifndef MC_FUNCTIONS_REGEX_SETS_H
#define MC_FUNCTIONS_REGEX_SETS_H

#include "functions/regex/steps.h"

/* Zeroed is ready. */
typedef struct mc_regex_sets {
    bool holds[MC_SET_LIMIT][256];
    size_t added;
} mc_regex_sets;

/* The set for what matches one character in PCRE2's syntax, or -1 if there are too many. */
int mc_regex_sets_add(mc_regex_sets *sets, mc_text pcre);

/* False if they take too many ranges. */
bool mc_regex_sets_store(mc_regex_sets *sets, mc_regex_steps *steps);

#endif
