#include "functions/text/search.h"

#include "functions/text/piece.h"

/* A longer part could make the comparing of candidates quadratic, so it goes to memmem. */
enum { LONGEST_SHORT_PART = 32 };

static size_t offset_in(mc_text text, const char *found) {
    return found ? (size_t)(found - text.data) : MC_NOT_FOUND;
}

/* Which of 32 places hold the part's first byte, with its last byte where that belongs. */
static inline uint64_t candidates(const char *places, mc_text part) {
    const char *lasts = places + part.size - 1;
    char first = part.data[0], last = part.data[part.size - 1];
    return mc_piece_mask(mc_vector_equals(mc_vector_load(places), first) &
                             mc_vector_equals(mc_vector_load(lasts), last),
                         mc_vector_equals(mc_vector_load(places + 16), first) &
                             mc_vector_equals(mc_vector_load(lasts + 16), last));
}

static inline bool middle_matches(const char *place, mc_text part) {
    for (size_t i = 1; i + 1 < part.size; i++)
        if (place[i] != part.data[i])
            return false;
    return true;
}

size_t mc_find(mc_text text, mc_text part) {
    if (part.size == 0)
        return 0;
    if (part.size > text.size)
        return MC_NOT_FOUND;
    if (part.size == 1 && text.size > 2 * (size_t)MC_SHORT_TEXT)
        return offset_in(text, memchr(text.data, part.data[0], text.size));
    if (part.size > LONGEST_SHORT_PART || !mc_text_is_scannable(text))
        return offset_in(text, memmem(text.data, text.size, part.data, part.size));
    size_t places = text.size - part.size + 1;
    for (size_t at = 0; at < places; at += MC_SHORT_TEXT) {
        for (uint64_t bits = candidates(text.data + at, part) & mc_piece_lanes(places - at); bits;
             bits &= bits - 1) {
            size_t place = at + (size_t)__builtin_ctzll(bits);
            if (middle_matches(text.data + place, part))
                return place;
        }
    }
    return MC_NOT_FOUND;
}

size_t mc_find_last(mc_text text, mc_text part) {
    if (part.size == 0)
        return text.size;
    if (part.size > text.size)
        return MC_NOT_FOUND;
    for (size_t at = text.size - part.size + 1; at > 0;) {
        at = offset_in(text, memrchr(text.data, part.data[0], at));
        if (at == MC_NOT_FOUND || memcmp(text.data + at, part.data, part.size) == 0)
            return at;
    }
    return MC_NOT_FOUND;
}
