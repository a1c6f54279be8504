#include "toolchain/build.h"
#include "cli/command.h"
#include "support/files.h"
#include <elf.h>
#include <string.h>

/* A path as make spells it. */
static const char *escaped(const char *path) {
    char *text = pool_allocate(2 * strlen(path) + 1), *end = text;
    for (; *path; *end++ = *path++)
        if (strchr(" #$", *path))
            *end++ = *path == '$' ? '$' : '\\';
    return text;
}

static const char *make_rule(const char *output, const Program *program) {
    Strings words = {0};
    FOR_EACH (file, program->source_files)
        PUSH(words, escaped(file));
    FOR_EACH (file, program->extern_files)
        PUSH(words, escaped(file));
    return pool_printf("%s: %s\n", escaped(output), join_strings(words, " "));
}

/* An extern library starts as an executable does. */
static void check_output(const Program *program, const char *output) {
    FOR_EACH (file, program->extern_files)
        if (is_same_file(file, output))
            fail(EXIT_USAGE, "%s is a source of the job: choose another output", output);
    refuse_foreign_file(output, ELFMAG, "an executable");
}

static void check_depfile(const char *depfile, const char *output) {
    refuse_foreign_file(depfile, pool_printf("%s: ", escaped(basename(output))),
                        "a rule for this executable");
}

static int build(const Arguments *arguments) {
    const char *output = required_option(arguments, "output"), *depfile = option_value(arguments, "depfile");
    const Program *program = load_program(arguments->operands.items[0]);
    check_output(program, output);
    if (depfile)
        check_depfile(depfile, output);
    BuildOptions options = {.c_compiler = option_value(arguments, "cc"),
                            .is_static = has_option(arguments, "static"),
                            .is_native = has_option(arguments, "native")};
    copy_file(build_cached(program, options), output);
    if (depfile) {
        check_depfile(depfile, output); /* it may be the executable, which is new */
        write_text_file(depfile, make_rule(output, program));
    }
    return EXIT_DONE;
}

const Command build_command = {
    .name = "build",
    .usage = "JOB -o EXE [--static] [--native] [--cc CC]",
    .summary = "Compile a job to a native executable",
    .details =
        "It runs without mapc, on any CPU of its architecture. The same job and toolchain give the same "
        "bytes.",
    .options = (const Option[]){{"output", 'o', "EXE", "the executable to write"},
                                {"static", 0, NULL, "need no library on the server, not even libc"},
                                {"native", 0, NULL, "use all instructions of this machine's CPU"},
                                {"cc", 0, "CC", "another C compiler, such as aarch64-linux-gnu-gcc"},
                                {"depfile", 0, "FILE", "also list the job's sources, as a rule for make"},
                                {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = build,
};
