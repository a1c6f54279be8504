#include "values/date_layout.h"

#define DATE_MARKS "\0\0\0\0\xFF\0\0\xFF\0\0"
#define TIME_MARKS "\xFF\0\0\xFF\0\0\xFF\0\0"

const mc_date_layout mc_iso_date = {10, "0000-00-00", DATE_MARKS, {0, 5, 8, -1, -1, -1, -1}};
const mc_date_layout mc_iso_datetime = {
    19, "0000-00-00 00:00:00", DATE_MARKS TIME_MARKS, {0, 5, 8, 11, 14, 17, -1}};
const mc_date_layout mc_iso_datetime_with_t = {
    19, "0000-00-00T00:00:00", DATE_MARKS TIME_MARKS, {0, 5, 8, 11, 14, 17, -1}};
