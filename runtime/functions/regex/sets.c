#include "functions/regex/sets.h"

#include "base/memory.h"
#include "functions/regex/mark.h"
#include "functions/regex/program.h"
#include "functions/text/code_points.h"
#include <stdlib.h>
#include <string.h>

typedef struct probe {
    pcre2_code *code;
    pcre2_match_data *match;
} probe;

/* Of the lowest character with that first byte, or for one of two bytes, the one that is `step` after it. */
static bool accepts(probe test, int first, int step) {
    uint8_t bytes[] = {(uint8_t)first,
                       (uint8_t)(step + (first == 0xE0   ? 0xA0
                                         : first == 0xF0 ? 0x90
                                                         : 0x80)),
                       0x80, 0x80};
    size_t size = 1 + (size_t)(first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
    return pcre2_match(test.code, bytes, size, 0, 0, test.match, NULL) > 0;
}

/* The characters with one first byte are all in a class or all outside it, unless the class names one of them
   or has a Unicode property. For a property, those of two bytes are few enough to try. */
static void add_unsure_bytes(bool *unsure, mc_text pcre, probe test, const bool *holds) {
    bool has_property = false;
    for (size_t at = 0; at + 1 < pcre.size; at++) {
        const char *escape = pcre.data + at;
        if (*escape != '\\')
            continue;
        has_property |= strchr("pPhHvV", escape[1]) != NULL;
        uint32_t code = escape[1] == 'x' && escape[2] == '{' ? (uint32_t)strtoul(escape + 3, NULL, 16) : 0;
        char bytes[4];
        mc_put_code_point(bytes, code);
        unsure[(uint8_t)*bytes] |= code >= 0x80;
    }
    for (int first = 0xC2; has_property && first <= 0xFF; first++)
        for (int step = 1; step < 0x40 && !unsure[first]; step++)
            unsure[first] = first >= 0xE0 || accepts(test, first, step) != holds[first];
}

int mc_regex_sets_add(mc_regex_sets *sets, mc_text pcre) {
    size_t fresh = MC_FIRST_FREE_SET + sets->added, same = MC_FIRST_FREE_SET;
    if (fresh == MC_SET_LIMIT)
        return -1;
    probe test = {
        mc_or_die(pcre2_compile((PCRE2_SPTR)pcre.data, pcre.size, PCRE2_UTF, &(int){0}, &(size_t){0}, NULL)),
        mc_or_die(pcre2_match_data_create(1, NULL))};
    for (int first = 0; first <= 0xF4; first = first == 0x7F ? 0xC2 : first + 1)
        sets->holds[fresh][first] = accepts(test, first, 0);
    add_unsure_bytes(sets->holds[MC_SET_UNSURE], pcre, test, sets->holds[fresh]);
    pcre2_match_data_free(test.match);
    pcre2_code_free(test.code);
    while (memcmp(sets->holds[same], sets->holds[fresh], sizeof *sets->holds) != 0)
        same++;
    sets->added += same == fresh;
    return (int)same;
}

static bool add_range(mc_regex_steps *steps, size_t set, int first, int last) {
    if (steps->range_count == MC_RANGE_LIMIT)
        return false;
    mc_byte_range *range = &steps->ranges[steps->range_count++];
    range->set = set;
    range->goes_on = range > steps->ranges && range[-1].set == set ? UINT64_MAX : 0;
    range->first = MC_EACH_BYTE((uint64_t)first);
    range->more = MC_EACH_BYTE((uint64_t)(last - first));
    return true;
}

bool mc_regex_sets_store(mc_regex_sets *sets, mc_regex_steps *steps) {
    memset(sets->holds[MC_SET_CONTINUES] + 0x80, true, 0x40);
    steps->mark_sets = MC_SIMD_CHOOSE(mc_regex_mark_sets);
    for (size_t set = 0; set < MC_FIRST_FREE_SET + sets->added; set++) {
        bool *holds = sets->holds[set];
        holds[0xFF] |= !memchr(holds, true, 256); /* no text has that byte, but each set needs a range */
        for (int first = 0, end; first < 256; first = end + 1) {
            for (end = first; end < 256 && holds[end];)
                end++;
            if (end > first && !add_range(steps, set, first, end - 1))
                return false;
        }
    }
    return true;
}
