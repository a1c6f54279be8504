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
struct sales {
    mc_text shop;
    mc_text sku;
    int32_t quantity;
};

// job.map:7
struct priced {
    mc_text shop;
    mc_text sku;
    int32_t quantity;
    mc_opt_decimal total;
};

// job.map:3
struct prices_arguments {
    mc_text shop;
};

// job.map:3
struct prices {
    mc_text sku;
    mc_decimal price;
};

// job.map:6
struct prices_key {
    mc_text sku;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field sales_fields[] = {
    {"shop", offsetof(struct sales, shop), .type = {.kind = MC_KIND_TEXT}},
    {"sku", offsetof(struct sales, sku), .type = {.kind = MC_KIND_TEXT}},
    {"quantity", offsetof(struct sales, quantity), .type = {.kind = MC_KIND_INT}},
};
static const mc_record sales_record = {"sales", sizeof(struct sales), sales_fields, 3};

static const mc_field priced_fields[] = {
    {"shop", offsetof(struct priced, shop), .type = {.kind = MC_KIND_TEXT}},
    {"sku", offsetof(struct priced, sku), .type = {.kind = MC_KIND_TEXT}},
    {"quantity", offsetof(struct priced, quantity), .type = {.kind = MC_KIND_INT}},
    {"total", offsetof(struct priced, total),
        .type = {.kind = MC_KIND_DECIMAL, .nullable = true, .precision = 16, .scale = 2}},
};
static const mc_record priced_record = {"priced", sizeof(struct priced), priced_fields, 4};

static const mc_field prices_fields[] = {
    {"sku", offsetof(struct prices, sku), .type = {.kind = MC_KIND_TEXT}},
    {"price", offsetof(struct prices, price), .type = {.kind = MC_KIND_DECIMAL, .precision = 6, .scale = 2}},
};
static const mc_record prices_record = {"prices", sizeof(struct prices), prices_fields, 2};

static const mc_field prices_key_fields[] = {
    {"sku", offsetof(struct prices_key, sku), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record prices_key_record = {"prices_key", sizeof(struct prices_key), prices_key_fields, 1};

static const mc_field prices_arguments_fields[] = {
    {"shop", offsetof(struct prices_arguments, shop), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record prices_arguments_record =
    {"prices_arguments", sizeof(struct prices_arguments), prices_arguments_fields, 1};

// ---- What outlives a row ----

static mc_reloader *prices_reloader;

// ---- The job ----

// job.map:3: csv("prices/" + shop + ".csv")
static mc_source *open_prices(mc_task *task, const void *given) {
    const struct prices_arguments *arguments = given;
    return mc_csv_source(task, &(mc_binding){.flow = "prices", .record = &prices_record},
        &(mc_csv_options){.path = mc_text_concat(task, 3,
                (mc_text[]){MC_TEXT("prices/"), arguments->shop, MC_TEXT(".csv")})});
}

// job.map:6: prices.sku == sales.sku
static void compute_prices_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct prices *prices = input;
    struct prices_key *result = output;
    result->sku = prices->sku;
}

static const mc_table_spec prices_spec = {
    .flow = "prices",
    .record = &prices_record,
    // The job reads price.
    .kept = (const bool[]){false, true},
    .keys = {.record = &prices_key_record, .compute = compute_prices_key, .copies = (const int[]){0}},
};

static const mc_reloader_spec prices_reload = {
    .table = &prices_spec,
    .arguments = &prices_arguments_record,
    .open = open_prices,
    .cached = true,
};

// job.map:7: output priced
static void output_priced(mc_stage *stage, const struct sales *sales, const struct prices *prices) {
    mc_task *task = stage->task;
    struct priced *priced = mc_add_row(stage, 0);

    // job.map:7: sales.*;
    priced->shop = sales->shop;
    priced->sku = sales->sku;
    priced->quantity = sales->quantity;

    // job.map:7: total = sales.quantity * prices.price;
    priced->total = prices != NULL
        ? mc_some_decimal(mc_decimal_multiply(task, mc_decimal_of(sales->quantity, 0), prices->price))
        : (mc_opt_decimal){.present = false};
    if (mc_failed(task, "job.map:7", "total")) return;
}

// job.map:5: map sales
static void map_sales(mc_stage *stage, const struct sales *sales) {
    mc_task *task = stage->task;

    // job.map:6: lookup prices(sales.shop) cached on prices.sku == sales.sku;
    struct prices_arguments arguments = {sales->shop};
    const mc_table *table = mc_reload(&prices_reloader, &prices_reload, task, &arguments);
    if (mc_failed(task, "job.map:6", NULL)) return;
    mc_match prices_match = mc_table_find(table, task, &(struct prices_key){sales->sku});
    if (mc_failed(task, "job.map:6", NULL)) return;
    if (prices_match.next) {
        mc_table_fail_not_unique(table, task, prices_match);
        if (mc_failed(task, "job.map:6", NULL)) return;
    }
    const struct prices *prices = prices_match.row;

    output_priced(stage, sales, prices);
}

static void map_sales_batch(mc_stage *stage, mc_batch batch) {
    const struct sales *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_sales(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:2: input sales from csv("sales.csv")
    mc_flow *sales = mc_flow_new(step, "sales", &sales_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:2",
        .source = mc_csv_source(task,
            &(mc_binding){.flow = "sales", .record = &sales_record, .sharded = true},
            &(mc_csv_options){.path = MC_TEXT("sales.csv")}),
        .rows = sales,
    });

    // job.map:5: map sales
    mc_flow *priced = mc_flow_new(step, "priced", &priced_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = sales,
        .run = mc_map(&(mc_map_spec){.run = map_sales_batch, .ordered = true}),
        .outputs = (mc_flow *[]){priced, NULL},
    });

    // job.map:10: write priced to csv("-");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:10",
        .input = priced,
        .run = mc_csv_target(task, &(mc_binding){.flow = "priced", .record = &priced_record},
            &(mc_csv_options){.path = MC_TEXT("-")}),
    });
}

// job.map:2: the step that writes priced
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
    mc_reloader_free(&prices_reloader);
}

static void run_job(mc_task *task) {
    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "0fb2ca94831234efc595457e1dc04a7a3906ce5df1874e4b58cceb5986d73498",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"sales", "csv", "\"sales.csv\"", &sales_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"priced", "csv", "\"-\"", &priced_record},
    },
    .output_count = 1,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
