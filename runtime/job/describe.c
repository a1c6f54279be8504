/* What a built job says about itself. */
#include "job/json_text.h"
#include "job/options.h"
#include "job/params.h"

static const char option_help[] =
    "Options:\n"
    "  --param NAME=VALUE   give a param; --context_param does the same\n"
    "  --params FILE        give params and secrets, as NAME=VALUE on each line\n"
    "  --context=NAME       use the values of a context\n"
    "  --input FLOW=PATH    read a flow from another path\n"
    "  --output FLOW=PATH   write a flow to another path\n"
    "  --threads N          use N threads; by default one for each CPU, up to 32\n"
    "  --memory SIZE        the limit for lookups, groups and sorts, such as 512M;\n"
    "                       what does not fit goes to TMPDIR\n"
    "  --shard I/N          take part I of N of the main input\n"
    "  --stats FILE         write the row counts, as JSON\n"
    "  --describe           print the inputs, outputs, params and origin, as JSON\n"
    "  --version            print the hash of the job's source, and mapc's version\n"
    "  --help               show this text\n"
    "\n"
    "Exit status: 0 done, 1 a fault in the job or its data, 2 wrong usage, 3 the environment.\n";

static size_t param_count(const mc_job *job) {
    return job->context_record ? job->context_record->field_count : 0;
}

static const char *type_of(mc_task *task, const mc_field *param) {
    return param->secret ? "secret" : mc_type_name(task, &param->type);
}

static const char *default_of(const mc_job *job, size_t index) {
    return job->params ? job->params[index].fallback : NULL;
}

static void help_params(mc_task *task, const mc_job *job, mc_buffer *out) {
    for (size_t i = 0; i < param_count(job); i++) {
        const mc_field *param = &job->context_record->fields[i];
        mc_buffer_printf(out, "%s  %s: %s", i == 0 ? "\nParams:\n" : "", mc_printable(task, param->name),
                         type_of(task, param));
        if (param->secret)
            mc_buffer_printf(out, ", from --params or %s", mc_secret_variable(task, param->name));
        else if (default_of(job, i))
            mc_buffer_printf(out, " = %s", mc_printable(task, default_of(job, i)));
        mc_buffer_append_string(out, "\n");
    }
    for (size_t i = 0; job->context_names && job->context_names[i]; i++)
        mc_buffer_printf(out, "%s  %s\n", i == 0 ? "\nContexts:\n" : "",
                         mc_printable(task, job->context_names[i]));
}

static void help_endpoints(mc_task *task, const char *title, const mc_job_endpoint *endpoints, size_t count,
                           mc_buffer *out) {
    if (count > 0)
        mc_buffer_printf(out, "\n%s:\n", title);
    for (size_t i = 0; i < count; i++)
        mc_buffer_printf(out, "  %s: %s(%s)\n", mc_printable(task, endpoints[i].flow), endpoints[i].format,
                         endpoints[i].path ? mc_printable(task, endpoints[i].path) : "");
}

void mc_job_help(mc_task *task, const mc_job *job, mc_buffer *out) {
    mc_buffer_printf(out, "Usage: %s [options]\n", mc_printable(task, job->name));
    help_params(task, job, out);
    help_endpoints(task, "Inputs", job->inputs, job->input_count, out);
    help_endpoints(task, "Outputs", job->outputs, job->output_count, out);
    mc_buffer_printf(out, "\n%s", option_help);
}

void mc_job_version(mc_task *task, const mc_job *job, mc_buffer *out) {
    mc_buffer_printf(out, "%s, from source %s, built by mapc %s\n", mc_printable(task, job->name),
                     job->source_hash, job->mapc_version);
}

static void describe_strings(const char *key, const char *const *strings, mc_buffer *out) {
    mc_buffer_printf(out, ",\n  \"%s\": [", key);
    for (size_t i = 0; strings && strings[i]; i++)
        mc_append_json_string(out, i > 0 ? ", " : "", strings[i]);
    mc_buffer_append_string(out, "]");
}

static void describe_params(mc_task *task, const mc_job *job, mc_buffer *out) {
    mc_buffer_append_string(out, ",\n  \"params\": [");
    for (size_t i = 0; i < param_count(job); i++) {
        const mc_field *param = &job->context_record->fields[i];
        mc_append_json_string(out, i > 0 ? ",\n    {\"name\": " : "\n    {\"name\": ", param->name);
        mc_append_json_string(out, ", \"type\": ", type_of(task, param));
        mc_append_json_string(out, ", \"default\": ", default_of(job, i));
        mc_buffer_append_string(out, "}");
    }
    mc_buffer_append_string(out, param_count(job) > 0 ? "\n  ]" : "]");
}

static void describe_columns(mc_task *task, const mc_record *record, mc_buffer *out) {
    mc_buffer_append_string(out, ", \"columns\": [");
    for (size_t i = 0; record && i < record->field_count; i++) {
        mc_append_json_string(out,
                              i > 0 ? ",\n      {\"name\": " : "\n      {\"name\": ", record->fields[i].name);
        mc_append_json_string(out, ", \"type\": ", mc_type_name(task, &record->fields[i].type));
        mc_buffer_append_string(out, "}");
    }
    mc_buffer_append_string(out, "\n    ]");
}

static void describe_endpoints(mc_task *task, const char *key, const mc_job_endpoint *endpoints, size_t count,
                               mc_buffer *out) {
    mc_buffer_printf(out, ",\n  \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        mc_append_json_string(out, i > 0 ? ",\n    {\"flow\": " : "\n    {\"flow\": ", endpoints[i].flow);
        mc_append_json_string(out, ", \"format\": ", endpoints[i].format);
        mc_append_json_string(out, ", \"path\": ", endpoints[i].path);
        describe_columns(task, endpoints[i].record, out);
        mc_buffer_append_string(out, "}");
    }
    mc_buffer_append_string(out, count > 0 ? "\n  ]" : "]");
}

void mc_job_describe(mc_task *task, const mc_job *job, mc_buffer *out) {
    mc_append_json_string(out, "{\n  \"format_version\": 1,\n  \"job\": ", job->name);
    mc_append_json_string(out, ",\n  \"source_hash\": ", job->source_hash);
    mc_append_json_string(out, ",\n  \"mapc_version\": ", job->mapc_version);
    describe_strings("libraries", job->libraries, out);
    describe_params(task, job, out);
    describe_strings("contexts", job->context_names, out);
    describe_endpoints(task, "inputs", job->inputs, job->input_count, out);
    describe_endpoints(task, "outputs", job->outputs, job->output_count, out);
    mc_append_json_string(out, ",\n  \"shard_obstacle\": ", job->shard_obstacle);
    mc_buffer_append_string(out, "\n}\n");
}
