/* Rewrites a pattern of Java's as one of PCRE2's that matches the same texts. */
#ifndef MC_FUNCTIONS_REGEX_SYNTAX_H
#define MC_FUNCTIONS_REGEX_SYNTAX_H

#include "base/buffer.h"
#include "values/value.h"

/* Up to Java 18, which Talend runs on, \b knows the letters of all scripts although \w does not. */
#define MC_REGEX_WORD_LETTER "[\\w\\p{L}\\p{Nd}\\p{Mn}]"

/* The first bytes of the characters that end a line, and so matter to . and $. */
#define MC_REGEX_LINE_END_BYTES "\n\r\xC2\xE2"

typedef enum mc_regex_token_kind {
    MC_REGEX_CHARACTER,
    MC_REGEX_OPEN,
    MC_REGEX_OR,
    MC_REGEX_CLOSE,
    MC_REGEX_REPEAT,
    MC_REGEX_START,
    MC_REGEX_END,
    MC_REGEX_LAST_LINE_END,
    MC_REGEX_BOUNDARY,
    MC_REGEX_OTHER, /* lookaround, a back reference and all else that only PCRE2 runs */
} mc_regex_token_kind;

enum { MC_REGEX_ENDLESS = -1 };

typedef struct mc_regex_token {
    mc_regex_token_kind kind;
    size_t start, end; /* of a character: its place in `pcre` */
    int group;         /* of an opening bracket; 0 if it captures nothing */
    int least, most;   /* of a repeat */
    bool is_lazy;
} mc_regex_token;

typedef struct mc_regex_translation {
    mc_buffer pcre;
    mc_buffer tokens; /* the same pattern, for steps.h */
    bool is_literal;  /* it matches `literal` and nothing else */
    mc_buffer literal;
    bool has_outer_choice; /* a | outside all brackets */
    bool uses_last_match;  /* \G */
    const char *error;     /* static, or NULL */
} mc_regex_translation;

/* The caller frees the buffers. */
mc_regex_translation mc_regex_translate(mc_text pattern);

/* Adds what stands between the brackets of a class for \p{name}. False if there is no such property.
   `unicode` is Java's flag U, and `any_case` its flag i. */
bool mc_regex_property(mc_buffer *out, mc_text name, bool unicode, bool any_case);

#endif
