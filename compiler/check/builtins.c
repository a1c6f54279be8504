#include "check/builtins.h"

#include <string.h>

/* Each group is a file in builtins/. */
extern const BuiltinGroup string_builtins, character_builtins, string_handling_builtins;
extern const BuiltinGroup regex_builtins, format_builtins, talend_string_builtins, state_builtins,
    digest_builtins, encoding_builtins, sample_data_builtins, general_builtins;
extern const BuiltinGroup number_builtins, math_builtins, decimal_builtins, mathematical_builtins,
    date_builtins, talend_date_builtins;

/* In the order of the manual. */
const BuiltinGroup *const builtin_groups[] = {
    &string_builtins,
    &regex_builtins,
    &format_builtins,
    &character_builtins,
    &string_handling_builtins,
    &talend_string_builtins,
    &number_builtins,
    &math_builtins,
    &decimal_builtins,
    &mathematical_builtins,
    &date_builtins,
    &talend_date_builtins,
    &state_builtins,
    &digest_builtins,
    &encoding_builtins,
    &sample_data_builtins,
    &general_builtins,
    NULL,
};

typedef struct Replacement {
    const char *name; /* Owner.name, `new Owner`, or a method's bare name */
    const char *advice;
} Replacement;

static const Replacement replacements[] = {
    {"System.getProperty", "a param, or System.getenv(name)"},
    {"Long.getLong", "Long.parseLong(text); Java's Long.getLong reads a system property"},
    {"Integer.getInteger", "Integer.parseInt(text); Java's Integer.getInteger reads a system property"},
    {"Boolean.getBoolean", "Boolean.parseBoolean(text); Java's Boolean.getBoolean reads a system property"},
    {"new SimpleDateFormat", "TalendDate.formatDate(pattern, d) or TalendDate.parseDate(pattern, text)"},
    {"new DecimalFormat", "String.format(\"%,.2f\", number)"},
    {"Arrays.asList", "a list, as in x in [\"a\", \"b\"]"},
    {"Optional.ofNullable", "value ?? fallback"},
    {"Objects.toString", "String.valueOf(value) ?? \"\""},
    {"coalesce", "value ?? fallback"},
    {"Calendar.getInstance", "TalendDate.getCurrentDate(), with d.year(), d.plusDays(n) and their kin"},
    {"LocalDate.now", "TalendDate.getCurrentDate().toDate()"},
    {"LocalDateTime.now", "TalendDate.getCurrentDate()"},
    {"LocalDate.parse", "TalendDate.parseDate(pattern, text)"},
    {"LocalDate.of", "date(year, month, day)"},
    {"new BigInteger", "new BigDecimal(text), which holds 38 digits"},
    {"new Random", "Numeric.random(min, max) or Math.random()"},
    {"new SecureRandom", "UUID.randomUUID(), which draws on the system's secure generator"},
    {"new File", "fileName(path) or fileFolder(path)"},
    {"getName", "fileName(path)"},
    {"getParent", "fileFolder(path)"},
    {"getBytes", "byteLength(text), toHex(text) or toBase64(text)"},
    {"new StringBuilder", "+, or join(e for x in list, separator)"},
    {"new StringBuffer", "+, or join(e for x in list, separator)"},
    {"Pattern.compile", "text.matches(regex), text.find(regex) or text.extract(regex, group)"},
    {"MessageDigest.getInstance", "md5(text), sha1(text), sha256(text) or sha512(text)"},
    {"Base64.getEncoder", "toBase64(text)"},
    {"Base64.getDecoder", "fromBase64(text)"},
    {"TalendStringUtil.DECODE", "switch (value) { case a -> x; default -> y; }"},
    {"new TalendStringUtil", "switch (value) { case a -> x; default -> y; } in place of DECODE"},
    {"Normalizer.normalize", "text.normalize(\"NFD\")"},
    {"UUID.nameUUIDFromBytes", "nameUUID(text)"},
    {"StringUtils.isEmpty", "(text ?? \"\").isEmpty()"},
    {"StringUtils.isNotEmpty", "!(text ?? \"\").isEmpty()"},
    {"StringUtils.isBlank", "(text ?? \"\").isBlank()"},
    {"StringUtils.isNotBlank", "!(text ?? \"\").isBlank()"},
    {"StringUtils.leftPad", "StringHandling.LPAD(text, length, pad)"},
    {"StringUtils.rightPad", "StringHandling.RPAD(text, length, pad)"},
    {"TalendString.getMap", "TalendString.removeAccents(text)"},
};

const char *builtin_replacement(const char *name) {
    for (size_t i = 0; i < sizeof replacements / sizeof *replacements; i++)
        if (strcmp(replacements[i].name, name) == 0)
            return replacements[i].advice;
    return NULL;
}
