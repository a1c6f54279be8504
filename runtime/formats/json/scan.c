#include "formats/json/scan.h"

#include "formats/tree/plan.h"
#include "values/text.h"
#include <stdio.h>

enum { SHOWN_SIZE = 24 };

const char *mc_json_break(mc_json_scanner *scanner, const char *at, const char *cause) {
    scanner->broken_at = at;
    scanner->cause = cause;
    return NULL;
}

const char *mc_json_break_depth(mc_json_scanner *scanner, const char *at) {
    _Static_assert(MC_TREE_DEPTH_LIMIT == 512, "the message names the limit");
    return mc_json_break(scanner, at, "values are nested deeper than the limit of 512 levels");
}

const char *mc_json_break_item(mc_json_scanner *scanner, const char *at, char closer) {
    return mc_json_break(scanner, at, closer == '}' ? "expected ',' or '}'" : "expected ',' or ']'");
}

bool mc_json_broke_near(const mc_json_scanner *scanner, const char *end) {
    return end - scanner->broken_at < MC_JSON_LONGEST_ESCAPE;
}

static const char *describe_rest(const mc_json_scanner *scanner, mc_task *task, const char *end) {
    const char *at = scanner->broken_at;
    if (at >= end)
        return "the end of the text";
    if (*at == '\n' || *at == '\r')
        return scanner->one_line ? "the end of the line (jsonl takes one value a line; json takes any layout)"
                                 : "the end of the line";
    size_t size = 0;
    while (at + size < end && at[size] != '\n' && at[size] != '\r' &&
           (size < SHOWN_SIZE || (size < SHOWN_SIZE + 3 && (at[size] & 0xC0) == 0x80)))
        size++;
    return mc_show(task, at, size);
}

void mc_json_stop(const mc_json_scanner *scanner, mc_task *task, mc_text text, mc_tree_place place) {
    char cause[MC_MESSAGE_SIZE / 2];
    snprintf(cause, sizeof cause, "%s, at %s", scanner->cause,
             describe_rest(scanner, task, text.data + text.size));
    mc_tree_stop_at(task, mc_tree_advance(place, text.data, scanner->broken_at), "JSON", cause);
}

const char *mc_json_skip_more_blanks(const mc_json_scanner *scanner, const char *at) {
    for (;; at += MC_VECTOR_SIZE) {
        mc_vector bytes = mc_vector_load(at);
        mc_vector blanks = mc_vector_equals(bytes, ' ') | mc_vector_equals(bytes, '\t');
        if (!scanner->one_line)
            blanks |= mc_vector_equals(bytes, '\n') | mc_vector_equals(bytes, '\r');
        uint64_t others = mc_vector_mask(~blanks);
        if (others)
            return at + __builtin_ctzll(others);
    }
}

static inline const char *skip_digits(mc_json_scanner *scanner, const char *at) {
    if (MC_UNLIKELY(!mc_is_digit(*at)))
        return mc_json_break(scanner, at, "expected a digit");
    for (;; at += 8) {
        uint64_t others = mc_digits_faults(mc_load_word(at) ^ MC_EACH_BYTE('0'));
        if (others)
            return at + __builtin_ctzll(others) / 8;
    }
}

static inline const char *skip_number(mc_json_scanner *scanner, const char *at) {
    at += *at == '-';
    if (MC_UNLIKELY((at[0] == '0') & mc_is_digit(at[1])))
        return mc_json_break(scanner, at, "a number starts with a needless zero");
    at = skip_digits(scanner, at);
    if (at && *at == '.')
        at = skip_digits(scanner, at + 1);
    if (at && (*at | 0x20) == 'e')
        at = skip_digits(scanner, at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

static inline const char *skip_scalar(mc_json_scanner *scanner, const char *at) {
    if (*at == '"')
        return mc_json_skip_string(scanner, at);
    if (mc_is_digit(*at) || *at == '-')
        return skip_number(scanner, at);
    if ((memcmp(at, "true", 4) == 0) | (memcmp(at, "null", 4) == 0) | (memcmp(at, "false", 5) == 0))
        return at + 4 + (*at == 'f');
    return mc_json_break(scanner, at, "expected a value");
}

const char *mc_json_skip_scalar(mc_json_scanner *scanner, const char *at) {
    return skip_scalar(scanner, at);
}

static const char *skip_container(mc_json_scanner *scanner, const char *at, size_t depth) {
    if (MC_UNLIKELY(depth >= MC_TREE_DEPTH_LIMIT))
        return mc_json_break_depth(scanner, at);
    char closer = *at == '{' ? '}' : ']';
    at = mc_json_skip_blanks(scanner, at + 1);
    if (*at == closer)
        return at + 1;
    for (;; at = mc_json_skip_blanks(scanner, at + 1)) {
        if (closer == '}' && !(at = mc_json_skip_key(scanner, at)))
            return NULL;
        at = (*at | 0x20) == '{' ? skip_container(scanner, at, depth + 1) : skip_scalar(scanner, at);
        if (MC_UNLIKELY(!at))
            return NULL;
        at = mc_json_skip_blanks(scanner, at);
        if (*at != ',')
            return MC_LIKELY(*at == closer) ? at + 1 : mc_json_break_item(scanner, at, closer);
    }
}

const char *mc_json_skip_value(mc_json_scanner *scanner, const char *at, size_t depth) {
    return (*at | 0x20) == '{' ? skip_container(scanner, at, depth) : skip_scalar(scanner, at);
}
