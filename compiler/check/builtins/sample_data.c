#include "check/builtins.h"

static const Builtin rows[] = {
    {"TalendDataGenerator.getFirstName(): string", "mc_sample_first_name", BUILTIN_VOLATILE,
     "One of 32 first names, at random.", "TalendDataGenerator.getFirstName().isEmpty()", "false"},
    {"TalendDataGenerator.getLastName(): string", "mc_sample_last_name", BUILTIN_VOLATILE,
     "One of 40 last names.", "TalendDataGenerator.getLastName().isEmpty()", "false"},
    {"TalendDataGenerator.getUsStreet(): string", "mc_sample_street", BUILTIN_VOLATILE,
     "One of 32 street names.", "TalendDataGenerator.getUsStreet().contains(\" \")", "true"},
    {"TalendDataGenerator.getUsCity(): string", "mc_sample_city", BUILTIN_VOLATILE,
     "The capital of a US state.", "TalendDataGenerator.getUsCity().isEmpty()", "false"},
    {"TalendDataGenerator.getUsState(): string", "mc_sample_state", BUILTIN_VOLATILE,
     "The name of a US state. Each call draws on its own.", "TalendDataGenerator.getUsState().isEmpty()",
     "false"},
    {"TalendDataGenerator.getUsStateId(): string", "mc_sample_state_code", BUILTIN_VOLATILE,
     "The two-letter code of a US state.", "TalendDataGenerator.getUsStateId().length()", "2"},
    {"UUID.randomUUID(): string", "mc_random_uuid", BUILTIN_TASK | BUILTIN_VOLATILE,
     "A random UUID of version 4, as text.", "UUID.randomUUID().length()", "36"},
};

const BuiltinGroup sample_data_builtins = {"Sample data and UUIDs", "functions/sample_data.h", rows,
                                           sizeof rows / sizeof *rows};
