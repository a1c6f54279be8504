#include "check/builtins.h"

static const Builtin rows[] = {
    {"Numeric.sequence(name: string, start: int, step: int): int", "mc_sequence_next",
     BUILTIN_FAILS | BUILTIN_ORDERED,
     "`start` at the first call with this name, then the last value plus `step`. Rows draw in input order.",
     "Numeric.sequence(\"s1\", 10, 5) + Numeric.sequence(\"s1\", 10, 5)", "25"},
    {"Numeric.resetSequence(name: string, value: int): int", "mc_sequence_reset",
     BUILTIN_TASK | BUILTIN_ORDERED,
     "Makes `value` the last value, so the next is `value` plus the step. Gives `value`.",
     "Numeric.resetSequence(\"s2\", 7) + Numeric.sequence(\"s2\", 1, 1)", "15"},
    {"Numeric.removeSequence(name: string): bool", "mc_sequence_remove", BUILTIN_TASK | BUILTIN_ORDERED,
     "Lets the sequence start afresh. Says whether it had started.", "Numeric.removeSequence(\"s3\")",
     "false"},
    {"globalMap.get(key: string): any", "mc_global_get", BUILTIN_TASK | BUILTIN_ORDERED,
     "The value that was put there, or null. It needs a cast, and a value of another type is a row error.",
     "(String) globalMap.get(\"absent\")", "null"},
    {"globalMap.getOrDefault(key: string, fallback: any): any", "mc_global_get_or",
     BUILTIN_TASK | BUILTIN_ORDERED, "The same, but `fallback` if the key is absent.",
     "(Integer) globalMap.getOrDefault(\"absent\", 5)", "5"},
    {"globalMap.put(key: string, value: any): any", "mc_global_put", BUILTIN_TASK | BUILTIN_ORDERED,
     "Stores a copy of a scalar for the rest of the job. Gives the value before it, or null.",
     "(Integer) globalMap.put(\"n\", 5) ?? (Integer) globalMap.get(\"n\")", "5"},
    {"globalMap.containsKey(key: string): bool", "mc_global_contains", BUILTIN_ORDERED,
     "Whether the key is there, if only with null.", "globalMap.containsKey(\"absent\")", "false"},
    {"globalMap.remove(key: string): any", "mc_global_remove", BUILTIN_TASK | BUILTIN_ORDERED,
     "Removes the key. Gives its value, or null.", "(String) globalMap.remove(\"absent\")", "null"},
};

const BuiltinGroup state_builtins = {"Sequences and globalMap", "functions/state.h", rows,
                                     sizeof rows / sizeof *rows};
