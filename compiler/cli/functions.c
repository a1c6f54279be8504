/* The table of built-in functions, shown as a list and as the manual's page. */
#include "cli/command.h"

#include "check/builtins.h"
#include <string.h>

/* What the checker handles itself, since it fits values of many types. */
static const Builtin generic_rows[] = {
    {"Relational.ISNULL(value: T?): bool", NULL, 0, "The same as `value == null`. Empty text is not null.",
     "Relational.ISNULL(\"\")", "false"},
    {"T.equals(other: T?): bool", NULL, 0, "The same as `==`, so null equals null.", "\"a\".equals(\"A\")",
     "false"},
    {"Objects.isNull(value: T?): bool", NULL, 0, "The same as `value == null`.", "Objects.isNull(0)",
     "false"},
    {"Objects.equals(a: T?, b: T?): bool", NULL, 0, "The same as `a == b`.", "Objects.equals(1, 1L)", "true"},
    {"T.toString(): string", NULL, 0, "The plain text of a scalar.", "(1 + 2).toString().length()", "1"},
    {"String.valueOf(value: T): string", NULL, 0, "The same as `value.toString()`.", "String.valueOf(12.50)",
     "12.5"},
    {"[T].size(): int", NULL, 0, "The number of items, as is `.length`.", "[4, 5].size()", "2"},
    {"[T].isEmpty(): bool", NULL, 0, "Whether there is no item.", "[4, 5].isEmpty()", "false"},
    {"[T].get(index: int): T", NULL, 0, "The same as `list[index]`, counting from 0.", "[4, 5].get(1)", "5"},
    {"[T].contains(item: T): bool", NULL, 0, "The same as `item in list`.", "[4, 5].contains(4)", "true"},
};

static const BuiltinGroup generic_group = {"Any value or list", NULL, generic_rows,
                                           sizeof generic_rows / sizeof *generic_rows};

static const char introduction[] =
    "# Functions\n\n"
    "`mapc functions --markdown` makes this page, and `mapc functions WORD` searches it. Every example runs "
    "as a test.\n\n"
    "- `string.trim()` is a method, called as `row.name.trim()`.\n"
    "- A null argument gives null, unless the parameter is a `T?` or `any`.\n"
    "- `any` is a scalar of any type, and `T...` any number of arguments. A `regex`, `datepattern` or "
    "`daypattern` is\n"
    "  text; a literal one is checked at compile time.\n"
    "- A `rounding` is a `RoundingMode` or a `MathContext`.\n"
    "- Lengths and indexes count code points. A Java `char` is a string of one character.\n"
    "- A call that would repeat, pad, replace, format or encode its way past 256 MiB is a row error.\n"
    "- Other pages have the [aggregates](flows.md#aggregates), [`parse`, `isValid` and "
    "`violations`](trees.md),\n"
    "  [`files` and `temporaryFolder`](files.md#actions-on-files), and the [actions](steps.md).\n"
    "- [Differences from Talend](talend-differences.md) lists where a result is not Talend's.\n";

static bool is_wanted(const BuiltinGroup *group, const Builtin *row, const char *word) {
    return strcasestr(row->signature, word) || strcasestr(row->summary, word) ||
           strcasestr(group->title, word);
}

static void print_cell(const char *quote, const char *text) {
    printf("| %s", quote);
    for (; *text; text++)
        printf("%s%c", *text == '|' ? "\\" : "", *text);
    printf("%s ", quote);
}

static void print_row(const Builtin *row, bool markdown) {
    if (!markdown) {
        printf("  %s\n      %s\n      %s  ->  %s\n", row->signature, row->summary, row->example, row->result);
        return;
    }
    print_cell("`", row->signature);
    print_cell("", row->summary);
    print_cell("`", row->example);
    print_cell(*row->result ? "`" : "", row->result);
    puts("|");
}

/* Gives the number of rows that it printed. */
static size_t print_group(const BuiltinGroup *group, const char *word, bool markdown) {
    size_t printed = 0;
    for (const Builtin *row = group->rows; row < group->rows + group->count; row++) {
        if (!is_wanted(group, row, word))
            continue;
        if (printed++ == 0)
            printf(markdown ? "\n## %s\n\n| Function | Gives | Example | Result |\n|---|---|---|---|\n"
                            : "%s\n",
                   group->title);
        print_row(row, markdown);
    }
    return printed;
}

static int functions(const Arguments *arguments) {
    const char *word = arguments->operands.count > 0 ? arguments->operands.items[0] : "";
    bool markdown = has_option(arguments, "markdown");
    if (markdown && !*word)
        fputs(introduction, stdout);
    size_t printed = print_group(&generic_group, word, markdown);
    for (const BuiltinGroup *const *group = builtin_groups; *group; group++)
        printed += print_group(*group, word, markdown);
    if (printed > 0)
        return EXIT_DONE;
    const char *replacement = builtin_replacement(word);
    fail(EXIT_FAULT, "no function has '%s' in its name or description%s%s", word, replacement ? "; use " : "",
         replacement ? replacement : "");
}

const Command functions_command = {
    .name = "functions",
    .usage = "[WORD] [--markdown]",
    .summary = "List the built-in functions, with an example of each",
    .details =
        "With a word, only those that have it in their signature, description or group, in any letter case.",
    .options = (const Option[]){{"markdown", 0, NULL, "print tables in Markdown, as in the manual"}, {0}},
    .most_operands = 1,
    .run = functions,
};
