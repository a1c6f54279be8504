/* Reads dates and datetimes in which each digit has a fixed place. 29 February is left to others. */
#ifndef MC_FORMATS_TABLE_STRIPS_READ_DATES_H
#define MC_FORMATS_TABLE_STRIPS_READ_DATES_H

#include "formats/table/strips/readings.h"
#include "values/date_layout.h"
#include "values/dates/zone.h"
#include "values/text.h"

enum { MC_LAYOUT_WORDS = MC_LAYOUT_LIMIT / MC_WORD };

/* A row's moment is packed into a word, with a byte for each pair of digits. */
enum { MC_CENTURY, MC_YEAR, MC_MONTH, MC_DAY_OF_MONTH, MC_HOURS, MC_MINUTES, MC_SECONDS, MC_PAIRS };

MC_SIMD_INLINE uint64_t mc_first_bytes(size_t count) {
    return count < MC_WORD ? (UINT64_C(1) << 8 * count) - 1 : UINT64_MAX;
}

/* Checks the cells against the layout, and makes each byte the number of its digit and the next. */
MC_SIMD_INLINE void mc_read_pairs(mc_readings *readings, const mc_date_layout *layout,
                                  mc_strip_words *pairs) {
    size_t last = (layout->size - 1) / MC_WORD;
    mc_strip_words carries; /* the first digit of the word after */
    for (size_t i = last + 1; i-- > 0;) {
        uint64_t text = mc_load_word(layout->text + i * MC_WORD),
                 marks = mc_load_word(layout->marks + i * MC_WORD);
        uint64_t inside = mc_first_bytes(layout->size - i * MC_WORD);
        if (i > 0)
            mc_gather_from_start(readings, i * MC_WORD, &pairs[i]);
        const mc_strip_words *words = i > 0 ? &pairs[i] : &readings->heads;
        MC_FOR_EACH_LANES (row, readings->count) {
            mc_words digits = (mc_words_at(words, row) ^ text) & inside, next = digits >> 8;
            mc_words faults = (mc_words)mc_vector_subtract_to_zero(
                (mc_vector)digits, (mc_vector)((mc_words){0} + (MC_EACH_BYTE(9) & ~marks)));
            if (i < last) {
                next |= mc_words_at(&carries, row);
                faults |= mc_words_at(&readings->faults, row);
            }
            mc_words_put(&carries, row, digits << 56);
            mc_words_put(&readings->faults, row, faults);
            mc_words_put(&pairs[i], row, (digits << 3) + (digits << 1) + next);
        }
    }
}

MC_SIMD_INLINE mc_words mc_byte_of(mc_words words, size_t place) {
    return words >> 8 * place & 0xFF;
}

/* Packs the pairs, and checks that they name a moment. */
MC_SIMD_INLINE void mc_pack_moments(mc_readings *readings, const mc_date_layout *layout,
                                    const mc_strip_words *pairs, bool has_time) {
    const int8_t *at = layout->at;
    const int places[MC_PAIRS] = {at[MC_LAYOUT_YEAR],  at[MC_LAYOUT_YEAR] < 0 ? -1 : at[MC_LAYOUT_YEAR] + 2,
                                  at[MC_LAYOUT_MONTH], at[MC_LAYOUT_DAY],
                                  at[MC_LAYOUT_HOUR],  at[MC_LAYOUT_MINUTE],
                                  at[MC_LAYOUT_SECOND]};
    static const char absent[MC_WORD] = {19, 70, 1, 1},
                      greatest[2][MC_WORD] = {{99, 99, 12, 31}, {99, 99, 12, 31, 23, 59, 59}};
    uint64_t defaults = 0;
    for (size_t i = 0; i < MC_PAIRS; i++)
        defaults |= places[i] < 0 ? (uint64_t)absent[i] << 8 * i : 0;
    mc_words limits = (mc_words){0} + mc_load_word(greatest[has_time]);
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words packed = (mc_words){0} + defaults;
        for (size_t i = 0; i < MC_PAIRS; i++)
            if (places[i] >= 0)
                packed |=
                    mc_byte_of(mc_words_at(&pairs[places[i] / MC_WORD], row), (size_t)places[i] % MC_WORD)
                    << 8 * i;
        mc_words month = mc_byte_of(packed, MC_MONTH), day = mc_byte_of(packed, MC_DAY_OF_MONTH);
        mc_words days = 28 + (MC_DAYS_PAST_28 >> (2 * month & 63) & 3);
        mc_words faults = (((packed & 0xFFFF) - 1) | (month - 1) | (day - 1) | (days - day)) >> 63;
        faults |= (mc_words)mc_vector_subtract_to_zero((mc_vector)packed, (mc_vector)limits);
        mc_words_put(&readings->faults, row, mc_words_at(&readings->faults, row) | faults);
        mc_words_put(&readings->values, row, packed);
    }
}

/* Turns packed moments into days, or into microseconds. `has_time` is a constant. */
MC_SIMD_INLINE void mc_count_moments(mc_readings *readings, bool has_time) {
    MC_FOR_EACH_GROUP (row, readings->count)
        MC_FOR_EACH_IN_GROUP (i, 1) {
            uint64_t *value = readings->values.of + row + i;
            uint32_t date = (uint32_t)*value, time = (uint32_t)(*value >> 32);
            mc_date days = mc_date_of((int)((date & 0xFF) * 100 + (date >> 8 & 0xFF)),
                                      (int)(date >> 16 & 0xFF), (int)(date >> 24));
            uint32_t seconds = ((time & 0xFF) * 60 + (time >> 8 & 0xFF)) * 60 + (time >> 16);
            *value =
                has_time ? ((uint64_t)days * (MC_DAY / MC_SECOND) + seconds) * MC_SECOND : (uint64_t)days;
        }
}

/* Adds a pattern's SSS. */
MC_SIMD_INLINE void mc_add_milliseconds(mc_readings *readings, const mc_strip_words *pairs, size_t at,
                                        bool has_time) {
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words tens = mc_byte_of(mc_words_at(&pairs[at / MC_WORD], row), at % MC_WORD);
        mc_words rest = mc_byte_of(mc_words_at(&pairs[(at + 1) / MC_WORD], row), (at + 1) % MC_WORD);
        mc_words last = rest - mc_words_multiply_halves(mc_words_multiply_halves(rest, 103) >> 10, 10);
        mc_strip_words *target = has_time ? &readings->values : &readings->faults;
        mc_words_put(target, row,
                     mc_words_at(target, row) + mc_words_multiply_halves(tens, 10000) +
                         mc_words_multiply_halves(last, 1000));
    }
}

/* Adds the point and 1 to 6 digits that may follow an ISO time, and takes them off the cells' sizes. */
MC_SIMD_INLINE void mc_add_fractions(mc_readings *readings, size_t at) {
    mc_strip_words tails;
    mc_gather_from_start(readings, at, &tails);
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words sizes = mc_words_at(&readings->sizes, row), more = sizes - at;
        more &= mc_words_above(more, 1) & ~mc_words_above(more, 7);
        mc_words digits = (mc_words_at(&tails, row) ^ mc_load_word(".0000000")) &
                          ((((mc_words){0} + 1) << (more << 3)) - 1);
        mc_words_put(&readings->faults, row,
                     mc_words_at(&readings->faults, row) | mc_words_faults(digits) | (digits & 0xFF));
        mc_words_put(&readings->values, row,
                     mc_words_at(&readings->values, row) + mc_words_values(digits << 8));
        mc_words_put(&readings->sizes, row, sizes - more);
    }
}

/* Applies the Z, +01 or -05:30 that may end a cell of more than `least` bytes, and takes it off the cell's
   size. The job's zone is UTC. */
MC_SIMD_INLINE void mc_apply_offsets(mc_readings *readings, size_t least) {
    enum { MOST_HOURS = 14 };
    mc_strip_words tails;
    mc_gather_from_end(readings, MC_WORD, &tails);
    MC_FOR_EACH_LANES (row, readings->count) {
        mc_words tail = mc_words_at(&tails, row), sizes = mc_words_at(&readings->sizes, row);
        mc_words is_z = mc_words_equal(tail >> 56, 'Z'),
                 has_minutes = mc_words_equal(mc_byte_of(tail, 5), ':');
        mc_words text = mc_words_choose(has_minutes, tail >> 16, tail >> 40 | mc_load_word("\0\0\0:00\0"));
        mc_words west = mc_words_equal(text & 0xFF, '-'),
                 digits = (text ^ mc_load_word("+00:00\0")) ^ (west & ('+' ^ '-'));
        mc_words pairs = (digits << 3) + (digits << 1) + (digits >> 8), hours = mc_byte_of(pairs, 1),
                 minutes = mc_byte_of(pairs, 4);
        mc_words is_offset = mc_words_equal(mc_words_faults(digits) | (digits & 0xFF0000FF) |
                                                ((MOST_HOURS - hours) | (59 - minutes)) >> 63,
                                            0);
        mc_words taken =
            ((is_z & 1) | (is_offset & (3 + (has_minutes & 3)))) & mc_words_above(sizes, (int64_t)least);
        mc_words offsets =
            mc_words_multiply_halves(mc_words_multiply_halves(hours, 60) + minutes, MC_MINUTE) &
            mc_words_above(taken, 1);
        mc_words values = mc_words_at(&readings->values, row) - ((offsets ^ west) - west);
        mc_words outside =
            ((values - (uint64_t)(MC_FIRST_DATE * MC_DAY)) | ((uint64_t)(MC_LAST_DATE * MC_DAY) - values)) >>
            63;
        mc_words_put(&readings->faults, row,
                     mc_words_at(&readings->faults, row) | (outside & mc_words_above(taken, 0)));
        mc_words_put(&readings->values, row, values);
        mc_words_put(&readings->sizes, row, sizes - taken);
    }
}

/* The first cell that is not empty chooses among the forms of ISO 8601. */
MC_SIMD_INLINE const mc_date_layout *mc_iso_layout_of(const mc_readings *readings) {
    const mc_text *cell = readings->cells;
    while (cell->size == 0 && cell + 1 < readings->cells + readings->count)
        cell++;
    return cell->size <= mc_iso_date.size        ? &mc_iso_date
           : cell->data[mc_iso_date.size] == 'T' ? &mc_iso_datetime_with_t
                                                 : &mc_iso_datetime;
}

/* False for a pattern that has no layout. */
MC_SIMD_INLINE bool mc_read_dates(mc_readings *readings, const mc_column *column) {
    const mc_date_layout *layout =
        column->pattern ? mc_date_pattern_layout(column->pattern) : mc_iso_layout_of(readings);
    if (layout->size == 0)
        return false;
    bool has_time = column->type->kind == MC_KIND_DATETIME;
    mc_strip_words pairs[MC_LAYOUT_WORDS];
    mc_read_pairs(readings, layout, pairs);
    mc_words_pad(&readings->values, readings->count, 0);
    mc_pack_moments(readings, layout, pairs, has_time);
    bool counts = !column->field->unused ||
                  mc_any_longer(readings, layout->size); /* an offset may leave the calendar */
    if (counts && has_time)
        mc_count_moments(readings, true);
    else if (counts)
        mc_count_moments(readings, false);
    if (layout->at[MC_LAYOUT_FRACTION] >= 0)
        mc_add_milliseconds(readings, pairs, (size_t)layout->at[MC_LAYOUT_FRACTION], has_time);
    bool may_go_on = has_time && !column->pattern && layout != &mc_iso_date;
    if (may_go_on && mc_any_longer(readings, layout->size) && mc_text_is(mc_job_zone_name(), "UTC"))
        mc_apply_offsets(readings, layout->size);
    if (may_go_on && mc_any_longer(readings, layout->size))
        mc_add_fractions(readings, layout->size);
    MC_FOR_EACH_LANES (row, readings->count)
        mc_readings_put(readings, row, mc_words_at(&readings->values, row),
                        mc_words_at(&readings->faults, row) |
                            (mc_words_at(&readings->sizes, row) ^ layout->size));
    return true;
}

#endif
