#include "report/report.h"
#include "cli/command.h"
#include "support/files.h"

static int report(const Arguments *arguments) {
    const char *output = required_option(arguments, "output"), *statistics = option_value(arguments, "stats");
    const Program *program = load_program(arguments->operands.items[0]);
    refuse_foreign_file(output, "<title>mapc report</title>", "a report");
    Lineage *lineage = trace_job(program->job);
    write_text_file(
        output, report_page(lineage, program->c_text, statistics ? read_counts(lineage, statistics) : NULL));
    return EXIT_DONE;
}

const Command report_command = {
    .name = "report",
    .usage = "JOB -o FILE.html [--stats FILE]",
    .summary = "Draw a job's flows, mappings and lineage on one HTML page",
    .details = "The page needs no network and no other file. It holds the job's text and its C, but no data.",
    .options = (const Option[]){{"output", 'o', "FILE", "where to write the page"},
                                {"stats", 0, "FILE", "show the row counts that a run wrote with --stats"},
                                {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = report,
};
