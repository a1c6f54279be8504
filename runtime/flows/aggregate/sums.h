/* Exact sums of decimals and of doubles. They do not depend on the order of their terms, and only the total
   can overflow. A zeroed sum is 0. */
#ifndef MC_FLOWS_AGGREGATE_SUMS_H
#define MC_FLOWS_AGGREGATE_SUMS_H

#include "base/task.h"
#include "values/value.h"

enum { MC_WIDE_SUM = INT32_MAX };

/* units / 10^scale, or units * 2^scale for doubles. One that outgrows that has the scale MC_WIDE_SUM. */
typedef struct mc_sum {
    union {
        mc_int128 units;
        struct mc_wide_sum *wide; /* in the arena */
    };
    int32_t scale;
    bool has_infinity[2], has_nan;
} mc_sum;

void mc_sum_add_any_decimal(mc_sum *sum, mc_arena *arena, const mc_decimal *term);

static inline void mc_sum_add_decimal(mc_sum *sum, mc_arena *arena, const mc_decimal *term) {
    mc_int128 total;
    bool fresh = sum->units == 0 && sum->scale == 0;
    if (__builtin_expect((fresh | (sum->scale == term->scale)) &&
                             !__builtin_add_overflow(sum->units, term->units, &total),
                         1)) {
        sum->units = total;
        sum->scale = term->scale;
    } else {
        mc_sum_add_any_decimal(sum, arena, term);
    }
}

/* A sum of longs or decimals in one word, so that more groups fit the cache: its units above a byte that
   holds its scale and a 1. One that outgrows that is the address of an mc_sum. */
typedef int64_t mc_total;

mc_sum mc_total_sum(mc_total total);
void mc_total_add_any(mc_total *total, mc_arena *arena, mc_decimal term);

static inline void mc_total_add(mc_total *total, mc_arena *arena, mc_int128 units, int32_t scale) {
    int64_t tag = scale << 1 | 1, shifted = (int64_t)((uint64_t)units << 8), sum;
    if (__builtin_expect(((*total == 0) | ((*total & 0xFF) == tag)) && shifted >> 8 == units &&
                             !__builtin_add_overflow(*total | tag, shifted, &sum),
                         1))
        *total = sum;
    else
        mc_total_add_any(total, arena, (mc_decimal){units, scale});
}

void mc_sum_add_double(mc_sum *sum, mc_arena *arena, double term);

mc_decimal mc_sum_to_decimal(mc_task *task, const mc_sum *sum); /* with the largest scale of any term */
double mc_sum_to_double(const mc_sum *sum);                     /* rounded once, to the nearest */

#endif
