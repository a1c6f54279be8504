#include "check/builtins.h"

static const Builtin rows[] = {
    {"string.matches(pattern: regex): bool", "mc_regex_matches", BUILTIN_FAILS,
     "Whether the whole text matches.", "\"ab12\".matches(\"[a-z]+\\\\d+\")", "true"},
    {"string.find(pattern: regex): bool", "mc_regex_find", BUILTIN_FAILS, "Whether any part of it matches.",
     "\"ab12\".find(\"\\\\d\")", "true"},
    {"string.extract(pattern: regex): string?", "mc_regex_extract", BUILTIN_FAILS,
     "The first match, or null.", "\"ab12cd34\".extract(\"\\\\d+\")", "12"},
    {"string.extract(pattern: regex, group: int): string?", "mc_regex_extract_group", BUILTIN_FAILS,
     "A group of the first match, or null.", "\"size=12\".extract(\"(\\\\w+)=(\\\\d+)\", 2)", "12"},
    {"string.extractAll(pattern: regex): [string]", "mc_regex_extract_all", BUILTIN_FAILS, "All matches.",
     "\"ab12cd34\".extractAll(\"\\\\d+\")", "[12, 34]"},
    {"string.replaceAll(pattern: regex, replacement: string): string", "mc_regex_replace_all", BUILTIN_FAILS,
     "With each match replaced. In the replacement, `$1` and `${name}` are groups, and a backslash makes the "
     "next character plain.",
     "\"2024-03\".replaceAll(\"(\\\\d+)-(\\\\d+)\", \"$2/$1\")", "03/2024"},
    {"string.replaceFirst(pattern: regex, replacement: string): string", "mc_regex_replace_first",
     BUILTIN_FAILS, "The same, for the first match only.", "\"00120\".replaceFirst(\"^0+\", \"\")", "120"},
    {"string.split(pattern: regex): [string]", "mc_regex_split", BUILTIN_FAILS,
     "The pieces between the matches, without the empty ones at the end.", "\"a,b,,\".split(\",\")",
     "[a, b]"},
    {"string.split(pattern: regex, limit: int): [string]", "mc_regex_split_up_to", BUILTIN_FAILS,
     "At most `limit` pieces. A negative limit gives all, the empty ones too.", "\"a=b=c\".split(\"=\", 2)",
     "[a, b=c]"},
    {"Pattern.matches(pattern: regex, text: string): bool", "mc_pattern_matches", BUILTIN_FAILS,
     "The same as `text.matches(pattern)`.", "Pattern.matches(\"a+\", \"aaa\")", "true"},
    {"Pattern.quote(text: string): string", "mc_regex_quote", BUILTIN_FAILS,
     "A pattern that matches just this text.", "Pattern.quote(\"a.b\")", "\\Qa.b\\E"},
    {"Matcher.quoteReplacement(text: string): string", "mc_regex_quote_replacement", BUILTIN_FAILS,
     "A replacement that gives just this text.", "Matcher.quoteReplacement(\"$5\")", "\\$5"},
};

const BuiltinGroup regex_builtins = {"Regular expressions", "functions/regex/regex.h", rows,
                                     sizeof rows / sizeof *rows};
