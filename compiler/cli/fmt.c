#include "cli/command.h"
#include "format/format.h"
#include "support/files.h"

#include <string.h>

static ExitStatus format_file(const char *path, bool only_check) {
    bool is_filter = strcmp(path, "-") == 0;
    const Source *source = is_filter ? source_of_stream("<stdin>", stdin) : source_read(path);
    if (!source)
        fail_on_file("read", path);
    Diagnostics diagnostics = {0};
    const char *text = format_job(source, &diagnostics);
    print_diagnostics(&diagnostics, stderr);
    if (!text)
        return EXIT_FAULT;
    bool differs = strcmp(text, source->text) != 0;
    if (only_check && differs) {
        fprintf(stderr, "%s is not formatted\n", source->path);
        return EXIT_FAULT;
    }
    if (!only_check && (differs || is_filter))
        write_text_file(path, text);
    return EXIT_DONE;
}

static int format_files(const Arguments *arguments) {
    ExitStatus status = EXIT_DONE;
    FOR_EACH (path, arguments->operands)
        if (format_file(path, has_option(arguments, "check")) != EXIT_DONE)
            status = EXIT_FAULT;
    return status;
}

const Command fmt_command = {
    .name = "fmt",
    .usage = "JOB... [--check]",
    .summary = "Rewrite jobs in the standard layout",
    .details = "Comments and single blank lines are kept. A job with a syntax error is left as it is. "
               "'-' formats standard input to standard output.",
    .options =
        (const Option[]){{"check", 0, NULL, "change nothing; name the jobs that would change, and fail"},
                         {0}},
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = format_files,
};
