#include "formats/xlsx/cell_text.h"

#include "formats/xlsx/spelling.h"
#include "values/numeral.h"
#include "values/print.h"
#include "values/scan.h"
#include "values/text.h"
#include <math.h>

enum { MILLISECOND = 1000, READABLE = 64, MOST_PLAIN_PLACES = 38 };

static const char nothing[READABLE], true_text[READABLE] = "true", false_text[READABLE] = "false";

const mc_xlsx_value mc_xlsx_no_value = {MC_XLSX_EMPTY, {nothing, 0}};

/* digits * 10^exponent */
typedef struct rounded {
    uint64_t digits;
    int64_t exponent;
} rounded;

static rounded round_digits(const mc_numeral *numeral, size_t first) {
    size_t size = mc_numeral_size(numeral),
           end = size - first > MC_XLSX_DIGITS ? first + MC_XLSX_DIGITS : size;
    rounded value = {0, (int64_t)(size - end) - mc_numeral_scale(numeral)};
    for (size_t i = first; i < end; i++)
        value.digits = 10 * value.digits + (uint64_t)mc_numeral_digit(numeral, i);
    value.digits += end < size && mc_numeral_digit(numeral, end) >= 5;
    for (; value.exponent < 0 && value.digits % 10 == 0; value.exponent++)
        value.digits /= 10;
    for (; value.exponent > 0; value.exponent--)
        value.digits *= 10;
    return value;
}

/* Excel stores 1.1 as 1.1000000000000001, and shows and compares 15 digits. Only decimals are rounded. */
static mc_text shown_number(mc_task *task, mc_text stored) {
    mc_numeral numeral;
    bool has_exponent = false;
    for (size_t i = 1; i < stored.size; i++)
        has_exponent |= stored.data[i] > '9';
    if ((stored.size <= MC_XLSX_DIGITS && !has_exponent) || !mc_numeral_split(stored, &numeral))
        return stored;
    size_t first = 0, end = mc_numeral_size(&numeral);
    while (first < end && mc_numeral_digit(&numeral, first) == 0)
        first++;
    int64_t scale = mc_numeral_scale(&numeral), whole_digits = (int64_t)(end - first) - scale;
    while (end > first && mc_numeral_digit(&numeral, end - 1) == 0)
        end--;
    if ((end - first <= MC_XLSX_DIGITS && !has_exponent) || whole_digits < MC_XLSX_DIGITS - MOST_PLAIN_PLACES)
        return stored;
    mc_decimal value;
    if (whole_digits < MC_XLSX_DIGITS) {
        rounded near = round_digits(&numeral, first);
        value =
            (mc_decimal){numeral.negative ? -(mc_int128)near.digits : near.digits, (int32_t)-near.exponent};
    } else if (mc_numeral_to_decimal(&numeral, &value) != MC_FITS) {
        return stored;
    }
    return mc_text_claim(task, mc_print_decimal(mc_arena_room(&task->arena, MC_PRINT_ROOM), value));
}

static mc_text with_zeros(mc_task *task, mc_text number, size_t width) {
    if (number.size >= width)
        return number;
    for (size_t i = 0; i < number.size; i++)
        if (!mc_is_digit(number.data[i]))
            return number;
    char *out = memset(mc_arena_room(&task->arena, width), '0', width);
    return mc_text_claim(task, mc_text_copy(out + width - number.size, number));
}

static mc_xlsx_value clock_value(mc_task *task, mc_xlsx_kind kind, int64_t time) {
    char *out = mc_arena_room(&task->arena, 2 * MC_PRINT_ROOM), room[MC_PRINT_ROOM];
    if (time < 0)
        *out++ = '-';
    time = time < 0 ? -time : time;
    if (time < 10 * MC_HOUR)
        *out++ = '0';
    out = mc_print_long(out, time / MC_HOUR);
    const char *minutes = room + strlen("1970-01-01 00"), *end = mc_print_datetime(room, time % MC_HOUR);
    return (mc_xlsx_value){
        kind, mc_text_claim(task, mc_text_copy(out, (mc_text){minutes, (size_t)(end - minutes)}))};
}

/* False for what Excel shows as ####, 0 January 1900 or 29 February 1900. */
static bool time_of_count(mc_xlsx_dates dates, int64_t count, mc_datetime *time) {
    *time = count + MC_DAY * (dates == MC_XLSX_DATES_1904 ? MC_XLSX_DAY_ZERO_1904 : MC_XLSX_DAY_ZERO);
    if (dates != MC_XLSX_DATES_1900 || count >= MC_XLSX_FIRST_TRUE_DAY * MC_DAY)
        return mc_datetime_in_range(*time);
    *time += MC_DAY;
    return count >= MC_DAY && count < (MC_XLSX_FIRST_TRUE_DAY - 1) * MC_DAY;
}

/* To the millisecond, which is all that Excel shows and about all that 15 digits hold. */
static mc_xlsx_value time_value(mc_task *task, mc_xlsx_dates dates, mc_xlsx_kind kind, mc_text stored) {
    const double most_days = 1e7, milliseconds_in_day = 86400000;
    double days;
    if (!mc_scan_double(stored.data, stored.size, &days) || !(fabs(days) < most_days))
        return (mc_xlsx_value){MC_XLSX_BAD_DATE, stored};
    int64_t count = llround(days * milliseconds_in_day) * MILLISECOND;
    if (kind == MC_XLSX_DURATION || (kind == MC_XLSX_TIME && count >= 0 && count < MC_DAY))
        return clock_value(task, kind, count);
    if (kind == MC_XLSX_TIME && count < MC_XLSX_FIRST_TRUE_DAY * MC_DAY)
        return clock_value(task, MC_XLSX_DURATION, count);
    mc_datetime time;
    if (!time_of_count(dates, count, &time))
        return (mc_xlsx_value){MC_XLSX_BAD_DATE, stored};
    char *out = mc_arena_room(&task->arena, MC_PRINT_ROOM);
    if (kind == MC_XLSX_DATE && count % MC_DAY == 0)
        return (mc_xlsx_value){kind, mc_text_claim(task, mc_print_date(out, mc_datetime_to_date(time)))};
    return (mc_xlsx_value){MC_XLSX_DATETIME, mc_text_claim(task, mc_print_datetime(out, time))};
}

static mc_xlsx_value iso_value(mc_text stored) {
    bool has_time = memchr(stored.data, ':', stored.size), has_day = stored.size > 4 && stored.data[4] == '-';
    return (mc_xlsx_value){!has_time ? MC_XLSX_DATE : has_day ? MC_XLSX_DATETIME : MC_XLSX_TIME, stored};
}

static mc_xlsx_value bool_value(mc_text stored) {
    if (mc_text_equals(stored, MC_TEXT("1")))
        stored = (mc_text){true_text, strlen("true")};
    else if (mc_text_equals(stored, MC_TEXT("0")))
        stored = (mc_text){false_text, strlen("false")};
    return (mc_xlsx_value){MC_XLSX_BOOL, stored};
}

mc_xlsx_value mc_xlsx_value_of(mc_task *task, const mc_xlsx_book *book, const mc_xlsx_grid *grid,
                               const mc_xlsx_cell *cell) {
    mc_text stored = mc_xlsx_stored_text(book, grid, cell);
    mc_xlsx_kind kind = cell->style.kind;
    switch (kind) {
    case MC_XLSX_NUMBER:
        return (mc_xlsx_value){kind, with_zeros(task, shown_number(task, stored), cell->style.digits)};
    case MC_XLSX_BOOL:
        return bool_value(stored);
    case MC_XLSX_DATE:
    case MC_XLSX_DATETIME:
    case MC_XLSX_TIME:
    case MC_XLSX_DURATION:
        return cell->keeping == MC_XLSX_ISO_DATE ? iso_value(stored)
                                                 : time_value(task, book->dates, kind, stored);
    default:
        return (mc_xlsx_value){kind, stored};
    }
}

mc_xlsx_value *mc_xlsx_row_values(mc_task *task, const mc_xlsx_book *book, const mc_xlsx_grid *grid,
                                  mc_xlsx_row row, size_t *count) {
    *count = row.cell_count ? mc_xlsx_cells(grid, row)[row.cell_count - 1].column + 1u : 0;
    mc_xlsx_value *values = mc_arena_allocate(&task->arena, *count * sizeof *values);
    for (size_t i = 0; i < *count; i++)
        values[i] = mc_xlsx_no_value;
    for (size_t i = 0; i < row.cell_count; i++) {
        const mc_xlsx_cell *cell = mc_xlsx_cells(grid, row) + i;
        values[cell->column] = mc_xlsx_value_of(task, book, grid, cell);
    }
    return values;
}
