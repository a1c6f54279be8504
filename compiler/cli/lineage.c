#include "cli/command.h"
#include "report/report.h"
#include "support/files.h"
#include <stdlib.h>

static int lineage(const Arguments *arguments) {
    Lineage *traced = trace_job(load_job(arguments->operands.items[0]));
    if (!has_option(arguments, "json")) {
        write_text_file("-", lineage_as_text(traced));
        return EXIT_DONE;
    }
    json_t *event = lineage_as_openlineage(traced);
    char *text = json_dumps(event, JSON_INDENT(2));
    json_decref(event);
    const char *line = pool_printf("%s\n", text);
    free(text);
    write_text_file("-", line);
    return EXIT_DONE;
}

const Command lineage_command = {
    .name = "lineage",
    .usage = "JOB [--json]",
    .summary = "List the input columns and expressions behind each written column",
    .details = "Join, filter, group and sort columns are marked as indirect. No data is read.",
    .options =
        (const Option[]){{"json", 0, NULL, "print OpenLineage's column lineage facet for each output"}, {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = lineage,
};
