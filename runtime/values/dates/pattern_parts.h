/* A compiled date pattern, for the files that make, read and write with one. */
#ifndef MC_VALUES_DATES_PATTERN_PARTS_H
#define MC_VALUES_DATES_PATTERN_PARTS_H

#include "values/dates/pattern.h"

enum { MC_PATTERN_LIMIT = 200 };

/* A run of one letter, or, if `letter` is 0, one byte that stands for itself. */
typedef struct mc_pattern_part {
    char letter, literal;
    uint8_t count;
    uint8_t source_at;
    uint8_t least, most; /* the digits that reading takes; 0 for what is not a number */
} mc_pattern_part;

struct mc_date_pattern {
    mc_text source;
    bool has_time, has_zone;
    mc_date_layout layout;
    size_t count;
    mc_pattern_part parts[];
};

/* A new pattern, which points into `source`; or NULL after a failure. A NUL must follow `source`. */
void *mc_date_pattern_compile(mc_task *task, mc_text source);

#endif
