#include "values/scan.h"

#include "values/cursor.h"
#include "values/dates/zone.h"

bool mc_scan_many_digits(const char *data, size_t size, uint64_t *value) {
    *value = 0;
    if (size < 17 || size > 19)
        return false;
    uint64_t high = mc_digits_load(data, size - 16), middle = mc_digits_load(data + size - 16, 8);
    uint64_t low = mc_digits_load(data + size - 8, 8);
    *value = (mc_digits_value(high) * 100000000 + mc_digits_value(middle)) * 100000000 + mc_digits_value(low);
    return !(mc_digits_faults(high) | mc_digits_faults(middle) | mc_digits_faults(low));
}

static size_t leading_digits(const char *data, size_t size) {
    for (size_t count = 0; count < size; count += 8) {
        uint64_t faults = mc_digits_faults(mc_digits_load(data + count, 8));
        if (faults) {
            count += (size_t)__builtin_ctzll(faults) / 8;
            return count < size ? count : size;
        }
    }
    return size;
}

bool mc_scan_many_units(const char *data, size_t size, uint64_t *units, int *scale) {
    *units = 0;
    *scale = 0;
    if (size - 1 > MC_LONG_DIGITS)
        return false;
    size_t whole = leading_digits(data, size);
    if (whole == size)
        return size <= MC_LONG_DIGITS && mc_scan_digits(data, size, units);
    size_t decimals = size - whole - 1;
    uint64_t fraction;
    if (data[whole] != '.' || !mc_scan_digits(data, whole, units) ||
        !mc_scan_digits(data + whole + 1, decimals, &fraction))
        return false;
    *units = *units * mc_powers_of_ten[decimals] + fraction;
    *scale = (int)decimals;
    return true;
}

bool mc_scan_time_tail(const char *data, size_t size, mc_datetime *value) {
    mc_cursor rest = {data, data + size};
    if (mc_take(&rest, '.')) {
        size_t count = leading_digits(rest.next, size - 1);
        if (count - 1 >= 6)
            return false;
        *value += (int64_t)(mc_digits_value(mc_digits_load(rest.next, count)) * mc_powers_of_ten[6 - count]);
        rest.next += count;
        if (mc_cursor_ended(&rest))
            return true;
    }
    int offset = 0;
    if (!(mc_take(&rest, 'Z') || mc_take_offset(&rest, &offset)) || !mc_cursor_ended(&rest))
        return false;
    *value = mc_zone_to_local(mc_job_zone(), *value - offset * MC_SECOND);
    return mc_datetime_in_range(*value);
}
