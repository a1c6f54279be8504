#include "cli/command.h"
#include "toolchain/build.h"
#include <string.h>

static int eval(const Arguments *arguments) {
    const char *text = arguments->operands.items[0], *job = option_value(arguments, "job");
    Strings settings = option_values(arguments, "set");
    FOR_EACH (setting, settings)
        if (!strchr(setting, '='))
            fail_usage(arguments->command, "--set takes NAME=VALUE, not '%s'", setting);
    Diagnostics diagnostics = {0};
    const Program *program = compile_evaluation(source_of_text("expression", text, strlen(text)),
                                                job ? load_source(job) : NULL, settings, &diagnostics);
    stop_on_errors(&diagnostics);
    run_program(program, (Strings){0});
}

const Command eval_command = {
    .name = "eval",
    .usage = "[--job JOB] [--set NAME=VALUE]... [--] EXPRESSION",
    .summary = "Print the value of one expression",
    .details = "It is compiled and run as it would be in a job. An expression that starts with a minus sign "
               "follows --.",
    .options = (const Option[]){{"job", 0, "JOB", "take functions, params and column types from a job"},
                                {"set", 0, "NAME=VALUE", "give a column or param a value, as in row1.age=41"},
                                {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = eval,
};
