/* Prints integers, and decimals that share their scale, in up to 16 characters. */
#ifndef MC_FORMATS_TABLE_STRIPS_PRINT_INTEGERS_H
#define MC_FORMATS_TABLE_STRIPS_PRINT_INTEGERS_H

#include "formats/table/strips/spell.h"

typedef struct mc_units {
    mc_strip_words words;
    int32_t scale;
    char point;
} mc_units;

/* `kind` is a constant. */
MC_SIMD_INLINE void mc_gather_integers(mc_kind kind, mc_strip strip, mc_units *units) {
    MC_FOR_EACH_ROW (row, strip.count) {
        const char *slot = strip.slots + row * strip.row_size;
        units->words.of[row] =
            mc_single(kind == MC_KIND_INT ? (uint64_t) * (const int32_t *)slot : mc_load_word(slot));
    }
    units->scale = 0;
}

/* False unless all fit a long, and all that are not null have the same scale. `nullable` is a constant. */
MC_SIMD_INLINE bool mc_gather_decimals(bool nullable, mc_strip strip, mc_units *units) {
    uint64_t wide = 0;
    uint32_t any = 0, all = UINT32_MAX;
    MC_FOR_EACH_ROW (row, strip.count) {
        const char *slot = strip.slots + row * strip.row_size;
        uint64_t low = units->words.of[row] = mc_single(mc_load_word(slot));
        uint32_t scale = (uint32_t)((const mc_decimal *)slot)->scale;
        wide |= mc_load_word(slot + MC_WORD) + (low >> 63);
        any |= scale;
        all &= nullable ? scale | (((const mc_opt_decimal *)slot)->present - 1U) : scale;
    }
    units->scale = (int32_t)any;
    return !wide && any == all && any < MC_WORD;
}

MC_SIMD_INLINE uint64_t mc_unsigned_of(uint64_t value) {
    uint64_t negative = value >> 63;
    return (value ^ -negative) + negative;
}

/* Moves the characters before the last `scale` of a word one place forward, for the point. */
MC_SIMD_INLINE uint64_t mc_with_point(uint64_t word, int scale, char point) {
    uint64_t fraction = ~(UINT64_MAX >> 8 * scale);
    return (word & ~fraction) >> 8 | (uint64_t)(uint8_t)point << 8 * (7 - scale) | (word & fraction);
}

/* Spells a group in 8 characters a row, or 16 if `wide`, which is a constant, and gives the sizes without a
   sign. */
MC_SIMD_INLINE void mc_spell_units(const uint64_t *units, int scale, char point, bool wide, bool has_signs,
                                   uint64_t *out, int32_t *sizes) {
    int32_t low[MC_GROUP], high[MC_GROUP], high_sizes[MC_GROUP];
    uint64_t low_words[MC_GROUP], high_words[MC_GROUP];
    MC_FOR_EACH_IN_GROUP (i, 1) {
        uint64_t magnitude = has_signs ? mc_unsigned_of(units[i]) : units[i];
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
            low_words[i] = mc_with_point(low_words[i], scale, point);
        }
    MC_FOR_EACH_IN_GROUP (i, 1) {
        if (wide)
            out[2 * i] = high_words[i];
        out[wide ? 2 * i + 1 : i] = low_words[i];
    }
}

/* Each text ends where its 8 or 16 characters do. */
MC_SIMD_INLINE size_t mc_print_units(mc_arena *arena, const mc_units *units, bool wide, bool has_signs,
                                     mc_strip strip) {
    const size_t words = wide ? 2 : 1, width = words * sizeof(uint64_t);
    uint64_t *out = mc_arena_allocate(arena, (strip.count + MC_GROUP) * width);
    int32_t sizes[MC_GROUPED_ROWS];
    MC_FOR_EACH_GROUP (row, strip.count)
        mc_spell_units(units->words.of + row, units->scale, units->point, wide, has_signs, out + row * words,
                       sizes + row);
    if (has_signs)
        MC_FOR_EACH_ROW (row, strip.count) {
            ((char *)out)[(row + 1) * width - (size_t)sizes[row] - 1] = '-';
            sizes[row] += (int32_t)(units->words.of[row] >> 63);
        }
    MC_FOR_EACH_ROW (row, strip.count) {
        size_t size = (uint32_t)sizes[row];
        strip.cells[row * strip.cell_stride] = (mc_text){(char *)out + (row + 1) * width - size, size};
    }
    return strip.count * width;
}

MC_SIMD_INLINE size_t mc_print_any_units(mc_arena *arena, const mc_units *units, mc_strip strip) {
    uint64_t signs = 0, bound = 0;
    MC_FOR_EACH_GROUP (row, strip.count)
        MC_FOR_EACH_IN_GROUP (i, 1) {
            signs |= units->words.of[row + i];
            bound |= mc_unsigned_of(units->words.of[row + i]);
        }
    bool has_signs = signs >> 63;
    int marks = has_signs + (units->scale > 0);
    if (bound < mc_powers_of_ten[8 - marks] && units->scale < 8 - marks)
        return mc_print_units(arena, units, false, has_signs, strip);
    return bound < mc_powers_of_ten[16 - marks] ? mc_print_units(arena, units, true, has_signs, strip) : 0;
}

MC_SIMD_INLINE size_t mc_print_integers(mc_arena *arena, const mc_type *type, char point, mc_strip strip) {
    mc_units units;
    units.point = point;
    if (type->kind == MC_KIND_INT)
        mc_gather_integers(MC_KIND_INT, strip, &units);
    else if (type->kind == MC_KIND_LONG)
        mc_gather_integers(MC_KIND_LONG, strip, &units);
    else if (!(type->nullable ? mc_gather_decimals(true, strip, &units)
                              : mc_gather_decimals(false, strip, &units)))
        return 0;
    mc_words_pad(&units.words, strip.count, 0);
    return mc_print_any_units(arena, &units, strip);
}

#endif
