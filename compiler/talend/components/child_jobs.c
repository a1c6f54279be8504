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
                !child                        ? "the job that it runs is not in the project"
                : child->text || child->fault ? "the job that it runs is not converted whole"
                                              : "the job runs itself",
                setting(c, "PROCESS"));
    return NULL;
}

static const char *as_param_value(Import *im, const Element *variable, const char *java) {
    Column column = read_column(variable);
    const char *text = java_text(java);
    if (text && *text && names_secret(column.name))
        return declare_param(im, column.name, "secret", NULL);
    const char *constant = text && !holds_credentials(text) ? constant_of(im, column, text) : NULL;
    if (constant)
        return constant;
    return same_text(column.type, "string") && !has_prefix(java, "context.")
               ? java_concatenation(im, TEXTS("\"\"", java), false)
               : java_value(im, java);
}

static const Element *variable_named(Elements variables, const char *name) {
    FOR_EACH (variable, variables)
        if (same_text(attribute(variable, "name"), name))
            return variable;
    return NULL;
}

/* Later sources of a value replace earlier ones, as in Talend. */
static NameTable arguments_for(Import *im, Component *c, Import *child) {
    NameTable arguments = {0};
    Elements usual = context_variables(child, NULL), own = context_variables(im, NULL);
    Elements chosen = context_variables(child, setting_or(c, "PROCESS:PROCESS_TYPE_CONTEXT", "Default"));
    FOR_EACH (variable, chosen) {
        const Element *fallback = variable_named(usual, attribute(variable, "name"));
        const char *value = context_value(child, variable);
        if (fallback && value && !same_text(value, context_value(child, fallback)))
            name_table_put(&arguments, attribute(variable, "name"), value);
    }
    FOR_EACH (variable, own) {
        const char *name = attribute(variable, "name");
        if (is_on(c, "TRANSMIT_WHOLE_CONTEXT") && variable_named(usual, name))
            name_table_put(&arguments, name, pool_printf("context.%s", as_column(name)));
    }
    TableRows given = table_setting(c, "CONTEXTPARAMS");
    FOR_EACH (row, given) {
        const Element *variable = variable_named(usual, cell(row, "PARAM_NAME_COLUMN"));
        if (variable)
            name_table_put(&arguments, attribute(variable, "name"),
                           as_param_value(im, variable, cell(row, "PARAM_VALUE_COLUMN")));
    }
    return arguments;
}

void convert_child_job(Import *im, Component *c) {
    setting(c, "TRANSMIT_WHOLE_CONTEXT");
    table_setting(c, "CONTEXTPARAMS");
    bool dies = switch_or(c, "DIE_ON_CHILD_ERROR", true);
    const Conversion *child = child_of(im, c);
    if (!child)
        return;
    Import settings = *child->import;
    NameTable arguments = arguments_for(im, c, &settings);
    FOR_EACH (name, settings.required.names) {
        const char *key = pool_printf("%s_%s", child->file->name, name);
        if (!name_table_get(&arguments, name))
            name_table_put(&arguments, name,
                           shared_param(im, key, name_table_get(&settings.required, name), NULL));
    }
    Strings texts = {0};
    FOR_EACH (name, arguments.names)
        PUSH(texts, pool_printf("%s: %s", as_column(name), (const char *)name_table_get(&arguments, name)));
    const char *slash = strrchr(child->path, '/');
    const char *run = pool_printf("run %s%s;", as_literal(slash ? slash + 1 : child->path),
                                  texts.count ? call_of("", texts) : "");
    im->files_written++;
    say(im, dies ? "%s" : "try {\n%s\n} catch {\nprint(error.message);\n}", run);
}
