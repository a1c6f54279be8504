/* The state of reading a pattern, which syntax.c and characters.c share. Nothing else includes it. */
#ifndef MC_FUNCTIONS_REGEX_READER_H
#define MC_FUNCTIONS_REGEX_READER_H

#include "functions/regex/syntax.h"
#include "functions/text/encoding.h"
#include "functions/text/strings.h"

/* Java's flags i, u, s, m, d, x and U. */
enum {
    ANY_CASE = 1,
    UNICODE_CASE = 2,
    DOT_ALL = 4,
    MULTILINE = 8,
    UNIX_LINES = 16,
    COMMENTS = 32,
    UNICODE = 64
};
enum { MAX_DEPTH = 60 };

typedef struct reader {
    mc_text pattern;
    size_t at;
    int flags, depth, groups;
    mc_regex_translation result;
} reader;

static inline void refuse(reader *in, const char *error) {
    if (!in->result.error)
        in->result.error = error;
    in->at = in->pattern.size;
}

static inline bool at_end(const reader *in) {
    return in->at == in->pattern.size;
}

static inline char peek(const reader *in) {
    return at_end(in) ? 0 : in->pattern.data[in->at];
}

static inline bool looking_at(const reader *in, const char *text) {
    return mc_text_starts_with(mc_slice_from(in->pattern, in->at), mc_text_of(text));
}

static inline bool take(reader *in, const char *text) {
    bool found = looking_at(in, text);
    in->at += found ? strlen(text) : 0;
    return found;
}

/* Gives the letter's place in `letters`, or -1. */
static inline int take_one_of(reader *in, const char *letters) {
    const char *found = peek(in) ? strchr(letters, peek(in)) : NULL;
    in->at += found != NULL;
    return found ? (int)(found - letters) : -1;
}

static inline uint32_t take_character(reader *in) {
    if (!at_end(in))
        return mc_next_code_point(in->pattern, &in->at);
    refuse(in, "it ends too early");
    return 0;
}

static inline mc_text take_until(reader *in, char last, const char *error) {
    size_t start = in->at, end = mc_find_from(in->pattern, (mc_text){&last, 1}, start);
    if (end == MC_NOT_FOUND) {
        refuse(in, error);
        return MC_TEXT("");
    }
    in->at = end + 1;
    return mc_slice(in->pattern, start, end);
}

static inline uint32_t take_number(reader *in, int radix, int fewest_digits, int most_digits) {
    uint32_t value = 0;
    int count = 0;
    for (; count < most_digits && mc_hex_value(peek(in)) < radix; count++, in->at++)
        value = value * (uint32_t)radix + (uint32_t)mc_hex_value(peek(in));
    if (count < fewest_digits)
        refuse(in, "an escape lacks digits");
    return value;
}

static inline void skip_comments(reader *in) {
    while (in->flags & COMMENTS) {
        if (take(in, "#"))
            while (!at_end(in) && peek(in) != '\n' && peek(in) != '\r')
                in->at++;
        else if (take_one_of(in, " \t\n\v\f\r") < 0)
            return;
    }
}

static inline bool is_ascii_letter(uint32_t code) {
    return code < 0x80 && mc_is_ascii_letter((char)code);
}

/* Without the flag u, Java ignores the case of ASCII letters only. PCRE2 has no such mode. */
static inline bool folds_ascii(const reader *in) {
    return (in->flags & (ANY_CASE | UNICODE_CASE)) == ANY_CASE;
}

static inline bool enter(reader *in) {
    if (++in->depth > MAX_DEPTH)
        refuse(in, "its brackets nest more than 60 deep");
    return !in->result.error;
}

/* In characters.c. The first two start after a backslash. */
uint32_t mc_regex_take_escaped_character(reader *in);
bool mc_regex_take_named_set(reader *in);             /* false if it is not \d, \W, \p{...} or their kin */
void mc_regex_take_class(reader *in, mc_buffer *out); /* after the [ */

/* False if it became a class, and so was not added to the literal. */
bool mc_regex_emit_literal(reader *in, uint32_t code);

#endif
