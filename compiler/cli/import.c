#include "talend/import.h"
#include "cli/command.h"
#include "support/text.h"
#include "talend/summary.h"

#include <stdlib.h>
#include <string.h>

static void print_findings(const Conversion *conversion, bool stubs) {
    FOR_EACH (finding, conversion->findings)
        if (finding.is_stub == stubs)
            fprintf(stderr, "%s:%d: %s: %s: %s\n", conversion->path, finding.line, stubs ? "error" : "note",
                    finding.component, finding.cause);
}

static ExitStatus status_of(const Importer *importer) {
    FOR_EACH (conversion, importer->conversions)
        if (!conversion->is_whole)
            return EXIT_FAULT;
    return EXIT_DONE;
}

static ExitStatus import_file(const char *path, const char *output) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        fail_on_file("read", path);
    const char *full = copy_text(resolved);
    free(resolved);
    refuse_foreign_file(output, "// Converted from the Talend job ", "a converted job");
    Importer importer = {.project = project_around(full), .folder = folder_of(output)};
    name_table_put(&importer.paths, in_upper_case(pool_printf("./%s", output)), output);
    const Conversion *job = import_job(&importer, item_file(full), output);
    if (job->fault)
        fail(EXIT_FAULT, "%s: %s", path, job->fault);
    for (int stubs = 1; stubs >= 0; stubs--)
        FOR_EACH (conversion, importer.conversions)
            print_findings(conversion, stubs);
    return status_of(&importer);
}

static ExitStatus import_project(const char *path, const char *folder) {
    const char *summary = pool_printf("%s/summary.txt", folder);
    refuse_foreign_file(summary, " jobs converted whole.", "the summary of an import");
    Importer importer = {.project = open_project(path), .folder = folder};
    ItemFiles jobs = newest_jobs(&importer.project);
    if (jobs.count == 0)
        fail(EXIT_FAULT, "%s holds no Talend job: no .item file in it has the root <ProcessType>", path);
    FOR_EACH (job, jobs)
        import_job(&importer, job, NULL);
    close_project(&importer.project);
    write_text_file(summary, pool_printf("%s%s", summary_of_causes(&importer), summary_of_jobs(&importer)));
    printf("%s\nEach job is listed in %s\n", summary_of_causes(&importer), summary);
    return status_of(&importer);
}

static int import(const Arguments *arguments) {
    const char *path = arguments->operands.items[0], *output = required_option(arguments, "output");
    bool is_project = file_exists(pool_printf("%s/.", path)) || is_zip_file(path);
    return (int)(is_project ? import_project : import_file)(path, output);
}

const Command import_command = {
    .name = "import",
    .usage = "FILE.item -o JOB | PROJECT -o FOLDER",
    .summary = "Convert a Talend job, a project folder or an exported zip",
    .details =
        "What cannot be converted stays in the job as a stub that does not compile, and the exit status is "
        "then 1. Jobs that a job runs are written beside it. A project also gets a summary.txt.",
    .options =
        (const Option[]){{"output", 'o', "PATH", "the job to write, or the folder for a project's jobs"},
                         {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = import,
};
