/* Reading and printing floats and doubles, against the C library. */
#include "values/decimal.h"
#include "values/print.h"
#include "values/scan.h"
#include "values/shortest.h"
#include "values_check.h"
#include <inttypes.h>
#include <math.h>

static void check_reading(const char *text) {
    double wide, wanted = strtod(text, NULL);
    float narrow, wanted_narrow = strtof(text, NULL);
    CHECK(mc_scan_double(text, strlen(text), &wide) == !isinf(wanted), "%s", text);
    CHECK(wide == wanted && !signbit(wide) == !signbit(wanted), "%s", text);
    CHECK(mc_scan_float(text, strlen(text), &narrow) == !isinf(wanted_narrow), "%s", text);
    CHECK(narrow == wanted_narrow, "%s", text);
    char roomy[MC_PRINT_ROOM + MC_SCAN_SLACK] = "";
    if (snprintf(roomy, MC_PRINT_ROOM, "%s", text) < MC_PRINT_ROOM &&
        mc_scan_short_double(roomy, strlen(text), &wide))
        CHECK(wide == wanted && !signbit(wide) == !signbit(wanted), "%s, the quick way", text);
}

static double read_back(const char *text, bool narrow) {
    return narrow ? strtof(text, NULL) : strtod(text, NULL);
}

static void check_printing(double value, bool narrow) {
    if (!isfinite(value))
        return;
    char text[MC_PRINT_ROOM], other[40];
    *(narrow ? mc_print_float(text, (float)value) : mc_print_double(text, value)) = 0;
    CHECK(read_back(text, narrow) == value, "%a as %s", value, text);
    check_reading(text);

    mc_shortest number = narrow ? mc_float_shortest((float)value) : mc_double_shortest(value);
    int count = mc_digit_count(number.digits);
    for (uint64_t up = 0; count > 2 && up < 2; up++) {
        snprintf(other, sizeof other, "%" PRIu64 "e%d", number.digits / 10 + up, number.exponent + 1);
        CHECK(read_back(other, narrow) != fabs(value), "%s, as %s is shorter", text, other);
    }
    snprintf(other, sizeof other, "%.*e", count > 1 ? count - 1 : 1, value);
    CHECK(read_back(other, narrow) != value || strtold(other, NULL) == strtold(text, NULL),
          "%s, as %s is closer", text, other);
}

static void check_spellings(void) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {{3, "3.0"},
                 {-0.0, "-0.0"},
                 {0.001, "0.001"},
                 {0.00099, "9.9E-4"},
                 {9999999, "9999999.0"},
                 {1e7, "1.0E7"},
                 {2e23, "2.0E23"},
                 {0x1p-1074, "4.9E-324"},
                 {0x1p-1073, "9.9E-324"},
                 {-INFINITY, "-Infinity"},
                 {NAN, "NaN"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[MC_PRINT_ROOM];
        *mc_print_double(text, cases[i].value) = 0;
        CHECK(strcmp(text, cases[i].text) == 0, "%s", text);
    }
    static const char *const wrong[] = {"",      ".",    "-",  "1e",  "1e+",  "e5",
                                        "1.2.3", "0x10", "1 ", "--1", "1e5.0"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        CHECK(!mc_scan_double(wrong[i], strlen(wrong[i]), &(double){0}), "%s", wrong[i]);
    check_reading("1e99999999999999999999999");
    check_reading("0e99999999999999999999999");
    check_reading("-1e-99999999999999999999999");
}

static void check_random_digits(void) {
    char text[80], *end = text;
    int count = 1 + random_below(30), point = random_below(count + 1);
    for (int i = 0; i < count; i++)
        end += sprintf(end, i == point ? ".%d" : "%d", random_below(10));
    sprintf(end, "e%d", random_below(2) ? random_below(720) - 360 : random_below(80) - 40);
    check_reading(text);
}

/* Exactly between two neighbours, and just above that in a far digit. */
static void check_tie(long double tie) {
    char text[1000];
    snprintf(text, sizeof text, "%.900Le", tie);
    check_reading(text);
    text[890] = '1';
    check_reading(text);
}

static void check_decimal(void) {
    mc_decimal value = {(mc_int128)(random_bits() >> random_below(64)) << random_below(60), random_below(39)};
    char text[MC_PRINT_ROOM];
    *mc_print_decimal(text, value) = 0;
    CHECK(mc_decimal_to_double(value) == strtod(text, NULL), "%s", text);
    CHECK(mc_decimal_to_float(value) == strtof(text, NULL), "%s", text);
}

int main(int count, char **arguments) {
    check_spellings();
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        double power = ldexp(1, exponent);
        check_printing(power, false);
        check_printing(nextafter(power, 0), false);
        check_printing(power * 3, false);
        if (exponent >= -149 && exponent <= 127)
            check_printing(power, true);
    }
    for (long i = rounds(count, arguments, 20000); i > 0; i--) {
        uint64_t bits = random_bits();
        double wide;
        float narrow;
        memcpy(&wide, &bits, sizeof wide);
        memcpy(&narrow, &bits, sizeof narrow);
        check_printing(wide, false);
        check_printing(narrow, true);
        check_printing(random_below(100000000) / 100.0, false);
        check_random_digits();
        check_decimal();
        if (i % 20 == 0 && isfinite(wide) && isfinite(narrow)) {
            check_tie(((long double)wide + nextafter(wide, 0)) / 2);
            check_tie(((long double)narrow + nextafterf(narrow, 0)) / 2);
        }
    }
    return 0;
}
