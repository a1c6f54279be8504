// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/csv/csv.h>
#include <functions/text/strings.h>
#include <functions/text/string_handling.h>

// ---- Rows ----

// job.map:9
struct vouchers {
    mc_text code;
};

// job.map:12
struct checked {
    mc_text code;
    bool valid;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field vouchers_fields[] = {
    {"code", offsetof(struct vouchers, code), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record vouchers_record = {"vouchers", sizeof(struct vouchers), vouchers_fields, 1};

static const mc_field checked_fields[] = {
    {"code", offsetof(struct checked, code), .type = {.kind = MC_KIND_TEXT}},
    {"valid", offsetof(struct checked, valid), .type = {.kind = MC_KIND_BOOL}},
};
static const mc_record checked_record = {"checked", sizeof(struct checked), checked_fields, 2};

// ---- The job ----

// job.map:4: function masked(digits: string): string
static mc_text function_masked(mc_task *task, mc_text digits) {
    // job.map:5: if (digits.length() <= 4)
    if (mc_text_length(digits) <= 4) {
        // job.map:5: return digits;
        return digits;
    }

    // job.map:6: return "*".repeat(digits.length() - 4) + StringHandling.RIGHT(digits, 4);
    mc_text operand = mc_text_repeat(task, MC_TEXT("*"), mc_int_subtract(task, mc_text_length(digits), 4));
    mc_text result = mc_text_concat(task, 2, (mc_text[]){operand, mc_talend_right(task, digits, 4)});
    if (mc_failed(task, "job.map:6", NULL)) return (mc_text){0};
    return result;
}

extern bool extern_luhn(const char *) __asm__("luhn");

// job.map:2: extern function luhn(digits: string): bool from "luhn.c";
static bool function_luhn(mc_task *task, mc_text digits) {
    const char *digits_string = mc_text_to_string(task, digits);
    if (task->failed) return false;
    return extern_luhn(digits_string);
}

// job.map:12: output checked
static void output_checked(mc_stage *stage, const struct vouchers *vouchers) {
    mc_task *task = stage->task;
    struct checked *checked = mc_add_row(stage, 0);

    // job.map:12: code = masked(vouchers.code);
    checked->code = function_masked(task, vouchers->code);
    if (mc_failed(task, "job.map:12", "code")) return;

    // job.map:12: valid = luhn(vouchers.code);
    checked->valid = function_luhn(task, vouchers->code);
    if (mc_failed(task, "job.map:12", "valid")) return;
}

// job.map:11: map vouchers
static void map_vouchers(mc_stage *stage, const struct vouchers *vouchers) {
    output_checked(stage, vouchers);
}

static void map_vouchers_batch(mc_stage *stage, mc_batch batch) {
    const struct vouchers *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_vouchers(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:9: input vouchers from csv("vouchers.csv")
    mc_flow *vouchers = mc_flow_new(step, "vouchers", &vouchers_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:9",
        .source = mc_csv_source(task, &(mc_binding){.flow = "vouchers", .record = &vouchers_record},
            &(mc_csv_options){.path = MC_TEXT("vouchers.csv")}),
        .rows = vouchers,
    });

    // job.map:11: map vouchers
    mc_flow *checked = mc_flow_new(step, "checked", &checked_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = vouchers,
        .run = mc_map(&(mc_map_spec){.run = map_vouchers_batch, .ordered = true, .shares_state = true}),
        .outputs = (mc_flow *[]){checked, NULL},
    });

    // job.map:15: write checked to csv("-");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:15",
        .input = checked,
        .run = mc_csv_target(task, &(mc_binding){.flow = "checked", .record = &checked_record},
            &(mc_csv_options){.path = MC_TEXT("-")}),
    });
}

// job.map:9: the step that writes checked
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
    .source_hash = "16870dbcff7c70498e1b6c37edd303314afd89a42f0cb058659cd84201aae57d",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"vouchers", "csv", "\"vouchers.csv\"", &vouchers_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"checked", "csv", "\"-\"", &checked_record},
    },
    .output_count = 1,
    .shard_obstacle = "a map keeps state, or a sequence, across rows, on line 11",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
