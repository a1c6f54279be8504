/* The commonest spellings of single values, read in one pass. Each function gives the value's end, or NULL
   for any other text, right or wrong, which the caller then reads with care. */
#ifndef MC_FORMATS_JSON_PLAIN_H
#define MC_FORMATS_JSON_PLAIN_H

#include "formats/json/scan.h"
#include "formats/json/stops.h"
#include "formats/tree/plan.h"
#include "values/scan.h"

MC_TREE_INLINE const char *mc_json_plain_text(const mc_json_stops *stops, const char *at, mc_text *text) {
    if (MC_UNLIKELY(*at != '"'))
        return NULL;
    const char *end = mc_json_next_stop(stops, at + 1);
    *text = (mc_text){at + 1, (size_t)(end - at - 1)};
    return MC_LIKELY(*end == '"') ? end + 1 : NULL;
}

/* Whether a number goes on after the digits before this byte. */
MC_TREE_INLINE bool mc_json_continues_number(char byte) {
    static const bool continues[UINT8_MAX + 1] = {['.'] = true, ['e'] = true, ['E'] = true};
    return continues[(uint8_t)byte];
}

/* Up to seven digits and nothing else, so that it fits an int too. */
MC_TREE_INLINE const char *mc_json_small_integer(const char *at, uint64_t *number) {
    /* For each count of digits: less has a needless zero. */
    static const uint64_t least[] = {0, 0, 10, 100, 1000, 10000, 100000, 1000000};
    uint64_t digits = mc_load_word(at) ^ MC_EACH_BYTE('0'), faults = mc_digits_faults(digits);
    if (!faults || faults & 0x80)
        return NULL;
    unsigned top_bit = (unsigned)__builtin_ctzll(faults), size = top_bit / 8;
    *number = mc_digits_value(digits << (7 - top_bit) % 64);
    return MC_UNLIKELY(*number < least[size] || mc_json_continues_number(at[size])) ? NULL : at + size;
}

/* An int, long, decimal or double of up to 19 digits after a leading zero, without an exponent. */
const char *mc_json_plain_number(const mc_json_stops *stops, const mc_tree_value *value, const char *at,
                                 void *slot);

const char *mc_json_plain_time(const mc_json_stops *stops, mc_kind kind, const char *at, void *slot);

#endif
