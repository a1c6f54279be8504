/* Java's regular expressions, run by PCRE2. */
#ifndef MC_FUNCTIONS_REGEX_REGEX_H
#define MC_FUNCTIONS_REGEX_REGEX_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_regex mc_regex;

/* Never NULL: a bad pattern fails the task and gives one that matches nothing. The first 2048 patterns
   stay for good, and threads may share them. A later one lives in the task's arena. */
const mc_regex *mc_regex_prepare(mc_task *task, mc_text pattern);

/* A match that takes too many steps fails. */
bool mc_regex_matches(mc_task *task, mc_text text, const mc_regex *regex);
bool mc_regex_find(mc_task *task, mc_text text, const mc_regex *regex);
mc_opt_text mc_regex_extract_group(mc_task *task, mc_text text, const mc_regex *regex, int32_t group);
mc_list mc_regex_extract_all(mc_task *task, mc_text text, const mc_regex *regex);
mc_text mc_regex_replace_all(mc_task *task, mc_text text, const mc_regex *regex, mc_text replacement);
mc_text mc_regex_replace_first(mc_task *task, mc_text text, const mc_regex *regex, mc_text replacement);
mc_list mc_regex_split_up_to(mc_task *task, mc_text text, const mc_regex *regex, int32_t limit);
mc_text mc_regex_quote(mc_task *task, mc_text text);
mc_text mc_regex_quote_replacement(mc_task *task, mc_text text);

static inline bool mc_pattern_matches(mc_task *task, const mc_regex *regex, mc_text text) {
    return mc_regex_matches(task, text, regex);
}

static inline mc_opt_text mc_regex_extract(mc_task *task, mc_text text, const mc_regex *regex) {
    return mc_regex_extract_group(task, text, regex, 0);
}

static inline mc_list mc_regex_split(mc_task *task, mc_text text, const mc_regex *regex) {
    return mc_regex_split_up_to(task, text, regex, 0);
}

static inline mc_text mc_talend_change(mc_task *task, mc_text text, const mc_regex *regex,
                                       mc_opt_text replacement) {
    return replacement.present ? mc_regex_replace_all(task, text, regex, replacement.value) : text;
}

static inline mc_text mc_talend_change_if_given(mc_task *task, mc_text text, mc_opt_text pattern,
                                                mc_opt_text replacement) {
    if (!pattern.present || !replacement.present)
        return text;
    return mc_regex_replace_all(task, text, mc_regex_prepare(task, pattern.value), replacement.value);
}

#endif
