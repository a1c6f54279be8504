/* Prints doubles and floats from 0.001 up to 10^7, which need no exponent, with the digits of
   values/shortest.h.

   A value is scaled by a power of ten, so that the numbers that round to it span from 1 to 10. If a multiple
   of ten lies in that span it has the fewest digits, and else the nearest integer has. In this range the
   power is an exact double, the product is the sum of two, and no end of a span is an integer, so plain
   arithmetic is exact. */
#ifndef MC_FORMATS_TABLE_STRIPS_PRINT_DOUBLES_H
#define MC_FORMATS_TABLE_STRIPS_PRINT_DOUBLES_H

#include "formats/table/strips/spell.h"
#include "values/print.h"
#include <float.h>
#include <math.h>

#define MC_LEAST_PLAIN_DOUBLE 1e-3
#define MC_PLAIN_DOUBLE_LIMIT 1e7

/* 16 or 17 digits, of which the last `decimals` follow the point. */
typedef struct mc_double_digits {
    int32_t first[MC_GROUPED_ROWS], middle[MC_GROUPED_ROWS], last[MC_GROUPED_ROWS]; /* 1, 8 and 8 digits */
    mc_strip_words decimals;
} mc_double_digits;

typedef int32_t mc_half_words __attribute__((vector_size(MC_VECTOR_SIZE / 2)));

/* reals * factor to the nearest integer, and of two the even one. */
MC_SIMD_INLINE mc_reals mc_reals_round(mc_reals reals, double factor) {
    const mc_reals shifter = (mc_reals){0} + 0x1.8p52;
    return mc_reals_multiply_add(reals, (mc_reals){0} + factor, shifter) - shifter;
}

MC_SIMD_INLINE mc_reals mc_reals_magnitude(mc_reals reals) {
    return (mc_reals)((mc_words)reals & INT64_MAX);
}

MC_SIMD_INLINE void mc_store_integers(int32_t *out, mc_reals reals) {
    mc_half_words integers = __builtin_convertvector(reals, mc_half_words);
    memcpy(out, &integers, sizeof integers);
}

/* How many decimals scale each value so. It is positive and within the range, or zero, which is taken as
   1. */
MC_SIMD_INLINE mc_words mc_choose_decimals(mc_words values, int fraction_bits) {
    enum { BIAS = 1023, LOG10_OF_2 = 78913 /* in units of 2^-18 */ };
    mc_words exponents = values >> 52 | (mc_words_equal(values, 0) & BIAS);
    return (mc_words_multiply_halves((uint64_t)(BIAS + fraction_bits) - exponents, LOG10_OF_2) >> 18) + 1;
}

/* Of the product high + error, where `high` is an integer: the multiple of ten within reach, or the nearest
   integer. */
MC_SIMD_INLINE mc_reals mc_choose_digits(mc_reals high, mc_reals error, mc_reals values, mc_reals powers,
                                         double half_step) {
    const uint64_t exponent_bits = UINT64_C(0x7FF) << 52;
    mc_reals reach = (mc_reals)((mc_words)values & exponent_bits) * half_step * powers;
    mc_reals ten = mc_reals_round(high + error, 0.1) * 10, nearest = high + mc_reals_round(error, 1);
    return (mc_reals)mc_words_choose((mc_words)(mc_reals_magnitude(high - ten + error) < reach),
                                     (mc_words)ten, (mc_words)nearest);
}

/* Gives top * 10^8 + low, where `low` may be negative. A float's product is one double, and fills only the
   top. */
MC_SIMD_INLINE void mc_shorten(mc_reals values, mc_reals powers, bool is_float, int32_t *top_out,
                               int32_t *low_out) {
    mc_reals product = values * powers, top, low = {0};
    if (is_float) {
        top = mc_choose_digits(low, product, values, powers, 0x1p-24);
    } else {
        top = mc_reals_round(product, 1e-8);
        low = mc_choose_digits(mc_reals_multiply_add(top, (mc_reals){0} - 1e8, product),
                               mc_reals_multiply_add(values, powers, -product), values, powers, 0x1p-53);
    }
    mc_store_integers(top_out, top);
    mc_store_integers(low_out, low);
}

/* Gives whether any value is outside the range. Short loops let the CPU work on several rounds at once. */
MC_SIMD_INLINE bool mc_find_digits(const mc_strip_words *values, size_t count, bool is_float,
                                   mc_double_digits *digits) {
    size_t padded = (count + MC_GROUP - 1) / MC_GROUP * MC_GROUP;
    uint64_t fewest_decimals = is_float ? 1 : 9;
    mc_reals least_power = (mc_reals){0} + (is_float ? 1e1 : 1e9);
    mc_strip_words sizes, powers;
    mc_words outside = {0};
    MC_FOR_EACH_LANES (row, padded) {
        mc_reals size = mc_reals_magnitude((mc_reals)mc_words_at(values, row));
        mc_words inside = (mc_words)size & (mc_words)(size >= MC_LEAST_PLAIN_DOUBLE) &
                          (mc_words)(size < MC_PLAIN_DOUBLE_LIMIT);
        mc_words more =
            mc_choose_decimals(inside, is_float ? FLT_MANT_DIG - 1 : DBL_MANT_DIG - 1) - fewest_decimals;
        outside |= (mc_words)size ^ inside;
        mc_words_put(&sizes, row, inside);
        mc_words_put(&powers, row, (mc_words)mc_reals_raise(least_power, more, 4));
        mc_words_put(&digits->decimals, row, 9 + more);
    }
    MC_FOR_EACH_LANES (row, padded)
        mc_shorten((mc_reals)mc_words_at(&sizes, row), (mc_reals)mc_words_at(&powers, row), is_float,
                   digits->middle + row, digits->last + row);
    for (size_t row = 0; row < padded; row++) {
        int32_t borrow = digits->last[row] >> 31, top = digits->middle[row] + borrow;
        digits->first[row] = (int32_t)(((uint32_t)top >> 8) / (100000000 >> 8));
        digits->middle[row] = top - digits->first[row] * 100000000;
        digits->last[row] += borrow & 100000000;
    }
    return mc_words_any(outside);
}

/* The bytes up to the last that is not zero. */
MC_SIMD_INLINE mc_words mc_significant_bytes(mc_words digits) {
    for (int shift = 8; shift < 64; shift *= 2)
        digits |= digits >> shift;
    return mc_words_sum_bytes((mc_words)~mc_vector_equals((mc_vector)digits, 0) & MC_EACH_BYTE(1));
}

/* A row's text is made in 32 bytes, where its digits end with the 32nd. */
enum { MC_DOUBLE_ROOM = 32 };

typedef struct mc_double_texts {
    mc_strip_words front, middle, last; /* the characters, from the 9th byte on */
    mc_strip_words wholes;              /* the 7 characters before the point, and the point */
    mc_strip_words starts, sizes;
} mc_double_texts;

MC_SIMD_INLINE void mc_place_points(const mc_double_digits *digits, const mc_strip_words *values, size_t row,
                                    char mark, mc_double_texts *texts) {
    const uint64_t zeros = MC_EACH_BYTE('0');
    mc_half_words halves;
    memcpy(&halves, digits->first + row, sizeof halves);
    mc_words first = __builtin_convertvector(halves, mc_words),
             point = MC_DOUBLE_ROOM - mc_words_at(&digits->decimals, row);
    mc_words middle = mc_words_at(&texts->middle, row) ^ zeros, last = mc_words_at(&texts->last, row) ^ zeros;
    mc_words short_one = mc_words_equal(last, 0);
    mc_words end =
        3 * MC_WORD - (short_one & MC_WORD) + mc_significant_bytes(mc_words_choose(short_one, middle, last));
    mc_words start = 2 * MC_WORD + mc_words_above(first, 0);
    end = mc_words_choose((mc_words)((mc_signed_words)end > (mc_signed_words)point), end, point + 1);
    start = mc_words_choose((mc_words)((mc_signed_words)start < (mc_signed_words)point), start, point - 1);
    start -= 1 + (mc_words_at(values, row) >> 63);
    mc_words wholes = ((middle << 8 | first) << ((3 * MC_WORD - 1 - point) << 3 & 63)) &
                      mc_words_above(point, 2 * MC_WORD - 1);
    mc_words_put(&texts->wholes, row, (wholes | zeros) >> 8 | (uint64_t)(uint8_t)mark << 56);
    mc_words_put(&texts->front, row, first << 56 | zeros);
    mc_words_put(&texts->starts, row, start);
    mc_words_put(&texts->sizes, row, end - start);
}

MC_SIMD_INLINE void mc_spell_doubles(const mc_strip_words *values, size_t count, char point,
                                     const mc_double_digits *digits, mc_double_texts *texts) {
    MC_FOR_EACH_GROUP (row, count) {
        int32_t unread[MC_GROUP];
        mc_spell_eights(digits->middle + row, texts->middle.of + row, unread);
        mc_spell_eights(digits->last + row, texts->last.of + row, unread);
    }
    MC_FOR_EACH_LANES (row, count)
        mc_place_points(digits, values, row, point, texts);
}

MC_SIMD static void mc_print_other_doubles(mc_arena *arena, const mc_strip_words *values, bool is_float,
                                           char point, mc_strip strip) {
    for (size_t row = 0; row < strip.count; row++) {
        double value = *(const double *)memcpy(&(double){0}, &values->of[row], sizeof value),
               size = fabs(value);
        if (size == 0 || (size >= MC_LEAST_PLAIN_DOUBLE && size < MC_PLAIN_DOUBLE_LIMIT))
            continue;
        char *text = mc_arena_room(arena, MC_PRINT_ROOM),
             *end = is_float ? mc_print_float(text, (float)value) : mc_print_double(text, value);
        if (point != '.' && isfinite(value))
            text[1 + (value < 0)] = point; /* after the first digit, since there is an exponent */
        strip.cells[row * strip.cell_stride] =
            (mc_text){mc_arena_claim(arena, (size_t)(end - text)), (size_t)(end - text)};
    }
}

MC_SIMD_INLINE size_t mc_print_doubles(mc_arena *arena, bool is_float, char point, mc_strip strip) {
    mc_strip_words values;
    mc_double_digits digits;
    mc_double_texts texts;
    if (is_float)
        for (size_t row = 0; row < strip.count; row++)
            values.of[row] = mc_single(
                mc_load_word((const char *)&(double){*(const float *)(strip.slots + row * strip.row_size)}));
    else
        MC_FOR_EACH_ROW (row, strip.count)
            values.of[row] = mc_single(mc_load_word(strip.slots + row * strip.row_size));
    mc_words_pad(&values, strip.count, 0);
    bool any_outside = mc_find_digits(&values, strip.count, is_float, &digits);
    mc_spell_doubles(&values, strip.count, point, &digits, &texts);
    char *out = mc_arena_allocate(arena, strip.count * MC_DOUBLE_ROOM);
    MC_FOR_EACH_ROW (row, strip.count) {
        char *text = out + row * MC_DOUBLE_ROOM, *mark = text + MC_DOUBLE_ROOM - 1 - digits.decimals.of[row];
        mc_store_word(text + MC_WORD, mc_single(texts.front.of[row]));
        mc_store_word(text + 2 * MC_WORD, mc_single(texts.middle.of[row]));
        mc_store_word(text + 3 * MC_WORD, mc_single(texts.last.of[row]));
        mc_store_word(mark - (MC_WORD - 1), texts.wholes.of[row]);
        strip.cells[row * strip.cell_stride] =
            (mc_text){text + texts.starts.of[row], mc_single(texts.sizes.of[row])};
    }
    if (mc_words_any(mc_words_union(&values, strip.count) >> 63))
        MC_FOR_EACH_ROW (row, strip.count)
            out[row * MC_DOUBLE_ROOM + texts.starts.of[row] - 1 + (values.of[row] >> 63)] = '-';
    if (any_outside)
        mc_print_other_doubles(arena, &values, is_float, point, strip);
    return strip.count * MC_DOUBLE_ROOM;
}

#endif
