/* Finding the names of names.h in a text, in either letter case. */
#ifndef MC_VALUES_DATES_NAME_MATCHING_H
#define MC_VALUES_DATES_NAME_MATCHING_H

#include "base/simd_base.h"
#include "values/cursor.h"
#include "values/dates/names.h"
#include "values/text.h"

static inline size_t mc_name_size(const mc_name name) {
    return (size_t)__builtin_ctzll(mc_vector_mask(mc_vector_equals(mc_vector_load(name), 0)));
}

static inline mc_vector mc_in_lower_case(mc_vector bytes) {
    return bytes | ((mc_vector)(bytes - 'A' < 26) & 0x20);
}

/* The name's size if the text starts with it, else 0. It has no branch on either. */
static inline size_t mc_size_if_ahead(mc_vector ahead, size_t rest, const mc_name name) {
    mc_vector letters = mc_vector_load(name);
    size_t size = mc_name_size(name);
    size_t same = (size_t)__builtin_ctzll(~mc_vector_mask((mc_vector)(ahead == mc_in_lower_case(letters))));
    return size * ((size <= same) & (size <= rest));
}

/* The long or the short form of one of `count` names. */
__attribute__((always_inline)) static inline bool
mc_take_name(mc_cursor *cursor, const mc_name *names, const mc_name *short_names, int count, int *index) {
    if (!mc_is_ascii_letter(mc_cursor_peek(cursor)))
        return false;
    size_t rest = (size_t)(cursor->end - cursor->next);
    const char *start = cursor->next;
    mc_name copy = {0};
    if (rest < sizeof copy && !mc_may_read_past(start, sizeof copy))
        start = memcpy(copy, start, rest);
    mc_vector ahead = mc_in_lower_case(mc_vector_load(start));
    for (int i = 0; i < count; i++) {
        size_t whole = mc_size_if_ahead(ahead, rest, names[i]),
               part = mc_size_if_ahead(ahead, rest, short_names[i]);
        if (whole | part) {
            cursor->next += whole > part ? whole : part;
            *index = i;
            return true;
        }
    }
    return false;
}

/* The long or the short name; January is 1. Trying each in turn takes a branch that is hard to predict, so
   the sum of the second and third letters, which tells the English names apart, chooses where to start. */
static inline bool mc_take_month(mc_cursor *cursor, const mc_date_names *names, int *month) {
    static const uint8_t by_sum[32] = {
        [('e' + 'b') % 32] = 1, [('a' + 'r') % 32] = 2,  [('p' + 'r') % 32] = 3, [('a' + 'y') % 32] = 4,
        [('u' + 'n') % 32] = 5, [('u' + 'l') % 32] = 6,  [('u' + 'g') % 32] = 7, [('e' + 'p') % 32] = 8,
        [('c' + 't') % 32] = 9, [('o' + 'v') % 32] = 10, [('e' + 'c') % 32] = 11};
    const char *next = cursor->next;
    int first = 0;
    if (cursor->end - next >= 4) {
        int guess = by_sum[(unsigned)(next[1] + next[2]) % 32];
        uint32_t name = mc_load_half_word(names->short_months[guess]), letters = mc_load_half_word(next);
        if (((letters ^ name) & 0xDFDFDF) == 0)
            first = guess;
        if (((letters & 0xFFFFFF) | 0x202020) == (name | 0x202020) && !mc_is_ascii_letter(next[3])) {
            cursor->next += 3;
            *month = guess + 1;
            return true;
        }
    }
    if (!mc_take_name(cursor, names->months + first, names->short_months + first, 12 - first, month))
        return false;
    *month += first + 1;
    return true;
}

/* 0 for the morning. */
static inline bool mc_take_half(mc_cursor *cursor, const mc_date_names *names, int *half) {
    *half = (mc_cursor_peek(cursor) | 0x20) == 'p';
    return mc_take_name(cursor, names->halves + *half, names->halves + *half, 1, &(int){0});
}

#endif
