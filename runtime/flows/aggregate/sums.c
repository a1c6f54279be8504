#include "flows/aggregate/sums.h"

#include "values/digits.h"
#include <math.h>

/* Enough for 2^63 terms, from the least bit of a double to its greatest. */
enum { LIMBS = 36, LEAST_EXPONENT = -1074 };

/* An integer in two's complement, lowest limb first. A sum of doubles counts in units of 2^LEAST_EXPONENT. */
typedef struct mc_wide_sum {
    uint64_t limbs[LIMBS];
    int scale;
} wide;

static void multiply(wide *number, uint64_t factor) {
    mc_uint128 carry = 0;
    for (int i = 0; i < LIMBS; i++, carry >>= 64) {
        carry += (mc_uint128)number->limbs[i] * factor;
        number->limbs[i] = (uint64_t)carry;
    }
}

/* Adds term * 2^shift. */
static void add_shifted(wide *number, mc_int128 term, int shift) {
    uint64_t sign = term < 0 ? UINT64_MAX : 0;
    mc_uint128 low = (mc_uint128)term << shift % 64, carry = 0;
    uint64_t parts[] = {(uint64_t)low, (uint64_t)(low >> 64), (uint64_t)(term >> 64 >> (64 - shift % 64))};
    for (int i = shift / 64, part = 0; i < LIMBS; i++, part++, carry >>= 64) {
        if (part >= 3 && carry == (sign & 1))
            return;
        carry += (mc_uint128)number->limbs[i] + (part < 3 ? parts[part] : sign);
        number->limbs[i] = (uint64_t)carry;
    }
}

static void add_wide(wide *number, const wide *term) {
    for (int i = 0; i < LIMBS; i++)
        add_shifted(number, term->limbs[i], 64 * i);
}

static void widen(mc_sum *sum, mc_arena *arena, int shift) {
    if (sum->scale == MC_WIDE_SUM)
        return;
    wide *number = mc_arena_zeroed(arena, sizeof *number);
    add_shifted(number, sum->units, shift);
    number->scale = sum->scale;
    sum->wide = number;
    sum->scale = MC_WIDE_SUM;
}

/* Drops the sign, and gives the number of the highest limb that is not 0, but at least 1. */
static int take_magnitude(wide *number, bool *negative) {
    *negative = number->limbs[LIMBS - 1] >> 63;
    if (*negative) {
        for (int i = 0; i < LIMBS; i++)
            number->limbs[i] = ~number->limbs[i];
        add_shifted(number, 1, 0);
    }
    int top = LIMBS - 1;
    while (top > 1 && number->limbs[top] == 0)
        top--;
    return top;
}

static bool fits_bits(mc_int128 value, int bits) {
    return bits > 0 && (value >> (bits - 1) == 0 || value >> (bits - 1) == -1);
}

static bool raise_scale(mc_int128 *units, int32_t *scale, int32_t wanted) {
    for (; *scale < wanted && fits_bits(*units, 124); ++*scale)
        *units *= 10;
    return *scale >= wanted;
}

static void add_wide_decimal(wide *number, wide term) {
    for (; number->scale < term.scale; number->scale++)
        multiply(number, 10);
    for (; term.scale < number->scale; term.scale++)
        multiply(&term, 10);
    add_wide(number, &term);
}

void mc_sum_add_any_decimal(mc_sum *sum, mc_arena *arena, const mc_decimal *term) {
    mc_decimal scaled = *term;
    if (sum->scale != MC_WIDE_SUM) {
        mc_int128 total;
        if (raise_scale(&sum->units, &sum->scale, scaled.scale) &&
            raise_scale(&scaled.units, &scaled.scale, sum->scale) &&
            !__builtin_add_overflow(sum->units, scaled.units, &total)) {
            sum->units = total;
            return;
        }
        widen(sum, arena, 0);
    }
    wide widened = {.scale = scaled.scale};
    add_shifted(&widened, scaled.units, 0);
    add_wide_decimal(sum->wide, widened);
}

static bool is_packed(mc_total total) {
    return total == 0 || total & 1;
}

mc_sum mc_total_sum(mc_total total) {
    return is_packed(total) ? (mc_sum){.units = total >> 8, .scale = (int32_t)(total & 0xFF) >> 1}
                            : *(const mc_sum *)(intptr_t)total;
}

static mc_sum *unpack(mc_total *total, mc_arena *arena) {
    if (is_packed(*total)) {
        mc_sum *sum = mc_arena_allocate(arena, sizeof *sum);
        *sum = mc_total_sum(*total);
        *total = (intptr_t)sum;
    }
    return (mc_sum *)(intptr_t)*total;
}

void mc_total_add_any(mc_total *total, mc_arena *arena, mc_decimal term) {
    mc_sum_add_decimal(unpack(total, arena), arena, &term);
}

void mc_total_merge(mc_total *total, mc_arena *arena, mc_total other) {
    mc_sum term = mc_total_sum(other);
    if (term.scale == MC_WIDE_SUM) {
        mc_sum *sum = unpack(total, arena);
        widen(sum, arena, 0);
        add_wide_decimal(sum->wide, *term.wide);
    } else if (other != 0) {
        mc_total_add(total, arena, term.units, term.scale);
    }
}

mc_decimal mc_sum_to_decimal(mc_task *task, const mc_sum *sum) {
    const mc_uint128 limit = mc_wide_power_of_ten(38);
    bool negative = sum->units < 0;
    mc_uint128 units = mc_units_magnitude(sum->units);
    int32_t scale = sum->scale;
    if (scale == MC_WIDE_SUM) {
        wide number = *sum->wide;
        units = take_magnitude(&number, &negative) > 1 ? limit
                                                       : (mc_uint128)number.limbs[1] << 64 | number.limbs[0];
        scale = number.scale;
    }
    if (units < limit)
        return (mc_decimal){negative ? -(mc_int128)units : (mc_int128)units, scale};
    mc_fail(task, "overflow", "overflow: the sum has more than the 38 digits of a decimal");
    return (mc_decimal){0};
}

static mc_int128 shift_left(mc_int128 value, int count) {
    return (mc_int128)((mc_uint128)value << count);
}

static bool add_narrow_double(mc_sum *sum, int64_t units, int exponent) {
    if (sum->units == 0)
        sum->scale = exponent;
    if (exponent < sum->scale) {
        if (!fits_bits(sum->units, 127 - (sum->scale - exponent)))
            return false;
        sum->units = shift_left(sum->units, sum->scale - exponent);
        sum->scale = exponent;
    }
    mc_int128 total;
    if (!fits_bits(units, 127 - (exponent - sum->scale)) ||
        __builtin_add_overflow(sum->units, shift_left(units, exponent - sum->scale), &total))
        return false;
    sum->units = total;
    return true;
}

void mc_sum_add_any_double(mc_sum *sum, mc_arena *arena, double term) {
    if (!isfinite(term)) {
        *(isnan(term) ? &sum->has_nan : &sum->has_infinity[term < 0]) = true;
        return;
    }
    if (term == 0)
        return;
    uint64_t bits = mc_load_word((const char *)&term), hidden = (uint64_t)1 << 52;
    int biased = (int)(bits >> 52 & 0x7ff), exponent = LEAST_EXPONENT + (biased > 0 ? biased - 1 : 0);
    int64_t units = (int64_t)((bits & (hidden - 1)) | (biased > 0 ? hidden : 0));
    units = term < 0 ? -units : units;
    if (sum->scale != MC_WIDE_SUM) {
        if (add_narrow_double(sum, units, exponent))
            return;
        widen(sum, arena, sum->scale - LEAST_EXPONENT);
    }
    add_shifted(sum->wide, units, exponent - LEAST_EXPONENT);
}

void mc_sum_merge_doubles(mc_sum *sum, mc_arena *arena, const mc_sum *other) {
    sum->has_nan |= other->has_nan;
    sum->has_infinity[0] |= other->has_infinity[0];
    sum->has_infinity[1] |= other->has_infinity[1];
    if (sum->scale != MC_WIDE_SUM)
        widen(sum, arena, sum->scale - LEAST_EXPONENT);
    if (other->scale == MC_WIDE_SUM)
        add_wide(sum->wide, other->wide);
    else
        add_shifted(sum->wide, other->units, other->scale - LEAST_EXPONENT);
}

double mc_sum_to_double(const mc_sum *sum) {
    if (sum->has_nan || (sum->has_infinity[0] && sum->has_infinity[1]))
        return NAN;
    if (sum->has_infinity[0] || sum->has_infinity[1])
        return sum->has_infinity[0] ? INFINITY : -INFINITY;
    if (sum->scale != MC_WIDE_SUM)
        return ldexp((double)sum->units, sum->scale);
    wide number = *sum->wide;
    bool negative;
    int top = take_magnitude(&number, &negative);
    /* The lowest bit stands for all below it, which settles a tie in the rounding. */
    mc_uint128 leading = (mc_uint128)number.limbs[top] << 64 | number.limbs[top - 1];
    for (int i = 0; i < top - 1; i++)
        leading |= number.limbs[i] != 0;
    return ldexp(negative ? -(double)leading : (double)leading, 64 * (top - 1) + LEAST_EXPONENT);
}
