#include "infer/infer.h"
#include "cli/command.h"
#include "support/files.h"
#include <string.h>

static int infer(const Arguments *arguments) {
    const char *separator = option_value(arguments, "separator");
    bool has_header = has_option(arguments, "header"), has_none = has_option(arguments, "no-header");
    if (has_header && has_none)
        fail_usage(arguments->command, "--header and --no-header contradict each other");
    Sample sample = {
        .path = arguments->operands.items[0],
        .format = option_value(arguments, "format"),
        .encoding = option_value(arguments, "encoding"),
        .separator = separator && strcmp(separator, "\\t") == 0 ? "\t" : separator,
        .record = option_value(arguments, "record"),
        .sheet = option_value(arguments, "sheet"),
        .table = option_value(arguments, "table"),
        .header = has_header ? HEADER_PRESENT
                  : has_none ? HEADER_ABSENT
                             : HEADER_GUESSED,
    };
    write_text_file("-", infer_job(&sample));
    return EXIT_DONE;
}

const Command infer_command = {
    .name = "infer",
    .usage = "FILE | DATABASE --table NAME",
    .summary = "Print a starter job with a schema that fits a sample",
    .details =
        "It reads all of a CSV, Excel, JSON, JSON Lines, XML, X12 or EDIFACT file, an XSD, or a database's "
        "table. The job runs as it stands, and passes the rows to standard output.",
    .options = (const Option[]){{"format", 0, "NAME", "csv, xlsx, json, jsonl, xml, xsd, x12 or edifact"},
                                {"encoding", 0, "NAME", "the file's encoding, such as windows-1252"},
                                {"separator", 0, "TEXT", "the separator of a CSV file; \\t is a tab"},
                                {"header", 0, NULL, "the table has a header, whatever it looks like"},
                                {"no-header", 0, NULL, "the table has none"},
                                {"record", 0, "PATH",
                                 "where the records are in JSON, XML or an XSD; / is the whole document"},
                                {"sheet", 0, "NAME", "one sheet of a workbook, and not all"},
                                {"table", 0, "NAME", "the table of a database, perhaps as SCHEMA.NAME"},
                                {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = infer,
};
