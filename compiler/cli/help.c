/* The table of commands, shown as --help and as the man page. */
#include "cli/command.h"

#include <string.h>

enum { LINE_WIDTH = 80 };

static const char exit_statuses[] =
    "0 done, 1 a fault in the job or its data, 2 wrong usage, 3 the environment "
    "(a missing file, a full disk, no connection).";

static void print_wrapped(const char *text, FILE *out) {
    while (strlen(text) > LINE_WIDTH) {
        const char *blank = memrchr(text, ' ', LINE_WIDTH + 1);
        if (!blank)
            break;
        fprintf(out, "%.*s\n", (int)(blank - text), text);
        text = blank + 1;
    }
    fprintf(out, "%s\n", text);
}

static const char *option_spelling(const Option *option) {
    return pool_printf("%s--%s%s%s", option->letter ? pool_printf("-%c, ", option->letter) : "", option->name,
                       option->value ? " " : "", option->value ? option->value : "");
}

static const char *description(const Command *command) {
    return command->details ? pool_printf("%s. %s", command->summary, command->details)
                            : pool_printf("%s.", command->summary);
}

void print_command_help(const Command *command, FILE *out) {
    fprintf(out, "Usage: mapc %s %s\n\n", command->name, command->usage);
    print_wrapped(description(command), out);
    fputs("\nOptions:\n", out);
    for (const Option *option = command->options; option && option->name; option++)
        fprintf(out, "  %-20s %s\n", option_spelling(option), option->help);
    fprintf(out, "  %-20s %s\n", "-h, --help", "show this text");
}

void print_overview(FILE *out) {
    fputs("Usage: mapc COMMAND [ARGUMENTS]\n\n"
          "mapc compiles a data mapping, a .map file, to a native program.\n\nCommands:\n",
          out);
    for (const Command *const *command = commands; *command; command++)
        fprintf(out, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'mapc COMMAND --help' says more, and 'mapc --version' prints the version.\n", out);
    print_wrapped(pool_printf("Exit status: %s", exit_statuses), out);
}

static void print_roff(const char *request, const char *text) {
    printf("%s\\&", request);
    for (; *text; text++) {
        if (*text == '\\')
            fputs("\\e", stdout);
        else
            printf("%s%c", *text == '-' ? "\\" : "", *text);
        if (*text == '\n')
            fputs("\\&", stdout);
    }
    putchar('\n');
}

static void print_man_page(void) {
    puts(".TH MAPC 1 \"\" \"mapc " MAPC_VERSION "\"\n"
         ".SH NAME\nmapc \\- compile a data mapping to a native program\n"
         ".SH SYNOPSIS\n.B mapc\n.I COMMAND\n.RI [ ARGUMENTS ]\n.SH COMMANDS");
    for (const Command *const *row = commands; *row; row++) {
        const Command *command = *row;
        print_roff(".SS\n", pool_printf("mapc %s %s", command->name, command->usage));
        print_roff("", description(command));
        for (const Option *option = command->options; option && option->name; option++) {
            print_roff(".TP\n.B\n", option_spelling(option));
            print_roff("", option->help);
        }
    }
    print_roff(".SH EXIT STATUS\n", exit_statuses);
    print_roff(".SH FILES\n", "Built jobs are cached in $XDG_CACHE_HOME/mapc, or else in ~/.cache/mapc.");
    print_roff(".SH SEE ALSO\n", "The manual, in share/doc/mapc under the folder where mapc is installed.");
}

static int help(const Arguments *arguments) {
    if (has_option(arguments, "man"))
        print_man_page();
    else if (arguments->operands.count > 0)
        print_command_help(command_named(arguments->operands.items[0]), stdout);
    else
        print_overview(stdout);
    return EXIT_DONE;
}

const Command help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "Show the commands, or the options of one",
    .options = (const Option[]){{"man", 0, NULL, "print the source of the man page"}, {0}},
    .most_operands = 1,
    .run = help,
};
