/* A zone as its file (RFC 8536) describes it: past changes of the clocks, then a yearly rule. */
#ifndef MC_VALUES_DATES_ZONE_FILE_H
#define MC_VALUES_DATES_ZONE_FILE_H

#include "values/dates/zone.h"

/* The clocks change on a weekday (Sunday is 0) in a week of a month (5 is the last), at a local time. */
typedef struct mc_zone_rule {
    int month, week, weekday, seconds;
} mc_zone_rule;

typedef struct mc_zone_change {
    int64_t second; /* since 1970, in UTC */
    mc_zone_period period;
} mc_zone_change;

struct mc_zone {
    mc_zone_period standard, summer;       /* after the last change */
    mc_zone_rule summer_start, summer_end; /* zeroed if there is no summer time */
    mc_zone_period first;
    size_t change_count;
    mc_zone_change changes[];
};

/* One heap block, or NULL if this is no zone file of version 2 or later. */
mc_zone *mc_zone_decode(const char *data, size_t size);

#endif
