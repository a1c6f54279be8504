/* What a command of mapc declares, and what it may use. A command is a file that defines a Command,
   and a row in commands.c. Its --help, the man page and the completions all come from that. */
#ifndef MAPC_CLI_COMMAND_H
#define MAPC_CLI_COMMAND_H

#include "compile.h"
#include "support/failure.h"

typedef struct Option {
    const char *name;  /* without its dashes */
    char letter;       /* of its short form, or 0 */
    const char *value; /* what --help calls its value; NULL if it takes none */
    const char *help;
} Option;

typedef struct GivenOption {
    const char *name, *value;
} GivenOption;

typedef struct Arguments {
    const struct Command *command;
    Strings operands; /* with all that follows "--" */
    VECTOR(GivenOption) options;
} Arguments;

enum { ANY_NUMBER = -1 };

typedef struct Command {
    const char *name;
    const char *usage;     /* what follows the name, such as "JOB -o EXE" */
    const char *summary;   /* one line, for the list of commands */
    const char *details;   /* a paragraph for --help; may be NULL */
    const Option *options; /* ends with a zeroed row; may be NULL */
    int least_operands, most_operands;
    int (*run)(const Arguments *arguments); /* gives the exit status */
} Command;

extern const Command *const commands[]; /* ends with NULL */

/* These end the process after wrong usage, and parse_arguments after --help too. */
const Command *command_named(const char *name);
Arguments parse_arguments(const Command *command, int argc, char **argv);
const char *required_option(const Arguments *arguments, const char *name);
_Noreturn void fail_usage(const Command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

bool has_option(const Arguments *arguments, const char *name);
const char *option_value(const Arguments *arguments, const char *name); /* the last one given, or NULL */
Strings option_values(const Arguments *arguments, const char *name);

void print_command_help(const Command *command, FILE *out);
void print_overview(FILE *out);

/* These end the process if the file cannot be read or has errors, and print its warnings otherwise. */
const Source *load_source(const char *path);
struct Job *load_job(const char *path);
Program *load_program(const char *path);

/* Prints the diagnostics, and ends the process if any is an error. */
void stop_on_errors(const Diagnostics *diagnostics);

#endif
