/* rows([...]) and generate(n). */
#include "check/formats.h"

static const FormatOption rows_options[] = {
    {.name = "rows", .type = "rows", .flags = OPTION_READ | OPTION_POSITIONAL},
    {0},
};

const Format rows_format = {.name = "rows",
                            .header = "flows/flows.h",
                            .flags = FORMAT_SOURCE | FORMAT_TREES,
                            .options = rows_options};

static const FormatOption generate_options[] = {
    {.name = "count", .type = "long", .flags = OPTION_READ | OPTION_POSITIONAL},
    {0},
};

const Format generate_format = {.name = "generate",
                                .header = "flows/flows.h",
                                .flags = FORMAT_SOURCE | FORMAT_TREES,
                                .options = generate_options};
