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
struct Order {
    int32_t id;
    mc_text customer;
    mc_decimal total;
    mc_text source;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field Order_fields[] = {
    {"id", offsetof(struct Order, id), .type = {.kind = MC_KIND_INT}},
    {"customer", offsetof(struct Order, customer), .type = {.kind = MC_KIND_TEXT}},
    {"total", offsetof(struct Order, total), .type = {.kind = MC_KIND_DECIMAL, .precision = 8, .scale = 2}},
    {"source", offsetof(struct Order, source), .type = {.kind = MC_KIND_TEXT}, .file = true},
};
static const mc_record Order_record = {"Order", sizeof(struct Order), Order_fields, 4};

// ---- What outlives a row ----

static int32_t current_failures;
static mc_file_entry current_file;
static mc_table *orders_table;
static mc_error current_error;

// ---- The job ----

static const mc_table_spec orders_spec = {
    .flow = "orders",
    .record = &Order_record,
    // The job reads 0 columns.
    .kept = (const bool[]){false, false, false, false},
};

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:12: input orders from csv(file.path)
    mc_flow *orders = mc_flow_new(step, "orders", &Order_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:12",
        .source = mc_csv_source(task, &(mc_binding){.flow = "orders", .record = &Order_record},
            &(mc_csv_options){.path = current_file.path}),
        .rows = orders,
    });

    // job.map:12: write orders to csv("orders.csv", append: true);
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:12",
        .input = orders,
        .run = mc_csv_target(task, &(mc_binding){.flow = "orders", .record = &Order_record},
            &(mc_csv_options){.path = MC_TEXT("orders.csv"), .append = mc_some_bool(true)}),
    });

    // The rows of orders, kept for what comes after this step.
    mc_step_add(step, (mc_node){
        .kind = "lookup",
        .input = orders,
        .run = mc_table_loader(&orders_table, &orders_spec),
    });
}

// job.map:12: the step that writes orders
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
}

// job.map:11: try
static void run_try(mc_task *task) {
    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
    if (task->failed) return;

    // job.map:13: print(file.name + ": orders loaded: " + count(order for order in orders))
    int32_t count = 0;
    mc_match match = mc_table_find(orders_table, task, NULL);
    for (; match.row; match = mc_table_next(orders_table, task, match)) {
        count = mc_int_add(task, count, 1);
    }
    mc_action_print(task,
        mc_text_concat(task, 3,
            (mc_text[]){current_file.name, MC_TEXT(": orders loaded: "), mc_long_to_text(task, count)}));
    if (mc_failed(task, "job.map:13", NULL)) return;
}

static void run_job(mc_task *task) {
    // job.map:9: var failures = 0;
    current_failures = 0;

    // job.map:10: for (file in files("inbox/*.csv"))
    mc_list items = mc_list_files(task, MC_TEXT("inbox/*.csv"));
    if (mc_failed(task, "job.map:10", NULL)) return;
    for (size_t i = 0; i < items.count; i++) {
        const mc_file_entry *file = (const mc_file_entry *)items.items + i;
        current_file = *file;
        run_try(task);
        if (task->failed) {
            current_error = mc_catch(task);

            // job.map:15: print(file.name + ": " + error.message)
            mc_action_print(task,
                mc_text_concat(task, 3,
                    (mc_text[]){current_file.name, MC_TEXT(": "), current_error.message}));
            if (mc_failed(task, "job.map:15", NULL)) return;

            // job.map:16: move(file.path, "failed/")
            mc_action_move(task, current_file.path, MC_TEXT("failed/"), false);
            if (mc_failed(task, "job.map:16", NULL)) return;

            // job.map:17: failures = failures + 1;
            current_failures = mc_int_add(task, current_failures, 1);
            if (mc_failed(task, "job.map:17", NULL)) return;
            continue;
        }

        // job.map:20: move(file.path, "done/")
        mc_action_move(task, current_file.path, MC_TEXT("done/"), false);
        if (mc_failed(task, "job.map:20", NULL)) return;
    }

    // job.map:22: print("files to look at in failed/: " + failures)
    mc_action_print(task,
        mc_text_concat(task, 2,
            (mc_text[]){MC_TEXT("files to look at in failed/: "), mc_long_to_text(task, current_failures)}));
    if (mc_failed(task, "job.map:22", NULL)) return;
}

static void clean_up(void) {
    mc_table_free(&orders_table);
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "1e1cd3410687da403e12c26d37a6e07cfda870b93a7d0efe6eada48418949f33",
    .mapc_version = "0.1.0",
    .run = run_job,
    .clean_up = clean_up,
    .inputs = (const mc_job_endpoint[]){
        {"orders", "csv", "file.path", &Order_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"orders", "csv", "\"orders.csv\"", &Order_record},
    },
    .output_count = 1,
    .shard_obstacle = "it has an action, on line 13",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
