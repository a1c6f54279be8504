/* Reads a column of numbers or dates that are all spelt in the plainest way, straight from the index: each
   field's digits are gathered into words, and vectors convert the words. Anything else, be it a sign, a quote
   or a null, makes it give up. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_CSV_NUMBERS_H
#define MC_FORMATS_CSV_NUMBERS_H

#include "formats/csv/scan.h"
#include "values/calendar.h"
#include "values/digits.h"

/* Eight characters for each row, and then their value. */
typedef struct mc_csv_words {
    uint64_t of[MC_BATCH_ROWS + MC_VECTOR_SIZE / 8];
} mc_csv_words;

enum { MC_CSV_WORD = 8, MC_CSV_LOOK_BACK = 2 * MC_CSV_WORD + 1 };

/* False unless all are digits. `zero` is the byte that stands for 0. */
MC_CSV_INLINE bool mc_csv_convert(mc_csv_words *words, size_t count, uint8_t zero) {
    mc_vector surplus = {0};
    mc_vector_store((char *)&words->of[count], surplus + zero);
    for (char *at = (char *)words->of; at < (char *)&words->of[count]; at += MC_VECTOR_SIZE) {
        mc_vector digits = mc_vector_load(at) ^ zero;
        surplus |= mc_vector_subtract_to_zero(digits, 9);
        mc_vector_store(at, mc_vector_values(digits));
    }
    return mc_vector_mask(~mc_vector_equals(surplus, 0)) == 0;
}

/* Gathers each field's last 8 digits, or 16 if `high` is given, with zeros before them. The point stands
   before the last `scale` of them; `has_point` is a constant. */
MC_CSV_INLINE bool mc_csv_gather(const char *data, mc_csv_strip strip, size_t most_digits, bool has_point,
                                 size_t scale, mc_csv_words *low, mc_csv_words *high) {
    /* The word at offset n keeps its last n - 8 bytes, and the word at n + 8 its last n. */
    static const char keep[] =
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    const size_t least = scale + 1, range = most_digits - least, skipped = 1 + has_point + least;
    const uint64_t fraction = mc_load_word(keep + MC_CSV_WORD + scale), zeros = MC_EACH_BYTE('0');
    const char *keep_least = keep + least, *points = data - 1 - scale;
    _Pragma("GCC unroll 2") for (size_t row = 0; row < strip.count; row++, strip.end += strip.field_count) {
        size_t end = strip.end[0], extra = (uint32_t)(strip.end[0] - strip.end[-1] - (uint32_t)skipped);
        if (MC_UNLIKELY(extra > range || (has_point && points[end] != '.')))
            return false;
        uint64_t word = mc_load_word(data + end - MC_CSV_WORD - has_point);
        if (has_point)
            word ^= (word ^ mc_load_word(data + end - MC_CSV_WORD)) & fraction;
        low->of[row] = (word ^ zeros) & mc_load_word(keep_least + MC_CSV_WORD + extra);
        if (high)
            high->of[row] = (mc_load_word(data + end - 2 * MC_CSV_WORD - has_point) ^ zeros) &
                            mc_load_word(keep_least + extra);
    }
    return true;
}

MC_CSV_INLINE bool mc_csv_read_units(const char *data, const mc_csv_strip *strip, size_t most_digits,
                                     bool has_point, size_t scale, mc_csv_words *units) {
    if (most_digits <= scale)
        return false;
    if (mc_csv_gather(data, *strip, most_digits < MC_CSV_WORD ? most_digits : MC_CSV_WORD, has_point, scale,
                      units, NULL))
        return mc_csv_convert(units, strip->count, 0);
    mc_csv_words high;
    if (!mc_csv_gather(data, *strip, most_digits < 2 * MC_CSV_WORD ? most_digits : 2 * MC_CSV_WORD, has_point,
                       scale, units, &high) ||
        !mc_csv_convert(units, strip->count, 0) || !mc_csv_convert(&high, strip->count, 0))
        return false;
    for (size_t row = 0; row < strip->count; row++)
        units->of[row] += (uint64_t)(uint32_t)high.of[row] * 100000000;
    return true;
}

#define MC_CSV_FOR_EACH_SLOT(row, slot, strip)                                                               \
    _Pragma("GCC unroll 4") for (size_t row = 0; row < (strip).count; row++, (slot) += (strip).stride)

MC_CSV_INLINE bool mc_csv_read_integers(const char *data, mc_csv_strip strip, mc_kind kind) {
    mc_csv_words units;
    if (!mc_csv_read_units(data, &strip, kind == MC_KIND_INT ? 9 : 16, false, 0, &units))
        return false;
    if (kind == MC_KIND_INT)
        MC_CSV_FOR_EACH_SLOT (row, strip.cells, strip)
            *(int32_t *)strip.cells = (int32_t)units.of[row];
    else
        MC_CSV_FOR_EACH_SLOT (row, strip.cells, strip)
            *(int64_t *)strip.cells = (int64_t)units.of[row];
    return true;
}

/* All have as many decimals as the first. Up to 15 digits divide into the nearest double. */
MC_CSV_INLINE bool mc_csv_read_fractions(const char *data, mc_csv_strip strip, const mc_type *type) {
    size_t scale = 1;
    while (scale < MC_CSV_WORD && data[strip.end[0] - 1 - scale] != '.')
        scale++;
    mc_csv_words units;
    if (scale == MC_CSV_WORD || (type->precision && (size_t)type->scale != scale) ||
        !mc_csv_read_units(data, &strip, type->precision ? (size_t)type->precision : 15, true, scale, &units))
        return false;
    double divisor = (double)mc_powers_of_ten[scale];
    if (type->kind == MC_KIND_DECIMAL)
        MC_CSV_FOR_EACH_SLOT (row, strip.cells, strip)
            *(mc_decimal *)strip.cells = (mc_decimal){units.of[row], (int32_t)scale};
    else
        MC_CSV_FOR_EACH_SLOT (row, strip.cells, strip)
            *(double *)strip.cells = (double)(int64_t)units.of[row] / divisor;
    return true;
}

/* Gathers 2024-01-31 as 20240131, and a time after it, if `times` is given, as 00080500. */
MC_CSV_INLINE bool mc_csv_gather_moments(const char *data, mc_csv_strip strip, mc_csv_words *dates,
                                         mc_csv_words *times) {
    const uint32_t size = times ? 19 : 10, marks = 0xFF0000FF;
    for (size_t row = 0; row < strip.count; row++, strip.end += strip.field_count) {
        const char *text = data + strip.end[0] - size;
        if (MC_UNLIKELY(strip.end[0] - strip.end[-1] != size + 1 ||
                        (mc_load_word(text + 4) & marks) != (marks & MC_EACH_BYTE('-'))))
            return false;
        char *date = (char *)&dates->of[row];
        memcpy(date, text, 4);
        memcpy(date + 4, text + 5, 2);
        memcpy(date + 6, text + 8, 2);
        if (!times)
            continue;
        if (MC_UNLIKELY((text[10] != ' ' && text[10] != 'T') ||
                        (mc_load_word(text + 13) & marks) != (marks & MC_EACH_BYTE(':'))))
            return false;
        char *time = (char *)&times->of[row];
        memcpy(time, "00", 2);
        memcpy(time + 2, text + 11, 2);
        memcpy(time + 4, text + 14, 2);
        memcpy(time + 6, text + 17, 2);
    }
    return true;
}

/* The same for a @format that starts with a digit and has a whole date, and perhaps hours, minutes and
 * seconds. */
MC_CSV_INLINE bool mc_csv_gather_laid_out(const char *data, mc_csv_strip strip, mc_date_layout layout,
                                          mc_csv_words *dates, mc_csv_words *times) {
    const int8_t *at = layout.at;
    bool has_time = (at[MC_LAYOUT_HOUR] | at[MC_LAYOUT_MINUTE] | at[MC_LAYOUT_SECOND]) >= 0;
    bool has_no_time = (at[MC_LAYOUT_HOUR] & at[MC_LAYOUT_MINUTE] & at[MC_LAYOUT_SECOND]) < 0;
    if (layout.size == 0 || layout.marks[0] ||
        (at[MC_LAYOUT_YEAR] | at[MC_LAYOUT_MONTH] | at[MC_LAYOUT_DAY]) < 0 || at[MC_LAYOUT_FRACTION] >= 0 ||
        !(times ? has_time : has_no_time))
        return false;
    uint64_t faults = 0;
    for (size_t row = 0; row < strip.count; row++, strip.end += strip.field_count) {
        if (MC_UNLIKELY(strip.end[0] - strip.end[-1] != layout.size + 1))
            return false;
        const char *text = data + strip.end[0] - layout.size;
        for (size_t word = 0; word < (times ? MC_LAYOUT_LIMIT : layout.size); word += 8)
            faults |= (mc_load_word(text + word) ^ mc_load_word(layout.text + word)) &
                      mc_load_word(layout.marks + word);
        char *date = (char *)&dates->of[row];
        memcpy(date, text + at[MC_LAYOUT_YEAR], 4);
        memcpy(date + 4, text + at[MC_LAYOUT_MONTH], 2);
        memcpy(date + 6, text + at[MC_LAYOUT_DAY], 2);
        if (!times)
            continue;
        char *time = (char *)&times->of[row];
        memcpy(time, "00", 2);
        memcpy(time + 2, text + at[MC_LAYOUT_HOUR], 2);
        memcpy(time + 4, text + at[MC_LAYOUT_MINUTE], 2);
        memcpy(time + 6, text + at[MC_LAYOUT_SECOND], 2);
    }
    return !faults;
}

/* Without a branch, so that the compiler makes vectors of it. It leaves 29 February of a century's year
 * alone. */
MC_CSV_INLINE bool mc_csv_count_days(const mc_csv_words *words, size_t count, mc_date *dates) {
    uint32_t bad = 0;
    for (size_t row = 0; row < count; row++) {
        uint32_t number = (uint32_t)words->of[row], year = (number >> 4) / 625;
        uint32_t rest = number - year * 10000, month = rest * 5243 >> 19, day = rest - month * 100;
        uint32_t leap = (year % 4 == 0) & (year != (year * 5243 >> 19) * 100);
        uint32_t days = month == 2 ? 28 + leap : 30 + ((month ^ month >> 3) & 1);
        bad |= (year == 0) | (month - 1 >= 12) | (day - 1 >= days);
        dates[row] = mc_date_of((int)year, (int)month, (int)day);
    }
    return !bad;
}

MC_CSV_INLINE bool mc_csv_count_seconds(const mc_csv_words *words, size_t count, uint32_t *seconds) {
    uint32_t bad = 0;
    for (size_t row = 0; row < count; row++) {
        uint32_t number = (uint32_t)words->of[row], hour = number / 10000;
        uint32_t rest = number - hour * 10000, minute = rest * 5243 >> 19, second = rest - minute * 100;
        bad |= (hour > 23) | (minute > 59) | (second > 59);
        seconds[row] = (hour * 60 + minute) * 60 + second;
    }
    return !bad;
}

MC_CSV_INLINE bool mc_csv_read_moments(const char *data, mc_csv_strip strip, const mc_date_pattern *pattern,
                                       bool has_time) {
    mc_csv_words date_words, time_words, *times = has_time ? &time_words : NULL;
    mc_date dates[MC_BATCH_ROWS];
    uint32_t seconds[MC_BATCH_ROWS];
    bool gathered =
        pattern ? mc_csv_gather_laid_out(data, strip, *mc_date_pattern_layout(pattern), &date_words, times)
                : mc_csv_gather_moments(data, strip, &date_words, times);
    if (!gathered || !mc_csv_convert(&date_words, strip.count, '0') ||
        (has_time && !mc_csv_convert(times, strip.count, '0')) ||
        !mc_csv_count_days(&date_words, strip.count, dates) ||
        (has_time && !mc_csv_count_seconds(&time_words, strip.count, seconds)))
        return false;
    MC_CSV_FOR_EACH_SLOT (row, strip.cells, strip)
        if (has_time)
            *(mc_datetime *)strip.cells = mc_date_to_datetime(dates[row]) + seconds[row] * MC_SECOND;
        else
            *(mc_date *)strip.cells = dates[row];
    return true;
}

MC_SIMD static bool mc_csv_read_numbers(const mc_csv_index *index, const mc_csv_strip *strip,
                                        const mc_column *column) {
    const mc_type *type = column->type;
    if (strip->end[0] < MC_CSV_LOOK_BACK)
        return false;
    switch (type->kind) {
    case MC_KIND_INT:
    case MC_KIND_LONG:
        return mc_csv_read_integers(index->data, *strip, type->kind);
    case MC_KIND_DOUBLE:
    case MC_KIND_DECIMAL:
        return mc_csv_read_fractions(index->data, *strip, type);
    case MC_KIND_DATE:
        return mc_csv_read_moments(index->data, *strip, column->pattern, false);
    case MC_KIND_DATETIME:
        return mc_csv_read_moments(index->data, *strip, column->pattern, true);
    default:
        return false;
    }
}

#endif
