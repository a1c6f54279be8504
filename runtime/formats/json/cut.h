/* Finds where the items of a large array end, without parsing them. */
#ifndef MC_FORMATS_JSON_CUT_H
#define MC_FORMATS_JSON_CUT_H

#include "base/simd.h"
#include "values/value.h"

/* Zeroed at the start of an item. */
typedef struct mc_json_cut {
    size_t size; /* up to and with the last comma between items, or the closing bracket; 0 if there is none */
    bool closed;

    size_t scanned;
    int64_t depth;
    uint64_t in_string, escaped;
} mc_json_cut;

/* Goes on in text that has grown since the last call. Zeros must follow the text. */
typedef void mc_json_cut_finder(mc_json_cut *cut, mc_text text);
MC_SIMD_DECLARE(mc_json_cut_finder, mc_json_find_cut);

#endif
