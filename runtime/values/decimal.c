/* Decimal arithmetic on signs and magnitudes. An unsigned 128-bit number holds over three times 10^38, so a
   step that overflows one cannot lead to a result of 38 digits. */
#include "values/decimal.h"

#include "values/number.h"
#include <stdlib.h>

static const mc_uint128 HUGE_MAGNITUDE = ~(mc_uint128)0; /* stands for any that overflowed */

static bool fits(mc_uint128 magnitude, int precision) {
    return magnitude < mc_wide_power_of_ten(precision);
}

static mc_int128 with_sign(mc_uint128 magnitude, bool negative) {
    return negative ? -(mc_int128)magnitude : (mc_int128)magnitude;
}

static mc_uint128 scale_up(mc_uint128 magnitude, int64_t places) {
    if (magnitude <= UINT64_MAX && places <= 19)
        return (mc_uint128)(uint64_t)magnitude * mc_powers_of_ten[places];
    if (magnitude == 0)
        return 0;
    mc_uint128 product;
    if (places > MC_DECIMAL_DIGITS ||
        __builtin_mul_overflow(magnitude, mc_wide_power_of_ten((int)places), &product))
        return HUGE_MAGNITUDE;
    return product;
}

__attribute__((cold)) static mc_int128 fail_digits(mc_task *task, mc_decimal left, const char *operation,
                                                   mc_decimal right) {
    mc_text a = mc_decimal_to_text(task, left), b = mc_decimal_to_text(task, right);
    mc_fail(task, "overflow", "overflow: %.*s %s %.*s needs more than the 38 digits of a decimal",
            (int)a.size, a.data, operation, (int)b.size, b.data);
    return 0;
}

mc_int128 mc_units_add(mc_task *task, mc_int128 left, int left_scale, mc_int128 right, int right_scale) {
    int scale = left_scale > right_scale ? left_scale : right_scale;
    if (left == (int64_t)left && right == (int64_t)right && abs(left_scale - right_scale) <= MC_LONG_DIGITS)
        return (mc_int128)(int64_t)left * (int64_t)mc_powers_of_ten[scale - left_scale] +
               (mc_int128)(int64_t)right * (int64_t)mc_powers_of_ten[scale - right_scale];
    mc_uint128 a = scale_up(mc_units_magnitude(left), scale - left_scale);
    mc_uint128 b = scale_up(mc_units_magnitude(right), scale - right_scale);
    mc_uint128 sum = (left < 0) != (right < 0) ? (a > b ? a - b : b - a) : a + b < a ? HUGE_MAGNITUDE : a + b;
    if (!fits(sum, MC_DECIMAL_DIGITS))
        return fail_digits(task, (mc_decimal){left, left_scale}, "+", (mc_decimal){right, right_scale});
    return with_sign(sum, a > b ? left < 0 : right < 0);
}

mc_int128 mc_units_multiply(mc_task *task, mc_int128 left, mc_int128 right, int scale) {
    mc_uint128 product;
    if (__builtin_mul_overflow(mc_units_magnitude(left), mc_units_magnitude(right), &product) ||
        !fits(product, MC_DECIMAL_DIGITS) || scale > MC_DECIMAL_DIGITS) {
        mc_fail(task, "overflow",
                "overflow: a product with %d decimals needs more than the 38 digits of a decimal; "
                "setScale rounds a factor to fewer",
                scale);
        return 0;
    }
    return with_sign(product, (left < 0) != (right < 0));
}

int mc_units_compare(mc_int128 left, int left_scale, mc_int128 right, int right_scale) {
    if ((left < 0) != (right < 0))
        return left < 0 ? -1 : 1;
    int scale = left_scale > right_scale ? left_scale : right_scale;
    mc_uint128 a = scale_up(mc_units_magnitude(left), scale - left_scale);
    mc_uint128 b = scale_up(mc_units_magnitude(right), scale - right_scale);
    return ((a > b) - (a < b)) * (left < 0 ? -1 : 1);
}

static int digit_count(mc_uint128 magnitude) {
    if (magnitude <= UINT64_MAX)
        return mc_digit_count((uint64_t)magnitude);
    int count = 20;
    while (count < MC_DECIMAL_DIGITS && !fits(magnitude, count))
        count++;
    return count;
}

int32_t mc_decimal_precision(mc_decimal value) {
    return digit_count(mc_units_magnitude(value.units));
}

typedef struct division {
    mc_uint128 quotient, remainder, divisor;
} division;

static inline division divide_magnitudes(mc_uint128 dividend, mc_uint128 divisor) {
    mc_uint128 quotient = (dividend | divisor) <= UINT32_MAX   ? (uint32_t)dividend / (uint32_t)divisor
                          : (dividend | divisor) <= UINT64_MAX ? (uint64_t)dividend / (uint64_t)divisor
                                                               : dividend / divisor;
    return (division){quotient, dividend - quotient * divisor, divisor};
}

/* The next digit, for a remainder too large to multiply by ten. */
static division next_digit(division so_far) {
    division step = {0, 0, so_far.divisor};
    for (int i = 0; i < 10; i++) {
        step.remainder += so_far.remainder;
        if (step.remainder >= step.divisor) {
            step.remainder -= step.divisor;
            step.quotient++;
        }
    }
    return step;
}

static division long_division(mc_uint128 dividend, mc_uint128 divisor, int places) {
    division result = divide_magnitudes(dividend, divisor);
    int room = MC_DECIMAL_DIGITS - digit_count(divisor);
    while (places > 0) {
        int count = room == 0 ? 1 : room < places ? room : places;
        division step =
            room ? divide_magnitudes(scale_up(result.remainder, count), divisor) : next_digit(result);
        if (__builtin_add_overflow(scale_up(result.quotient, count), step.quotient, &result.quotient))
            result.quotient = HUGE_MAGNITUDE;
        result.remainder = step.remainder;
        places -= count;
    }
    return result;
}

/* The units of left / right at the scale, rounded toward zero. `right` is not zero. */
static inline division divide(mc_decimal left, mc_decimal right, int scale) {
    mc_uint128 dividend = mc_units_magnitude(left.units), divisor = mc_units_magnitude(right.units);
    int places = scale - left.scale + right.scale;
    if (places <= 0)
        return divide_magnitudes(dividend, scale_up(divisor, -places));
    mc_uint128 scaled = scale_up(dividend, places);
    return scaled == HUGE_MAGNITUDE ? long_division(dividend, divisor, places)
                                    : divide_magnitudes(scaled, divisor);
}

static inline bool rounds_away(division result, bool negative, mc_rounding rounding) {
    mc_uint128 to_next = result.divisor - result.remainder;
    switch (rounding) {
    case MC_ROUND_HALF_UP:
        return result.remainder >= to_next;
    case MC_ROUND_HALF_DOWN:
        return result.remainder > to_next;
    case MC_ROUND_HALF_EVEN:
        return result.remainder + (result.quotient & 1) > to_next;
    case MC_ROUND_UP:
        return result.remainder != 0;
    case MC_ROUND_CEILING:
        return result.remainder != 0 && !negative;
    case MC_ROUND_FLOOR:
        return result.remainder != 0 && negative;
    default:
        return false;
    }
}

static inline mc_uint128 rounded(division result, bool negative, mc_rounding rounding) {
    return result.quotient + (result.quotient != HUGE_MAGNITUDE && rounds_away(result, negative, rounding));
}

static const mc_decimal ONE = {1, 0}, ZERO = {0, 0};

static bool can_divide(mc_task *task, mc_decimal divisor) {
    if (divisor.units == 0)
        mc_fail_division(task);
    return divisor.units != 0;
}

__attribute__((cold)) static mc_int128 fail_rounding(mc_task *task, mc_decimal left, mc_decimal right,
                                                     int scale) {
    mc_text a = mc_decimal_to_text(task, left), b = mc_decimal_to_text(task, right);
    bool divides = mc_decimal_compare(right, ONE) != 0;
    mc_fail(
        task, "rounding",
        "%.*s%s%.*s needs rounding to fit %d decimals; give a scale and a mode such as RoundingMode.HALF_UP",
        (int)a.size, a.data, divides ? " / " : "", divides ? (int)b.size : 0, b.data, scale);
    return 0;
}

__attribute__((noinline)) static mc_int128 divide_wide(mc_task *task, mc_int128 left_units, int left_scale,
                                                       mc_int128 right_units, int right_scale, int scale,
                                                       int rounding) {
    mc_decimal left = {left_units, left_scale}, right = {right_units, right_scale};
    if (scale < -MC_DECIMAL_DIGITS || scale > MC_DECIMAL_DIGITS) {
        mc_fail(task, "overflow", "the scale %d is past the 38 digits of a decimal", scale);
        return 0;
    }
    if (!can_divide(task, right))
        return 0;
    division result = divide(left, right, scale);
    if (rounding == MC_ROUND_UNNECESSARY && result.remainder)
        return fail_rounding(task, left, right, scale);
    bool negative = (left.units < 0) != (right.units < 0);
    mc_uint128 magnitude = rounded(result, negative, (mc_rounding)rounding);
    if (scale < 0)
        magnitude = scale_up(magnitude, -scale);
    if (fits(magnitude, MC_DECIMAL_DIGITS))
        return with_sign(magnitude, negative);
    if (mc_decimal_compare(right, ONE) == 0)
        return fail_digits(task, left, "with the scale", mc_decimal_of(scale, 0));
    return fail_digits(task, left, "/", right);
}

/* The usual case is one division of 64 bits. */
mc_int128 mc_units_divide(mc_task *task, mc_int128 left, int left_scale, mc_int128 right, int right_scale,
                          int scale, int rounding) {
    uint64_t dividend = mc_long_magnitude((int64_t)left), divisor = mc_long_magnitude((int64_t)right);
    int64_t places = (int64_t)scale - left_scale + right_scale;
    bool is_narrow = left == (int64_t)left && right == (int64_t)right &&
                     mc_long_magnitude(places) <= MC_LONG_DIGITS &&
                     !(places > 0 ? __builtin_mul_overflow(dividend, mc_powers_of_ten[places], &dividend)
                                  : __builtin_mul_overflow(divisor, mc_powers_of_ten[-places], &divisor));
    if (!is_narrow || divisor == 0 || (unsigned)scale > MC_DECIMAL_DIGITS || rounding == MC_ROUND_UNNECESSARY)
        return divide_wide(task, left, left_scale, right, right_scale, scale, rounding);
    bool negative = (left < 0) != (right < 0);
    division result = {dividend / divisor, dividend % divisor, divisor};
    return with_sign(rounded(result, negative, (mc_rounding)rounding), negative);
}

static int preferred_scale(mc_decimal left, mc_decimal right) {
    return left.scale > right.scale ? left.scale - right.scale : 0;
}

mc_decimal mc_decimal_divide_exactly(mc_task *task, mc_decimal left, mc_decimal right) {
    int scale = preferred_scale(left, right);
    while (right.units && scale < MC_DECIMAL_DIGITS && divide(left, right, scale).remainder)
        scale++;
    return mc_decimal_divide(task, left, right, scale, MC_ROUND_UNNECESSARY);
}

mc_decimal mc_decimal_divide_to_digits(mc_task *task, mc_decimal left, mc_decimal right, int32_t digits,
                                       int32_t rounding) {
    if (!can_divide(task, right))
        return ZERO;
    int left_digits = mc_decimal_precision(left), right_digits = mc_decimal_precision(right);
    bool leads = mc_units_compare((mc_int128)mc_units_magnitude(left.units), left_digits,
                                  (mc_int128)mc_units_magnitude(right.units), right_digits) >= 0;
    int64_t wanted = (int64_t)digits - (left_digits - left.scale) + (right_digits - right.scale) - leads;
    int scale = wanted < MC_DECIMAL_DIGITS ? (int)wanted : MC_DECIMAL_DIGITS;
    division result = divide(left, right, scale);
    bool exact = result.remainder == 0, negative = (left.units < 0) != (right.units < 0);
    if (exact && digits > MC_DECIMAL_DIGITS)
        return mc_decimal_divide_exactly(task, left, right);
    if (!exact && wanted > MC_DECIMAL_DIGITS)
        return (mc_decimal){fail_digits(task, left, "/", right), 0};
    mc_uint128 magnitude = rounded(result, negative, (mc_rounding)rounding);
    if (!exact && scale >= 0 && rounding != MC_ROUND_UNNECESSARY &&
        fits(magnitude, digits < MC_DECIMAL_DIGITS ? digits : MC_DECIMAL_DIGITS))
        return (mc_decimal){with_sign(magnitude, negative), scale}; /* the usual case divides only once */
    mc_decimal quotient = mc_decimal_divide(task, left, right, scale, rounding);
    if (mc_decimal_precision(quotient) > digits) /* 9.99 became 10.0 */
        quotient = mc_decimal_strip_zeros(quotient, scale > 0 ? scale - 1 : 0);
    return exact ? mc_decimal_strip_zeros(quotient, preferred_scale(left, right)) : quotient;
}

mc_decimal mc_decimal_remainder(mc_task *task, mc_decimal left, mc_decimal right) {
    if (!can_divide(task, right))
        return ZERO;
    division result = divide(left, right, 0);
    mc_decimal rest = {with_sign(result.remainder, left.units < 0), left.scale};
    if (left.scale >= right.scale)
        return rest;
    /* BigDecimal holds the quotient without its final zeros, and each of them takes a decimal away. The
       quotient may have overflowed, but it ends in n zeros if stopping n digits early leaves the same
       rest. */
    int scale = rest.scale = right.scale;
    for (int zeros = 1; scale > left.scale; zeros++, scale--)
        if (scale_up(divide(left, right, -zeros).remainder, zeros) != result.remainder)
            break;
    return mc_decimal_strip_zeros(rest, scale);
}

__attribute__((cold)) static mc_int128 fail_fit(mc_task *task, mc_decimal value, int precision, int scale) {
    mc_text text = mc_decimal_to_text(task, value);
    mc_fail(task, "overflow", "overflow: %.*s does not fit a decimal(%d, %d)", (int)text.size, text.data,
            precision, scale);
    return 0;
}

/* It has no branch on the remainder, which is hard to predict. */
static mc_uint128 divide_half_up(mc_uint128 magnitude, mc_uint128 divisor) {
    return divide_magnitudes(magnitude + divisor / 2, divisor).quotient;
}

mc_int128 mc_units_fit(mc_task *task, mc_int128 units, int from_scale, int precision, int scale) {
    mc_uint128 magnitude = mc_units_magnitude(units);
    if (scale >= from_scale)
        magnitude = scale_up(magnitude, scale - from_scale);
    else
        magnitude = divide_half_up(magnitude, mc_wide_power_of_ten(from_scale - scale));
    if (!fits(magnitude, precision))
        return fail_fit(task, (mc_decimal){units, from_scale}, precision, scale);
    return with_sign(magnitude, units < 0);
}

mc_decimal mc_decimal_average(mc_task *task, mc_decimal sum, int64_t count, int precision, int scale) {
    mc_decimal average = mc_decimal_divide(task, sum, mc_decimal_of(count, 0), scale, MC_ROUND_HALF_UP);
    return mc_decimal_fit(task, average, precision, scale);
}

mc_decimal mc_decimal_move_point(mc_task *task, mc_decimal value, int64_t places) {
    int64_t scale = value.scale - places;
    mc_uint128 magnitude = scale_up(mc_units_magnitude(value.units), scale < 0 ? -scale : 0);
    if (scale > MC_DECIMAL_DIGITS || !fits(magnitude, MC_DECIMAL_DIGITS))
        return (mc_decimal){fail_digits(task, value, "times ten to the power", mc_decimal_of(places, 0)), 0};
    return (mc_decimal){with_sign(magnitude, value.units < 0), scale < 0 ? 0 : (int32_t)scale};
}

mc_decimal mc_decimal_strip_zeros(mc_decimal value, int least_scale) {
    for (; value.scale > least_scale; value.scale--) {
        mc_int128 tenth = mc_decimal_is_narrow(value) ? (int64_t)value.units / 10 : value.units / 10;
        if (tenth * 10 != value.units)
            break;
        value.units = tenth;
    }
    return value;
}

static int64_t to_integer(mc_task *task, mc_decimal value, int64_t greatest, const char *type) {
    mc_int128 whole = with_sign(divide(value, ONE, 0).quotient, value.units < 0);
    if (whole > greatest || whole < -greatest - 1)
        return mc_fail_range(task, mc_decimal_to_text(task, value), type);
    return (int64_t)whole;
}

int32_t mc_decimal_to_int(mc_task *task, mc_decimal value) {
    return (int32_t)to_integer(task, value, INT32_MAX, "an int");
}

int64_t mc_decimal_to_long(mc_task *task, mc_decimal value) {
    return to_integer(task, value, INT64_MAX, "a long");
}
