/* The quotes, backslashes and control characters of a text, found ahead in one pass. Each value can be read
   only when the one before it has ended, and a string's end is learnt from these bits in half the time that a
   vector takes to give it. */
#ifndef MC_FORMATS_JSON_STOPS_H
#define MC_FORMATS_JSON_STOPS_H

#include "base/buffer.h"
#include "base/simd.h"
#include "values/digits.h"

typedef struct mc_json_stops {
    const char *text;
    mc_buffer bits; /* one for each byte of the text, and of the NUL or line end that closes it */
} mc_json_stops;

typedef void mc_json_stop_finder(mc_json_stops *stops, mc_text text);
MC_SIMD_DECLARE(mc_json_stop_finder, mc_json_find_stops);

enum { MC_JSON_SURE_STOPS = 56 };

/* Those of the bytes from `at` on: at least MC_JSON_SURE_STOPS of them, and then perhaps zeros. */
static inline uint64_t mc_json_stops_at(const mc_json_stops *stops, const char *at) {
    size_t offset = (size_t)(at - stops->text);
    return mc_load_word(stops->bits.data + offset / 8) >> offset % 8;
}

static inline const char *mc_json_next_stop(const mc_json_stops *stops, const char *at) {
    for (;; at += MC_JSON_SURE_STOPS) {
        uint64_t bits = mc_json_stops_at(stops, at);
        if (MC_LIKELY(bits))
            return at + (unsigned)__builtin_ctzll(bits);
    }
}

#endif
