#include "check/builtins.h"

static const Builtin rows[] = {
    {"Relational.NOT(value: bool): bool", "mc_not", 0, "The same as `!value`.", "Relational.NOT(1 > 2)",
     "true"},
    {"Relational.isNull(value: any): int", "mc_one_if_null", 0, "1 for null, else 0.",
     "Relational.isNull(\"\")", "0"},
    {"range(count: int): [int]", "mc_range", BUILTIN_FAILS, "The numbers from 0 up to, but without, `count`.",
     "range(3)", "[0, 1, 2]"},
    {"range(start: int, end: int): [int]", "mc_range_between", BUILTIN_FAILS,
     "The numbers from `start` up to, but without, `end`.", "range(2, 5)", "[2, 3, 4]"},
    {"fileName(path: string): string", "mc_path_file_name", 0, "The last part of a path.",
     "fileName(\"in/2024/a.csv\")", "a.csv"},
    {"fileFolder(path: string): string?", "mc_path_file_folder", 0, "The part before that, or null.",
     "fileFolder(\"in/2024/a.csv\")", "in/2024"},
    {"fileExists(path: string): bool", "mc_file_exists", BUILTIN_TASK | BUILTIN_VOLATILE,
     "Whether there is a file or a folder at the path.", "fileExists(\"no/such/file\")", "false"},
    {"System.getenv(name: string): string?", "mc_environment_variable", BUILTIN_FAILS,
     "An environment variable, or null.", "System.getenv(\"NO_SUCH_VARIABLE\")", "null"},
    {"System.lineSeparator(): string", "mc_line_separator", 0, "A line feed.",
     "System.lineSeparator() == \"\\n\"", "true"},
};

const BuiltinGroup general_builtins = {"General", "functions/general.h", rows, sizeof rows / sizeof *rows};
