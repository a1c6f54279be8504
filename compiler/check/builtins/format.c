#include "check/builtins.h"

static const Builtin rows[] = {
    {"String.format(format: string, values: any...): string", "mc_format_fill", BUILTIN_FAILS,
     "Java's formats: `%s %d %f %e %g %x %o %b %c %n %%` and `%t` with a part of a date, with flags, width, "
     "precision and `1$`.",
     "String.format(\"%05d %-3s %,.2f\", 42, \"ab\", 1234.5)", "00042 ab  1,234.50"},
    {"string.formatted(values: any...): string", "mc_format_fill", BUILTIN_FAILS,
     "The same, with this text as the format.", "\"%s has %d\".formatted(\"a\", 3)", "a has 3"},
};

const BuiltinGroup format_builtins = {"Formatting", "functions/format/format.h", rows,
                                      sizeof rows / sizeof *rows};
