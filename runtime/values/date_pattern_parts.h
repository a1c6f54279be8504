/* A compiled date pattern, for the files that make, read and write with one. */
#ifndef MC_VALUES_DATE_PATTERN_PARTS_H
#define MC_VALUES_DATE_PATTERN_PARTS_H

#include "values/date_pattern.h"

enum { MC_PATTERN_LIMIT = 200, MC_LAYOUT_LIMIT = 32 };

/* A run of one letter, or, if `letter` is 0, one byte that stands for itself. */
typedef struct mc_pattern_part {
    char letter, literal;
    uint8_t count;
    uint8_t source_at;
    uint8_t least, most; /* the digits that reading takes; 0 for what is not a number */
} mc_pattern_part;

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

/* The quick way, for a pattern of yyyy, MM, dd, HH, mm, ss and SSS, where each digit has a fixed place. */
typedef struct mc_date_layout {
    size_t size;                 /* 0 for any other pattern */
    char text[MC_LAYOUT_LIMIT];  /* with '0' for each digit */
    char marks[MC_LAYOUT_LIMIT]; /* all ones for each byte that is no digit */
    int8_t at[MC_LAYOUT_FIELDS]; /* -1 for a field that is absent */
} mc_date_layout;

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
