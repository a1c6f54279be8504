/* Prints dates and datetimes in which each digit has a fixed place. */
#ifndef MC_FORMATS_TABLE_STRIPS_PRINT_DATES_H
#define MC_FORMATS_TABLE_STRIPS_PRINT_DATES_H

#include "formats/table/strips/spell.h"
#include "values/date_layout.h"

/* A group of dates as 20240131. */
MC_SIMD_INLINE void mc_spell_dates(const mc_date *dates, uint64_t *words) {
    uint16_t fours[2 * MC_GROUP];
    MC_FOR_EACH_IN_GROUP (i, 1) {
        mc_date_parts parts = mc_date_split(dates[i]);
        uint32_t both = (uint32_t)(parts.year | (parts.month * 100 + parts.day) << 16);
        memcpy(fours + 2 * i, &both, sizeof both);
    }
    mc_spell_fours(fours, words);
}

/* A group of times of day as 00080500. */
MC_SIMD_INLINE void mc_spell_times(const uint32_t *seconds, uint64_t *words) {
    uint16_t fours[2 * MC_GROUP];
    MC_FOR_EACH_IN_GROUP (i, 1) {
        uint32_t minutes = (seconds[i] >> 2) * 34953 >> 19,
                 hour = minutes * 1093 >> 16; /* each divides by 60 */
        uint32_t both = hour | ((minutes - hour * 60) * 100 + seconds[i] - minutes * 60) << 16;
        memcpy(fours + 2 * i, &both, sizeof both);
    }
    mc_spell_fours(fours, words);
}

/* A strip's moments in three parts. */
typedef struct mc_moments {
    mc_date dates[MC_GROUPED_ROWS];
    uint32_t seconds[MC_GROUPED_ROWS];
    int32_t microseconds[MC_GROUPED_ROWS];
} mc_moments;

/* Gives whether any has a fraction of a second. `has_time` is a constant. */
MC_SIMD_INLINE bool mc_gather_moments(bool has_time, mc_strip strip, mc_moments *moments) {
    uint64_t fractions = 0;
    MC_FOR_EACH_ROW (row, strip.count) {
        const char *slot = strip.slots + row * strip.row_size;
        uint64_t since =
            has_time ? mc_single((uint64_t)(*(const mc_datetime *)slot - MC_FIRST_DATE * MC_DAY)) : 0;
        fractions |= since % MC_SECOND;
        moments->dates[row] = has_time ? (mc_date)(since / MC_DAY) + MC_FIRST_DATE
                                       : (mc_date)mc_single((uint32_t) * (const mc_date *)slot);
        if (has_time) {
            moments->seconds[row] = (uint32_t)(since / MC_SECOND - since / MC_DAY * (MC_DAY / MC_SECOND));
            moments->microseconds[row] = (int32_t)(since % MC_SECOND);
        }
    }
    memset(moments->dates + strip.count, 0, MC_GROUP * sizeof(mc_date));
    memset(moments->seconds + strip.count, 0, MC_GROUP * sizeof(uint32_t));
    memset(moments->microseconds + strip.count, 0, MC_GROUP * sizeof(int32_t));
    return fractions != 0;
}

/* `has_time` is a constant. A field that the layout lacks goes after the text, where the next overwrites
   it. */
MC_SIMD_INLINE void mc_lay_out(const mc_moments *moments, mc_date_layout layout, bool has_time, char *out,
                               size_t stride, mc_strip strip) {
    uint64_t days[MC_GROUPED_ROWS], times[MC_GROUPED_ROWS];
    MC_FOR_EACH_GROUP (row, strip.count) {
        mc_spell_dates(moments->dates + row, days + row);
        if (has_time)
            mc_spell_times(moments->seconds + row, times + row);
    }
    size_t at[MC_LAYOUT_FIELDS];
    for (size_t field = 0; field < MC_LAYOUT_FIELDS; field++)
        at[field] = layout.at[field] < 0 ? layout.size : (size_t)layout.at[field];
    for (size_t row = 0; row < strip.count; row++, out += stride) {
        const char *day = (const char *)&days[row], *time = (const char *)&times[row];
        memcpy(out, layout.text, sizeof layout.text);
        memcpy(out + at[MC_LAYOUT_YEAR], day, 4);
        memcpy(out + at[MC_LAYOUT_MONTH], day + 4, 2);
        memcpy(out + at[MC_LAYOUT_DAY], day + 6, 2);
        if (has_time) {
            memcpy(out + at[MC_LAYOUT_HOUR], time + 2, 2);
            memcpy(out + at[MC_LAYOUT_MINUTE], time + 4, 2);
            memcpy(out + at[MC_LAYOUT_SECOND], time + 6, 2);
        }
        strip.cells[row * strip.cell_stride] = (mc_text){out, layout.size};
    }
}

/* Fills in a pattern's SSS at `at`, or with -1 adds a point and 3 or 6 digits to each time that needs
   them. */
MC_SIMD_INLINE void mc_add_fraction_digits(const mc_moments *moments, int at, mc_strip strip) {
    uint64_t words[MC_GROUPED_ROWS];
    MC_FOR_EACH_GROUP (row, strip.count)
        mc_spell_eights(moments->microseconds + row, words + row, (int32_t[MC_GROUP]){0});
    for (size_t row = 0; row < strip.count; row++) {
        mc_text *cell = &strip.cells[row * strip.cell_stride];
        uint64_t digits = words[row] >> 16;
        if (at >= 0) {
            memcpy((char *)cell->data + at, &digits, 3);
        } else {
            mc_store_word((char *)cell->data + cell->size, digits << 8 | '.');
            cell->size += (size_t)(moments->microseconds[row] != 0) * 4 +
                          (size_t)(digits >> 24 != MC_EACH_BYTE('0') >> 40) * 3;
        }
    }
}

MC_SIMD_INLINE size_t mc_print_dates(mc_arena *arena, const mc_column *column, mc_strip strip) {
    bool has_time = column->type->kind == MC_KIND_DATETIME;
    const mc_date_layout *layout = column->pattern ? mc_date_pattern_layout(column->pattern)
                                   : has_time      ? &mc_iso_datetime
                                                   : &mc_iso_date;
    if (layout->size == 0)
        return 0;
    mc_moments moments;
    bool has_fraction =
        has_time ? mc_gather_moments(true, strip, &moments) : mc_gather_moments(false, strip, &moments);
    bool adds_fractions = has_fraction && !column->pattern;
    size_t stride = layout->size + (adds_fractions ? MC_WORD : 0);
    char *out = mc_arena_bytes(arena, strip.count * stride);
    if (has_time)
        mc_lay_out(&moments, *layout, true, out, stride, strip);
    else
        mc_lay_out(&moments, *layout, false, out, stride, strip);
    if (adds_fractions || (has_fraction && layout->at[MC_LAYOUT_FRACTION] >= 0))
        mc_add_fraction_digits(&moments, layout->at[MC_LAYOUT_FRACTION], strip);
    return strip.count * stride;
}

#endif
