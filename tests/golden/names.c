// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/csv/csv.h>
#include <functions/text/strings.h>

// ---- Rows ----

// job.map:2
struct people {
    mc_text firstName;
    mc_text lastName;
    mc_text address;
    mc_text city;
};

// job.map:5
struct labels {
    mc_text name;
    mc_text address;
    mc_text city;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field people_fields[] = {
    {"firstName", offsetof(struct people, firstName), .type = {.kind = MC_KIND_TEXT}},
    {"lastName", offsetof(struct people, lastName), .type = {.kind = MC_KIND_TEXT}},
    {"address", offsetof(struct people, address), .type = {.kind = MC_KIND_TEXT}},
    {"city", offsetof(struct people, city), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record people_record = {"people", sizeof(struct people), people_fields, 4};

static const mc_field labels_fields[] = {
    {"name", offsetof(struct labels, name), .type = {.kind = MC_KIND_TEXT, .length = 40}},
    {"address", offsetof(struct labels, address), .type = {.kind = MC_KIND_TEXT}},
    {"city", offsetof(struct labels, city), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record labels_record = {"labels", sizeof(struct labels), labels_fields, 3};

// ---- The job ----

// job.map:5: output labels
static void output_labels(mc_stage *stage, const struct people *people) {
    mc_task *task = stage->task;
    struct labels *labels = mc_add_row(stage, 0);

    // job.map:6: name: string(40) = people.firstName + " " + people.lastName;
    labels->name = mc_text_fit(task,
        mc_text_concat(task, 3, (mc_text[]){people->firstName, MC_TEXT(" "), people->lastName}), 40);
    if (mc_failed(task, "job.map:6", "name")) return;

    // job.map:7: address = people.address.toUpperCase();
    labels->address = mc_text_upper(task, people->address);

    // job.map:8: city = people.city;
    labels->city = people->city;
}

// job.map:4: map people
static void map_people(mc_stage *stage, const struct people *people) {
    output_labels(stage, people);
}

static void map_people_batch(mc_stage *stage, mc_batch batch) {
    const struct people *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_people(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:2: input people from csv("people.csv")
    mc_flow *people = mc_flow_new(step, "people", &people_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:2",
        .source = mc_csv_source(task,
            &(mc_binding){.flow = "people", .record = &people_record, .sharded = true},
            &(mc_csv_options){.path = MC_TEXT("people.csv")}),
        .rows = people,
    });

    // job.map:4: map people
    mc_flow *labels = mc_flow_new(step, "labels", &labels_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = people,
        .run = mc_map(&(mc_map_spec){.run = map_people_batch}),
        .outputs = (mc_flow *[]){labels, NULL},
    });

    // job.map:12: write labels to csv("labels.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:12",
        .input = labels,
        .run = mc_csv_target(task, &(mc_binding){.flow = "labels", .record = &labels_record},
            &(mc_csv_options){.path = MC_TEXT("labels.csv")}),
    });
}

// job.map:2: the step that writes labels
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
}

static void run_job(mc_task *task) {
    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "a4a29eadb3e8aedf5afd821d3249718cfe845250a7e98482965edf83c618afc2",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"people", "csv", "\"people.csv\"", &people_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"labels", "csv", "\"labels.csv\"", &labels_record},
    },
    .output_count = 1,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
