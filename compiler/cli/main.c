#include "cli/command.h"

#include <string.h>

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("mapc " MAPC_VERSION);
        return EXIT_DONE;
    }
    bool wants_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    const Command *command = command_named(wants_help ? "help" : argv[1]);
    Arguments arguments = parse_arguments(command, argc - 1, argv + 1);
    return command->run(&arguments);
}

int main(int argc, char **argv) {
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail_on_file("write", "standard output");
    return status;
}
