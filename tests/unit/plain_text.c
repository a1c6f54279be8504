/* The quick scanners against mc_column_parse, the printers against printf, and text against plain loops. */
#include "values/column.h"
#include "values/print.h"
#include "values/scan.h"
#include "values/text.h"
#include "values_check.h"
#include <inttypes.h>

static mc_task task;

static bool scan(const mc_type *type, const char *text, size_t size, void *value) {
    switch (type->kind) {
    case MC_KIND_BOOL:
        return mc_scan_bool(text, size, value);
    case MC_KIND_INT:
        return mc_scan_int(text, size, value);
    case MC_KIND_LONG:
        return mc_scan_long(text, size, value);
    case MC_KIND_DECIMAL:
        return mc_scan_decimal(text, size, type->precision, type->scale, value);
    case MC_KIND_DATE:
        return mc_scan_date(text, size, value);
    default:
        return mc_scan_datetime(text, size, value);
    }
}

/* Whatever a scanner takes, the full parser takes with the same value. Digits follow the text as a trap. */
static bool check_scan(mc_type type, const char *text) {
    char padded[100];
    size_t size = strlen(text);
    memset(padded, random_below(2) ? '7' : '.', sizeof padded);
    mc_text_copy(padded, mc_text_of(text));
    mc_decimal quick = {0}, full = {0};
    bool scanned = scan(&type, padded, size, &quick);
    mc_field field = {.name = "value", .type = type};
    mc_column column = mc_column_prepare(&task, &task.arena, &field, &field.type, (mc_number_style){0});
    char *exact = malloc(size + !size); /* so that ASan sees a read past the text */
    mc_text_copy(exact, mc_text_of(text));
    bool parsed = mc_column_parse(&task, &column, (mc_text){exact, size}, &full);
    free(exact);
    CHECK(parsed != mc_recover(&task), "%s", text);
    CHECK(!scanned || (parsed && quick.units == full.units && quick.scale == full.scale), "%s as %s", text,
          mc_type_name(&task, &type));
    mc_arena_reset(&task.arena);
    return scanned;
}

static void check_damaged(mc_type type, char *text) {
    static const char near_digits[] = "0123456789-+.,/: Te\x80\xFF\xB0";
    text[random_below((int)strlen(text))] = near_digits[random_below(sizeof near_digits - 1)];
    check_scan(type, text);
}

static int64_t random_long(void) {
    return (int64_t)random_bits() >> random_below(64);
}

static void check_long(int64_t value) {
    char text[MC_PRINT_ROOM], wanted[32];
    *mc_print_long(text, value) = 0;
    snprintf(wanted, sizeof wanted, "%" PRId64, value);
    CHECK(strcmp(text, wanted) == 0, "%s", wanted);
    CHECK(check_scan((mc_type){.kind = MC_KIND_LONG}, text) == (value != INT64_MIN), "%s", text);
    CHECK(check_scan((mc_type){.kind = MC_KIND_INT}, text) == (value == (int32_t)value), "%s", text);
    check_damaged((mc_type){.kind = MC_KIND_LONG}, text);
}

static void check_decimal(void) {
    int64_t units = random_long() / 10;
    int scale = 1 + random_below(random_below(2) ? 3 : 17);
    char text[MC_PRINT_ROOM], wanted[64];
    *mc_print_decimal(text, (mc_decimal){units, scale}) = 0;
    uint64_t magnitude = mc_long_magnitude(units), power = mc_powers_of_ten[scale];
    snprintf(wanted, sizeof wanted, "%s%" PRIu64 ".%0*" PRIu64, units < 0 ? "-" : "", magnitude / power,
             scale, magnitude % power);
    CHECK(strcmp(text, wanted) == 0, "%s", wanted);
    CHECK(check_scan((mc_type){.kind = MC_KIND_DECIMAL}, text), "%s", text);
    CHECK(check_scan((mc_type){.kind = MC_KIND_DECIMAL, .precision = 20, .scale = scale}, text), "%s", text);
    mc_type type = {.kind = MC_KIND_DECIMAL, .precision = 1 + random_below(38)};
    type.scale = random_below(type.precision + 1);
    check_scan(type, text);
    check_damaged(type, text);
    check_damaged((mc_type){.kind = MC_KIND_DECIMAL}, text);
}

static void check_datetime(void) {
    mc_datetime value = mc_date_to_datetime(MC_FIRST_DATE + random_below(MC_LAST_DATE - MC_FIRST_DATE + 1)) +
                        random_below(86400) * MC_SECOND + (int64_t)random_below(2) * random_below(1000000);
    char text[MC_PRINT_ROOM + MC_SCAN_SLACK] = {0};
    *mc_print_datetime(text, value) = 0;
    mc_datetime again;
    CHECK(mc_scan_datetime(text, strlen(text), &again) && again == value, "%s", text);
    check_scan((mc_type){.kind = MC_KIND_DATETIME}, text);
    check_damaged((mc_type){.kind = MC_KIND_DATETIME}, text);
    *mc_print_date(text, mc_datetime_to_date(value)) = 0;
    check_damaged((mc_type){.kind = MC_KIND_DATE}, text);
}

static const char *const characters[] = {"a",      "b",      "\x7F",       "é",         "\u0800",
                                         "\uD7FF", "\uFFFD", "\U00010000", "\U0010FFFF"};

static size_t random_text(char *out, int length) {
    int kinds = 1 + random_below(sizeof characters / sizeof *characters), rarity = 1 + random_below(30);
    char *end = out;
    for (int i = 0; i < length; i++)
        end = mc_text_copy(end, mc_text_of(characters[random_below(rarity) ? 0 : random_below(kinds)]));
    return (size_t)(end - out);
}

static void check_text(void) {
    char first[100], second[100];
    int length = random_below(22);
    mc_text a = {first, random_text(first, length)},
            b = {second, random_text(second, length + random_below(2))};
    int order = memcmp(first, second, a.size < b.size ? a.size : b.size);
    order = order ? (order > 0) - (order < 0) : (a.size > b.size) - (a.size < b.size);
    CHECK(mc_text_length(a) == length, "%.*s", (int)a.size, first);
    CHECK(mc_text_compare(a, b) == order && mc_text_equals(a, b) == !order, "%.*s", (int)a.size, first);
}

static void check_utf8(void) {
    static const char *const faults[] = {"",
                                         "\x80",
                                         "\xC0\x80",
                                         "\xC3",
                                         "\xE0\x9F\x80",
                                         "\xE2\x82",
                                         "\xED\xA0\x80",
                                         "\xF0\x8F\x80\x80",
                                         "\xF0\x9F\x98",
                                         "\xF4\x90\x80\x80",
                                         "\xF5\x80\x80\x80",
                                         "\xFF"};
    char text[1700];
    size_t valid = random_text(text, random_below(random_below(2) ? 200 : 8));
    const char *fault = faults[random_below(sizeof faults / sizeof *faults)];
    char *end = mc_text_copy(text + valid, mc_text_of(fault));
    size_t size = (size_t)(end - text) + random_text(end, random_below(2) * random_below(200));
    CHECK(mc_utf8_valid_size(text, size) == (*fault ? valid : size), "a fault at %zu of %zu", valid, size);
}

static void check_secret(void) {
    for (mc_kind kind = MC_KIND_BOOL; kind <= MC_KIND_DATETIME; kind++) {
        mc_field field = {
            .name = "pin", .type = {.kind = kind, .length = kind == MC_KIND_TEXT}, .secret = true};
        mc_column column = mc_column_prepare(&task, &task.arena, &field, &field.type, (mc_number_style){0});
        CHECK(!mc_column_parse(&task, &column, MC_TEXT("12x4"), &(mc_decimal){0}) && mc_recover(&task), "%d",
              kind);
        CHECK(!strstr(task.fault.message, "12x4"), "%s", task.fault.message);
    }
}

int main(int count, char **arguments) {
    static const char *const odd[] = {"",
                                      "-",
                                      ".",
                                      "1.",
                                      ".5",
                                      "-.5",
                                      "1..2",
                                      "1.2.3",
                                      "-0",
                                      "true",
                                      "false",
                                      "truer",
                                      "fals",
                                      "9223372036854775808",
                                      "18446744073709551617"};
    for (size_t i = 0; i < sizeof odd / sizeof *odd; i++)
        for (mc_kind kind = MC_KIND_BOOL; kind <= MC_KIND_DATETIME; kind++)
            if (kind != MC_KIND_FLOAT && kind != MC_KIND_DOUBLE && kind != MC_KIND_TEXT)
                check_scan((mc_type){.kind = kind}, odd[i]);
    check_secret();
    check_long(INT64_MIN);
    check_long(INT64_MAX);
    for (int digits = 0; digits <= MC_LONG_DIGITS; digits++) {
        check_long((int64_t)mc_powers_of_ten[digits]);
        check_long(1 - (int64_t)mc_powers_of_ten[digits]);
    }
    for (long i = rounds(count, arguments, 30000); i > 0; i--) {
        check_long(random_long());
        check_decimal();
        check_datetime();
        check_text();
        check_utf8();
    }
    mc_task_free(&task);
    return 0;
}
