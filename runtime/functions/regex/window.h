/* Matches steps against 63 bytes at once, with a bit for each position. This has next to no branch that
   depends on the text, so on a short one it is several times as fast as PCRE2, whose results it gives.

   A pass from the last step to the first finds, for each step, all positions from which the rest matches. A
   pass forward then makes the choices that backtracking would end up with, and never has to go back. */
#ifndef MC_FUNCTIONS_REGEX_WINDOW_H
#define MC_FUNCTIONS_REGEX_WINDOW_H

#include "base/arena.h"
#include "functions/regex/steps.h"

enum { MC_WINDOW_SIZE = 63 };

typedef enum mc_regex_answer { MC_REGEX_NO, MC_REGEX_YES, MC_REGEX_UNSURE /* ask PCRE2 */ } mc_regex_answer;

/* In a mask the highest bit is the first byte, and also the position before it. */
typedef struct mc_regex_window {
    mc_arena *arena;
    const mc_regex_steps *steps;
    mc_text text;
    size_t start;  /* in the text */
    uint64_t edge; /* the last position, if the text goes on. Any step might match from there. */
    uint64_t sets[MC_SET_LIMIT];
    uint64_t reach[MC_STEP_LIMIT + 1];
    size_t groups[2 * MC_GROUP_LIMIT]; /* of the last match, as PCRE2 gives them */
} mc_regex_window;

/* Whether the whole text matches. */
mc_regex_answer mc_regex_window_matches(mc_arena *arena, const mc_regex_steps *steps, mc_text text);

/* False if this text is one for PCRE2. */
bool mc_regex_window_open(mc_regex_window *window, mc_arena *arena, const mc_regex_steps *steps,
                          mc_text text);

/* The first match at or after `from`, which is not before the end of the last match. */
mc_regex_answer mc_regex_window_find(mc_regex_window *window, size_t from);

#endif
