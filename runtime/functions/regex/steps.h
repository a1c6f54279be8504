/* A pattern as a short list of steps over sets of bytes, which window.h runs. A character is known by its
   first byte. */
#ifndef MC_FUNCTIONS_REGEX_STEPS_H
#define MC_FUNCTIONS_REGEX_STEPS_H

#include "functions/regex/syntax.h"

enum { MC_STEP_LIMIT = 64, MC_SET_LIMIT = 32, MC_RANGE_LIMIT = 128, MC_GROUP_LIMIT = 16 };

/* No window holds so many characters. */
enum { MC_ANY_COUNT = 64 };

typedef enum mc_step_kind {
    MC_STEP_ONE,      /* a character of the set; `least` counts such steps from here on */
    MC_STEP_RUN,      /* from `least` to `most` of them */
    MC_STEP_START,    /* of the text */
    MC_STEP_END,      /* of the text */
    MC_STEP_BOUNDARY, /* between a character of the set and another */
    MC_STEP_SAVE,     /* the position, as the start or end of a group */
    MC_STEP_FORK,     /* to the next step or a later one */
    MC_STEP_JUMP,     /* to a later step */
    MC_STEP_LOOP,     /* before a body that may repeat; `distance` leads to its MC_STEP_AGAIN */
    MC_STEP_AGAIN,    /* after that body: to the next step, or back */
} mc_step_kind;

typedef struct mc_regex_step {
    uint8_t kind, set, least, most, slot;
    int8_t distance;
    bool is_lazy;
} mc_regex_step;

typedef struct mc_byte_range {
    uint64_t first, more; /* the lowest byte and how many follow it, eight times each */
    uint64_t goes_on;     /* all ones if the range before is of the same set */
    size_t set;
} mc_byte_range;

/* The two sets that every pattern has. */
enum {
    MC_SET_CONTINUES, /* the later bytes of a character */
    MC_SET_UNSURE,    /* bytes that do not tell what the pattern makes of their character */
    MC_FIRST_FREE_SET
};

typedef struct mc_regex_steps mc_regex_steps;

/* Makes a mask of each set for 64 bytes. The first byte is the highest bit, and bits outside `wanted` are
   0. */
typedef void mc_set_marker(const mc_regex_steps *steps, const char *block, uint64_t wanted, uint64_t *masks);

struct mc_regex_steps {
    size_t count, range_count, slot_count;
    bool suits_long_text; /* else PCRE2 gets to the first match sooner */
    mc_set_marker *mark_sets;
    mc_regex_step step[MC_STEP_LIMIT];
    mc_byte_range ranges[MC_RANGE_LIMIT];
};

/* Of a pattern that PCRE2 accepts. One heap block, or NULL if the pattern is past what steps can hold. */
mc_regex_steps *mc_regex_steps_of(const mc_regex_translation *translation);

#endif
