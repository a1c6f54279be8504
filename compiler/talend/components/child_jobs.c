/* tRunJob. The child is converted too, and written beside its parent. */
#include "talend/components/converters.h"

#include <string.h>

static const Conversion *child_of(Import *im, Component *c) {
    Strings id = split_text(setting(c, "PROCESS:PROCESS_TYPE_PROCESS"), ":"),
            name = split_text(setting(c, "PROCESS"), ":");
    ItemFile *file =
        find_job(&im->importer->project, im->conversion->file, name.items[name.count - 1],
                 id.items[id.count - 1], setting_or(c, "PROCESS:PROCESS_TYPE_VERSION", "Latest"));
    const Conversion *child = file ? import_job(im->importer, file, NULL) : NULL;
    if (child && child->is_whole)
        return child;
    refuse_code(im,
                !child               ? "the job that it runs is not in the project"
                : child->is_finished ? "the job that it runs is not converted whole"
                                     : "the job runs itself",
                setting(c, "PROCESS"));
    return NULL;
}

static const char *as_param_value(Import *im, Column column, const char *java) {
    const char *text = java_text(java);
    if (text && *text && names_secret(column.name))
        return declare_param(im, column.name, "secret", NULL);
    const char *constant = text && !is_private_text(text) ? constant_of(im, column, text) : NULL;
    if (constant)
        return constant;
    return same_text(column.type, "string") && !has_prefix(java, "context.")
               ? java_concatenation(im, TEXTS("\"\"", java), false)
               : java_value(im, java);
}

/* Later sources of a value replace earlier ones, as in Talend. */
static const char *argument_for(Import *im, Component *c, OfferedParam param) {
    const char *value = param.value;
    if (is_on(c, "TRANSMIT_WHOLE_CONTEXT") && name_table_get(&im->item.variables, param.name))
        value = pool_printf("context.%s", as_column(param.name));
    TableRows given = table_setting(c, "CONTEXTPARAMS");
    FOR_EACH (row, given)
        if (same_text(cell(row, "PARAM_NAME_COLUMN"), param.name))
            value = as_param_value(im, plain_column(param.name, param.type), cell(row, "PARAM_VALUE_COLUMN"));
    return value;
}

/* A param that must be given, and that Talend does not pass, becomes one of this job. */
static Strings arguments_for(Import *im, Component *c, const Conversion *child) {
    const char *context = setting_or(c, "PROCESS:PROCESS_TYPE_CONTEXT", "Default");
    NameTable passed = {0};
    bool has_context = false;
    FOR_EACH (param, child->params)
        has_context |= same_text(param.context, context);
    Strings arguments = {0};
    FOR_EACH (param, child->params) {
        if (name_table_get(&passed, param.name) ||
            (param.context && has_context && !same_text(param.context, context)))
            continue;
        param.value = has_context ? param.value : NULL;
        const char *value =
            param.context
                ? argument_for(im, c, param)
                : shared_param(im, pool_printf("%s_%s", child->file->name, param.name), param.type, NULL);
        if (value) {
            name_table_put(&passed, param.name, value);
            PUSH(arguments, pool_printf("%s: %s", as_column(param.name), value));
        }
    }
    return arguments;
}

void convert_child_job(Import *im, Component *c) {
    bool dies = switch_or(c, "DIE_ON_CHILD_ERROR", true);
    const Conversion *child = child_of(im, c);
    if (!child)
        return;
    Strings texts = arguments_for(im, c, child);
    const char *slash = strrchr(child->path, '/');
    const char *run = pool_printf("run %s%s;", as_literal(slash ? slash + 1 : child->path),
                                  texts.count ? call_of("", texts) : "");
    im->files_written++;
    say(im, dies ? "%s" : "try {\n%s\n} catch {\nprint(error.message);\n}", run);
}
