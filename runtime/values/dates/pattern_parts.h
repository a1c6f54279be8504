/* A compiled date pattern, for the files that make, read and write with one. */
#ifndef MC_VALUES_DATES_PATTERN_PARTS_H
#define MC_VALUES_DATES_PATTERN_PARTS_H

#include "values/dates/pattern.h"

enum { MC_PATTERN_LIMIT = 200 };

typedef enum mc_part_kind { MC_PART_NUMBER, MC_PART_YEAR, MC_PART_MONTH_NAME, MC_PART_OTHER } mc_part_kind;

/* A run of one letter, or, if `letter` is 0, one byte that stands for itself. In a finished pattern a run
   also holds the byte that follows it, unless that is NUL. */
typedef struct mc_pattern_part {
    char letter, literal;
    uint8_t count;
    uint8_t source_at;
    uint8_t least, most; /* the digits that reading takes; 0 for what is not a number */
    uint8_t kind;
    char field; /* the letter that its value is known by: u for E, and Z for any zone */
    bool repeats_field;
} mc_pattern_part;

static inline uint64_t mc_field_bit(char letter) {
    return UINT64_C(1) << (letter - 'A');
}

/* The fields of a date beyond its year, month and day. */
#define MC_WEEK_FIELDS                                                                                       \
    (mc_field_bit('u') | mc_field_bit('w') | mc_field_bit('W') | mc_field_bit('F') | mc_field_bit('D'))

struct mc_date_pattern {
    mc_text source;
    bool has_time, has_zone;
    uint64_t fields; /* a bit for each */
    mc_date_layout layout;
    size_t count;
    mc_pattern_part parts[];
};

/* A new pattern, which points into `source`; or NULL after a failure. A NUL must follow `source`. */
void *mc_date_pattern_compile(mc_task *task, mc_text source);

#endif
