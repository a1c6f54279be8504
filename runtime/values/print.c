#include "values/print.h"

static const uint64_t SIXTEEN_DIGITS = UINT64_C(10000000000000000);

static char *print_sixteen(char *out, uint64_t value) {
    return mc_print_eight(mc_print_eight(out, (uint32_t)(value / 100000000)), (uint32_t)(value % 100000000));
}

char *mc_print_many_digits(char *out, uint64_t value) {
    out = mc_print_significant(out, mc_digits_of((uint32_t)(value / SIXTEEN_DIGITS)), 1);
    return print_sixteen(out, value % SIXTEEN_DIGITS);
}

static char *print_magnitude(char *out, mc_uint128 value) {
    if (value <= UINT64_MAX)
        return mc_print_unsigned(out, (uint64_t)value);
    mc_uint128 high = value / SIXTEEN_DIGITS;
    uint64_t low = (uint64_t)(value - high * SIXTEEN_DIGITS);
    if (high <= UINT64_MAX)
        return print_sixteen(mc_print_unsigned(out, (uint64_t)high), low);
    out = mc_print_unsigned(out, (uint64_t)(high / SIXTEEN_DIGITS));
    return print_sixteen(print_sixteen(out, (uint64_t)(high % SIXTEEN_DIGITS)), low);
}

char *mc_print_wide_decimal(char *out, mc_int128 units, int scale) {
    *out = '-';
    out += units < 0;
    char *end = print_magnitude(out, mc_units_magnitude(units));
    size_t count = (size_t)(end - out), decimals = (size_t)scale;
    if (decimals == 0)
        return end;
    if (count <= decimals) {
        memmove(out + 2 + decimals - count, out, count);
        memset(out, '0', 2 + decimals - count);
        out[1] = '.';
        return out + 2 + decimals;
    }
    char *point = end - decimals;
    memmove(point + 1, point, decimals);
    *point = '.';
    return end + 1;
}

char *mc_print_fraction(char *out, int microseconds) {
    mc_print_eight(out, (uint32_t)microseconds * 10);
    *out = '.';
    return out + (microseconds % 1000 ? 7 : 4);
}

char *mc_print_scalar(char *out, mc_kind kind, const void *value) {
    return mc_print_kind(out, kind, value);
}
