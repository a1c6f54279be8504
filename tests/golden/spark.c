// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/csv/csv.h>

// ---- Rows ----

// job.map:2
struct readings {
    mc_text sensor;
    mc_decimal celsius;
};

// job.map:5
struct warm {
    mc_text sensor;
    mc_decimal celsius;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field readings_fields[] = {
    {"sensor", offsetof(struct readings, sensor), .type = {.kind = MC_KIND_TEXT}},
    {"celsius", offsetof(struct readings, celsius),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 5, .scale = 1}},
};
static const mc_record readings_record = {"readings", sizeof(struct readings), readings_fields, 2};

static const mc_field warm_fields[] = {
    {"sensor", offsetof(struct warm, sensor), .type = {.kind = MC_KIND_TEXT}},
    {"celsius", offsetof(struct warm, celsius),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 5, .scale = 1}},
};
static const mc_record warm_record = {"warm", sizeof(struct warm), warm_fields, 2};

// ---- The job ----

// job.map:5: output warm where readings.celsius >= 20
static void output_warm(mc_stage *stage, const struct readings *readings) {
    struct warm *warm = mc_add_row(stage, 0);

    // job.map:5: readings.*;
    warm->sensor = readings->sensor;
    warm->celsius = readings->celsius;
}

// job.map:4: map readings
static void map_readings(mc_stage *stage, const struct readings *readings) {
    // job.map:5: output warm where readings.celsius >= 20
    if (mc_decimal_compare(readings->celsius, mc_decimal_of(200, 1)) >= 0) {
        output_warm(stage, readings);
    }
}

static void map_readings_batch(mc_stage *stage, mc_batch batch) {
    const struct readings *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_readings(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:2: input readings from csv("readings.csv")
    mc_flow *readings = mc_flow_new(step, "readings", &readings_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:2",
        .source = mc_csv_source(task,
            &(mc_binding){.flow = "readings", .record = &readings_record, .sharded = true},
            &(mc_csv_options){.path = MC_TEXT("readings.csv")}),
        .rows = readings,
    });

    // job.map:4: map readings
    mc_flow *warm = mc_flow_new(step, "warm", &warm_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = readings,
        .run = mc_map(&(mc_map_spec){.run = map_readings_batch}),
        .outputs = (mc_flow *[]){warm, NULL},
    });

    // job.map:8: write warm to csv("warm.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:8",
        .input = warm,
        .run = mc_csv_target(task, &(mc_binding){.flow = "warm", .record = &warm_record},
            &(mc_csv_options){.path = MC_TEXT("warm.csv")}),
    });
}

// job.map:2: the step that writes warm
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
    .source_hash = "b1e0249ee2545ff2798987b78df9c562f786112cebaaf8a522c9bcb98d5ba5a6",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"readings", "csv", "\"readings.csv\"", &readings_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"warm", "csv", "\"warm.csv\"", &warm_record},
    },
    .output_count = 1,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
