/* Taking the parts of a date from the front of a text. A function that gives false has taken nothing. */
#ifndef MC_VALUES_CURSOR_H
#define MC_VALUES_CURSOR_H

#include "values/digits.h"

typedef struct mc_cursor {
    const char *next, *end;
} mc_cursor;

static inline mc_cursor mc_cursor_of(mc_text text) {
    return text.size ? (mc_cursor){text.data, text.data + text.size} : (mc_cursor){0};
}

static inline bool mc_cursor_ended(const mc_cursor *cursor) {
    return cursor->next == cursor->end;
}

/* NUL at the end. */
static inline char mc_cursor_peek(const mc_cursor *cursor) {
    return (char)(mc_cursor_ended(cursor) ? 0 : *cursor->next);
}

static inline bool mc_take(mc_cursor *cursor, char character) {
    if (mc_cursor_ended(cursor) || *cursor->next != character)
        return false;
    cursor->next++;
    return true;
}

static inline bool mc_are_four_digits(const char *data, int *value) {
    uint32_t digits;
    memcpy(&digits, data, sizeof digits);
    digits ^= (uint32_t)MC_EACH_BYTE('0');
    if (mc_digits_faults(digits))
        return false;
    uint64_t pairs = mc_digits_pairs(digits);
    *value = (int)((pairs & 0xFF) * 100 + (pairs >> 16 & 0xFF));
    return true;
}

/* From `least` to `most` digits, which is at most 9. */
static inline bool mc_take_number(mc_cursor *cursor, int least, int most, int *value) {
    const char *next = cursor->next;
    int count = 0, number = 0;
    if (most == 2 && cursor->end - next >= 2 && mc_is_digit(next[0])) {
        /* Whether a day or a month has a second digit is hard to predict, so this has no branch on it. */
        int has_second = mc_is_digit(next[1]);
        number = next[0] - '0';
        number += (9 * number + next[1] - '0') & -has_second;
        count = 1 + has_second;
    } else if (most == 4 && cursor->end - next >= 4 && mc_are_four_digits(next, &number)) {
        count = 4;
    } else {
        for (; count < most && count < cursor->end - next && mc_is_digit(next[count]); count++)
            number = number * 10 + (next[count] - '0');
    }
    if (count < least)
        return false;
    cursor->next = count ? next + count : next;
    *value = number;
    return true;
}

bool mc_take_word(mc_cursor *cursor, const char *word); /* ASCII letters match in either case */

/* The digits after a second's point. */
bool mc_take_fraction(mc_cursor *cursor, int least, int most, int *nanoseconds);

/* Z, +01, +0100 or +01:00, or UTC or GMT with or without such an offset. Gives the seconds ahead of UTC. */
bool mc_take_offset(mc_cursor *cursor, int *seconds);

#endif
