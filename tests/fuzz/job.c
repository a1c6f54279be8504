/* A libFuzzer target: any text is parsed or refused, and what parses is formatted, stably. */
#include "format/format.h"
#include "syntax/parse.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_formatting(const Source *source) {
    Diagnostics diagnostics = {0};
    const char *once = format_job(source, &diagnostics);
    const char *twice = once ? format_job(source_of_text("job.map", once, strlen(once)), &diagnostics) : NULL;
    if (!twice || strcmp(once, twice) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FILE *sink;
    if (!sink && !(sink = fopen("/dev/null", "w")))
        abort();
    const Source *source = source_of_text("job.map", (const char *)data, size);
    Diagnostics diagnostics = {0};
    parse_job(source, &diagnostics);
    if (diagnostics.error_count == 0)
        check_formatting(source);
    parse_expression(source, &diagnostics);
    print_diagnostics(&diagnostics, sink);
    print_diagnostics_as_json(&diagnostics, sink);
    pool_reset();
    return 0;
}
