#include "talend/import.h"

#include "base/arena.h"
#include "compile.h"
#include "format/format.h"
#include "syntax/tokens.h"
#include "talend/draft.h"
#include "talend/repair.h"
#include <string.h>

static Findings findings_in(const Source *source) {
    Findings findings = {0};
    Tokens comments = scan_source(source, &(Diagnostics){0}).comments;
    FOR_EACH (comment, comments) {
        const char *text = span_text(comment.span), *colon = strstr(text, ": ");
        bool is_stub = has_prefix(text, "// UNCONVERTED ");
        if (!colon || !(is_stub || has_prefix(text, "// NOTE ")))
            continue;
        const char *name = strchr(text + strlen("// "), ' ') + 1;
        PUSH(findings, (Finding){is_stub, span_position(comment.span).line,
                                 pool_copy(name, (size_t)(colon - name)), colon + 2});
    }
    return findings;
}

static void finish(Conversion *conversion, const char *draft) {
    const char *text = repaired(conversion->path, draft);
    const char *formatted =
        format_job(source_of_text(conversion->path, text, strlen(text)), &(Diagnostics){0});
    conversion->text = formatted ? formatted : text;
    conversion->findings =
        findings_in(source_of_text(conversion->path, conversion->text, strlen(conversion->text)));
    conversion->is_whole = true;
    FOR_EACH (finding, conversion->findings)
        conversion->is_whole &= !finding.is_stub;
    if (!formatted && conversion->is_whole) {
        PUSH(conversion->findings,
             (Finding){true, 1, "job", "the converted job is too large or too deep for mapc"});
        conversion->is_whole = false;
    }
}

void convert_item(Importer *importer, Conversion *conversion, Bytes bytes) {
    const Element *root = read_job_document(bytes, &conversion->fault);
    if (root && children_named(root, "node").count > MAX_COMPONENTS)
        conversion->fault = pool_printf("a job may have at most %d components", MAX_COMPONENTS);
    if (!conversion->fault)
        finish(conversion, draft_of(importer, conversion, root, bytes.data));
}

/* The name comes from a zip or a folder, so it is made harmless, and distinct on any file system. */
static const char *free_path(Importer *importer, const ItemFile *file) {
    enum { MAX_NAME = 200 };
    const char *name = pool_printf("%.*s", MAX_NAME, plain_name(file->name));
    const char *path = pool_printf("%s/%s.map", importer->folder, name);
    for (int number = 2; name_table_get(&importer->paths, in_upper_case(path)); number++)
        path = pool_printf("%s/%s_%d.map", importer->folder, name, number);
    return path;
}

/* The job that is about to be replaced may have been finished by hand. */
static void keep_earlier_job(Conversion *conversion) {
    const char *copy = pool_printf("%s.old", conversion->path);
    for (int number = 2; file_exists(copy); number++)
        copy = pool_printf("%s.old%d", conversion->path, number);
    copy_file(conversion->path, copy);
    PUSH(conversion->findings,
         (Finding){false, 1, "job", pool_printf("the job that was here is kept as %s", copy)});
}

/* It may have been finished by hand. */
static void leave_existing_job(Conversion *conversion) {
    const Source *source = source_read(conversion->path);
    conversion->is_whole = source && check_source(source, &(Diagnostics){0});
    conversion->findings.count = 0;
    PUSH(conversion->findings,
         (Finding){!conversion->is_whole, 1, "job",
                   "another job of this name is left as it is; delete it to convert this one"});
}

static void keep_results(Conversion *conversion, const Conversion *made) {
    conversion->fault = copy_text(made->fault);
    conversion->is_whole = made->is_whole;
    conversion->is_finished = true;
    FOR_EACH (each, made->findings)
        PUSH(conversion->findings,
             (Finding){each.is_stub, each.line, copy_text(each.component), copy_text(each.cause)});
    FOR_EACH (each, made->params)
        PUSH(conversion->params, (OfferedParam){copy_text(each.name), copy_text(each.context),
                                                copy_text(each.type), copy_text(each.value)});
}

Conversion *import_job(Importer *importer, ItemFile *file, const char *path) {
    Conversion *earlier = name_table_get(&importer->by_file, file->path);
    if (earlier)
        return earlier;
    mc_arena *outer = pool_divert(NULL), scratch = {0};
    Conversion *conversion = NEW(Conversion);
    *conversion = (Conversion){.file = file, .path = path ? path : free_path(importer, file)};
    name_table_put(&importer->paths, in_upper_case(conversion->path), conversion);
    name_table_put(&importer->by_file, file->path, conversion);
    PUSH(importer->conversions, conversion);
    Conversion made = *conversion;
    pool_divert(&scratch); /* so that a project's memory does not grow with each job */
    convert_item(importer, &made, read_project_file(&importer->project, file->path));
    bool differs =
        made.text && has_content(made.path) && !same_text(read_whole_file(made.path).data, made.text);
    if (differs && path)
        keep_earlier_job(&made);
    if (differs && !path)
        leave_existing_job(&made);
    else if (made.text)
        write_text_file(made.path, made.text);
    pool_divert(NULL);
    keep_results(conversion, &made);
    mc_arena_free(&scratch);
    pool_divert(outer);
    return conversion;
}
