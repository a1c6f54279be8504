/* The table of commands, in the order that --help lists them. */
#include "cli/command.h"

#include "support/files.h"
#include <string.h>

/* clang-format off */
#define COMMANDS(ROW) \
    ROW(run) \
    ROW(build) \
    ROW(emit) \
    ROW(check) \
    ROW(eval) \
    ROW(test) \
    ROW(infer) \
    ROW(verify) \
    ROW(report) \
    ROW(lineage) \
    ROW(functions) \
    ROW(import) \
    ROW(fmt) \
    ROW(lsp) \
    ROW(help)
/* clang-format on */

#define DECLARE(name) extern const Command name##_command;
#define ADDRESS(name) &name##_command,

COMMANDS(DECLARE)

const Command *const commands[] = {COMMANDS(ADDRESS) NULL};

const Command *command_named(const char *name) {
    Strings names = {0};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        PUSH(names, (*command)->name);
    }
    if (has_extension(name, ".map"))
        fail(EXIT_USAGE, "a command must come first, as in 'mapc run %s'", name);
    fail(EXIT_USAGE, "unknown command '%s'%s\nTry 'mapc --help'.", name, suggestion(name, names));
}
