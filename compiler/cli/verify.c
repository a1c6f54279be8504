#include "cli/command.h"
#include "support/files.h"
#include "toolchain/build.h"
#include <elf.h>
#include <string.h>

/* A static executable names no program to load it. */
static bool is_static(Bytes executable) {
    Elf64_Ehdr header;
    memcpy(&header, executable.data, sizeof header);
    for (size_t i = 0, at = header.e_phoff; i < header.e_phnum; i++, at += sizeof(Elf64_Phdr)) {
        Elf64_Phdr segment;
        if (at > executable.size - sizeof segment)
            return false;
        memcpy(&segment, executable.data + at, sizeof segment);
        if (segment.p_type == PT_INTERP)
            return false;
    }
    return true;
}

static int verify(const Arguments *arguments) {
    const char *path = arguments->operands.items[0], *job = arguments->operands.items[1];
    Bytes given = read_whole_file(path);
    if (given.size < sizeof(Elf64_Ehdr) || memcmp(given.data, ELFMAG, SELFMAG) != 0)
        fail(EXIT_FAULT, "%s is not an executable that mapc built", path);
    BuildOptions options = {.c_compiler = option_value(arguments, "cc"),
                            .is_static = is_static(given),
                            .is_native = has_option(arguments, "native")};
    Bytes rebuilt = read_whole_file(build_afresh(load_program(job), options));
    if (given.size != rebuilt.size || memcmp(given.data, rebuilt.data, given.size) != 0)
        fail(EXIT_FAULT,
             "%s is not what %s builds to\nEither one of them was changed, or it was built with other "
             "options or another version of mapc, the C compiler or a library.",
             path, job);
    printf("%s was built from %s\n", path, job);
    return EXIT_DONE;
}

const Command verify_command = {
    .name = "verify",
    .usage = "EXE JOB [--native] [--cc CC]",
    .summary = "Say whether an executable was built from a job",
    .details = "The job is compiled again and every byte is compared; the executable is never run. It takes "
               "the toolchain of the first build.",
    .options = (const Option[]){{"native", 0, NULL, "it was built with --native, on this kind of CPU"},
                                {"cc", 0, "CC", "it was built with this C compiler"},
                                {0}},
    .least_operands = 2,
    .most_operands = 2,
    .run = verify,
};
