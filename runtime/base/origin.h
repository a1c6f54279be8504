/* Where a row came from: a file and a line in one word, so that every row can carry it. */
#ifndef MC_BASE_ORIGIN_H
#define MC_BASE_ORIGIN_H

#include <stdint.h>

typedef uint64_t mc_origin; /* 0 is no origin; adding n moves n lines on */

enum { MC_ORIGIN_LINE_BITS = 40 };

/* Line 0 of the named file, or of a flow that has no file. Safe on any thread. */
mc_origin mc_origin_register(const char *name);
const char *mc_origin_file(mc_origin origin); /* lives as long as the process */

static inline int64_t mc_origin_line(mc_origin origin) {
    return (int64_t)(origin & (((mc_origin)1 << MC_ORIGIN_LINE_BITS) - 1));
}

#endif
