/* Prints a column of numbers or dates. The work is done on groups of rows in loops without branches, of which
   the compiler makes vectors. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_TABLE_NUMBERS_H
#define MC_FORMATS_TABLE_NUMBERS_H

#include "formats/table/strip.h"
#include "values/calendar.h"
#include "values/digits.h"

#define MC_NUMBERS_INLINE MC_SIMD static inline __attribute__((always_inline))
#define MC_FOR_EACH_IN_GROUP(i, width)                                                                       \
    _Pragma("GCC unroll 1") for (size_t i = 0; i < (size_t)(width)*MC_GROUP; i++)
#define MC_FOR_EACH_ROW(row, strip) _Pragma("GCC unroll 2") for (size_t row = 0; row < (strip).count; row++)

enum { MC_GROUP = 16, MC_GROUPED_ROWS = MC_BATCH_ROWS + MC_GROUP };

/* Zeroes a whole number of blocks, for which memset would start a slow string instruction. */
MC_NUMBERS_INLINE void mc_pad_group(void *end, size_t item_size) {
    mc_block zero = {0};
    __asm__("" : "+m"(zero));
    for (size_t at = 0; at < MC_GROUP * item_size; at += MC_BLOCK_SIZE)
        mc_block_store((char *)end + at, zero);
}

/* A factor that the compiler cannot take apart: one vector multiplication beats its shifts and additions. */
MC_NUMBERS_INLINE uint16_t mc_factor(uint16_t factor) {
    __asm__("" : "+r"(factor));
    return factor;
}

/* Two numbers below 10,000 for each row of a group become eight characters. */
MC_NUMBERS_INLINE void mc_spell_fours(const uint16_t *fours, uint64_t *words) {
    uint16_t pairs[4 * MC_GROUP], hundred = mc_factor(100), spread = mc_factor((10 << 8) - 1);
    MC_FOR_EACH_IN_GROUP (i, 2) {
        pairs[2 * i] = fours[i] / 100;
        pairs[2 * i + 1] = (uint16_t)(fours[i] - (uint16_t)(fours[i] / 100) * hundred);
    }
    MC_FOR_EACH_IN_GROUP (i, 4) {
        uint16_t tens = pairs[i] / 10, both = (uint16_t)((pairs[i] << 8) - tens * spread + ('0' << 8 | '0'));
        memcpy((char *)words + 2 * i, &both, sizeof both);
    }
}

/* A group of numbers below 100,000,000 become eight characters each, and their counts of digits, 0 for zero.
 */
MC_NUMBERS_INLINE void mc_spell_eights(const int32_t *values, uint64_t *words, int32_t *digits) {
    uint16_t fours[2 * MC_GROUP];
    uint32_t spread = mc_factor(10000);
    MC_FOR_EACH_IN_GROUP (i, 1) {
        int32_t value = values[i];
        uint32_t high = (uint32_t)value / 10000, both = high | ((uint32_t)value - high * spread) << 16;
        memcpy(fours + 2 * i, &both, sizeof both);
        digits[i] = (value > 0) + (value > 9) + (value > 99) + (value > 999) + (value > 9999) +
                    (value > 99999) + (value > 999999) + (value > 9999999);
    }
    mc_spell_fours(fours, words);
}

/* The values of a strip, padded to whole groups. */
typedef struct mc_units {
    int64_t of[MC_GROUPED_ROWS];
    int32_t scale;
} mc_units;

MC_NUMBERS_INLINE bool mc_gather_units(mc_kind kind, mc_strip strip, mc_units *units) {
    uint64_t unlike = 0;
    int32_t scale = units->scale = kind == MC_KIND_DECIMAL ? ((const mc_decimal *)strip.slots)->scale : 0;
    mc_pad_group(units->of + strip.count, sizeof *units->of);
    MC_FOR_EACH_ROW (row, strip) {
        const char *slot = strip.slots + row * strip.row_size;
        int64_t value = kind == MC_KIND_INT ? *(const int32_t *)slot : (int64_t)mc_load_word(slot);
        if (kind == MC_KIND_DECIMAL)
            unlike |= (mc_load_word(slot + 8) ^ (uint64_t)(value >> 63)) |
                      (uint32_t)(((const mc_decimal *)slot)->scale ^ scale);
        units->of[row] = value;
    }
    return !unlike && scale < 8;
}

MC_NUMBERS_INLINE uint64_t mc_magnitude(int64_t value) {
    uint64_t negative = (uint64_t)value >> 63;
    return ((uint64_t)value ^ -negative) + negative;
}

/* Moves the characters before the last `scale` of a word one place forward, for the point. */
MC_NUMBERS_INLINE uint64_t mc_with_point(uint64_t word, int scale) {
    uint64_t fraction = ~(UINT64_MAX >> 8 * scale);
    return (word & ~fraction) >> 8 | (uint64_t)'.' << 8 * (7 - scale) | (word & fraction);
}

/* Spells a group in 8 characters a row, or 16 if `wide`, which is a constant, and gives the sizes without a
 * sign. */
MC_NUMBERS_INLINE void mc_spell_units(const int64_t *units, int scale, bool wide, bool has_signs,
                                      uint64_t *out, int32_t *sizes) {
    int32_t low[MC_GROUP], high[MC_GROUP], high_sizes[MC_GROUP];
    uint64_t low_words[MC_GROUP], high_words[MC_GROUP];
    MC_FOR_EACH_IN_GROUP (i, 1) {
        uint64_t magnitude = has_signs ? mc_magnitude(units[i]) : (uint64_t)units[i];
        high[i] = wide ? (int32_t)(magnitude / 100000000) : 0;
        low[i] = (int32_t)((uint32_t)magnitude - (uint32_t)high[i] * 100000000);
    }
    mc_spell_eights(low, low_words, sizes);
    if (wide)
        mc_spell_eights(high, high_words, high_sizes);
    MC_FOR_EACH_IN_GROUP (i, 1) {
        int32_t size = wide && high_sizes[i] ? 8 + high_sizes[i] : sizes[i];
        sizes[i] = (size > scale ? size : scale + 1) + (scale > 0);
    }
    if (scale > 0)
        MC_FOR_EACH_IN_GROUP (i, 1) {
            high_words[i] = wide ? high_words[i] >> 8 | low_words[i] << 56 : 0;
            low_words[i] = mc_with_point(low_words[i], scale);
        }
    MC_FOR_EACH_IN_GROUP (i, 1) {
        if (wide)
            out[2 * i] = high_words[i];
        out[wide ? 2 * i + 1 : i] = low_words[i];
    }
}

/* Each text ends where its 8 or 16 characters do. */
MC_NUMBERS_INLINE size_t mc_print_units(mc_arena *arena, const mc_units *units, bool wide, bool has_signs,
                                        mc_strip strip) {
    const size_t words = wide ? 2 : 1, width = words * sizeof(uint64_t);
    uint64_t *out = mc_arena_allocate(arena, (strip.count + MC_GROUP) * width);
    int32_t sizes[MC_GROUPED_ROWS];
    for (size_t row = 0; row < strip.count; row += MC_GROUP)
        mc_spell_units(units->of + row, units->scale, wide, has_signs, out + row * words, sizes + row);
    if (has_signs)
        MC_FOR_EACH_ROW (row, strip) {
            ((char *)out)[(row + 1) * width - (size_t)sizes[row] - 1] = '-';
            sizes[row] += units->of[row] < 0;
        }
    MC_FOR_EACH_ROW (row, strip) {
        size_t size = (uint32_t)sizes[row];
        strip.cells[row * strip.cell_stride] = (mc_text){(char *)out + (row + 1) * width - size, size};
    }
    return strip.count * width;
}

MC_NUMBERS_INLINE size_t mc_print_any_units(mc_arena *arena, const mc_units *units, mc_strip strip) {
    uint64_t signs = 0, bound = 0;
    for (size_t row = 0; row < strip.count; row += MC_GROUP)
        MC_FOR_EACH_IN_GROUP (i, 1) {
            signs |= (uint64_t)units->of[row + i];
            bound |= mc_magnitude(units->of[row + i]);
        }
    bool has_signs = signs >> 63;
    int marks = has_signs + (units->scale > 0);
    if (bound < mc_powers_of_ten[8 - marks] && units->scale < 8 - marks)
        return mc_print_units(arena, units, false, has_signs, strip);
    return bound < mc_powers_of_ten[16 - marks] ? mc_print_units(arena, units, true, has_signs, strip) : 0;
}

/* A group of dates as 20240131. */
MC_NUMBERS_INLINE void mc_spell_dates(const mc_date *dates, uint64_t *words) {
    uint16_t fours[2 * MC_GROUP];
    MC_FOR_EACH_IN_GROUP (i, 1) {
        mc_date_parts parts = mc_date_split(dates[i]);
        uint32_t both = (uint32_t)(parts.year | (parts.month * 100 + parts.day) << 16);
        memcpy(fours + 2 * i, &both, sizeof both);
    }
    mc_spell_fours(fours, words);
}

/* A group of times of day as 00080500. */
MC_NUMBERS_INLINE void mc_spell_times(const uint32_t *seconds, uint64_t *words) {
    uint16_t fours[2 * MC_GROUP];
    MC_FOR_EACH_IN_GROUP (i, 1) {
        uint32_t minutes = (seconds[i] >> 2) * 34953 >> 19,
                 hour = minutes * 1093 >> 16; /* each divides by 60 */
        uint32_t both = hour | ((minutes - hour * 60) * 100 + seconds[i] - minutes * 60) << 16;
        memcpy(fours + 2 * i, &both, sizeof both);
    }
    mc_spell_fours(fours, words);
}

/* Puts `mark` around the middle pair of the word's last six characters. */
MC_NUMBERS_INLINE uint64_t mc_with_marks(uint64_t word, char mark) {
    const uint64_t marks = (uint64_t)mark << 16 | (uint64_t)mark << 40;
    return (word >> 16 & 0xFFFF) | (word >> 8 & UINT64_C(0xFFFF) << 24) | (word & UINT64_C(0xFFFF) << 48) |
           marks;
}

/* `has_time` is a constant. Times with a fraction are left to others. */
MC_NUMBERS_INLINE size_t mc_print_moments(mc_arena *arena, bool has_time, mc_strip strip) {
    mc_date dates[MC_GROUPED_ROWS];
    uint32_t seconds[MC_GROUPED_ROWS];
    mc_pad_group(dates + strip.count, sizeof *dates);
    mc_pad_group(seconds + strip.count, sizeof *seconds);
    MC_FOR_EACH_ROW (row, strip) {
        const char *slot = strip.slots + row * strip.row_size;
        uint64_t since = has_time ? (uint64_t)(*(const mc_datetime *)slot - MC_FIRST_DATE * MC_DAY) : 0;
        if (MC_UNLIKELY(since % MC_SECOND))
            return 0;
        dates[row] = has_time ? (mc_date)(since / MC_DAY) + MC_FIRST_DATE : *(const mc_date *)slot;
        if (has_time)
            seconds[row] = (uint32_t)(since / MC_SECOND - since / MC_DAY * (MC_DAY / MC_SECOND));
    }
    uint64_t days[MC_GROUPED_ROWS], marked_days[MC_GROUPED_ROWS], times[MC_GROUPED_ROWS];
    for (size_t row = 0; row < strip.count; row += MC_GROUP) {
        mc_spell_dates(dates + row, days + row);
        if (has_time)
            mc_spell_times(seconds + row, times + row);
        MC_FOR_EACH_IN_GROUP (i, 1) {
            marked_days[row + i] = mc_with_marks(days[row + i], '-');
            if (has_time)
                times[row + i] = mc_with_marks(times[row + i], ':');
        }
    }
    const size_t size = has_time ? 19 : 10;
    char *out = mc_arena_bytes(arena, strip.count * size);
    MC_FOR_EACH_ROW (row, strip) {
        char *text = out + row * size;
        memcpy(text, &days[row], 2);
        mc_store_word(text + 2, marked_days[row]);
        if (has_time) {
            text[10] = ' ';
            mc_store_word(text + 11, times[row]);
        }
        strip.cells[row * strip.cell_stride] = (mc_text){text, size};
    }
    return strip.count * size;
}

MC_SIMD size_t MC_SIMD_NAME(mc_print_numbers)(mc_arena *arena, mc_kind kind, mc_strip strip) {
    if (strip.count < MC_GROUP / 2)
        return 0;
    if (kind == MC_KIND_DATE)
        return mc_print_moments(arena, false, strip);
    if (kind == MC_KIND_DATETIME)
        return mc_print_moments(arena, true, strip);
    mc_units units;
    bool gathered = kind == MC_KIND_INT ? mc_gather_units(MC_KIND_INT, strip, &units)
                    : kind == MC_KIND_LONG
                        ? mc_gather_units(MC_KIND_LONG, strip, &units)
                        : kind == MC_KIND_DECIMAL && mc_gather_units(MC_KIND_DECIMAL, strip, &units);
    return gathered ? mc_print_any_units(arena, &units, strip) : 0;
}

#endif
