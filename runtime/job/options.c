#include "job/options.h"

#include "base/settings.h"
#include "job/machine.h"
#include "job/params.h"
#include "values/text.h"
#include <ctype.h>
#include <stdlib.h>

enum { MOST_THREADS = 1024, MOST_SHARDS = 1000000, LARGEST_CHUNK = 1 << 30 };

typedef struct parser {
    mc_task *task;
    const mc_job *job;
    const struct option *option;
    mc_options options;
    mc_path_override *inputs, *outputs;
} parser;

typedef struct option {
    const char *name;
    const char *expects;
    bool (*take)(parser *self, const char *value); /* false if the value is not what it expects */
} option;

/* From 1 to `most`, or 0 if the text starts with no such number. */
static int read_count(const char **text, int most) {
    char *end;
    long count = isdigit((unsigned char)**text) ? strtol(*text, &end, 10) : 0;
    if (count == 0 || count > most)
        return 0;
    *text = end;
    return (int)count;
}

/* Such as 4096, 64K, 1.5G or 512MiB. 0 for anything else. */
static size_t parse_size(const char *text) {
    static const char prefixes[] = "KMGT";
    char *end;
    double size = strtod(text, &end);
    if (end != text + strspn(text, "0123456789."))
        return 0;
    const char *unit = end + (*end == ' ');
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        size *= (double)((uint64_t)1 << 10 * (prefix - prefixes + 1));
        unit += unit[1] == 'i' ? 2 : 1;
    }
    unit += *unit == 'B' || *unit == 'b';
    return !*unit && size < (double)(SIZE_MAX / 4) ? (size_t)size : 0;
}

static bool take_param(parser *self, const char *value) {
    const char *equals = strchr(value, '=');
    if (equals)
        mc_param_set(self->task, (mc_text){value, (size_t)(equals - value)}, mc_text_of(equals + 1),
                     MC_FROM_OPTION);
    return equals != NULL;
}

static bool take_params(parser *self, const char *value) {
    mc_params_read_file(self->task, value);
    return true;
}

static bool take_context(parser *self, const char *value) {
    mc_context_choose(self->task, value);
    return true;
}

static const char *find_flow(parser *self, const mc_job_endpoint *endpoints, size_t count, mc_text name) {
    mc_buffer names = {0};
    const char *found = NULL;
    for (const mc_job_endpoint *each = endpoints; count > 0; each++, count--) {
        if (each->path && mc_text_equals(name, mc_text_of(each->flow)))
            found = each->flow;
        if (each->path)
            mc_buffer_printf(&names, "%s%s", names.size > 0 ? ", " : "", each->flow);
    }
    if (!found)
        mc_stop(self->task, MC_BAD_USAGE, "%s: the job has no such flow with a path: %s; it has %s",
                self->option->name, mc_show(self->task, name.data, name.size),
                names.size > 0 ? names.data : "none");
    mc_buffer_free(&names);
    return found;
}

static bool take_path(parser *self, const char *value, const mc_job_endpoint *endpoints,
                      size_t endpoint_count, mc_path_override *overrides, size_t *count) {
    const char *equals = strchr(value, '=');
    if (!equals || !equals[1])
        return false;
    const char *flow = find_flow(self, endpoints, endpoint_count, (mc_text){value, (size_t)(equals - value)});
    if (mc_path_overridden(overrides, *count, flow))
        mc_stop(self->task, MC_BAD_USAGE, "%s names the flow %s twice", self->option->name, flow);
    if (flow)
        overrides[(*count)++] = (mc_path_override){flow, equals + 1};
    return true;
}

static bool take_input(parser *self, const char *value) {
    return take_path(self, value, self->job->inputs, self->job->input_count, self->inputs,
                     &mc_current_settings.input_count);
}

static bool take_output(parser *self, const char *value) {
    return take_path(self, value, self->job->outputs, self->job->output_count, self->outputs,
                     &mc_current_settings.output_count);
}

static bool take_threads(parser *self, const char *value) {
    (void)self;
    mc_current_settings.threads = read_count(&value, MOST_THREADS);
    return mc_current_settings.threads > 0 && !*value;
}

static bool take_memory(parser *self, const char *value) {
    (void)self;
    mc_current_settings.memory = parse_size(value);
    return mc_current_settings.memory > 0;
}

static bool take_shard(parser *self, const char *value) {
    int shard = read_count(&value, MOST_SHARDS);
    if (shard == 0 || *value++ != '/')
        return false;
    int count = read_count(&value, MOST_SHARDS);
    if (shard > count || *value)
        return false;
    if (self->job->shard_obstacle)
        mc_stop(self->task, MC_BAD_USAGE, "--shard cannot divide this job: %s", self->job->shard_obstacle);
    mc_current_settings.shard = shard - 1;
    mc_current_settings.shard_count = count;
    return true;
}

static bool take_stats(parser *self, const char *value) {
    self->options.statistics_path = value;
    return true;
}

static const option options[] = {
    {"--param", "NAME=VALUE", take_param},
    {"--context_param", "NAME=VALUE", take_param},
    {"--params", "a file", take_params},
    {"--context", "a context's name", take_context},
    {"--input", "FLOW=PATH", take_input},
    {"--output", "FLOW=PATH", take_output},
    {"--threads", "a number from 1 to 1024", take_threads},
    {"--memory", "a size, such as 512M or 4G", take_memory},
    {"--shard", "I/N, with I from 1 to N", take_shard},
    {"--stats", "a file", take_stats},
};

/* Returns how many words it has used. What follows `=` may be a secret, so no message shows it. */
static int take_option(parser *self, char **words) {
    mc_text name = {words[0], strcspn(words[0], "=")};
    const char *attached = name.data[name.size] ? name.data + name.size + 1 : NULL;
    const char *value = attached ? attached : words[1];
    self->option = NULL;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (mc_text_equals(name, mc_text_of(options[i].name)))
            self->option = &options[i];
    if (!self->option)
        mc_stop(self->task, MC_BAD_USAGE, "unknown option %s; %s", mc_show(self->task, name.data, name.size),
                attached && *name.data != '-' ? "a param follows --param" : "--help lists the options");
    else if (!value || !*value || strncmp(value, "--", 2) == 0 || !self->option->take(self, value))
        mc_stop(self->task, MC_BAD_USAGE, "%s expects %s", self->option->name, self->option->expects);
    return attached ? 1 : 2;
}

static void take_question(mc_options *chosen, const char *word) {
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        chosen->answer = mc_job_help;
    else if (strcmp(word, "--version") == 0)
        chosen->answer = mc_job_version;
    else if (strcmp(word, "--describe") == 0)
        chosen->answer = mc_job_describe;
}

static void take_chunk_size(mc_task *task) {
    const char *text = getenv("MAPC_CHUNK_SIZE");
    if (!text || !*text)
        return;
    mc_current_settings.chunk_size = parse_size(text);
    if (mc_current_settings.chunk_size == 0 || mc_current_settings.chunk_size > LARGEST_CHUNK)
        mc_stop(task, MC_BAD_USAGE, "MAPC_CHUNK_SIZE expects a size from 1 to 1G");
}

mc_options mc_options_parse(mc_task *task, const mc_job *job, int argc, char **argv) {
    parser self = {.task = task, .job = job};
    for (int i = 1; i < argc; i++)
        take_question(&self.options, argv[i]);
    if (self.options.answer)
        return self.options;

    mc_settings *settings = &mc_current_settings;
    settings->inputs = self.inputs = mc_arena_allocate(&task->arena, (size_t)argc * sizeof(mc_path_override));
    settings->outputs = self.outputs =
        mc_arena_allocate(&task->arena, (size_t)argc * sizeof(mc_path_override));
    settings->threads = mc_default_threads();
    settings->memory = mc_default_memory();
    take_chunk_size(task);
    mc_params_start(task, job);
    for (int i = 1; i < argc && !task->failed;)
        i += take_option(&self, argv + i);
    return self.options;
}
