#include "cli/command.h"
#include "editor/server.h"

static int lsp(const Arguments *arguments) {
    (void)arguments;
    return serve_editor(stdin, stdout) ? EXIT_DONE : EXIT_FAULT;
}

const Command lsp_command = {
    .name = "lsp",
    .usage = "[--stdio]",
    .summary = "Serve an editor, by the Language Server Protocol",
    .details = "An editor starts this. It gives errors as you type, completion, hover, definitions, "
               "references, rename and formatting.",
    .options =
        (const Option[]){{"stdio", 0, NULL, "talk over standard input and output, as it does anyway"}, {0}},
    .run = lsp,
};
