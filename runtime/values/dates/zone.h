/* Time zones, from the system's zone files. Neither TZ nor the machine's own zone has any say. */
#ifndef MC_VALUES_DATES_ZONE_H
#define MC_VALUES_DATES_ZONE_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_zone mc_zone;

/* What a zone's clocks do for a while. */
typedef struct mc_zone_period {
    int32_t offset; /* seconds ahead of UTC */
    bool summer;
    char name[11]; /* such as CEST */
} mc_zone_period;

extern const mc_zone mc_utc;

#define MC_ZONE_FOLDER "/usr/share/zoneinfo"

/* A static job carries that folder here: each name with a NUL, a 32-bit size and the file; then a NUL. */
extern const char mc_embedded_zones[] __attribute__((weak));

bool mc_is_zone_name(mc_text name);

/* "Europe/Paris", "UTC", "GMT+2" or "-05:00". Never NULL: an unknown name fails the task. */
const mc_zone *mc_zone_named(mc_task *task, mc_text name);

/* The job's `timezone`, to which times with an offset are converted. An unknown name fails the task. */
void mc_set_timezone(mc_task *task, mc_text name);
const mc_zone *mc_job_zone(void); /* UTC until mc_set_timezone */
mc_text mc_job_zone_name(void);

/* An instant is a datetime in UTC. */
const mc_zone_period *mc_zone_at(const mc_zone *zone, mc_datetime instant);
mc_datetime mc_zone_to_local(const mc_zone *zone, mc_datetime instant);

/* As in Java's Calendar, a time that the clocks show twice is the later one, and one that they skip takes the
   offset from before the change. */
mc_datetime mc_zone_to_instant(const mc_zone *zone, mc_datetime local);

/* The zone's present standard or summer time, by its name, or NULL. An empty name gives the standard. */
const mc_zone_period *mc_zone_period_named(const mc_zone *zone, mc_text name);

#endif
