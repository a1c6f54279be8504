#include "job/params.h"

#include "values/column.h"
#include "values/text.h"
#include <ctype.h>
#include <stdlib.h>

static const mc_record no_params;

static const mc_job *job;
static const mc_record *params = &no_params;
static mc_param_source *sources;
static const char *context_name = "Default"; /* as Talend's launchers call it */
static mc_arena values;

static const mc_field *find_field(const mc_record *record, mc_text name) {
    for (size_t i = 0; i < record->field_count; i++)
        if (mc_text_equals(name, mc_text_of(record->fields[i].name)))
            return &record->fields[i];
    return NULL;
}

static void stop_for_unknown(mc_task *task, mc_status status, const mc_record *record, mc_text name) {
    mc_buffer names = {0};
    for (size_t i = 0; i < record->field_count; i++)
        mc_buffer_printf(&names, "%s%s", i > 0 ? ", " : "", record->fields[i].name);
    mc_stop(task, status, "the job has no param %s; it has %s", mc_show(task, name.data, name.size),
            names.size > 0 ? names.data : "none");
    mc_buffer_free(&names);
}

static void store(mc_task *task, mc_status status, const mc_field *field, void *context, mc_text value) {
    char *slot = (char *)context + field->offset;
    if (field->secret)
        mc_register_secret(value.data, value.size);
    if (field->type.kind == MC_KIND_RECORD || field->type.kind == MC_KIND_LIST) {
        mc_fail(task, "format", "a record or a list cannot be given as text");
    } else if (mc_utf8_valid_size(value.data, value.size) < value.size) {
        mc_fail(task, "encoding", "the value is not UTF-8");
    } else {
        mc_column column = mc_column_prepare(task, &task->arena, field, &field->type, (mc_number_style){0});
        if (mc_column_parse(task, &column, value, slot))
            mc_slot_own(&values, &field->type, slot);
    }
    if (task->failed && field->secret)
        mc_fault_withhold(task);
    if (!mc_recover(task))
        return;
    /* A column's advice, to add @format, is of no use to whoever runs the job. */
    if (field->type.kind == MC_KIND_DATE && !field->format && !field->secret)
        mc_stop(task, status, "param %s: %s is not a date written as 2024-01-31", field->name,
                mc_show(task, value.data, value.size));
    mc_stop(task, status, "param %s: %s", field->name, task->fault.message);
}

const char *mc_secret_variable(mc_task *task, const char *name) {
    static const char prefix[] = "MAPC_";
    char *variable =
        memcpy(mc_arena_zeroed(&task->arena, sizeof prefix + strlen(name)), prefix, sizeof prefix);
    for (char *out = variable + sizeof prefix - 1; *name; name++)
        *out++ = isalnum((unsigned char)*name) ? (char)toupper((unsigned char)*name) : '_';
    return variable;
}

void mc_params_start(mc_task *task, const mc_job *started) {
    job = started;
    params = job->context_record ? job->context_record : &no_params;
    sources = mc_arena_zeroed(&values, params->field_count * sizeof *sources);
    for (size_t i = 0; i < params->field_count && !task->failed; i++) {
        const mc_field *field = &params->fields[i];
        const char *value = field->secret ? getenv(mc_secret_variable(task, field->name)) : NULL;
        if (value)
            mc_param_set(task, mc_text_of(field->name), mc_text_of(value), MC_FROM_ENVIRONMENT);
    }
}

void mc_param_set(mc_task *task, mc_text name, mc_text value, mc_param_source source) {
    const mc_field *field = find_field(params, name);
    if (!field) {
        stop_for_unknown(task, MC_BAD_USAGE, params, name);
    } else if (field->secret && source == MC_FROM_OPTION) {
        mc_stop(
            task, MC_BAD_USAGE,
            "param %s is a secret, and other users can see a command line; give it in --params FILE or in %s",
            field->name, mc_secret_variable(task, field->name));
    } else if (source >= sources[field - params->fields]) {
        sources[field - params->fields] = source;
        store(task, MC_BAD_USAGE, field, job->context, value);
    }
}

bool mc_param_given(const char *name) {
    const mc_field *field = find_field(params, mc_text_of(name));
    return field && sources[field - params->fields] != MC_NOT_GIVEN;
}

void mc_param_missing(mc_task *task, const char *name) {
    const mc_field *field = find_field(params, mc_text_of(name));
    if (field && field->secret)
        mc_stop(task, MC_BAD_USAGE, "the secret param %s has no value; give it in --params FILE or in %s",
                name, mc_secret_variable(task, name));
    else
        mc_stop(task, MC_BAD_USAGE, "param %s has no value; give it with --param %s=VALUE", name, name);
}

void mc_param_load(mc_task *task, const mc_record *record, void *context, mc_text name, mc_opt_text value) {
    if (task->failed)
        return;
    record = record ? record : &no_params;
    const mc_field *field = find_field(record, mc_text_without_blanks(name));
    if (!field)
        stop_for_unknown(task, MC_BAD_DATA, record, name);
    else if (record != params || !mc_param_given(field->name))
        store(task, MC_BAD_DATA, field, context, value.value);
}

void mc_context_choose(mc_task *task, const char *name) {
    mc_buffer names = {0};
    bool known = strcmp(name, "Default") == 0;
    for (const char *const *each = job->context_names; each && *each; each++) {
        known |= strcmp(*each, name) == 0;
        mc_buffer_printf(&names, "%s%s", names.size > 0 ? ", " : "", *each);
    }
    if (!known)
        mc_stop(task, MC_BAD_USAGE, "the job has no context %s; it has %s", mc_show(task, name, strlen(name)),
                names.size > 0 ? names.data : "none");
    mc_buffer_free(&names);
    context_name = name;
}

bool mc_context_is(const char *name) {
    return strcmp(context_name, name) == 0;
}
