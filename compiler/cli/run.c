#include "cli/command.h"
#include "toolchain/build.h"
#include <stdlib.h>

static Program *load_preview(const Arguments *arguments, const char *count) {
    enum { MAX_ROWS = 100000 };
    char *end;
    long rows = strtol(count, &end, 10);
    if (*end || rows < 1 || rows > MAX_ROWS)
        fail_usage(arguments->command, "--preview takes a number of rows from 1 to %d, not '%s'", MAX_ROWS,
                   count);
    Diagnostics diagnostics = {0};
    Program *program = compile_preview(load_source(arguments->operands.items[0]), (int)rows, &diagnostics);
    stop_on_errors(&diagnostics);
    return program;
}

static int run(const Arguments *arguments) {
    Strings operands = arguments->operands;
    Strings job_options = {.items = operands.items + 1, .count = operands.count - 1};
    const char *preview = option_value(arguments, "preview");
    run_program(preview ? load_preview(arguments, preview) : load_program(operands.items[0]), job_options);
}

const Command run_command = {
    .name = "run",
    .usage = "[--preview N] JOB [-- JOB OPTIONS]",
    .summary = "Build a job and run it",
    .details = "The executable is cached, so the next run starts at once. What follows -- goes to the job: "
               "'mapc run JOB -- --help' lists its options and params.",
    .options =
        (const Option[]){{"preview", 0, "N", "show the first N rows of each flow, and write nothing"}, {0}},
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
