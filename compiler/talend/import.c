/* One job from start to end: reads it, converts it, has it mended and laid out, and lists its findings. */
#include "talend/components/converters.h"

#include "base/arena.h"
#include "compile.h"
#include "format/format.h"
#include "syntax/tokens.h"
#include <string.h>

enum { MAX_COMPONENTS = 2000 };

static const char *what_it_is(Bytes bytes, const Element *root, const char *fault) {
    if (bytes.size == 0)
        return "it is empty";
    if (!root && strstr(bytes.data, "package routines"))
        return "it is a routine, in Java; a job that calls it takes it in";
    if (!root)
        return pool_printf(strchr(bytes.data, '<') ? "it is not well-formed XML (%s)" : "it is not XML (%s)",
                           fault);
    if (children_named(root, "Property").count > 0)
        return "it holds the properties of an item; import the .item file beside it";
    static const char *const kinds[][2] = {
        {"ContextType contextParameter", "a group of context variables"},
        {"*Connection", "saved metadata of a file or a database"},
        {"JobletProcess", "a joblet"},
        {"Project", "the settings of a project; import its folder"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (has_word(kinds[i][0], root->name) ||
            (root->children.count && has_word(kinds[i][0], root->children.items[0]->name)))
            return pool_printf("it is %s", kinds[i][1]);
    return pool_printf("it is XML with the root <%s>, and a job has <ProcessType>", root->name);
}

static const char *listed(const char *heading, Strings names) {
    enum { NAMES_ON_A_LINE = 4 };
    Strings parts = {0};
    FOR_EACH (name, names)
        PUSH(parts, pool_printf("%s%s",
                                !name_index                    ? ""
                                : name_index % NAMES_ON_A_LINE ? ", "
                                                               : ",\n//   ",
                                name));
    return names.count ? pool_printf("// %s: %s\n", heading, join_strings(parts, "")) : "";
}

/* Every component is accounted for: here, or above its statements. */
static const char *heading(Import *im) {
    Strings silent = {0}, unreached = {0}, deactivated = {0};
    FOR_EACH (c, im->item.components)
        if (!name_table_get(&im->spoken, c->name))
            PUSH(*(c->converted ? &silent : &unreached), c->name);
    if (unreached.count > 0)
        remark(im, "components that Talend never runs are left out, with their settings and expressions");
    FOR_EACH (c, im->item.deactivated)
        PUSH(deactivated, c->name);
    return pool_printf("// Converted from the Talend job %s.\n%s%s%s%s\n",
                       on_one_line(im->conversion->file->name), listed("Need no statement", silent),
                       listed("Never run by Talend", unreached), listed("Deactivated", deactivated),
                       take_remarks(im));
}

static void check_job_settings(Import *im) {
    const char *type = attribute(im->item.root, "jobType");
    Component *options = im->item.options;
    if (*type && !same_text(type, "Standard"))
        refuse(im, "this is a job of the type %s, and not a standard one", plain_name(type));
    if (is_on(options, "MULTI_THREAD_EXECATION"))
        remark(im, "Talend runs the subjobs at once, and mapc one after another");
    if ((is_on(options, "ON_DATABASE_FLAG") || is_on(options, "ON_FILES_FLAG")) &&
        (is_on(options, "ON_STATCATCHER_FLAG") || is_on(options, "ON_LOGCATCHER_FLAG") ||
         is_on(options, "ON_METERCATCHER_FLAG")))
        remark(im, "Talend's Stats & Logs are not kept; run the job with --stats");
    if (im->reads_clock)
        remark(im, "the clock is read in UTC; add a timezone line for the zone of the Talend server");
    remark_on_commits(im);
}

/* A job of one step needs no braces around it. */
static const char *without_sole_step(const char *body) {
    const char *opening = "\nstep {\n";
    bool is_sole = has_prefix(body, opening) && !strstr(body + 1, opening) && has_suffix(body, "\n}\n");
    Tokens tokens = scan_source(source_of_text("", body, strlen(body)), &(Diagnostics){0}).tokens;
    int depth = 0;
    for (size_t i = 1; is_sole && i + 2 < tokens.count; i++)
        is_sole = (depth += bracket_step(tokens.items[i].kind)) > 0;
    return is_sole ? pool_copy(body + strlen(opening), strlen(body) - strlen(opening) - 2) : body;
}

static void reserve_names(Import *im) {
    Strings names = split_text(
        "context error globalMap Var r java routines print fail copy move delete zip unzip execute files "
        "range parse count sum avg min max first last join list any all " STUB_CALL,
        " ");
    FOR_EACH (name, names)
        name_table_put(&im->names, name, name);
    Elements variables = context_variables(im);
    FOR_EACH (variable, variables)
        name_table_put(&im->names, pool_printf("context.%s", attribute(variable, "name")), "");
    add_alias(im, "jobName", as_literal(im->conversion->file->name));
    add_alias(im, "jobVersion",
              pool_printf("\"%ld.%ld\"", im->conversion->file->major, im->conversion->file->minor));
}

static const char *global_reads_in(const char *text) {
    enum { LONGEST_KEY = 200 };
    Strings reads = {0};
    for (; (text = strstr(text, "globalMap")); text++)
        PUSH(reads, pool_copy(text, strnlen(text, LONGEST_KEY)));
    return join_strings(reads, "\n");
}

static const char *converted_text(Import *im, const Element *root) {
    im->item = read_item(root);
    im->global_reads = global_reads_in(im->item_text);
    im->budget = 4 * MAX_COMPONENTS;
    im->component = im->item.options;
    FOR_EACH (c, im->item.components)
        c->type = type_of_component(c);
    reserve_names(im);
    enter_block(im);
    convert_subjobs(im);
    im->component = im->item.options;
    check_job_settings(im);
    const char *top = heading(im), *connections = join_strings(im->connection_lines, "");
    const char *functions = join_strings(im->function_lines, ""),
               *body = without_sole_step(join_strings(im->block->lines, ""));
    body = pool_printf("%s%s", join_strings(im->opening_lines, ""), body);
    if (im->is_timed)
        body = pool_printf("globalMap.put(\"job_STARTTIME\", System.currentTimeMillis());\n%s", body);
    const char *params = context_declarations(im, pool_printf("%s%s%s", connections, functions, body));
    return pool_printf("%s%s\n%s%s\n%s%s", top, params, join_strings(im->schema_lines, ""), connections,
                       functions, body);
}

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
    const char *fault = NULL;
    const Element *root = read_document(bytes, &fault);
    if (!root || !same_text(root->name, "ProcessType")) {
        conversion->fault = pool_printf("this is not a Talend job: %s", what_it_is(bytes, root, fault));
        return;
    }
    if (children_named(root, "node").count > MAX_COMPONENTS) {
        conversion->fault = pool_printf("a job may have at most %d components", MAX_COMPONENTS);
        return;
    }
    Import first = {.importer = importer, .conversion = conversion, .item_text = bytes.data}, second = first;
    const char *draft = converted_text(&first, root);
    second.first_pass = &first;
    if (first.escaped.names.count > 0)
        draft = converted_text(&second, root);
    conversion->params = offered_params(first.escaped.names.count > 0 ? &second : &first);
    finish(conversion, draft);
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
    FOR_EACH (earlier, importer->conversions)
        if (same_text(earlier->file->path, file->path))
            return earlier;
    mc_arena *outer = pool_divert(NULL), scratch = {0};
    Conversion *conversion = NEW(Conversion);
    *conversion = (Conversion){.file = file, .path = path ? path : free_path(importer, file)};
    name_table_put(&importer->paths, in_upper_case(conversion->path), conversion);
    PUSH(importer->conversions, conversion);
    Conversion made = *conversion;
    pool_divert(&scratch); /* so that a project's memory does not grow with each job */
    convert_item(importer, &made, read_project_file(&importer->project, file->path));
    if (made.text && !path && file_exists(made.path) &&
        !same_text(read_whole_file(made.path).data, made.text))
        leave_existing_job(&made);
    else if (made.text)
        write_text_file(made.path, made.text);
    pool_divert(NULL);
    keep_results(conversion, &made);
    mc_arena_free(&scratch);
    pool_divert(outer);
    return conversion;
}
