/* What the readers of each kind share: a strip's cells as words, and its values on their way to the slots. */
#ifndef MC_FORMATS_TABLE_STRIPS_READINGS_H
#define MC_FORMATS_TABLE_STRIPS_READINGS_H

#include "formats/table/strips/lanes.h"

typedef struct mc_readings {
    const mc_text *cells;
    size_t count;
    bool empty_is_null;
    mc_strip_words sizes, heads; /* a head is the 8 bytes at the start of a cell */

    mc_strip_words values;
    mc_strip_words faults; /* not zero for a row that was not read */
} mc_readings;

MC_SIMD_INLINE void mc_readings_begin(mc_readings *readings, const mc_column *column, const mc_strip *strip) {
    const mc_text *cells = readings->cells = strip->cells;
    size_t count = readings->count = strip->count;
    readings->empty_is_null = column->type->nullable && !column->fallback;

    for (size_t row = 0; row < count; row++)
        readings->sizes.of[row] = cells[row].size;
    MC_FOR_EACH_ROW (row, count)
        readings->heads.of[row] = mc_single(mc_load_word(cells[row].data));
    mc_words_pad(&readings->sizes, count, readings->sizes.of[0]);
    mc_words_pad(&readings->heads, count, readings->heads.of[0]);
}

MC_SIMD_INLINE bool mc_any_longer(const mc_readings *readings, size_t size) {
    mc_words room = {0};
    MC_FOR_EACH_LANES (row, readings->count)
        room |= size - mc_words_at(&readings->sizes, row);
    return mc_words_any(room >> 63);
}

/* The 8 bytes at `offset`, which is at most 24, from the start of each cell. */
MC_SIMD_INLINE void mc_gather_from_start(const mc_readings *readings, size_t offset, mc_strip_words *words) {
    const mc_text *cells = readings->cells;
    size_t count = readings->count;
    MC_FOR_EACH_ROW (row, count)
        words->of[row] = mc_single(mc_load_word(cells[row].data + offset));
    mc_words_pad(words, count, words->of[0]);
}

/* The same at 8 or 16 bytes from the end. A cell that is shorter, or longer than 32, gives junk. */
MC_SIMD_INLINE void mc_gather_from_end(const mc_readings *readings, size_t distance, mc_strip_words *words) {
    const mc_text *cells = readings->cells;
    size_t count = readings->count;
    MC_FOR_EACH_ROW (row, count)
        words->of[row] = mc_single(mc_load_word(cells[row].data + (cells[row].size - distance) % 32));
    mc_words_pad(words, count, words->of[0]);
}

/* An empty cell gets zero, and is a fault unless it means null. */
MC_SIMD_INLINE void mc_readings_put(mc_readings *readings, size_t row, mc_words values, mc_words faults) {
    mc_words empty = mc_words_equal(mc_words_at(&readings->sizes, row), 0);
    faults = mc_words_choose(empty, (mc_words){0} + !readings->empty_is_null, faults);
    mc_words_put(&readings->values, row, values & ~empty);
    mc_words_put(&readings->faults, row, faults);
}

#endif
