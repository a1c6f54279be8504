/* A compiled pattern, and the running of it. */
#ifndef MC_FUNCTIONS_REGEX_PROGRAM_H
#define MC_FUNCTIONS_REGEX_PROGRAM_H

#include "functions/regex/regex.h"
#include "functions/regex/steps.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct mc_regex {
    mc_text pattern;
    uint64_t hash;
    bool is_compiled; /* else only the two above are set, and mc_regex_compiled finds the rest */
    mc_regex_translation translation;
    pcre2_code *anywhere;      /* NULL for a literal */
    pcre2_code *_Atomic whole; /* made on first use, as the JIT cannot anchor a pattern at run time */
    uint32_t group_count;
    mc_regex *inner;       /* the x of .*x.* or NULL */
    mc_regex_steps *steps; /* may be NULL */
};

/* Valid until this thread next prepares or uses another pattern. */
const mc_regex *mc_regex_compile_recent(mc_task *task, const mc_regex *regex);

static inline const mc_regex *mc_regex_compiled(mc_task *task, const mc_regex *regex) {
    return regex->is_compiled ? regex : mc_regex_compile_recent(task, regex);
}

/* The start and end of each group, valid until this thread's next match; or NULL. Not for a literal. */
const size_t *mc_regex_run(mc_task *task, const mc_regex *regex, mc_text text, size_t from, uint32_t options);
const size_t *mc_regex_run_whole(mc_task *task, const mc_regex *regex, mc_text text);

#endif
