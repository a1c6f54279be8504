/* A command's options and operands. */
#include "cli/command.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long gives for an operand, and for the first option that has no letter. */
enum { OPERAND = 1, FIRST_LONG_OPTION = 256 };

void fail_usage(const Command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = pool_vprintf(format, arguments);
    va_end(arguments);
    fail(EXIT_USAGE, "%s\nUsage: mapc %s %s\nTry 'mapc %s --help'.", message, command->name, command->usage,
         command->name);
}

typedef struct OptionTable {
    const char *letters;
    VECTOR(struct option) rows;
} OptionTable;

static OptionTable option_table(const Command *command) {
    OptionTable table = {.letters = "-:h"};
    PUSH(table.rows, {"help", no_argument, NULL, 'h'});
    for (const Option *option = command->options; option && option->name; option++) {
        int code = option->letter ? option->letter : FIRST_LONG_OPTION + (int)table.rows.count;
        PUSH(table.rows, {option->name, option->value ? required_argument : no_argument, NULL, code});
        if (option->letter)
            table.letters = pool_printf("%s%c%s", table.letters, option->letter, option->value ? ":" : "");
    }
    PUSH(table.rows, {0});
    return table;
}

_Noreturn static void fail_on_option(const Command *command, const char *word) {
    Strings names = {0};
    for (const Option *option = command->options; option && option->name; option++)
        PUSH(names, pool_printf("--%s", option->name));
    const char *hint = suggestion(word, names);
    if (!*hint && strstr(command->usage, "[--"))
        hint = "; if it is not meant for mapc itself, put -- before it";
    fail_usage(command, "unknown option '%s'%s", word, hint);
}

static void check_operands(const Arguments *arguments) {
    const Command *command = arguments->command;
    int count = (int)arguments->operands.count;
    if (count < command->least_operands)
        fail_usage(command, "an argument is missing");
    if (command->most_operands != ANY_NUMBER && count > command->most_operands)
        fail_usage(command, "unexpected argument '%s'", arguments->operands.items[command->most_operands]);
}

Arguments parse_arguments(const Command *command, int argc, char **argv) {
    Arguments arguments = {.command = command};
    OptionTable table = option_table(command);
    for (int code, word = 1; (code = getopt_long(argc, argv, table.letters, table.rows.items, NULL)) != -1;
         word = optind) {
        if (code == 'h') {
            print_command_help(command, stdout);
            exit(EXIT_DONE);
        }
        if (code == '?')
            fail_on_option(command, argv[word]);
        if (code == ':' || (code != OPERAND && optarg && !*optarg))
            fail_usage(command, "%s needs a value", argv[word]);
        if (code == OPERAND)
            PUSH(arguments.operands, optarg);
        FOR_EACH (row, table.rows)
            if (row.val == code)
                PUSH(arguments.options, {row.name, optarg ? optarg : ""});
    }
    while (optind < argc)
        PUSH(arguments.operands, argv[optind++]);
    check_operands(&arguments);
    return arguments;
}

Strings option_values(const Arguments *arguments, const char *name) {
    Strings values = {0};
    FOR_EACH (option, arguments->options)
        if (strcmp(option.name, name) == 0)
            PUSH(values, option.value);
    return values;
}

const char *option_value(const Arguments *arguments, const char *name) {
    Strings values = option_values(arguments, name);
    return values.count > 0 ? values.items[values.count - 1] : NULL;
}

bool has_option(const Arguments *arguments, const char *name) {
    return option_value(arguments, name) != NULL;
}

const char *required_option(const Arguments *arguments, const char *name) {
    const char *value = option_value(arguments, name);
    if (!value)
        fail_usage(arguments->command, "--%s is missing", name);
    return value;
}
