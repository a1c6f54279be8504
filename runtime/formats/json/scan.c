#include "formats/json/scan.h"

#include "formats/tree/plan.h"
#include "values/text.h"
#include <stdio.h>

enum { UNICODE_ESCAPE_SIZE = 6, SHOWN_SIZE = 24 };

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
    return end - scanner->broken_at < UNICODE_ESCAPE_SIZE;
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

/* The value of four hexadecimal digits, or a negative number. */
static inline int32_t code_unit(const char *at) {
    const uint32_t each = 0x01010101;
    uint32_t bytes = (uint32_t)mc_load_word(at), low = bytes & 0x7F * each, folded = low | 0x20 * each;
    /* A sum sets a byte's top bit if the byte has reached a bound. */
    uint32_t digits = (low + (0x80 - '0') * each) & ~(low + (0x7F - '9') * each);
    uint32_t letters = (folded + (0x80 - 'a') * each) & ~(folded + (0x7F - 'f') * each);
    if (((digits | letters) & ~bytes & 0x80 * each) != 0x80 * each)
        return -1;
    uint32_t values = (bytes & 0x0F * each) + 9 * (letters >> 7 & each);
    uint32_t pairs = (values << 4 | values >> 8) & 0x00FF00FF;
    return (int32_t)((pairs << 8 | pairs >> 16) & 0xFFFF);
}

static const char escaped_by[UINT8_MAX + 1] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                               ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};

const char *mc_json_finish_string(mc_json_scanner *scanner, const char *at) {
    for (; *at != '"'; at = *at == '\\' ? at : mc_json_plain_end(at)) {
        if (*at != '\\')
            return mc_json_break(scanner, at, "a string is not closed, or holds a bare control character");
        if (escaped_by[(uint8_t)at[1]])
            at += 2;
        else if (at[1] == 'u' && code_unit(at + 2) >= 0)
            at += UNICODE_ESCAPE_SIZE;
        else
            return mc_json_break(scanner, at, "a backslash starts no escape");
    }
    return at + 1;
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
    for (const char *key_end;; at = mc_json_skip_blanks(scanner, at + 1)) {
        if (closer == '}' && !(at = mc_json_skip_key(scanner, at, &key_end)))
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

static char *put_character(char *out, uint32_t code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)((more ? 0xFF80u >> more : 0) | code >> 6 * more);
    while (more-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return out;
}

/* The character of the \u escape or pair of them at `*at`, which it passes; or a negative number. */
static int32_t take_unicode_escape(const char **at) {
    const char *next = *at + UNICODE_ESCAPE_SIZE;
    int32_t code = code_unit(*at + 2);
    if (code >= 0xD800 && code <= 0xDFFF) {
        int32_t low = code < 0xDC00 && next[0] == '\\' && next[1] == 'u' ? code_unit(next + 2) : 0;
        if (low < 0xDC00 || low > 0xDFFF)
            return -1;
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        next += UNICODE_ESCAPE_SIZE;
    }
    *at = next;
    return code;
}

bool mc_json_unquote(mc_arena *arena, const char *quote, const char *end, mc_text *text) {
    const char *at = quote + 1;
    *text = (mc_text){at, (size_t)(end - 1 - at)};
    if (*mc_json_plain_end(at) == '"')
        return true;
    char *start = mc_arena_room(arena, text->size), *out = start;
    bool whole = true;
    while (*at != '"') {
        if (*at != '\\') {
            size_t run = (size_t)(mc_json_plain_end(at) - at);
            for (size_t i = 0; i < run; i += MC_VECTOR_SIZE)
                mc_vector_store(out + i, mc_vector_load(at + i));
            out += run;
            at += run;
        } else if (at[1] != 'u') {
            *out++ = escaped_by[(uint8_t)at[1]];
            at += 2;
        } else {
            int32_t code = take_unicode_escape(&at);
            whole &= code >= 0;
            out = put_character(out, code >= 0 ? (uint32_t)code : (uint32_t)*at++);
        }
    }
    *text = (mc_text){mc_arena_claim(arena, (size_t)(out - start)), (size_t)(out - start)};
    return whole;
}
