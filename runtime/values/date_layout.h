/* The quick way for a pattern of yyyy, MM, dd, HH, mm, ss and SSS, where each digit has a fixed place. */
#ifndef MC_VALUES_DATE_LAYOUT_H
#define MC_VALUES_DATE_LAYOUT_H

#include "values/calendar.h"
#include "values/digits.h"

enum { MC_LAYOUT_LIMIT = 32 };

typedef enum mc_layout_field {
    MC_LAYOUT_YEAR,
    MC_LAYOUT_MONTH,
    MC_LAYOUT_DAY,
    MC_LAYOUT_HOUR,
    MC_LAYOUT_MINUTE,
    MC_LAYOUT_SECOND,
    MC_LAYOUT_FRACTION,
    MC_LAYOUT_FIELDS
} mc_layout_field;

typedef struct mc_date_layout {
    size_t size;                 /* 0 for any other pattern */
    char text[MC_LAYOUT_LIMIT];  /* with '0' for each digit */
    char marks[MC_LAYOUT_LIMIT]; /* all ones for each byte that is no digit */
    int8_t at[MC_LAYOUT_FIELDS]; /* -1 for a field that is absent */
} mc_date_layout;

extern const mc_date_layout mc_iso_date, mc_iso_datetime, mc_iso_datetime_with_t;

static inline uint64_t mc_layout_faults(const mc_date_layout *layout, const char *data, size_t at) {
    uint64_t digits = mc_load_word(data + at) ^ mc_load_word(layout->text + at);
    return mc_digits_faults(digits) | (digits & mc_load_word(layout->marks + at));
}

static inline int mc_pair_at(const char *data) {
    return data[0] * 10 + data[1] - '0' * 11;
}

static inline int mc_layout_pair(const mc_date_layout *layout, const char *data, mc_layout_field field,
                                 int absent) {
    return layout->at[field] < 0 ? absent : mc_pair_at(data + layout->at[field]);
}

/* False for any text that needs a closer look. It reads only the text. */
__attribute__((always_inline)) static inline bool mc_layout_scan(const mc_date_layout *layout, mc_text text,
                                                                 mc_datetime *value) {
    if (text.size != layout->size || text.size < 8)
        return false;
    const char *data = text.data;
    uint64_t faults = mc_layout_faults(layout, data, text.size - 8);
    for (size_t at = 0; at + 8 < text.size; at += 8)
        faults |= mc_layout_faults(layout, data, at);
    const int8_t *at = layout->at;
    int year = at[MC_LAYOUT_YEAR] < 0
                   ? 1970
                   : mc_pair_at(data + at[MC_LAYOUT_YEAR]) * 100 + mc_pair_at(data + at[MC_LAYOUT_YEAR] + 2);
    int month = mc_layout_pair(layout, data, MC_LAYOUT_MONTH, 1),
        day = mc_layout_pair(layout, data, MC_LAYOUT_DAY, 1);
    int hour = mc_layout_pair(layout, data, MC_LAYOUT_HOUR, 0),
        minute = mc_layout_pair(layout, data, MC_LAYOUT_MINUTE, 0);
    int second = mc_layout_pair(layout, data, MC_LAYOUT_SECOND, 0);
    if (MC_UNLIKELY(faults || hour > 23 || minute > 59 || second > 59 || !mc_date_exists(year, month, day)))
        return false;
    *value = mc_date_to_datetime(mc_date_of(year, month, day)) + mc_time_of(hour, minute, second);
    if (at[MC_LAYOUT_FRACTION] >= 0)
        *value += (mc_pair_at(data + at[MC_LAYOUT_FRACTION]) * 10 + data[at[MC_LAYOUT_FRACTION] + 2] - '0') *
                  INT64_C(1000);
    return true;
}

#endif
