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

struct context {
    mc_decimal least;
};

// job.map:4
struct orders {
    int32_t id;
    mc_text item;
    int32_t quantity;
    mc_decimal price;
};

// job.map:8
struct large {
    int32_t id;
    mc_text item;
    mc_decimal total;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field orders_fields[] = {
    {"id", offsetof(struct orders, id), .type = {.kind = MC_KIND_INT}},
    {"item", offsetof(struct orders, item), .type = {.kind = MC_KIND_TEXT}},
    {"quantity", offsetof(struct orders, quantity), .type = {.kind = MC_KIND_INT}},
    {"price", offsetof(struct orders, price), .type = {.kind = MC_KIND_DECIMAL, .precision = 7, .scale = 2}},
};
static const mc_record orders_record = {"orders", sizeof(struct orders), orders_fields, 4};

static const mc_field large_fields[] = {
    {"id", offsetof(struct large, id), .type = {.kind = MC_KIND_INT}},
    {"item", offsetof(struct large, item), .type = {.kind = MC_KIND_TEXT}},
    {"total", offsetof(struct large, total), .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2}},
};
static const mc_record large_record = {"large", sizeof(struct large), large_fields, 3};

static const mc_field context_fields[] = {
    {"least", offsetof(struct context, least), .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2}},
};
static const mc_record context_record = {"context", sizeof(struct context), context_fields, 1};

// ---- What outlives a row ----

static struct context context;

// ---- The job ----

// job.map:8: output large where Var.total >= context.least
static void output_large(mc_stage *stage, const struct orders *orders, mc_decimal total) {
    mc_task *task = stage->task;
    struct large *large = mc_add_row(stage, 0);

    // job.map:9: id = orders.id;
    large->id = orders->id;

    // job.map:10: item = orders.item.toUpperCase();
    large->item = mc_text_upper(task, orders->item);

    // job.map:11: total: decimal(9, 2) = Var.total;
    large->total = mc_decimal_fit(task, total, 9, 2);
    if (mc_failed(task, "job.map:11", "total")) return;
}

// job.map:6: map orders
static void map_orders(mc_stage *stage, const struct orders *orders) {
    mc_task *task = stage->task;

    // job.map:7: var total = orders.price * orders.quantity;
    mc_decimal total = mc_decimal_multiply(task, orders->price, mc_decimal_of(orders->quantity, 0));
    if (mc_failed(task, "job.map:7", "Var.total")) return;

    // job.map:8: output large where Var.total >= context.least
    if (mc_decimal_compare(total, context.least) >= 0) {
        output_large(stage, orders, total);
    }
}

static void map_orders_batch(mc_stage *stage, mc_batch batch) {
    const struct orders *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_orders(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:4: input orders from csv("orders.csv")
    mc_flow *orders = mc_flow_new(step, "orders", &orders_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:4",
        .source = mc_csv_source(task,
            &(mc_binding){.flow = "orders", .record = &orders_record, .sharded = true},
            &(mc_csv_options){.path = MC_TEXT("orders.csv")}),
        .rows = orders,
    });

    // job.map:6: map orders
    mc_flow *large = mc_flow_new(step, "large", &large_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = orders,
        .run = mc_map(&(mc_map_spec){.run = map_orders_batch}),
        .outputs = (mc_flow *[]){large, NULL},
    });

    // job.map:15: write large to csv("-");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:15",
        .input = large,
        .run = mc_csv_target(task, &(mc_binding){.flow = "large", .record = &large_record},
            &(mc_csv_options){.path = MC_TEXT("-")}),
    });
}

// job.map:4: the step that writes large
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
}

static void run_job(mc_task *task) {
    // job.map:2: param least: decimal(9, 2) = 20.00;
    if (!mc_param_given("least")) {
        context.least = mc_decimal_of(2000, 2);
    }

    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "382a538fb2eba98aeb513338a570a523b42c37439a460ac5ecd732ce08b225e2",
    .mapc_version = "0.1.0",
    .run = run_job,
    .context_record = &context_record,
    .context = &context,
    .params = (const mc_job_param[]){{"20.00"}},
    .inputs = (const mc_job_endpoint[]){
        {"orders", "csv", "\"orders.csv\"", &orders_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"large", "csv", "\"-\"", &large_record},
    },
    .output_count = 1,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
