/* The numbers that the letters of a date pattern stand for. Weeks are as in the United States: they start on
   Sunday, and the first is the one that holds the first day. */
#ifndef MC_VALUES_DATES_FIELDS_H
#define MC_VALUES_DATES_FIELDS_H

#include "values/calendar.h"

/* For one of y Y M d D w W F u. */
static inline int mc_date_field(mc_date date, mc_date_parts parts, char letter) {
    if (letter == 'y' || letter == 'M' || letter == 'd')
        return letter == 'y' ? parts.year : letter == 'M' ? parts.month : parts.day;
    int to_saturday = 6 - mc_date_weekday(date) % 7;
    switch (letter) {
    case 'Y':
        return mc_date_split(date + to_saturday).year;
    case 'D':
        return mc_date_day_of_year(date);
    case 'w':
        return (mc_date_day_of_year(date + to_saturday) + 6) / 7;
    case 'W':
        return (parts.day + to_saturday + 6) / 7;
    case 'F':
        return (parts.day + 6) / 7;
    default:
        return mc_date_weekday(date);
    }
}

#endif
