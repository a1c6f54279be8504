#include "talend/draft.h"

#include "syntax/tokens.h"
#include "talend/components/converters.h"
#include "talend/components/database/database.h"
#include <string.h>

static const char *listed(const char *heading, Strings names) {
    enum { NAMES_ON_A_LINE = 4 };
    Strings lines = {0};
    for (size_t i = 0; i < names.count; i += NAMES_ON_A_LINE) {
        size_t count = names.count - i < NAMES_ON_A_LINE ? names.count - i : NAMES_ON_A_LINE;
        PUSH(lines, join_strings((Strings){names.items + i, count, 0}, ", "));
    }
    return names.count ? pool_printf("// %s: %s\n", heading, join_strings(lines, ",\n//   ")) : "";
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
        claim_name(&im->names, name);
    FOR_EACH (name, im->item.variables.names)
        claim_name(&im->param_names, name);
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

const char *draft_of(Importer *importer, Conversion *conversion, const Element *root, const char *text) {
    Import first = {.importer = importer, .conversion = conversion, .item_text = text}, second = first;
    const char *draft = converted_text(&first, root);
    conversion->params = first.offered;
    if (first.escaped.names.count == 0)
        return draft;
    second.first_pass = &first;
    draft = converted_text(&second, root);
    conversion->params = second.offered;
    return draft;
}
