#include "cli/command.h"

static int check(const Arguments *arguments) {
    Diagnostics diagnostics = {0};
    compile_job(load_source(arguments->operands.items[0]), &diagnostics);
    if (has_option(arguments, "json"))
        print_diagnostics_as_json(&diagnostics, stdout);
    else
        print_diagnostics(&diagnostics, stderr);
    return diagnostics.error_count > 0 ? EXIT_FAULT : EXIT_DONE;
}

const Command check_command = {
    .name = "check",
    .usage = "JOB [--json]",
    .summary = "Report all of a job's errors and warnings",
    .details = "No data is read and no C compiler is needed. A job without findings prints nothing.",
    .options = (const Option[]){{"json", 0, NULL, "print the findings as JSON, on standard output"}, {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = check,
};
