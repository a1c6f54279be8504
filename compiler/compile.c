#include "compile.h"

#include "emit/emit.h"
#include "plan/plan.h"
#include "support/text.h"
#include <string.h>

static Job *planned(Job *job, Diagnostics *diagnostics) {
    if (diagnostics->error_count == 0)
        plan_job(job, diagnostics);
    return diagnostics->error_count == 0 ? job : NULL;
}

static Program *emitted(Job *job) {
    if (!job)
        return NULL;
    Emitted c = emit_job(job);
    Program *program = NEW(Program);
    *program = (Program){.name = job->name, .job = job, .c_text = c.c_text, .libraries = c.libraries};
    FOR_EACH (file, c.extern_files)
        PUSH(*(has_prefix(file, "-l") ? &program->extern_flags : &program->extern_files), file);
    FOR_EACH (source, job->sources)
        PUSH(program->source_files, source->path);
    return program;
}

Job *check_source(const Source *source, Diagnostics *diagnostics) {
    return planned(check_job(source, diagnostics), diagnostics);
}

Program *compile_job(const Source *source, Diagnostics *diagnostics) {
    return emitted(check_source(source, diagnostics));
}

Program *compile_evaluation(const Source *expression, const Source *job, Strings settings,
                            Diagnostics *diagnostics) {
    return emitted(planned(check_evaluation(expression, job, settings, diagnostics), diagnostics));
}

Program *compile_test(const Source *source, size_t test, Diagnostics *diagnostics) {
    return emitted(planned(check_test(source, test, diagnostics), diagnostics));
}

Program *compile_preview(const Source *source, int rows, Diagnostics *diagnostics) {
    return emitted(planned(check_preview(source, rows, diagnostics), diagnostics));
}
