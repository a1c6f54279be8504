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
struct orders {
    int32_t id;
    int32_t customer;
    mc_text sku;
    mc_decimal amount;
};

// job.map:3
struct customers {
    int32_t id;
    mc_text name;
    mc_decimal limit;
};

// job.map:4
struct products {
    mc_text sku;
    mc_text category;
};

// job.map:7
struct customers_key {
    int32_t id;
};

// job.map:8
struct products_key {
    mc_text sku;
};

// job.map:10
struct accepted {
    int32_t id;
    mc_text sku;
    mc_decimal amount;
    mc_text name;
    mc_text category;
};

// job.map:15
struct overLimit {
    int32_t id;
    mc_decimal excess;
};

// job.map:16
struct noCustomer {
    int32_t id;
    int32_t customer;
    mc_text sku;
    mc_decimal amount;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field orders_fields[] = {
    {"id", offsetof(struct orders, id), .type = {.kind = MC_KIND_INT}},
    {"customer", offsetof(struct orders, customer), .type = {.kind = MC_KIND_INT}},
    {"sku", offsetof(struct orders, sku), .type = {.kind = MC_KIND_TEXT}},
    {"amount", offsetof(struct orders, amount),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 8, .scale = 2}},
};
static const mc_record orders_record = {"orders", sizeof(struct orders), orders_fields, 4};

static const mc_field customers_fields[] = {
    {"id", offsetof(struct customers, id), .type = {.kind = MC_KIND_INT}},
    {"name", offsetof(struct customers, name), .type = {.kind = MC_KIND_TEXT}},
    {"limit", offsetof(struct customers, limit),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 8, .scale = 2}},
};
static const mc_record customers_record = {"customers", sizeof(struct customers), customers_fields, 3};

static const mc_field products_fields[] = {
    {"sku", offsetof(struct products, sku), .type = {.kind = MC_KIND_TEXT}},
    {"category", offsetof(struct products, category), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record products_record = {"products", sizeof(struct products), products_fields, 2};

static const mc_field customers_key_fields[] = {
    {"id", offsetof(struct customers_key, id), .type = {.kind = MC_KIND_INT}},
};
static const mc_record customers_key_record =
    {"customers_key", sizeof(struct customers_key), customers_key_fields, 1};

static const mc_field products_key_fields[] = {
    {"sku", offsetof(struct products_key, sku), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record products_key_record =
    {"products_key", sizeof(struct products_key), products_key_fields, 1};

static const mc_field accepted_fields[] = {
    {"id", offsetof(struct accepted, id), .type = {.kind = MC_KIND_INT}},
    {"sku", offsetof(struct accepted, sku), .type = {.kind = MC_KIND_TEXT}},
    {"amount", offsetof(struct accepted, amount),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 8, .scale = 2}},
    {"name", offsetof(struct accepted, name), .type = {.kind = MC_KIND_TEXT}},
    {"category", offsetof(struct accepted, category), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record accepted_record = {"accepted", sizeof(struct accepted), accepted_fields, 5};

static const mc_field overLimit_fields[] = {
    {"id", offsetof(struct overLimit, id), .type = {.kind = MC_KIND_INT}},
    {"excess", offsetof(struct overLimit, excess),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2}},
};
static const mc_record overLimit_record = {"overLimit", sizeof(struct overLimit), overLimit_fields, 2};

static const mc_field noCustomer_fields[] = {
    {"id", offsetof(struct noCustomer, id), .type = {.kind = MC_KIND_INT}},
    {"customer", offsetof(struct noCustomer, customer), .type = {.kind = MC_KIND_INT}},
    {"sku", offsetof(struct noCustomer, sku), .type = {.kind = MC_KIND_TEXT}},
    {"amount", offsetof(struct noCustomer, amount),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 8, .scale = 2}},
};
static const mc_record noCustomer_record = {"noCustomer", sizeof(struct noCustomer), noCustomer_fields, 4};

// ---- What outlives a row ----

static mc_table *customers_table;
static mc_table *products_table;

// ---- The job ----

// job.map:7: customers.id == orders.customer
static void compute_customers_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct customers *customers = input;
    struct customers_key *result = output;
    result->id = customers->id;
}

static const mc_table_spec customers_spec = {
    .flow = "customers",
    .record = &customers_record,
    // The job reads name, limit.
    .kept = (const bool[]){false, true, true},
    .keys = {.record = &customers_key_record, .compute = compute_customers_key, .copies = (const int[]){0}},
};

// job.map:8: products.sku == orders.sku
static void compute_products_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct products *products = input;
    struct products_key *result = output;
    result->sku = products->sku;
}

static const mc_table_spec products_spec = {
    .flow = "products",
    .record = &products_record,
    // The job reads category.
    .kept = (const bool[]){false, true},
    .keys = {.record = &products_key_record, .compute = compute_products_key, .copies = (const int[]){0}},
};

// job.map:16: output noCustomer unmatched
static void output_noCustomer(mc_stage *stage, const struct orders *orders) {
    struct noCustomer *noCustomer = mc_add_row(stage, 2);

    // job.map:16: orders.*;
    noCustomer->id = orders->id;
    noCustomer->customer = orders->customer;
    noCustomer->sku = orders->sku;
    noCustomer->amount = orders->amount;
}

// job.map:10: output accepted where orders.amount <= customers.limit
static void output_accepted(mc_stage *stage, const struct orders *orders, const struct customers *customers,
    const struct products *products) {
    struct accepted *accepted = mc_add_row(stage, 0);

    // job.map:11: orders.* except (customer);
    accepted->id = orders->id;
    accepted->sku = orders->sku;
    accepted->amount = orders->amount;

    // job.map:12: name = customers.name;
    accepted->name = customers->name;

    // job.map:13: category = products.category ?? "unknown";
    accepted->category = products != NULL ? products->category : MC_TEXT("unknown");
}

// job.map:15: output overLimit otherwise
static void output_overLimit(mc_stage *stage, const struct orders *orders,
    const struct customers *customers) {
    mc_task *task = stage->task;
    struct overLimit *overLimit = mc_add_row(stage, 1);

    // job.map:15: id = orders.id;
    overLimit->id = orders->id;

    // job.map:15: excess = orders.amount - customers.limit;
    overLimit->excess = mc_decimal_subtract(task, orders->amount, customers->limit);
    if (mc_failed(task, "job.map:15", "excess")) return;
}

// job.map:6: map orders
static void map_orders(mc_stage *stage, const struct orders *orders, mc_match customers_found,
    mc_match products_found) {
    mc_task *task = stage->task;

    // job.map:7: inner lookup customers on customers.id == orders.customer;
    if (customers_found.next) {
        mc_table_fail_not_unique(customers_table, task, customers_found);
        if (mc_failed(task, "job.map:7", NULL)) return;
    }
    const struct customers *customers = customers_found.row;
    if (customers == NULL) {
        output_noCustomer(stage, orders);
        return;
    }

    // job.map:8: lookup products on products.sku == orders.sku;
    if (products_found.next) {
        mc_table_fail_not_unique(products_table, task, products_found);
        if (mc_failed(task, "job.map:8", NULL)) return;
    }
    const struct products *products = products_found.row;

    // Whether an ordinary output has taken the row.
    bool taken = false;

    // job.map:10: output accepted where orders.amount <= customers.limit
    if (mc_decimal_compare(orders->amount, customers->limit) <= 0) {
        output_accepted(stage, orders, customers, products);
        taken = true;
    }

    // What no ordinary output has taken.
    if (!taken) {
        output_overLimit(stage, orders, customers);
    }
}

static void map_orders_batch(mc_stage *stage, mc_batch batch) {
    mc_task *task = stage->task;
    const struct orders *rows = batch.rows;

    // The whole batch is looked up in customers at once.
    struct customers_key *customers_keys =
        mc_arena_allocate(&task->arena, batch.count * sizeof *customers_keys);
    for (size_t i = 0; i < batch.count; i++) {
        const struct orders *orders = &rows[i];
        customers_keys[i] = (struct customers_key){orders->customer};
    }
    const mc_match *customers_found = mc_table_find_each(customers_table, task, customers_keys, batch.count);

    // The whole batch is looked up in products at once.
    struct products_key *products_keys = mc_arena_allocate(&task->arena, batch.count * sizeof *products_keys);
    for (size_t i = 0; i < batch.count; i++) {
        const struct orders *orders = &rows[i];
        products_keys[i] = (struct products_key){orders->sku};
    }
    const mc_match *products_found = mc_table_find_each(products_table, task, products_keys, batch.count);

    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_orders(stage, &rows[i], customers_found[i], products_found[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:2: input orders from csv("orders.csv")
    mc_flow *orders = mc_flow_new(step, "orders", &orders_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:2",
        .source = mc_csv_source(task,
            &(mc_binding){.flow = "orders", .record = &orders_record, .sharded = true},
            &(mc_csv_options){.path = MC_TEXT("orders.csv")}),
        .rows = orders,
    });

    // job.map:3: input customers from csv("customers.csv")
    mc_flow *customers = mc_flow_new(step, "customers", &customers_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:3",
        .source = mc_csv_source(task, &(mc_binding){.flow = "customers", .record = &customers_record},
            &(mc_csv_options){.path = MC_TEXT("customers.csv")}),
        .rows = customers,
    });

    // job.map:4: input products from csv("products.csv")
    mc_flow *products = mc_flow_new(step, "products", &products_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:4",
        .source = mc_csv_source(task, &(mc_binding){.flow = "products", .record = &products_record},
            &(mc_csv_options){.path = MC_TEXT("products.csv")}),
        .rows = products,
    });

    // The rows of customers, to be looked up.
    mc_added *customers_loaded = mc_step_add(step, (mc_node){
        .kind = "lookup",
        .input = customers,
        .run = mc_table_loader(&customers_table, &customers_spec),
    });

    // The rows of products, to be looked up.
    mc_added *products_loaded = mc_step_add(step, (mc_node){
        .kind = "lookup",
        .input = products,
        .run = mc_table_loader(&products_table, &products_spec),
    });

    // job.map:6: map orders
    mc_flow *accepted = mc_flow_new(step, "accepted", &accepted_record);
    mc_flow *overLimit = mc_flow_new(step, "overLimit", &overLimit_record);
    mc_flow *noCustomer = mc_flow_new(step, "noCustomer", &noCustomer_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = orders,
        .run = mc_map(&(mc_map_spec){.run = map_orders_batch}),
        .outputs = (mc_flow *[]){accepted, overLimit, noCustomer, NULL},
        .after = (mc_added *[]){customers_loaded, products_loaded, NULL},
    });

    // job.map:19: write accepted to csv("accepted.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:19",
        .input = accepted,
        .run = mc_csv_target(task, &(mc_binding){.flow = "accepted", .record = &accepted_record},
            &(mc_csv_options){.path = MC_TEXT("accepted.csv")}),
    });

    // job.map:20: write overLimit to csv("over-limit.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:20",
        .input = overLimit,
        .run = mc_csv_target(task, &(mc_binding){.flow = "overLimit", .record = &overLimit_record},
            &(mc_csv_options){.path = MC_TEXT("over-limit.csv")}),
    });

    // job.map:21: write noCustomer to csv("no-customer.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:21",
        .input = noCustomer,
        .run = mc_csv_target(task, &(mc_binding){.flow = "noCustomer", .record = &noCustomer_record},
            &(mc_csv_options){.path = MC_TEXT("no-customer.csv")}),
    });
}

// job.map:2: the step that writes accepted, overLimit, noCustomer
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
    mc_table_free(&customers_table);
    mc_table_free(&products_table);
}

static void run_job(mc_task *task) {
    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "f89e0d5cdcb8aeb8e6a64b35a9fab0a67176ca5933638290c5d6764b82918a47",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"orders", "csv", "\"orders.csv\"", &orders_record},
        {"customers", "csv", "\"customers.csv\"", &customers_record},
        {"products", "csv", "\"products.csv\"", &products_record},
    },
    .input_count = 3,
    .outputs = (const mc_job_endpoint[]){
        {"accepted", "csv", "\"accepted.csv\"", &accepted_record},
        {"overLimit", "csv", "\"over-limit.csv\"", &overLimit_record},
        {"noCustomer", "csv", "\"no-customer.csv\"", &noCustomer_record},
    },
    .output_count = 3,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
