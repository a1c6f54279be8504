/* log(). */
#include "check/formats.h"

static const FormatOption log_options[] = {
    {.name = "style", .type = "string", .flags = OPTION_WRITE, .choices = "table|lines|vertical"},
    {.name = "title", .type = "string", .flags = OPTION_WRITE},
    {.name = "separator", .type = "string", .flags = OPTION_WRITE},
    {0},
};

const Format log_format = {
    .name = "log",
    .header = "formats/log/log.h",
    .flags = FORMAT_TARGET | FORMAT_TREES | FORMAT_PRINTS,
    .options = log_options,
};
