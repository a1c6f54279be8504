#include "functions/format/magnitude.h"

#include "values/decimal.h"
#include "values/number_style.h"
#include "values/print.h"
#include "values/shortest.h"
#include "values/text.h"
#include <math.h>

/* 0.digits * 10^point, where digits past `count` are 0. */
typedef struct number {
    char digits[MC_PRINT_ROOM];
    int count, point;
} number;

static void set_digits(number *value, const char *end, int exponent) {
    value->count = value->digits[0] == '0' ? 0 : (int)(end - value->digits);
    value->point = value->count > 0 ? value->count + exponent : 1;
}

static void round_half_up(number *value, int kept) {
    if (kept >= value->count)
        return;
    bool up = kept >= 0 && value->digits[kept] >= '5';
    value->count = kept > 0 ? kept : 0;
    if (!up)
        return;
    while (value->count > 0 && value->digits[value->count - 1] == '9')
        value->count--;
    if (value->count > 0) {
        value->digits[value->count - 1]++;
    } else {
        value->digits[value->count++] = '1';
        value->point++;
    }
}

static char digit_at(const number *value, int place) {
    return place >= 0 && place < value->count ? value->digits[place] : '0';
}

static char *put_fixed(char *out, const number *value, int decimals, int flags) {
    if (value->point <= 0)
        *out++ = '0';
    for (int place = 0; place < value->point; place++)
        *out++ = digit_at(value, place);
    if (decimals > 0 || flags & MC_FLAG_ALTERNATE)
        *out++ = '.';
    for (int place = 0; place < decimals; place++)
        *out++ = digit_at(value, value->point + place);
    return out;
}

static char *put_scientific(char *out, number *value, int decimals, int flags) {
    round_half_up(value, decimals + 1);
    int exponent = value->point - 1;
    value->point = 1;
    out = put_fixed(out, value, decimals, flags);
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    if (exponent > -10 && exponent < 10)
        *out++ = '0';
    return mc_print_unsigned(out, mc_long_magnitude(exponent));
}

static int decimals_of(const mc_specifier *spec) {
    return spec->precision == MC_NOT_GIVEN ? 6 : spec->precision;
}

static mc_text number_text(mc_task *task, const mc_specifier *spec, number *value) {
    enum { LONGEST_WHOLE_PART = 512 };
    int decimals = decimals_of(spec);
    char *out = mc_arena_room(&task->arena, LONGEST_WHOLE_PART + (size_t)decimals);
    if (spec->conversion == 'e')
        return mc_text_claim(task, put_scientific(out, value, decimals, spec->flags));
    if (spec->conversion == 'g') {
        int significant = decimals > 0 ? decimals : 1;
        round_half_up(value, significant);
        if (value->point < -3 || value->point > significant)
            return mc_text_claim(task, put_scientific(out, value, significant - 1, spec->flags));
        decimals = significant - value->point;
    }
    round_half_up(value, value->point + decimals);
    return mc_text_claim(task, put_fixed(out, value, decimals, spec->flags));
}

static mc_text grouped(mc_task *task, const mc_specifier *spec, mc_text plain) {
    return spec->flags & MC_FLAG_GROUPS
               ? mc_number_style_apply(task, (mc_number_style){.thousands = MC_TEXT(",")}, plain)
               : plain;
}

mc_text mc_format_long(mc_task *task, const mc_specifier *spec, int64_t value) {
    char *out = mc_arena_room(&task->arena, MC_PRINT_ROOM);
    return grouped(task, spec, mc_text_claim(task, mc_print_unsigned(out, mc_long_magnitude(value))));
}

/* Whether the result is just what a decimal with that many decimals prints as, which is quick. */
static bool is_plain(const mc_specifier *spec) {
    return spec->conversion == 'f' && !(spec->flags & MC_FLAG_ALTERNATE) &&
           decimals_of(spec) <= MC_LONG_DIGITS;
}

static inline mc_text plain_text(mc_task *task, const mc_specifier *spec, mc_decimal value) {
    char *out = mc_arena_room(&task->arena, MC_PRINT_ROOM);
    return grouped(task, spec, mc_text_claim(task, mc_print_decimal(out, value)));
}

mc_text mc_format_decimal(mc_task *task, const mc_specifier *spec, const mc_decimal *value) {
    mc_decimal magnitude = {(mc_int128)mc_units_magnitude(value->units), value->scale};
    if (is_plain(spec) && mc_decimal_is_narrow(magnitude))
        return plain_text(task, spec,
                          mc_decimal_set_scale(task, magnitude, decimals_of(spec), MC_ROUND_HALF_UP));
    number digits;
    set_digits(&digits, mc_print_wide_decimal(digits.digits, magnitude.units, 0), -magnitude.scale);
    return grouped(task, spec, number_text(task, spec, &digits));
}

/* Java rounds the digits that the value prints as, not the binary value: 2.675 gives 2.68. The two differ by
   less than the value times 2^-53, so that matters only next to a half. */
mc_text mc_format_double(mc_task *task, const mc_specifier *spec, double value) {
    double scaled =
        is_plain(spec) ? fabs(value) * (double)(int64_t)mc_powers_of_ten[decimals_of(spec)] : INFINITY;
    if (scaled < 0x1p48) {
        int64_t whole = (int64_t)scaled;
        double past_half = scaled - (double)whole - 0.5;
        if (fabs(past_half) > scaled * 0x1p-50)
            return plain_text(task, spec, mc_decimal_of(whole + (past_half > 0), decimals_of(spec)));
    }
    mc_shortest shortest = mc_double_shortest(value);
    number digits;
    set_digits(&digits, mc_print_unsigned(digits.digits, shortest.digits), shortest.exponent);
    return grouped(task, spec, number_text(task, spec, &digits));
}
