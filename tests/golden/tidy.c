// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/csv/csv.h>
#include <functions/text/string_handling.h>
#include <formats/log/log.h>

// ---- Rows ----

// job.map:2
struct sites {
    int32_t id;
    mc_text name;
    mc_text street;
    mc_text city;
    mc_opt_text country;
};

// job.map:5
struct tidy {
    int32_t id;
    mc_text name;
    mc_text street;
    mc_text city;
    mc_opt_text country;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field sites_fields[] = {
    {"id", offsetof(struct sites, id), .type = {.kind = MC_KIND_INT}},
    {"name", offsetof(struct sites, name), .type = {.kind = MC_KIND_TEXT}},
    {"street", offsetof(struct sites, street), .type = {.kind = MC_KIND_TEXT}},
    {"city", offsetof(struct sites, city), .type = {.kind = MC_KIND_TEXT}},
    {"country", offsetof(struct sites, country), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
};
static const mc_record sites_record = {"sites", sizeof(struct sites), sites_fields, 5};

static const mc_field tidy_fields[] = {
    {"id", offsetof(struct tidy, id), .type = {.kind = MC_KIND_INT}},
    {"name", offsetof(struct tidy, name), .type = {.kind = MC_KIND_TEXT}},
    {"street", offsetof(struct tidy, street), .type = {.kind = MC_KIND_TEXT}},
    {"city", offsetof(struct tidy, city), .type = {.kind = MC_KIND_TEXT}},
    {"country", offsetof(struct tidy, country), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
};
static const mc_record tidy_record = {"tidy", sizeof(struct tidy), tidy_fields, 5};

// ---- The job ----

// job.map:5: output tidy
static void output_tidy(mc_stage *stage, const struct sites *sites) {
    mc_task *task = stage->task;
    struct tidy *tidy = mc_add_row(stage, 0);

    // job.map:6: sites.*;
    tidy->id = sites->id;

    // job.map:7: apply StringHandling.TRIM(${0}) to string;
    tidy->name = mc_text_trim(sites->name);

    // job.map:7: apply StringHandling.TRIM(${0}) to string;
    tidy->street = mc_text_trim(sites->street);

    // job.map:7: apply StringHandling.TRIM(${0}) to string;
    // job.map:8: apply StringHandling.UPCASE(${0}) to city, country;
    mc_text city = mc_text_trim(sites->city);
    tidy->city = mc_text_upper(task, city);

    // job.map:7: apply StringHandling.TRIM(${0}) to string;
    // job.map:8: apply StringHandling.UPCASE(${0}) to city, country;
    mc_opt_text country = sites->country.present ? mc_some_text(mc_text_trim(sites->country.value))
        : (mc_opt_text){.present = false};
    tidy->country =
        country.present ? mc_some_text(mc_text_upper(task, country.value)) : (mc_opt_text){.present = false};
}

// job.map:4: map sites
static void map_sites(mc_stage *stage, const struct sites *sites) {
    output_tidy(stage, sites);
}

static void map_sites_batch(mc_stage *stage, mc_batch batch) {
    const struct sites *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_sites(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:2: input sites from csv("sites.csv")
    mc_flow *sites = mc_flow_new(step, "sites", &sites_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:2",
        .source = mc_csv_source(task,
            &(mc_binding){.flow = "sites", .record = &sites_record, .sharded = true},
            &(mc_csv_options){.path = MC_TEXT("sites.csv")}),
        .rows = sites,
    });

    // job.map:4: map sites
    mc_flow *tidy = mc_flow_new(step, "tidy", &tidy_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = sites,
        .run = mc_map(&(mc_map_spec){.run = map_sites_batch}),
        .outputs = (mc_flow *[]){tidy, NULL},
    });

    // job.map:12: write tidy to log();
    mc_log_options defaults = {0};
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:12",
        .input = tidy,
        .run = mc_log_target(task, &(mc_binding){.flow = "tidy", .record = &tidy_record}, &defaults),
    });
}

// job.map:2: the step that writes tidy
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
    .source_hash = "36bec6aa234d7f449396881736b28d621afaccce42367860e5aa1bab0610f684",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"sites", "csv", "\"sites.csv\"", &sites_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"tidy", "log", NULL, &tidy_record},
    },
    .output_count = 1,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
