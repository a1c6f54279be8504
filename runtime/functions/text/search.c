#include "functions/text/search.h"

#include "base/simd_base.h"
#include <string.h>

/* A longer part could make the comparing of candidates quadratic, so it goes to memmem. */
enum { LONGEST_SHORT_PART = 32 };

static size_t offset_in(mc_text text, const char *found) {
    return found ? (size_t)(found - text.data) : MC_NOT_FOUND;
}

/* Which of 16 places hold the part's first byte, with its last byte where that belongs. */
static inline uint64_t candidates(const char *places, mc_text part) {
    mc_vector firsts, lasts;
    memcpy(&firsts, places, 16);
    memcpy(&lasts, places + part.size - 1, 16);
    return mc_vector_mask(
        (mc_vector)((firsts == (uint8_t)part.data[0]) & (lasts == (uint8_t)part.data[part.size - 1])));
}

static inline bool middle_matches(const char *place, mc_text part) {
    size_t i = 1;
    while (i < part.size - 1 && place[i] == part.data[i])
        i++;
    return i == part.size - 1;
}

static size_t find_in_blocks(mc_text text, mc_text part, size_t last_block) {
    for (size_t at = 0;; at += 16) {
        at = at < last_block ? at : last_block;
        for (uint64_t bits = candidates(text.data + at, part); bits; bits &= bits - 1) {
            size_t place = at + (size_t)__builtin_ctzll(bits);
            if (middle_matches(text.data + place, part))
                return place;
        }
        if (at == last_block)
            return MC_NOT_FOUND;
    }
}

static size_t find_by_first_byte(mc_text text, mc_text part, size_t places) {
    for (size_t at = 0; at < places; at++) {
        at = offset_in(text, memchr(text.data + at, part.data[0], places - at));
        if (at == MC_NOT_FOUND || memcmp(text.data + at, part.data, part.size) == 0)
            return at;
    }
    return MC_NOT_FOUND;
}

size_t mc_find(mc_text text, mc_text part) {
    if (part.size == 0)
        return 0;
    if (part.size > text.size)
        return MC_NOT_FOUND;
    if (part.size == 1)
        return offset_in(text, memchr(text.data, part.data[0], text.size));
    if (part.size > LONGEST_SHORT_PART)
        return offset_in(text, memmem(text.data, text.size, part.data, part.size));
    size_t places = text.size - part.size + 1;
    return places >= 16 ? find_in_blocks(text, part, places - 16) : find_by_first_byte(text, part, places);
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
