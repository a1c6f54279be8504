/* The whole program: its parts in their template, and the description of the job that `main` passes on. */
#include "emit/emit.h"

#include "check/libraries.h"
#include "emit/emitter.h"
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <string.h>

static const char *string_list(Strings strings) {
    Strings items = {0};
    FOR_EACH (string, strings)
        PUSH(items, quoted(string));
    PUSH(items, "NULL");
    return pool_printf("(const char *const[]){%s}", join_strings(items, ", "));
}

static const char *source_hash(const Job *job) {
    struct sha256_ctx context;
    sha256_init(&context);
    FOR_EACH (source, job->sources)
        sha256_update(&context, source->size, (const uint8_t *)source->text);
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(&context, sizeof digest, digest);
    char *hex = pool_allocate(BASE16_ENCODE_LENGTH(sizeof digest) + 1);
    base16_encode_update(hex, sizeof digest, digest);
    return hex;
}

/* Help shows a spelling on one line. */
static const char *hint(const char *spelling) {
    if (!spelling)
        return quoted(NULL);
    Strings lines = {0};
    for (; *spelling; spelling += strspn(spelling, "\r\n \t")) {
        size_t size = strcspn(spelling, "\r\n");
        PUSH(lines, pool_copy(spelling, size));
        spelling += size;
    }
    return quoted(join_strings(lines, " "));
}

static void describe_endpoints(Emitter *e, Lines *lines, OperationKind kind, const char *role) {
    Strings rows = {0};
    FOR_EACH (step, e->job->steps)
        FOR_EACH (operation, step->operations) {
            const Endpoint *endpoint = operation->endpoint;
            if (operation->kind == kind)
                PUSH(rows,
                     pool_printf("{%s, %s, %s, %s},", quoted(endpoint->flow), quoted(endpoint->format->name),
                                 hint(endpoint->path_spelling), record_table(e, endpoint->record)));
        }
    if (rows.count == 0)
        return;
    add_line(lines, 1, ".%ss = (const mc_job_endpoint[]){", role);
    FOR_EACH (row, rows)
        add_line(lines, 2, "%s", row);
    add_line(lines, 1, "},");
    add_line(lines, 1, ".%s_count = %zu,", role, rows.count);
}

static void describe_params(Emitter *e, Lines *lines) {
    Job *job = e->job;
    if (job->context_names.count > 0)
        add_line(lines, 1, ".context_names = %s,", string_list(job->context_names));
    if (job->params.count == 0)
        return;
    Strings params = {0};
    FOR_EACH (param, job->params)
        PUSH(params, pool_printf("{%s}", hint(param.fallback_spelling)));
    add_line(lines, 1, ".context_record = %s,", record_table(e, job->context->type->record));
    add_line(lines, 1, ".context = &%s,", variable_name(e, job->context));
    add_line(lines, 1, ".params = (const mc_job_param[]){%s},", join_strings(params, ", "));
}

static void add_function(Emitter *e, Body *body, const char *head, const char *parameters) {
    e->body = body;
    end_function(e, NULL, NULL, head, parameters);
}

static void emit_entry(Emitter *e, Lines *description) {
    begin_function(e);
    Body *run = e->body;
    /* Whether there are patterns is known only afterwards. */
    bool *has_patterns = NEW(bool);
    PUSH(run->lines, (Line){.text = "prepare_patterns(task);", .read = has_patterns, .if_read = true});
    emit_statements(e, e->job->body);
    *has_patterns = e->preparation.lines.count > 0;
    run->uses_task |= *has_patterns;
    if (*has_patterns)
        add_function(e, &e->preparation, "void prepare_patterns", "mc_task *task");
    add_function(e, run, "void run_job", "mc_task *task");
    if (e->clean_up.lines.count > 0) {
        add_function(e, &e->clean_up, "void clean_up", "void");
        add_line(description, 1, ".clean_up = clean_up,");
    }
}

static const char *part(Lines *lines, const char *title) {
    blank_line(lines);
    return lines->count ? pool_printf("// ---- %s ----\n\n%s", title, render_lines(*lines)) : "";
}

/* A variable must not hide a function of the C library that generated code calls, such as floor. */
static void reserve_names(Emitter *e) {
    static const char *const own_names[] = {"this_job",         "run_job", "clean_up",
                                            "prepare_patterns", "fmod",    "fmodf"};
    for (size_t i = 0; i < sizeof own_names / sizeof own_names[0]; i++)
        global_name(e, "%s", own_names[i]);
    for (const BuiltinGroup *const *group = builtin_groups; *group; group++)
        for (const Builtin *row = (*group)->rows; row < (*group)->rows + (*group)->count; row++)
            name_table_put(&e->global_names, row->c_name, row);
}

Emitted emit_job(Job *job) {
    Emitter emitter = {.job = job}, *e = &emitter;
    reserve_names(e);
    Lines description = {0}, includes = {0};
    if (job->params.count > 0)
        variable_name(e, job->context);
    emit_entry(e, &description);
    describe_params(e, &description);
    describe_endpoints(e, &description, OPERATION_READ, "input");
    describe_endpoints(e, &description, OPERATION_WRITE, "output");
    if (job->shard_obstacle)
        add_line(&description, 1, ".shard_obstacle = %s,", quoted(job->shard_obstacle));
    Strings libraries = libraries_behind(e->headers.names);
    add_line(&description, 1, ".libraries = %s,", string_list(library_credits(libraries)));
    if (e->needs_iconv)
        PUSH(libraries, ICONV_MODULES);
    FOR_EACH (header, e->headers.names)
        add_line(&includes, 0, "#include <%s>", header);

    const char *slots[] = {
        "title",       comment_text(job->name),
        "name",        quoted(job->name),
        "version",     MAPC_VERSION,
        "source_hash", source_hash(job),
        "includes",    render_lines(includes),
        "structs",     part(&e->types, "Rows"),
        "tables",      part(&e->tables, "The same rows, described for the formats and flows"),
        "globals",     part(&e->globals, "What outlives a row"),
        "functions",   part(&e->functions, "The job"),
        "description", render_lines(description),
        NULL};
    return (Emitted){fill_template("job.c.in", slots), libraries, e->extern_files.names};
}
