/* Finding one text in another. Results are byte offsets, or MC_NOT_FOUND. */
#ifndef MC_FUNCTIONS_TEXT_SEARCH_H
#define MC_FUNCTIONS_TEXT_SEARCH_H

#include "functions/text/code_points.h"

size_t mc_find(mc_text text, mc_text part);
size_t mc_find_last(mc_text text, mc_text part);

static inline size_t mc_find_from(mc_text text, mc_text part, size_t start) {
    size_t found = mc_find(mc_slice_from(text, start), part);
    return found == MC_NOT_FOUND ? found : start + found;
}

#endif
