/* Prints doubles from 0.001 up to 10^7, which need no exponent, with the digits of values/shortest.h.

   A value is scaled by a power of ten, so that the numbers that round to it span from 1 to 10. If a multiple
of ten lies in that span it has the fewest digits, and else the nearest integer has. In this range the power
is an exact double, the product is the sum of two, and no end of a span is an integer, so plain arithmetic is
exact. */
#ifndef MC_FORMATS_TABLE_STRIPS_PRINT_DOUBLES_H
#define MC_FORMATS_TABLE_STRIPS_PRINT_DOUBLES_H

#include "formats/table/strips/spell.h"
#include "values/print.h"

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

/* The power of ten for each value, which is positive and within the range, or zero. */
MC_SIMD_INLINE mc_reals mc_choose_powers(mc_reals values, mc_words *decimals) {
    enum { FEWEST_DECIMALS = 9, UNIT_EXPONENT = 1075, LOG10_OF_2 = 78913 /* in units of 2^-18 */ };

    mc_words more = (mc_words_multiply_halves(UNIT_EXPONENT - ((mc_words)values >> 52), LOG10_OF_2) >> 18) +
                    1 - FEWEST_DECIMALS;
    more = mc_words_choose(mc_words_above((mc_words)values, 0), more,
                           (mc_words){0} + 16 - FEWEST_DECIMALS); /* zero as 1 */
    *decimals = FEWEST_DECIMALS + more;
    return mc_reals_raise((mc_reals){0} + 1e9, more, 4);
}

/* Gives top * 10^8 + low, where `low` may be negative. */
MC_SIMD_INLINE void mc_shorten(mc_reals values, mc_reals powers, int32_t *top_out, int32_t *low_out) {
    const uint64_t exponent_bits = UINT64_C(0x7FF) << 52;
    mc_reals reach =
        (mc_reals)((mc_words)values & exponent_bits) * 0x1p-53 * powers; /* of the span, to each side */
    mc_reals product = values * powers, error = mc_reals_multiply_add(values, powers, -product);
    mc_reals top = mc_reals_round(product, 1e-8),
             low = mc_reals_multiply_add(top, (mc_reals){0} - 1e8, product);
    mc_reals ten = mc_reals_round(low + error, 0.1) * 10, nearest = low + mc_reals_round(error, 1);
    mc_store_integers(top_out, top);
    mc_store_integers(low_out,
                      (mc_reals)mc_words_choose((mc_words)(mc_reals_magnitude(low - ten + error) < reach),
                                                (mc_words)ten, (mc_words)nearest));
}

/* Gives whether any value is outside the range. Short loops let the CPU work on several rounds at once. */
MC_SIMD_INLINE bool mc_find_digits(const mc_strip_words *values, size_t count, mc_double_digits *digits) {
    size_t padded = (count + MC_GROUP - 1) / MC_GROUP * MC_GROUP;
    mc_strip_words sizes, powers;
    mc_words outside = {0};
    MC_FOR_EACH_LANES (row, padded) {
        mc_reals size = mc_reals_magnitude((mc_reals)mc_words_at(values, row));
        mc_words inside = (mc_words)size & (mc_words)(size >= MC_LEAST_PLAIN_DOUBLE) &
                          (mc_words)(size < MC_PLAIN_DOUBLE_LIMIT),
                 decimals;
        outside |= (mc_words)size ^ inside;
        mc_words_put(&sizes, row, inside);
        mc_words_put(&powers, row, (mc_words)mc_choose_powers((mc_reals)inside, &decimals));
        mc_words_put(&digits->decimals, row, decimals);
    }
    MC_FOR_EACH_LANES (row, padded)
        mc_shorten((mc_reals)mc_words_at(&sizes, row), (mc_reals)mc_words_at(&powers, row),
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

MC_SIMD static void mc_print_other_doubles(char *out, char point, mc_strip strip) {
    for (size_t row = 0; row < strip.count; row++) {
        double value = *(const double *)(strip.slots + row * strip.row_size), size = __builtin_fabs(value);
        if (size == 0 || (size >= MC_LEAST_PLAIN_DOUBLE && size < MC_PLAIN_DOUBLE_LIMIT))
            continue;
        char text[MC_PRINT_ROOM], *end = mc_print_double(text, value),
                                  *mark = memchr(text, '.', (size_t)(end - text));
        if (mark)
            *mark = point;
        strip.cells[row * strip.cell_stride] =
            (mc_text){memcpy(out + row * MC_DOUBLE_ROOM, text, MC_DOUBLE_ROOM), (size_t)(end - text)};
    }
}

MC_SIMD_INLINE size_t mc_print_doubles(mc_arena *arena, char point, mc_strip strip) {
    mc_strip_words values;
    mc_double_digits digits;
    mc_double_texts texts;
    MC_FOR_EACH_ROW (row, strip.count)
        values.of[row] = mc_single(mc_load_word(strip.slots + row * strip.row_size));
    mc_words_pad(&values, strip.count, 0);
    bool any_outside = mc_find_digits(&values, strip.count, &digits);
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
        mc_print_other_doubles(out, point, strip);
    return strip.count * MC_DOUBLE_ROOM;
}

#endif
