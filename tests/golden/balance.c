// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/csv/csv.h>
#include <functions/state.h>

// ---- Rows ----

// job.map:2
struct entries {
    mc_date day;
    mc_decimal amount;
};

// job.map:4
struct byDay_key {
    mc_date day;
};

// job.map:9
struct ledger {
    int32_t line;
    mc_date day;
    mc_decimal amount;
    mc_decimal balance;
};

// job.map:7
struct byDay_state {
    mc_decimal balance;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field entries_fields[] = {
    {"day", offsetof(struct entries, day), .type = {.kind = MC_KIND_DATE}},
    {"amount", offsetof(struct entries, amount),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2}},
};
static const mc_record entries_record = {"entries", sizeof(struct entries), entries_fields, 2};

static const mc_field byDay_key_fields[] = {
    {"day", offsetof(struct byDay_key, day), .type = {.kind = MC_KIND_DATE}},
};
static const mc_record byDay_key_record = {"byDay_key", sizeof(struct byDay_key), byDay_key_fields, 1};

static const mc_field ledger_fields[] = {
    {"line", offsetof(struct ledger, line), .type = {.kind = MC_KIND_INT}},
    {"day", offsetof(struct ledger, day), .type = {.kind = MC_KIND_DATE}},
    {"amount", offsetof(struct ledger, amount),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2}},
    {"balance", offsetof(struct ledger, balance),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 11, .scale = 2}},
};
static const mc_record ledger_record = {"ledger", sizeof(struct ledger), ledger_fields, 4};

// ---- What outlives a row ----

static struct byDay_state byDay_state;

// ---- The job ----

// job.map:4: flow byDay = sort entries by day;
static void compute_byDay_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct entries *entries = input;
    struct byDay_key *result = output;
    result->day = entries->day;
}

static const mc_sort_spec byDay_spec = {
    .record = &entries_record,
    .keys = {.record = &byDay_key_record, .compute = compute_byDay_key, .copies = (const int[]){0}},
    .descending = (const bool[]){false},
};

// job.map:9: output ledger
static void output_ledger(mc_stage *stage, const struct entries *byDay) {
    mc_task *task = stage->task;
    struct ledger *ledger = mc_add_row(stage, 0);

    // job.map:9: line = Numeric.sequence("line", 1, 1);
    ledger->line = mc_sequence_next(task, MC_TEXT("line"), 1, 1);
    if (mc_failed(task, "job.map:9", "line")) return;

    // job.map:9: byDay.*;
    ledger->day = byDay->day;
    ledger->amount = byDay->amount;

    // job.map:9: balance = Var.balance;
    ledger->balance = byDay_state.balance;
}

// job.map:6: map byDay
static void map_byDay(mc_stage *stage, const struct entries *byDay) {
    mc_task *task = stage->task;

    // job.map:8: Var.balance = Var.balance + byDay.amount;
    byDay_state.balance =
        mc_decimal_fit(task, mc_decimal_add(task, byDay_state.balance, byDay->amount), 11, 2);
    if (mc_failed(task, "job.map:8", "Var.balance")) return;

    output_ledger(stage, byDay);
}

static void map_byDay_batch(mc_stage *stage, mc_batch batch) {
    const struct entries *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_byDay(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:2: input entries from csv("entries.csv")
    mc_flow *entries = mc_flow_new(step, "entries", &entries_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:2",
        .source = mc_csv_source(task, &(mc_binding){.flow = "entries", .record = &entries_record},
            &(mc_csv_options){.path = MC_TEXT("entries.csv")}),
        .rows = entries,
    });

    // job.map:4: flow byDay = sort entries by day;
    mc_flow *byDay = mc_flow_new(step, "byDay", &entries_record);
    mc_step_add(step, (mc_node){
        .kind = "sort",
        .input = entries,
        .run = mc_sort(&byDay_spec),
        .outputs = (mc_flow *[]){byDay, NULL},
    });

    // job.map:6: map byDay
    mc_flow *ledger = mc_flow_new(step, "ledger", &ledger_record);

    // job.map:7: state balance: decimal(11, 2) = 0;
    byDay_state.balance = mc_decimal_of(0, 2);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = byDay,
        .run = mc_map(&(mc_map_spec){.run = map_byDay_batch, .ordered = true, .shares_state = true}),
        .outputs = (mc_flow *[]){ledger, NULL},
    });

    // job.map:12: write ledger to csv("-");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:12",
        .input = ledger,
        .run = mc_csv_target(task, &(mc_binding){.flow = "ledger", .record = &ledger_record},
            &(mc_csv_options){.path = MC_TEXT("-")}),
    });
}

// job.map:2: the step that writes ledger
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
    .source_hash = "5ad453b4c91ce46cd266b7c25df6ac8a1edbeee32254f2c3282e4c913d9ad97d",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"entries", "csv", "\"entries.csv\"", &entries_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"ledger", "csv", "\"-\"", &ledger_record},
    },
    .output_count = 1,
    .shard_obstacle = "a map keeps state, or a sequence, across rows, on line 6",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
