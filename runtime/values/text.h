/* The operators of the job language on text. */
#ifndef MC_VALUES_TEXT_H
#define MC_VALUES_TEXT_H

#include "base/simd_overread.h"
#include "base/task.h"
#include "values/digits.h"
#include "values/value.h"

/* Lengths and indexes are ints, so no computed text may be larger. */
enum { MC_TEXT_LIMIT = INT32_MAX };

mc_text mc_fail_text_limit(mc_task *task) __attribute__((cold)); /* gives empty text */

static inline uint32_t mc_load_half_word(const char *data) {
    uint32_t half;
    memcpy(&half, data, sizeof half);
    return half;
}

/* Short text takes two loads that overlap. */
static inline bool mc_text_equals(mc_text left, mc_text right) {
    const char *a = left.data, *b = right.data;
    size_t size = right.size;
    if (left.size != size)
        return false;
    if (size > 16)
        return memcmp(a, b, size) == 0;
    if (size >= 8)
        return !((mc_load_word(a) ^ mc_load_word(b)) |
                 (mc_load_word(a + size - 8) ^ mc_load_word(b + size - 8)));
    if (size >= 4)
        return !((mc_load_half_word(a) ^ mc_load_half_word(b)) |
                 (mc_load_half_word(a + size - 4) ^ mc_load_half_word(b + size - 4)));
    return size == 0 || !((a[0] ^ b[0]) | (a[size / 2] ^ b[size / 2]) | (a[size - 1] ^ b[size - 1]));
}

/* Writes exactly the text's bytes and gives their end. */
static inline char *mc_text_copy(char *out, mc_text text) {
    const char *data = text.data;
    size_t size = text.size;
    if (size > 16) {
        memcpy(out, data, size);
    } else if (size >= 8) {
        memcpy(out, data, 8);
        memcpy(out + size - 8, data + size - 8, 8);
    } else if (size >= 4) {
        memcpy(out, data, 4);
        memcpy(out + size - 4, data + size - 4, 4);
    } else if (size) {
        out[0] = data[0];
        out[size / 2] = data[size / 2];
        out[size - 1] = data[size - 1];
    }
    return out + size;
}

/* Most texts are short, and a branch on their size is hard to predict. So they are handled in one piece. */
enum { MC_SHORT_TEXT = 32 };

/* Whether the first MC_SHORT_TEXT bytes from the text's start may be read, however few are its own. */
static inline bool mc_text_has_full_piece(mc_text text) {
    return text.size > 0 && mc_may_read_past(text.data, MC_SHORT_TEXT);
}

/* Whether so many bytes past its end may be read, which is enough for values/scan.h. */
static inline bool mc_text_is_scannable(mc_text text) {
    return text.size > 0 && mc_may_read_past(text.data + text.size - 1, MC_SHORT_TEXT);
}

/* As mc_text_copy, but it may overwrite MC_SHORT_TEXT bytes, as the room of an arena allows. */
static inline char *mc_text_put(char *out, mc_text text) {
    static _Alignas(128) const char nothing[MC_SHORT_TEXT];
    const char *data = text.size ? text.data : nothing;
    __asm__("" : "+r"(data)); /* keeps that choice free of a branch, and hides the size of a literal */
    if (MC_LIKELY(text.size <= MC_SHORT_TEXT && mc_may_read_past(data, MC_SHORT_TEXT))) {
        uint8_t front __attribute__((vector_size(16))), back __attribute__((vector_size(16)));
        memcpy(&front, data, 16);
        memcpy(&back, data + 16, 16);
        memcpy(out, &front, 16);
        memcpy(out + 16, &back, 16);
    } else {
        memcpy(out, data, text.size);
    }
    return out + text.size;
}

/* A copy in the arena. */
static inline mc_text mc_text_own(mc_arena *arena, mc_text text) {
    return (mc_text){mc_arena_copy(arena, text.data, text.size), text.size};
}

static inline mc_opt_text mc_opt_text_own(mc_arena *arena, mc_opt_text text) {
    return (mc_opt_text){mc_text_own(arena, text.value), text.present};
}

/* Takes what was written, up to `end`, into room from mc_arena_room. */
static inline mc_text mc_text_claim(mc_task *task, const char *end) {
    size_t size = (size_t)(end - task->arena.next);
    return (mc_text){mc_arena_claim(&task->arena, size), size};
}

int mc_text_compare(mc_text left, mc_text right); /* by code point: -1, 0 or 1 */
mc_text mc_text_concat(mc_task *task, size_t count, const mc_text *parts);
int32_t mc_text_length(mc_text text); /* in code points */

mc_text mc_text_check_length(mc_task *task, mc_text text, int length);

/* Fails if it does not fit a string(length). */
static inline mc_text mc_text_fit(mc_task *task, mc_text text, int length) {
    return MC_LIKELY(text.size <= (size_t)length) ? text : mc_text_check_length(task, text, length);
}

static inline mc_text mc_text_of(const char *string) {
    return (mc_text){string, strlen(string)};
}

static inline bool mc_text_is(mc_text text, const char *string) {
    return mc_text_equals(text, mc_text_of(string));
}

const char *mc_text_to_string(mc_task *task, mc_text text); /* with a NUL at the end; fails on one inside */

/* Without the blanks around it: spaces, tabs, line ends and no-break spaces. */
mc_text mc_text_without_blanks(mc_text text);

static inline char mc_ascii_lower(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character | 0x20 : character);
}

static inline bool mc_is_ascii_letter(char character) {
    return (unsigned char)((character | 0x20) - 'a') < 26;
}

static inline bool mc_is_ascii(mc_text text) {
    uint64_t all = 0;
    size_t at = 0;
    for (; at + 8 <= text.size; at += 8)
        all |= mc_load_word(text.data + at);
    for (; at < text.size; at++)
        all |= (unsigned char)text.data[at];
    return !(all & MC_EACH_BYTE(0x80));
}

/* Whether the text is the ASCII word, in any letter case. */
bool mc_text_is_word(mc_text text, const char *word);

static inline bool mc_continues_code_point(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* The size of the longest valid UTF-8 prefix. */
size_t mc_utf8_valid_size(const char *data, size_t size);

static inline mc_text mc_bool_to_text(bool value) {
    return value ? MC_TEXT("true") : MC_TEXT("false");
}

static inline bool mc_is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

#endif
