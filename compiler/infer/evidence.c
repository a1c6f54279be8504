#include "infer/evidence.h"

#include "values/calendar.h"
#include "values/cursor.h"
#include "values/numeral.h"
#include "values/text.h"

enum { MAX_NUMBER_SIZE = 80 };

static bool holds(mc_text text, char byte) {
    return memchr(text.data, byte, text.size) != NULL;
}

/* A plus sign, a leading zero or a bare exponent marks a code, whose spelling matters. */
static unsigned point_readings(mc_text text, unsigned allowed) {
    mc_numeral numeral;
    mc_decimal value;
    if (*text.data == '+' || !mc_numeral_split(text, &numeral) ||
        (numeral.whole.size > 1 && *numeral.whole.data == '0') || text.data[text.size - 1] == '.' ||
        mc_numeral_to_decimal(&numeral, &value) != MC_FITS)
        return 0;
    if (numeral.negative + numeral.whole.size == text.size)
        return AS_DECIMAL | AS_COMMA_DECIMAL | (value.units == (int64_t)value.units ? AS_LONG : 0) |
               (value.units == (int32_t)value.units ? AS_INT : 0);
    return numeral.fraction.size || numeral.exponent < 0 || holds(text, '+') || allowed & AS_ANY_EXPONENT
               ? AS_DECIMAL
               : 0;
}

static unsigned comma_readings(Evidence *evidence, mc_text text) {
    char copy[MAX_NUMBER_SIZE];
    const char *comma = memchr(text.data, ',', text.size);
    if (!comma || text.size > sizeof copy)
        return 0;
    size_t at = (size_t)(comma - text.data), sign = *text.data == '-';
    memcpy(copy, text.data, text.size);
    copy[at] = '.';
    if (!point_readings((mc_text){copy, text.size}, 0))
        return 0;
    evidence->shows_decimal_comma |=
        text.size - at != sizeof ",000" - 1 || at - sign > 3 || copy[sign] <= '0';
    return AS_COMMA_DECIMAL;
}

static bool is_marked_number(mc_text text) {
    for (size_t i = *text.data == '-'; i < text.size; i++)
        if (!mc_is_digit(text.data[i]) && text.data[i] != ',' && text.data[i] != '.')
            return false;
    return holds(text, ',') && mc_is_digit(text.data[text.size - 1]);
}

static unsigned number_readings(Evidence *evidence, mc_text text, unsigned allowed) {
    unsigned readings = point_readings(text, allowed);
    if (readings || is_marked_number(text))
        return AS_MARKED_NUMBER | (readings ? readings : comma_readings(evidence, text));
    return 0;
}

static bool is_compact_date(mc_text text) {
    mc_cursor cursor = mc_cursor_of(text);
    int digits;
    return text.size == 8 && mc_take_number(&cursor, 8, 8, &digits) && digits >= 19000000 &&
           digits < 21000000 && mc_date_exists(digits / 10000, digits / 100 % 100, digits % 100);
}

/* 20240131 and 2024.1.31 may as well be a number and a version. */
static unsigned time_readings(mc_text text) {
    mc_moment moment;
    if (!(holds(text, '-') || holds(text, '/') || holds(text, ' ')) || mc_moment_read(text, &moment))
        return 0;
    if (moment.has_offset)
        return AS_ZONED_TIME;
    return AS_DATETIME | AS_ZONED_TIME | (holds(text, ':') || mc_time_of_day(moment.local) ? 0 : AS_DATE);
}

static const mc_date_pattern *pattern_of(const char *source) {
    mc_task task = {0};
    const mc_date_pattern *pattern = mc_date_pattern_prepare(&task, mc_text_of(source));
    mc_task_free(&task);
    return pattern;
}

static const char *clock_pattern(mc_text text) {
    const char *colon = memchr(text.data, ':', text.size);
    bool halves = mc_ascii_lower(text.data[text.size - 1]) == 'm';
    if (!colon)
        return "";
    return pool_printf(" %s:mm%s%s", halves ? "hh" : "HH",
                       colon == memrchr(text.data, ':', text.size) ? "" : ":ss", halves ? " a" : "");
}

static void propose_patterns(Evidence *evidence, mc_text text) {
    enum { SECONDS_END = 19, MOST_DECIMALS = 6 };
    size_t decimals = text.size - (SECONDS_END + sizeof ".Z" - 1);
    if (text.size > SECONDS_END && text.data[10] == 'T' && text.data[text.size - 1] == 'Z') {
        evidence->patterns[0] = pattern_of(pool_printf(
            "yyyy-MM-dd'T'HH:mm:ss%.*s'Z'", decimals - 1 < MOST_DECIMALS ? (int)decimals + 1 : 0, ".SSSSSS"));
        return;
    }
    mc_cursor cursor = mc_cursor_of(text);
    int number;
    if (!mc_take_number(&cursor, 1, 2, &number) || !memchr("/-.", mc_cursor_peek(&cursor), 3))
        return;
    char mark = mc_cursor_peek(&cursor);
    evidence->patterns[0] = pattern_of(pool_printf("dd%cMM%cyyyy%s", mark, mark, clock_pattern(text)));
    evidence->patterns[1] = pattern_of(pool_printf("MM%cdd%cyyyy%s", mark, mark, clock_pattern(text)));
}

static bool fits_pattern_of(const Evidence *evidence, unsigned index, mc_text text) {
    return evidence->patterns[index] &&
           !mc_date_pattern_read(evidence->patterns[index], &mc_english_names, text, &(mc_moment){0});
}

bool observe(Evidence *evidence, mc_text text, unsigned allowed) {
    mc_text bare = mc_text_without_blanks(text);
    if (bare.size == 0 && allowed & (AS_NUMBER | AS_BOOL))
        return false;
    unsigned open = bare.size ? allowed & (evidence->count ? evidence->readings : ~0U) : 0, found = 0;
    if (evidence->count++ == 0 && open & AS_PATTERN)
        propose_patterns(evidence, bare);
    if (open & AS_BOOL && (mc_text_is_word(bare, "true") || mc_text_is_word(bare, "false")))
        found |= AS_BOOL;
    if (open & (AS_DECIMAL | AS_COMMA_DECIMAL | AS_MARKED_NUMBER))
        found |= number_readings(evidence, bare, allowed);
    if (open & AS_COMPACT_DATE && is_compact_date(bare))
        found |= AS_COMPACT_DATE;
    if (open & (AS_DATE | AS_DATETIME | AS_ZONED_TIME))
        found |= time_readings(bare);
    for (unsigned i = 0; i < 2; i++)
        if (open & AS_PATTERN << i && fits_pattern_of(evidence, i, bare))
            found |= AS_PATTERN << i;
    evidence->readings = open & found;
    return true;
}

bool looks_like_a_value(mc_text text) {
    Evidence evidence = {0};
    mc_text bare = mc_text_without_blanks(text);
    return observe(&evidence, text, AS_ANYTHING) &&
           (evidence.readings || mc_numeral_split(bare, &(mc_numeral){0}));
}

static const char *format_annotation(const mc_date_pattern *pattern) {
    mc_text source = mc_date_pattern_source(pattern);
    return pool_printf("@format(%s)", as_literal(pool_copy(source.data, source.size)));
}

static void conclude_pattern(const Evidence *evidence, StarterField *field) {
    const mc_date_pattern *pattern = evidence->patterns[!(evidence->readings & AS_PATTERN)];
    const char *type = mc_date_pattern_has_time(pattern) ? "datetime" : "date";
    if (evidence->readings & AS_PATTERN && evidence->readings & AS_OTHER_PATTERN) {
        field->note = pool_printf("Day or month first? Make it a %s with %s or %s.", type,
                                  format_annotation(pattern), format_annotation(evidence->patterns[1]));
        return;
    }
    field->type = type;
    PUSH(field->annotations, format_annotation(pattern));
}

void conclude(const Evidence *evidence, unsigned decimals, StarterField *field) {
    unsigned readings = evidence->readings;
    field->type = readings & AS_BOOL                       ? "bool"
                  : readings & (AS_DATE | AS_COMPACT_DATE) ? "date"
                  : readings & AS_DATETIME                 ? "datetime"
                  : readings & AS_INT                      ? "int"
                  : readings & AS_LONG                     ? "long"
                  : readings & decimals                    ? "decimal"
                                                           : "string";
    if (strcmp(field->type, "string") != 0)
        return;
    if (readings & (AS_PATTERN | AS_OTHER_PATTERN))
        conclude_pattern(evidence, field);
    else if (readings & AS_ZONED_TIME)
        field->note = "Times with offsets. As a datetime they would be converted to the job's time zone.";
    else if (readings & AS_MARKED_NUMBER)
        field->note =
            "Perhaps numbers. A decimal needs to be told their marks, by the options decimal and thousands.";
}
