/* Rewrites a pattern of Java's as one of PCRE2's that matches the same texts. */
#ifndef MC_FUNCTIONS_REGEX_SYNTAX_H
#define MC_FUNCTIONS_REGEX_SYNTAX_H

#include "base/buffer.h"
#include "values/value.h"

typedef struct mc_regex_translation {
    mc_buffer pcre;
    bool is_literal; /* it matches `literal` and nothing else */
    mc_buffer literal;
    bool uses_last_match; /* \G */
    const char *error;    /* static, or NULL */
} mc_regex_translation;

/* The caller frees the buffers. */
mc_regex_translation mc_regex_translate(mc_text pattern);

/* Adds what stands between the brackets of a class for \p{name}. False if there is no such property.
   `unicode` is Java's flag U, and `any_case` its flag i. */
bool mc_regex_property(mc_buffer *out, mc_text name, bool unicode, bool any_case);

#endif
