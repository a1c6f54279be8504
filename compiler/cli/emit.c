#include "cli/command.h"
#include "toolchain/standalone.h"

static int emit(const Arguments *arguments) {
    bool is_standalone = has_option(arguments, "standalone");
    const char *output =
        is_standalone || has_option(arguments, "output") ? required_option(arguments, "output") : "-";
    const Program *program = load_program(arguments->operands.items[0]);
    if (is_standalone)
        write_standalone(program, output);
    else
        write_c_file(program, output);
    return EXIT_DONE;
}

const Command emit_command = {
    .name = "emit",
    .usage = "JOB [-o FILE.c | --standalone -o FOLDER]",
    .summary = "Write a job's C",
    .options =
        (const Option[]){{"output", 'o', "PATH", "where to write it; by default, standard output"},
                         {"standalone", 0, NULL, "add the runtime sources it needs and a CMakeLists.txt"},
                         {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = emit,
};
