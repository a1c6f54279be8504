#include "cli/command.h"
#include "toolchain/build.h"

static int run(const Arguments *arguments) {
    Strings operands = arguments->operands;
    Strings job_options = {.items = operands.items + 1, .count = operands.count - 1};
    run_program(load_program(operands.items[0]), job_options);
}

const Command run_command = {
    .name = "run",
    .usage = "JOB [-- JOB OPTIONS]",
    .summary = "Build a job and run it",
    .details = "The executable is cached, so the next run starts at once. What follows -- goes to the job: "
               "'mapc run JOB -- --help' lists its options and params.",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
