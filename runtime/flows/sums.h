/* Exact sums of decimals and of doubles. They do not depend on the order of their terms, and only the total
   can overflow. A zeroed sum is 0. */
#ifndef MC_FLOWS_SUMS_H
#define MC_FLOWS_SUMS_H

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

void mc_sum_add_double(mc_sum *sum, mc_arena *arena, double term);

mc_decimal mc_sum_to_decimal(mc_task *task, const mc_sum *sum); /* with the largest scale of any term */
double mc_sum_to_double(const mc_sum *sum);                     /* rounded once, to the nearest */

#endif
