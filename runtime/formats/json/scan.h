/* The syntax of JSON (RFC 8259). Each function moves over something and gives its end, or NULL if it is
   broken. The text must end with a NUL, or with a line end if `one_line`, and 64 bytes after that must be
   readable. UTF-8 is the caller's to check. */
#ifndef MC_FORMATS_JSON_SCAN_H
#define MC_FORMATS_JSON_SCAN_H

#include "base/simd_base.h"

#include "formats/json/specials.h"
#include "formats/json/stops.h"
#include "formats/tree/window.h"
#include "values/digits.h"

enum { MC_JSON_LONGEST_ESCAPE = 6 };

typedef struct mc_json_scanner {
    bool one_line; /* a line end is not white space */
    const char *broken_at, *cause;
} mc_json_scanner;

const char *mc_json_break(mc_json_scanner *scanner, const char *at, const char *cause) __attribute__((cold));

/* Ends the step for the break in `text`, which starts at `place`. */
void mc_json_stop(const mc_json_scanner *scanner, mc_task *task, mc_text text, mc_tree_place place);

/* Whether more bytes after `end` might mend the break. */
bool mc_json_broke_near(const mc_json_scanner *scanner, const char *end);

const char *mc_json_skip_more_blanks(const mc_json_scanner *scanner, const char *at);

static inline const char *mc_json_skip_blanks(const mc_json_scanner *scanner, const char *at) {
    if (MC_LIKELY((uint8_t)*at > ' '))
        return at;
    return *at == ' ' && (uint8_t)at[1] > ' ' ? at + 1 : mc_json_skip_more_blanks(scanner, at);
}

/* The first quote, backslash or control character. */
static inline const char *mc_json_plain_end(const char *at) {
    for (;; at += MC_VECTOR_SIZE) {
        uint64_t found = mc_vector_mask(mc_json_specials(mc_vector_load(at)));
        if (MC_LIKELY(found))
            return at + __builtin_ctzll(found);
    }
}

/* From anywhere inside a string but an escape. */
const char *mc_json_finish_string(mc_json_scanner *scanner, const char *at);

static inline const char *mc_json_skip_string(mc_json_scanner *scanner, const char *quote) {
    const char *end = mc_json_plain_end(quote + 1);
    return MC_LIKELY(*end == '"') ? end + 1 : mc_json_finish_string(scanner, end);
}

/* A string, a number, true, false or null. */
const char *mc_json_skip_scalar(mc_json_scanner *scanner, const char *at);

/* Any value, which lies inside `depth` others. */
const char *mc_json_skip_value(mc_json_scanner *scanner, const char *at, size_t depth);

/* A key and its colon, up to the value. */
static inline const char *mc_json_skip_key(mc_json_scanner *scanner, const char *at) {
    if (MC_UNLIKELY(*at != '"'))
        return mc_json_break(scanner, at, "expected a key in double quotes");
    at = mc_json_skip_string(scanner, at);
    if (MC_UNLIKELY(!at))
        return NULL;
    at = mc_json_skip_blanks(scanner, at);
    if (MC_UNLIKELY(*at != ':'))
        return mc_json_break(scanner, at, "expected ':'");
    return mc_json_skip_blanks(scanner, at + 1);
}

/* Breaks for an array or object that opens inside too many others. */
const char *mc_json_break_depth(mc_json_scanner *scanner, const char *at);

/* Breaks for what follows an item but is neither a comma nor `closer`. */
const char *mc_json_break_item(mc_json_scanner *scanner, const char *at, char closer);

/* These two drive a loop over an array. True leaves `*at` on an item, and false past the array's end or
   NULL. */
static inline bool mc_json_open_array(const mc_json_scanner *scanner, const char **at) {
    *at = mc_json_skip_blanks(scanner, *at + 1);
    if (**at != ']')
        return true;
    ++*at;
    return false;
}

static inline bool mc_json_next_item(mc_json_scanner *scanner, const char **at) {
    const char *mark = mc_json_skip_blanks(scanner, *at);
    if (*mark == ',') {
        *at = mc_json_skip_blanks(scanner, mark + 1);
        return true;
    }
    *at = MC_LIKELY(*mark == ']') ? mark + 1 : mc_json_break_item(scanner, mark, ']');
    return false;
}

/* Gives the string's end and a copy of its text in the arena. It gives NULL if the
   string is broken, and for half a surrogate pair, which is no character; the text then keeps that escape.
   `stops` may be NULL. */
const char *mc_json_unquote(mc_arena *arena, const mc_json_stops *stops, const char *quote, mc_text *text);

#endif
