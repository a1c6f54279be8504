/* The Gregorian calendar, also before its introduction, as in ISO 8601. */
#ifndef MC_VALUES_CALENDAR_H
#define MC_VALUES_CALENDAR_H

#include "values/value.h"

enum { MC_FIRST_DATE = -719162 /* 0001-01-01 */, MC_LAST_DATE = 2932896 /* 9999-12-31 */ };

#define MC_SECOND INT64_C(1000000)
#define MC_MINUTE (60 * MC_SECOND)
#define MC_HOUR (60 * MC_MINUTE)
#define MC_DAY (24 * MC_HOUR)

typedef struct mc_date_parts {
    int year, month, day; /* each counts from 1 */
} mc_date_parts;

typedef struct mc_time_parts {
    int hour, minute, second, microsecond;
} mc_time_parts;

/* The arithmetic counts from 1 March of the year 0, which puts each leap day at the end of a year. */
enum { MC_DAYS_FROM_YEAR_ZERO = 719468 };

static inline bool mc_is_leap_year(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

enum { MC_DAYS_PAST_28 = 0x3BBEECC }; /* two bits for each month */

static inline int mc_days_in_common_month(int month) {
    return 28 + (MC_DAYS_PAST_28 >> 2 * month & 3);
}

static inline int mc_days_in_month(int year, int month) {
    return mc_days_in_common_month(month) + (month == 2 && mc_is_leap_year(year));
}

static inline bool mc_date_exists(int year, int month, int day) {
    if ((unsigned)year - 1 >= 9999 || (unsigned)month - 1 >= 12)
        return false;
    return __builtin_expect((unsigned)day - 1 < (unsigned)mc_days_in_common_month(month), 1) ||
           (month == 2 && day == 29 && mc_is_leap_year(year));
}

static inline mc_date mc_date_of(int year, int month, int day) {
    uint32_t early = month <= 2;
    uint32_t years = (uint32_t)year - early, centuries = years / 100;
    uint32_t days_before_month = (979 * ((uint32_t)month + 12 * early) - 2919) / 32;
    return (mc_date)(1461 * years / 4 - centuries + centuries / 4 + days_before_month) + day - 1 -
           MC_DAYS_FROM_YEAR_ZERO;
}

static inline mc_date_parts mc_date_split(mc_date date) {
    uint32_t quarters = 4 * (uint32_t)(date + MC_DAYS_FROM_YEAR_ZERO) + 3;
    uint32_t century = quarters / 146097, in_century = quarters % 146097 | 3;
    uint32_t year = in_century / 1461, in_year = in_century % 1461 / 4;
    uint32_t month_and_day = 2141 * in_year + 197913, early = in_year >= 306;
    return (mc_date_parts){(int)(100 * century + year + early), (int)((month_and_day >> 16) - 12 * early),
                           (int)((month_and_day & 0xFFFF) / 2141 + 1)};
}

/* Monday is 1 and Sunday is 7. */
static inline int mc_date_weekday(mc_date date) {
    return (int)((uint32_t)(date - MC_FIRST_DATE) % 7) + 1;
}

/* From 1. */
static inline int mc_date_day_of_year(mc_date date) {
    return date - mc_date_of(mc_date_split(date).year, 1, 1) + 1;
}

static inline mc_datetime mc_date_to_datetime(mc_date date) {
    return date * MC_DAY;
}

static inline mc_date mc_datetime_to_date(mc_datetime value) {
    return (mc_date)((uint64_t)(value - MC_FIRST_DATE * MC_DAY) / MC_DAY) + MC_FIRST_DATE;
}

/* In microseconds. */
static inline int64_t mc_time_of_day(mc_datetime value) {
    return value - mc_date_to_datetime(mc_datetime_to_date(value));
}

static inline int64_t mc_time_of(int hour, int minute, int second) {
    return ((hour * 60 + minute) * 60 + second) * MC_SECOND;
}

static inline mc_time_parts mc_time_split(mc_datetime value) {
    uint64_t time = (uint64_t)mc_time_of_day(value);
    uint32_t seconds = (uint32_t)(time / MC_SECOND), minutes = seconds / 60;
    return (mc_time_parts){(int)(minutes / 60), (int)(minutes % 60), (int)(seconds % 60),
                           (int)(time % MC_SECOND)};
}

static inline bool mc_datetime_in_range(mc_datetime value) {
    return value >= MC_FIRST_DATE * MC_DAY && value < (MC_LAST_DATE + 1) * MC_DAY;
}

#endif
