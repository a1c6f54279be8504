/* Reads numbers of up to 24 characters: perhaps a minus, then digits with at most one point between two of
   them. */
#ifndef MC_FORMATS_TABLE_STRIPS_READ_NUMBERS_H
#define MC_FORMATS_TABLE_STRIPS_READ_NUMBERS_H

#include "formats/table/strips/readings.h"
#include "values/scan.h"

enum { MC_MOST_NUMBER_WORDS = 3, MC_MOST_DECIMALS = 19 };

/* A strip's numbers on their way: digits, and then units / 10^scales. */
typedef struct mc_numerals {
    size_t width; /* in words */
    mc_strip_words
        digits[MC_MOST_NUMBER_WORDS]; /* they end where the cells do, and the last word comes first */
    mc_strip_words units, *scales;
} mc_numerals;

/* All ones or zero. */
MC_SIMD_INLINE mc_words mc_negative_at(const mc_readings *readings, size_t row) {
    return mc_words_equal(mc_words_at(&readings->heads, row) & 0xFF, '-');
}

/* Zeros stand before the digits, and in place of a minus. */
MC_SIMD_INLINE void mc_align_digits(const mc_readings *readings, const mc_numerals *numerals, size_t row,
                                    size_t width, mc_words *digits) {
    const uint64_t zeros = MC_EACH_BYTE('0');
    mc_words sizes = mc_words_at(&readings->sizes, row), heads = mc_words_at(&readings->heads, row);
    mc_words first = (heads ^ zeros ^ (mc_negative_at(readings, row) & ('-' ^ '0'))) << (-(sizes << 3) & 63);
    for (size_t i = 0; i < width; i++) {
        digits[i] = i > 0 ? first & mc_words_above(sizes, (int64_t)i * MC_WORD) : first;
        if (i + 1 < width)
            digits[i] = mc_words_choose(mc_words_above(sizes, (int64_t)(i + 1) * MC_WORD),
                                        mc_words_at(&numerals->digits[i], row) ^ zeros, digits[i]);
    }
}

/* Moves the digits before a point one place on, over it. A second point stays, to be found as a fault. Gives
   all ones where there was a point. */
MC_SIMD_INLINE mc_words mc_remove_points(mc_words *digits, size_t width, char point, mc_words *scales) {
    mc_words seen = {0}, after = {0};
    for (size_t i = 0; i < width; i++) {
        mc_words points =
            (mc_words)mc_vector_equals((mc_vector)digits[i], (char)(point ^ '0')) & MC_EACH_BYTE(0x80);
        mc_words here = ~mc_words_equal(points, 0), moving = seen | ((points ^ (points - 1)) & here);
        mc_words moved = i + 1 < width ? digits[i] << 8 | digits[i + 1] >> 56 : digits[i] << 8;
        digits[i] = mc_words_choose(moving, moved, digits[i]);
        after += ~moving & MC_EACH_BYTE(1);
        seen |= here;
    }
    *scales = mc_words_sum_bytes(after) & seen;
    return seen;
}

/* `width` and `has_point` are constants. */
MC_SIMD_INLINE void mc_find_numerals(mc_readings *readings, mc_numerals *numerals, size_t width,
                                     bool has_point, char point) {
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words digits[MC_MOST_NUMBER_WORDS], scales = {0};
        mc_align_digits(readings, numerals, row, width, digits);
        mc_words pointed = has_point ? mc_remove_points(digits, width, point, &scales) : scales;
        mc_words sizes = mc_words_at(&readings->sizes, row);
        mc_words whole_digits = sizes + mc_negative_at(readings, row) + pointed - scales;
        mc_words lacks =
            (whole_digits - 1) | (scales + pointed); /* negative where a side of the point has no digit */
        if (width == MC_MOST_NUMBER_WORDS)
            lacks |= (width * MC_WORD - sizes) | (MC_MOST_DECIMALS - scales);
        mc_words_put(&readings->faults, row, lacks >> 63);
        if (has_point)
            mc_words_put(numerals->scales, row, scales);
        for (size_t i = 0; i < width; i++)
            mc_words_put(&numerals->digits[i], row, digits[i]);
    }
}

/* The units fit a long. */
MC_SIMD_INLINE void mc_add_up_digits(mc_readings *readings, mc_numerals *numerals, size_t width) {
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words units = {0}, faults = mc_words_at(&readings->faults, row);
        for (size_t i = width; i-- > 0;) {
            mc_words digits = mc_words_at(&numerals->digits[i], row), values = mc_words_values(digits);
            faults |= mc_words_faults(digits);
            if (i == 2) /* a long has 19 digits, and ends at 922 times 10^16 and a little */
                faults |= (900 - values) >> 63;
            units = i + 1 == width   ? values
                    : i + 2 == width ? mc_words_multiply_halves(units, 100000000) + values
                                     : units * 100000000 + values;
        }
        mc_words_put(&numerals->units, row, units);
        mc_words_put(&readings->faults, row, faults);
    }
}

MC_SIMD_INLINE void mc_split_numerals(mc_readings *readings, mc_numerals *numerals, size_t width,
                                      bool has_point, char point) {
    numerals->width = width;
    for (size_t i = 0; i + 1 < width; i++)
        mc_gather_from_end(readings, (i + 1) * MC_WORD, &numerals->digits[i]);
    if (has_point)
        mc_find_numerals(readings, numerals, width, true, point);
    else
        mc_find_numerals(readings, numerals, width, false, point);
    mc_add_up_digits(readings, numerals, width);
}

MC_SIMD_INLINE void mc_give_units(mc_readings *readings, const mc_numerals *numerals, uint64_t greatest) {
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words units = mc_words_at(&numerals->units, row), negative = mc_negative_at(readings, row);
        mc_readings_put(readings, row, (units ^ negative) - negative,
                        mc_words_at(&readings->faults, row) | (greatest - units) >> 63);
    }
}

/* Of a number below 2^32 times `unit`, which is a power of two. */
MC_SIMD_INLINE mc_reals mc_reals_of_halves(mc_words halves, double unit) {
    mc_reals offset = (mc_reals){0} + 0x1p52 * unit;
    return (mc_reals)(halves | (mc_words)offset) - offset;
}

/* The quotient of two exact doubles is the nearest. Units of more than 15 digits are not exact, so the
   remainder corrects it: no quotient by 10^19 or less lies so near a tie that this could fail. `wide` is a
   constant. */
MC_SIMD_INLINE mc_words mc_nearest_doubles(mc_words units, mc_reals divisors, bool wide) {
    mc_reals low = mc_reals_of_halves(units & UINT32_MAX, 1), high = mc_reals_of_halves(units >> 32, 0x1p32);
    mc_reals sum = high + low, quotients = sum / divisors;
    if (wide)
        quotients += (mc_reals_multiply_add(-quotients, divisors, sum) + (high - sum + low)) / divisors;
    return (mc_words)quotients;
}

/* A double rounds to the nearest float, unless it lies just between two. */
MC_SIMD_INLINE void mc_give_reals(mc_readings *readings, mc_numerals *numerals, bool wide, bool is_float) {
    const uint64_t float_tie = UINT64_C(1) << 28;
    mc_strip_words divisors;
    MC_FOR_EACH_LANES (row, readings->count)
        mc_words_put(
            &divisors, row,
            (mc_words)mc_reals_raise((mc_reals){0} + 1, mc_words_at(numerals->scales, row), wide ? 5 : 4));
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words values = mc_nearest_doubles(mc_words_at(&numerals->units, row),
                                             (mc_reals)mc_words_at(&divisors, row), wide);
        mc_words faults = mc_words_at(&readings->faults, row);
        if (is_float)
            faults |= mc_words_equal(values & (2 * float_tie - 1), float_tie);
        mc_readings_put(readings, row, values | mc_negative_at(readings, row) << 63, faults);
    }
}

/* For the cells that have fewer or more decimals than a decimal(p, s). */
MC_SIMD static void mc_rescale(mc_readings *readings, const mc_type *type, mc_strip_words *scales) {
    MC_FOR_EACH_ROW (row, readings->count) {
        int64_t units = (int64_t)readings->values.of[row];
        mc_decimal value = {0};
        if (MC_UNLIKELY(!mc_fit_decimal(mc_long_magnitude(units), (int)scales->of[row], units < 0,
                                        type->precision, type->scale, &value)))
            readings->faults.of[row] = 1;
        readings->values.of[row] = (uint64_t)value.units;
        scales->of[row] = (uint64_t)value.scale * (readings->sizes.of[row] > 0);
    }
}

MC_SIMD_INLINE void mc_give_decimals(mc_readings *readings, const mc_numerals *numerals,
                                     const mc_type *type) {
    bool is_narrow = type->precision > 0 && type->precision <= MC_LONG_DIGITS;
    mc_give_units(readings, numerals, is_narrow ? mc_powers_of_ten[type->precision] - 1 : INT64_MAX);
    mc_words uneven = {0};
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words filled = mc_words_above(mc_words_at(&readings->sizes, row), 0),
                 scales = mc_words_at(numerals->scales, row);
        uneven |= (scales ^ (uint64_t)type->scale) & filled;
        mc_words_put(numerals->scales, row, scales & filled);
    }
    if (type->precision > 0 && mc_words_any(uneven))
        mc_rescale(readings, type, numerals->scales);
}

/* A float's value is left as a double. `scales` is for decimals. */
MC_SIMD_INLINE void mc_read_numbers(mc_readings *readings, const mc_column *column, mc_strip_words *scales) {
    mc_kind kind = column->type->kind;
    mc_text mark = column->style.decimal;
    char point = mark.size == 0 ? '.' : mark.size == 1 ? mark.data[0] : (char)0xFF; /* which no text holds */
    bool has_point = kind != MC_KIND_INT && kind != MC_KIND_LONG;
    mc_numerals numerals;
    numerals.scales = scales;
    if (!mc_any_longer(readings, MC_WORD))
        mc_split_numerals(readings, &numerals, 1, has_point, point);
    else if (!mc_any_longer(readings, 2 * MC_WORD))
        mc_split_numerals(readings, &numerals, 2, has_point, point);
    else
        mc_split_numerals(readings, &numerals, 3, has_point, point);

    if (!has_point)
        mc_give_units(readings, &numerals, kind == MC_KIND_INT ? INT32_MAX : INT64_MAX);
    else if (kind == MC_KIND_DECIMAL)
        mc_give_decimals(readings, &numerals, column->type);
    else if (numerals.width == MC_MOST_NUMBER_WORDS)
        mc_give_reals(readings, &numerals, true, kind == MC_KIND_FLOAT);
    else
        mc_give_reals(readings, &numerals, false, kind == MC_KIND_FLOAT);
}

#endif
