/* The table of commands, in the order that --help lists them. */
#include "cli/command.h"

#include "support/files.h"
#include <string.h>

extern const Command run_command;
extern const Command build_command;
extern const Command emit_command;
extern const Command check_command;
extern const Command eval_command;
extern const Command test_command;
extern const Command infer_command;
extern const Command lsp_command;
extern const Command verify_command;
extern const Command report_command;
extern const Command lineage_command;
extern const Command functions_command;
extern const Command import_command;
extern const Command fmt_command;
extern const Command help_command;

/* clang-format off */
const Command *const commands[] = {
    &run_command,
    &build_command,
    &emit_command,
    &check_command,
    &eval_command,
    &test_command,
    &infer_command,
    &verify_command,
    &report_command,
    &lineage_command,
    &functions_command,
    &import_command,
    &fmt_command,
    &lsp_command,
    &help_command,
    NULL,
};
/* clang-format on */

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
