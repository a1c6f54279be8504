/* Exact sums of decimals and of doubles. They do not depend on the order of their terms, and only the total
   can overflow. A zeroed sum is 0. */
#ifndef MC_FLOWS_AGGREGATE_SUMS_H
#define MC_FLOWS_AGGREGATE_SUMS_H

#include "base/task.h"
#include "values/scan.h"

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

void mc_total_merge(mc_total *total, mc_arena *arena, mc_total other);

void mc_sum_add_any_double(mc_sum *sum, mc_arena *arena, double term);

/* Nearly every term is a normal number whose bits lie a little above the sum's lowest. */
static inline void mc_sum_add_double(mc_sum *sum, mc_arena *arena, double term) {
    enum { UNIT_EXPONENT = 1075 };
    uint64_t bits = mc_load_word((const char *)&term), hidden = UINT64_C(1) << 52,
             biased = bits >> 52 & 0x7FF;
    uint64_t shift = biased - UNIT_EXPONENT - (uint64_t)sum->scale;
    mc_int128 total;
    if (MC_LIKELY(
            biased - 1 < 0x7FE && shift < 63 &&
            !__builtin_add_overflow(sum->units,
                                    (mc_int128)mc_with_sign((bits & (hidden - 1)) | hidden, bits >> 63) *
                                        (INT64_C(1) << shift),
                                    &total)))
        sum->units = total;
    else
        mc_sum_add_any_double(sum, arena, term);
}

void mc_sum_merge_doubles(mc_sum *sum, mc_arena *arena, const mc_sum *other);

mc_decimal mc_sum_to_decimal(mc_task *task, const mc_sum *sum); /* with the largest scale of any term */
double mc_sum_to_double(const mc_sum *sum);                     /* rounded once, to the nearest */

#endif
