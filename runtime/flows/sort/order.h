/* Sorts entries in memory by their keys, stably. */
#ifndef MC_FLOWS_SORT_ORDER_H
#define MC_FLOWS_SORT_ORDER_H

#include "flows/storage/budget.h"
#include "flows/storage/entry.h"

enum { MC_ORDER_OVERHEAD = 24 }; /* bytes of scratch for each entry */

/* Entries side by side. */
typedef struct mc_span {
    const char *start, *end;
} mc_span;

/* The spans hold `count` entries, at least 1 and fewer than 2^32. The result is in `scratch`. */
const char **mc_order_entries(mc_region *scratch, const mc_span *spans, size_t span_count, size_t count);

#endif
