#include "check/job.h"
#include "cli/command.h"
#include "toolchain/build.h"
#include "toolchain/process.h"
#include <string.h>

static bool passes(const Source *source, size_t index) {
    Diagnostics diagnostics = {0};
    const Program *program = compile_test(source, index, &diagnostics);
    if (!program)
        stop_on_errors(&diagnostics);
    Strings line = {0};
    PUSH(line, build_cached(program, (BuildOptions){0}));
    return run_tool(line);
}

static int test(const Arguments *arguments) {
    const Job *job = load_job(arguments->operands.items[0]);
    const char *wanted = option_value(arguments, "only");
    size_t counts[2] = {0, 0};
    FOR_EACH (name, job->tests) {
        if (wanted && !strstr(name, wanted))
            continue;
        bool passed = passes(job->source, name_index);
        printf("%s %s\n", passed ? "ok    " : "FAILED", name);
        fflush(stdout);
        counts[passed]++;
    }
    if (counts[false] + counts[true] == 0)
        fail(EXIT_FAULT, "%s has no %stest", job->source->path, wanted ? "such " : "");
    printf("%zu passed, %zu failed\n", counts[true], counts[false]);
    return counts[false] > 0 ? EXIT_FAULT : EXIT_DONE;
}

const Command test_command = {
    .name = "test",
    .usage = "[--only WORDS] JOB",
    .summary = "Run a job's test blocks",
    .details = "Each test gives rows to the job's inputs and says which rows its flows must have. No file or "
               "database is touched.",
    .options = (const Option[]){{"only", 0, "WORDS", "run the tests whose name holds these words"}, {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = test,
};
