/* Decimals to and from text and floating point. */
#include "values/decimal.h"

#include "values/number.h"
#include "values/numeral.h"
#include "values/print.h"
#include "values/scan.h"
#include "values/shortest.h"
#include "values/text.h"
#include <math.h>

mc_decimal mc_decimal_parse(mc_task *task, mc_text text) {
    mc_numeral numeral;
    mc_decimal value = {0};
    if (mc_text_is_scannable(text) && mc_scan_decimal(text.data, text.size, 0, 0, &value))
        return value;
    if (!mc_numeral_split(text, &numeral))
        mc_fail(task, "format", "%s is not a decimal", mc_show(task, text.data, text.size));
    else if (mc_numeral_to_decimal(&numeral, &value) != MC_FITS)
        mc_fail(task, "overflow", "%s needs more than the 38 digits of a decimal",
                mc_show(task, text.data, text.size));
    return value;
}

mc_text mc_decimal_to_text(mc_task *task, mc_decimal value) {
    return mc_text_claim(task, mc_print_decimal(mc_arena_room(&task->arena, MC_PRINT_ROOM), value));
}

static mc_numeral numeral_of(mc_decimal value, char *digits) {
    mc_numeral numeral;
    char *end = mc_print_wide_decimal(digits, value.units, 0);
    mc_numeral_split((mc_text){digits, (size_t)(end - digits)}, &numeral);
    numeral.exponent = -value.scale;
    return numeral;
}

float mc_decimal_to_float(mc_decimal value) {
    if (mc_units_magnitude(value.units) <= 1 << 24 && value.scale <= 10) /* both are exact: one rounding */
        return (float)(int32_t)value.units / (float)(int64_t)mc_powers_of_ten[value.scale];
    char digits[MC_PRINT_ROOM];
    mc_numeral numeral = numeral_of(value, digits);
    return mc_numeral_to_float(&numeral);
}

double mc_decimal_to_double(mc_decimal value) {
    if (mc_units_magnitude(value.units) <= UINT64_C(1) << 53 && value.scale <= MC_LONG_DIGITS)
        return (double)(int64_t)value.units / (double)(int64_t)mc_powers_of_ten[value.scale];
    char digits[MC_PRINT_ROOM];
    mc_numeral numeral = numeral_of(value, digits);
    return mc_numeral_to_double(&numeral);
}

/* With the scale of the printed text, which has at least one digit after its point: 3.0, 1.0E-5. */
static bool from_shortest(mc_shortest number, bool negative, mc_decimal *value) {
    int count = mc_digit_count(number.digits), magnitude = number.exponent + count - 1;
    int scale = magnitude >= 7 ? 0 : magnitude >= -3 ? 1 : count == 1 ? 1 - magnitude : 0;
    if (scale < -number.exponent)
        scale = -number.exponent;
    if (scale > MC_DECIMAL_DIGITS || magnitude >= MC_DECIMAL_DIGITS)
        return false;
    mc_int128 units = (mc_int128)(number.digits * mc_wide_power_of_ten(scale + number.exponent));
    *value = (mc_decimal){negative ? -units : units, scale};
    return true;
}

mc_decimal mc_float_to_decimal(mc_task *task, float value) {
    mc_decimal result = {0};
    if (!isfinite(value) || !from_shortest(mc_float_shortest(value), value < 0, &result))
        mc_fail_range(task, mc_float_to_text(task, value), "a decimal");
    return result;
}

mc_decimal mc_double_to_decimal(mc_task *task, double value) {
    mc_decimal result = {0};
    if (!isfinite(value) || !from_shortest(mc_double_shortest(value), value < 0, &result))
        mc_fail_range(task, mc_double_to_text(task, value), "a decimal");
    return result;
}
