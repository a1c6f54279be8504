/* Reads a strip of any kind but text. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_TABLE_STRIPS_READ_H
#define MC_FORMATS_TABLE_STRIPS_READ_H

#include "formats/table/strips/read_dates.h"
#include "formats/table/strips/read_numbers.h"

/* A text of at most 7 bytes as one word: its size, and the bytes at the other end. */
MC_SIMD_INLINE mc_words mc_short_texts(mc_words heads, mc_words sizes) {
    return heads << (-(sizes << 3) & 63) | sizes;
}

MC_SIMD_INLINE void mc_read_bools(mc_readings *readings) {
    mc_words spellings[MC_BOOL_WORDS];
    for (size_t i = 0; i < MC_BOOL_WORDS; i++)
        spellings[i] = mc_short_texts((mc_words){0} + mc_load_word(mc_bool_words[i]),
                                      (mc_words){0} + strlen(mc_bool_words[i]));
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words sizes = mc_words_at(&readings->sizes, row), found[2] = {{0}, {0}};
        mc_vector heads = (mc_vector)mc_words_at(&readings->heads, row);
        mc_words texts =
            mc_short_texts((mc_words)(heads | ((mc_vector)(heads - 'A' <= 'Z' - 'A') & ('a' - 'A'))), sizes);
        for (size_t i = 0; i < MC_BOOL_WORDS; i++)
            found[i % 2] |= (mc_words)(texts == spellings[i]);
        mc_readings_put(readings, row, found[1] & 1, ~(found[0] | found[1]) | sizes >> 3);
    }
}

/* `size` is a constant. */
MC_SIMD_INLINE void mc_scatter(const mc_strip_words *values, size_t size, mc_strip strip) {
    MC_FOR_EACH_ROW (row, strip.count)
        memcpy(strip.slots + row * strip.row_size, &(uint64_t){mc_single(values->of[row])}, size);
}

MC_SIMD_INLINE void mc_store_values(const mc_readings *readings, const mc_strip_words *scales,
                                    const mc_type *type, mc_strip strip) {
    const mc_strip_words *values = &readings->values;
    if (type->kind == MC_KIND_DECIMAL)
        MC_FOR_EACH_ROW (row, strip.count) {
            mc_decimal *slot = (mc_decimal *)(strip.slots + row * strip.row_size);
            slot->units = (int64_t)mc_single(values->of[row]);
            slot->scale = (int32_t)scales->of[row];
        }
    else if (type->kind == MC_KIND_FLOAT)
        for (size_t row = 0; row < strip.count; row++)
            *(float *)(strip.slots + row * strip.row_size) =
                (float)*(const double *)memcpy(&(double){0}, &values->of[row], sizeof(double));
    else if (type->kind == MC_KIND_BOOL)
        mc_scatter(values, sizeof(bool), strip);
    else if (mc_value_sizes[type->kind] == sizeof(int32_t))
        mc_scatter(values, sizeof(int32_t), strip);
    else
        mc_scatter(values, sizeof(int64_t), strip);
    char *flags = strip.slots + mc_value_sizes[type->kind];
    if (type->nullable)
        MC_FOR_EACH_ROW (row, strip.count)
            *(bool *)(flags + row * strip.row_size) = mc_single(readings->sizes.of[row]) > 0;
}

MC_SIMD void MC_SIMD_NAME(mc_read_strip)(const mc_column *column, const mc_strip *strip, mc_picks *missed) {
    mc_readings readings;
    mc_strip_words scales;
    mc_kind kind = column->type->kind;
    bool read = true;
    missed->count = 0;
    if (strip->count == 0)
        return;
    mc_readings_begin(&readings, column, strip);
    if (kind == MC_KIND_BOOL)
        mc_read_bools(&readings);
    else if (kind == MC_KIND_DATE || kind == MC_KIND_DATETIME)
        read = mc_read_dates(&readings, column);
    else
        mc_read_numbers(&readings, column, &scales);
    if (read && !column->field->unused)
        mc_store_values(&readings, &scales, column->type, *strip);
    if (read && !mc_words_any(mc_words_union(&readings.faults, strip->count)))
        return;
    size_t count = 0;
    for (size_t row = 0; row < strip->count; row++) {
        missed->rows[count] = (uint16_t)row;
        count += !read || readings.faults.of[row] != 0;
    }
    missed->count = count;
}

#endif
