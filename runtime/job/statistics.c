#include "job/statistics.h"

#include "base/memory.h"
#include "base/printable.h"
#include "io/commit.h"
#include "io/files/output.h"
#include "io/files/reserved.h"
#include "io/standard_output.h"
#include "io/system.h"
#include "job/graph.h"
#include "job/json_text.h"
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define OPENING "{\n  \"format_version\": "

typedef struct flow_count {
    const char *name;
    uint64_t rows;
} flow_count;

typedef struct entry {
    struct entry *next;
    const char *kind;
    flow_count input;
    uint64_t dropped;
    uint64_t step; /* the last that added to it */
    size_t output_count;
    flow_count outputs[];
} entry;

static entry *entries;
static uint64_t step_count;

static bool is_same_name(const char *left, const char *right) {
    return left == right || (left && right && strcmp(left, right) == 0);
}

static const char *input_name(const mc_added *node) {
    return node->written_input ? node->written_input->name : NULL;
}

static bool counts_for(const entry *known, const mc_added *node) {
    bool same = known->step != step_count && known->output_count == node->part.outlet_count &&
                is_same_name(known->kind, node->kind) && is_same_name(known->input.name, input_name(node));
    for (size_t i = 0; same && i < known->output_count; i++)
        same = is_same_name(known->outputs[i].name, node->outputs[i]->name);
    return same;
}

static void add_node(const mc_added *node) {
    entry **place = &entries;
    while (*place && !counts_for(*place, node))
        place = &(*place)->next;
    if (!*place)
        *place = mc_allocate(sizeof(entry) + node->part.outlet_count * sizeof(flow_count));
    entry *self = *place;
    self->kind = node->kind;
    self->step = step_count;
    self->input = (flow_count){input_name(node), self->input.rows + node->part.rows_in};
    self->dropped += node->part.dropped;
    self->output_count = node->part.outlet_count;
    for (size_t i = 0; i < self->output_count; i++)
        self->outputs[i] =
            (flow_count){node->outputs[i]->name, self->outputs[i].rows + node->part.outlets[i].rows};
}

void mc_statistics_add(const mc_step *step) {
    step_count++;
    for (const mc_added *node = step->nodes; node; node = node->next) {
        bool named = input_name(node) != NULL;
        for (size_t i = 0; i < node->part.outlet_count; i++)
            named |= node->outputs[i]->name != NULL;
        if (node->kind && named)
            add_node(node);
    }
}

typedef enum role { READS, OPERATES, WRITES } role;

static role role_of(const entry *self) {
    return strcmp(self->kind, "read") == 0 ? READS : strcmp(self->kind, "write") == 0 ? WRITES : OPERATES;
}

static uint64_t rejected_by(const entry *self) {
    size_t index = role_of(self) == READS;
    return index < self->output_count ? self->outputs[index].rows : 0;
}

static void append_count(mc_buffer *out, const char *key, uint64_t count) {
    mc_buffer_printf(out, ", \"%s\": %" PRIu64, key, count);
}

static void append_read(mc_buffer *out, const entry *self) {
    mc_append_json_string(out, "\"flow\": ", self->outputs[0].name);
    append_count(out, "read", self->outputs[0].rows + rejected_by(self));
    append_count(out, "rows", self->outputs[0].rows);
    append_count(out, "rejected", rejected_by(self));
    append_count(out, "skipped", self->dropped);
}

static void append_operation(mc_buffer *out, const entry *self) {
    mc_append_json_string(out, "\"kind\": ", self->kind);
    mc_append_json_string(out, ", \"flow\": ", self->input.name);
    append_count(out, "rows", self->input.rows);
    append_count(out, "dropped", self->dropped);
    mc_buffer_append_string(out, ", \"outputs\": {");
    const char *separator = "";
    for (size_t i = 0; i < self->output_count; i++) {
        if (!self->outputs[i].name)
            continue;
        mc_append_json_string(out, separator, self->outputs[i].name);
        mc_buffer_printf(out, ": %" PRIu64, self->outputs[i].rows);
        separator = ", ";
    }
    mc_buffer_append_string(out, "}");
}

static void append_write(mc_buffer *out, const entry *self) {
    mc_append_json_string(out, "\"flow\": ", self->input.name);
    append_count(out, "rows", self->input.rows);
    append_count(out, "written", self->input.rows - rejected_by(self));
    append_count(out, "rejected", rejected_by(self));
}

static void append_section(mc_buffer *out, const char *key, role wanted,
                           void (*append)(mc_buffer *, const entry *)) {
    mc_buffer_printf(out, ",\n  \"%s\": [", key);
    bool any = false;
    for (const entry *self = entries; self; self = self->next) {
        if (role_of(self) != wanted)
            continue;
        mc_buffer_append_string(out, any ? ",\n    {" : "\n    {");
        append(out, self);
        mc_buffer_append_string(out, "}");
        any = true;
    }
    mc_buffer_append_string(out, any ? "\n  ]" : "]");
}

/* A job's paths are known only as it runs, and a fault may end it before it has opened them all. So what
   keeps its data, its source and its params safe is that statistics replace nothing but statistics. */
static void refuse_other_content(mc_task *task, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0)
        return;
    char start[sizeof OPENING] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || !mc_close_after(file, mc_read_fully(file, start, strlen(OPENING), 0) >= 0))
        mc_stop_for_errno(task, "read", path);
    else if (strcmp(start, OPENING) != 0)
        mc_stop(task, MC_BAD_USAGE,
                "--stats would replace %s, which holds no statistics; choose another file", path);
}

static bool is_replaced(const char *path) {
    return !mc_is_standard_output(path) && !mc_is_direct_path(path);
}

void mc_statistics_claim(mc_task *task, const char *path) {
    if (is_replaced(path))
        refuse_other_content(task, path);
    if (is_replaced(path) && !task->failed)
        mc_reserve_file(path);
}

static void save(mc_task *task, const char *path, const mc_buffer *text) {
    if (mc_is_standard_output(path)) {
        mc_print(task, text->data, text->size);
        return;
    }
    if (!mc_release_reserved())
        return;
    if (is_replaced(path)) /* an action or a database may have made it since */
        refuse_other_content(task, path);
    mc_commit_begin();
    mc_output *output = mc_output_open(task, path, NULL, false);
    if (output)
        mc_output_write(output, task, text->data, text->size);
    mc_commit_end(task);
}

void mc_statistics_write(mc_task *task, const char *path, const char *job_name, mc_status status,
                         const char *error, double seconds) {
    mc_buffer out = {0};
    mc_buffer_printf(&out, OPENING "%d", MC_STATISTICS_VERSION);
    mc_append_json_string(&out, ",\n  \"job\": ", job_name);
    mc_buffer_printf(&out, ",\n  \"status\": %d", (int)status);
    mc_append_json_string(&out, ",\n  \"error\": ", error);
    mc_buffer_printf(&out, ",\n  \"seconds\": %.3f", seconds);
    append_section(&out, "inputs", READS, append_read);
    append_section(&out, "operations", OPERATES, append_operation);
    append_section(&out, "outputs", WRITES, append_write);
    mc_buffer_append_string(&out, "\n}\n");
    save(task, path, &out);
    mc_buffer_free(&out);
}

static void append_summary_line(mc_buffer *out, const entry *self) {
    bool reads = role_of(self) == READS;
    flow_count flow = reads ? self->outputs[0] : self->input;
    if (!flow.name)
        return;
    uint64_t rows = reads ? flow.rows : flow.rows - rejected_by(self);
    mc_buffer_printf(out, "%-5s %12" PRIu64 " %-4s  ", reads ? "read" : "wrote", rows,
                     rows == 1 ? "row" : "rows");
    mc_append_printable(out, flow.name, strlen(flow.name), SIZE_MAX);
    if (rejected_by(self) > 0)
        mc_buffer_printf(out, ", %" PRIu64 " rejected", rejected_by(self));
    if (reads && self->dropped > 0)
        mc_buffer_printf(out, ", %" PRIu64 " skipped", self->dropped);
    mc_buffer_append_string(out, "\n");
}

void mc_statistics_print_summary(double seconds) {
    mc_buffer out = {0};
    for (const entry *self = entries; self; self = self->next)
        if (role_of(self) != OPERATES)
            append_summary_line(&out, self);
    if (out.size > 0)
        fprintf(stderr, "%sdone in %.2f s\n", mc_buffer_string(&out), seconds);
    mc_buffer_free(&out);
}
