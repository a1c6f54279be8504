/* Reading the job that a command is given, and stopping on its errors. */
#include "cli/command.h"

#include <stdlib.h>

const Source *load_source(const char *path) {
    const Source *source = source_read(path);
    if (!source)
        fail_on_file("read", path);
    return source;
}

void stop_on_errors(const Diagnostics *diagnostics) {
    print_diagnostics(diagnostics, stderr);
    if (diagnostics->error_count > 0)
        exit(EXIT_FAULT);
}

struct Job *load_job(const char *path) {
    Diagnostics diagnostics = {0};
    struct Job *job = check_source(load_source(path), &diagnostics);
    stop_on_errors(&diagnostics);
    return job;
}

Program *load_program(const char *path) {
    Diagnostics diagnostics = {0};
    Program *program = compile_job(load_source(path), &diagnostics);
    stop_on_errors(&diagnostics);
    return program;
}
