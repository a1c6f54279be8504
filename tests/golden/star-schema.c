// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/csv/csv.h>
#include <formats/sqlite/sqlite.h>
#include <formats/database/database.h>
#include <formats/log/log.h>

// ---- Rows ----

struct context {
    mc_text path;
};

// job.map:5
struct Sale {
    mc_date day;
    mc_text customer;
    mc_text city;
    mc_text product;
    mc_text category;
    int32_t quantity;
    mc_decimal price;
};

// job.map:19
struct eachCustomer_key {
    mc_text customer;
};

// job.map:23
struct customers {
    int32_t id;
    mc_text name;
    mc_text city;
};

// job.map:21
struct eachCustomer_state {
    int32_t id;
};

// job.map:26
struct eachProduct_key {
    mc_text product;
};

// job.map:30
struct products {
    int32_t id;
    mc_text name;
    mc_text category;
};

// job.map:28
struct eachProduct_state {
    int32_t id;
};

// job.map:34
struct customers_key {
    mc_text name;
};

// job.map:35
struct products_key {
    mc_text name;
};

// job.map:36
struct facts {
    mc_date day;
    int32_t customer_id;
    int32_t product_id;
    int32_t quantity;
    mc_decimal amount;
};

// job.map:51
struct lines {
    mc_text city;
    mc_text category;
    mc_decimal amount;
};

// job.map:63
struct totals {
    mc_text city;
    mc_text category;
    mc_decimal revenue;
};

// job.map:63
struct totals_values {
    mc_text city;
    mc_text category;
    mc_decimal sum;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field Sale_fields[] = {
    {"day", offsetof(struct Sale, day), .type = {.kind = MC_KIND_DATE}},
    {"customer", offsetof(struct Sale, customer), .type = {.kind = MC_KIND_TEXT, .length = 40}},
    {"city", offsetof(struct Sale, city), .type = {.kind = MC_KIND_TEXT, .length = 40}},
    {"product", offsetof(struct Sale, product), .type = {.kind = MC_KIND_TEXT, .length = 40}},
    {"category", offsetof(struct Sale, category), .type = {.kind = MC_KIND_TEXT, .length = 20}},
    {"quantity", offsetof(struct Sale, quantity), .type = {.kind = MC_KIND_INT}},
    {"price", offsetof(struct Sale, price), .type = {.kind = MC_KIND_DECIMAL, .precision = 8, .scale = 2}},
};
static const mc_record Sale_record = {"Sale", sizeof(struct Sale), Sale_fields, 7};

static const mc_field eachCustomer_key_fields[] = {
    {"customer", offsetof(struct eachCustomer_key, customer), .type = {.kind = MC_KIND_TEXT, .length = 40}},
};
static const mc_record eachCustomer_key_record =
    {"eachCustomer_key", sizeof(struct eachCustomer_key), eachCustomer_key_fields, 1};

static const mc_field customers_fields[] = {
    {"id", offsetof(struct customers, id), .type = {.kind = MC_KIND_INT}},
    {"name", offsetof(struct customers, name), .type = {.kind = MC_KIND_TEXT, .length = 40}},
    {"city", offsetof(struct customers, city), .type = {.kind = MC_KIND_TEXT, .length = 40}},
};
static const mc_record customers_record = {"customers", sizeof(struct customers), customers_fields, 3};

static const mc_field eachProduct_key_fields[] = {
    {"product", offsetof(struct eachProduct_key, product), .type = {.kind = MC_KIND_TEXT, .length = 40}},
};
static const mc_record eachProduct_key_record =
    {"eachProduct_key", sizeof(struct eachProduct_key), eachProduct_key_fields, 1};

static const mc_field products_fields[] = {
    {"id", offsetof(struct products, id), .type = {.kind = MC_KIND_INT}},
    {"name", offsetof(struct products, name), .type = {.kind = MC_KIND_TEXT, .length = 40}},
    {"category", offsetof(struct products, category), .type = {.kind = MC_KIND_TEXT, .length = 20}},
};
static const mc_record products_record = {"products", sizeof(struct products), products_fields, 3};

static const mc_field customers_key_fields[] = {
    {"name", offsetof(struct customers_key, name), .type = {.kind = MC_KIND_TEXT, .length = 40}},
};
static const mc_record customers_key_record =
    {"customers_key", sizeof(struct customers_key), customers_key_fields, 1};

static const mc_field products_key_fields[] = {
    {"name", offsetof(struct products_key, name), .type = {.kind = MC_KIND_TEXT, .length = 40}},
};
static const mc_record products_key_record =
    {"products_key", sizeof(struct products_key), products_key_fields, 1};

static const mc_field facts_fields[] = {
    {"day", offsetof(struct facts, day), .type = {.kind = MC_KIND_DATE}},
    {"customer_id", offsetof(struct facts, customer_id), .type = {.kind = MC_KIND_INT}},
    {"product_id", offsetof(struct facts, product_id), .type = {.kind = MC_KIND_INT}},
    {"quantity", offsetof(struct facts, quantity), .type = {.kind = MC_KIND_INT}},
    {"amount", offsetof(struct facts, amount),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 12, .scale = 2}},
};
static const mc_record facts_record = {"facts", sizeof(struct facts), facts_fields, 5};

static const mc_field lines_fields[] = {
    {"city", offsetof(struct lines, city), .type = {.kind = MC_KIND_TEXT}},
    {"category", offsetof(struct lines, category), .type = {.kind = MC_KIND_TEXT}},
    {"amount", offsetof(struct lines, amount),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 12, .scale = 2}},
};
static const mc_record lines_record = {"lines", sizeof(struct lines), lines_fields, 3};

static const mc_field totals_fields[] = {
    {"city", offsetof(struct totals, city), .type = {.kind = MC_KIND_TEXT}},
    {"category", offsetof(struct totals, category), .type = {.kind = MC_KIND_TEXT}},
    {"revenue", offsetof(struct totals, revenue),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 38, .scale = 2}},
};
static const mc_record totals_record = {"totals", sizeof(struct totals), totals_fields, 3};

static const mc_field totals_values_fields[] = {
    {"city", offsetof(struct totals_values, city), .type = {.kind = MC_KIND_TEXT}},
    {"category", offsetof(struct totals_values, category), .type = {.kind = MC_KIND_TEXT}},
    {"sum", offsetof(struct totals_values, sum),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 12, .scale = 2}},
};
static const mc_record totals_values_record =
    {"totals_values", sizeof(struct totals_values), totals_values_fields, 3};

static const mc_field context_fields[] = {
    {"path", offsetof(struct context, path), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record context_record = {"context", sizeof(struct context), context_fields, 1};

// ---- What outlives a row ----

static struct context context;
static struct eachCustomer_state eachCustomer_state;
static struct eachProduct_state eachProduct_state;
static mc_table *customers_table;
static mc_table *products_table;

// ---- The job ----

// job.map:19: flow eachCustomer = distinct sales by customer;
static void compute_eachCustomer_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct Sale *sales = input;
    struct eachCustomer_key *result = output;
    result->customer = sales->customer;
}

static const mc_projection eachCustomer_key = {
    .record = &eachCustomer_key_record,
    .compute = compute_eachCustomer_key,
    .copies = (const int[]){1},
};

// job.map:23: output customers
static void output_customers(mc_stage *stage, const struct Sale *eachCustomer) {
    struct customers *customers = mc_add_row(stage, 0);

    // job.map:23: id = Var.id;
    customers->id = eachCustomer_state.id;

    // job.map:23: name = eachCustomer.customer;
    customers->name = eachCustomer->customer;

    // job.map:23: city = eachCustomer.city;
    customers->city = eachCustomer->city;
}

// job.map:20: map eachCustomer
static void map_eachCustomer(mc_stage *stage, const struct Sale *eachCustomer) {
    mc_task *task = stage->task;

    // job.map:22: Var.id = Var.id + 1;
    eachCustomer_state.id = mc_int_add(task, eachCustomer_state.id, 1);
    if (mc_failed(task, "job.map:22", "Var.id")) return;

    output_customers(stage, eachCustomer);
}

static void map_eachCustomer_batch(mc_stage *stage, mc_batch batch) {
    const struct Sale *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_eachCustomer(stage, &rows[i]);
    }
}

// job.map:26: flow eachProduct = distinct sales by product;
static void compute_eachProduct_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct Sale *sales = input;
    struct eachProduct_key *result = output;
    result->product = sales->product;
}

static const mc_projection eachProduct_key = {
    .record = &eachProduct_key_record,
    .compute = compute_eachProduct_key,
    .copies = (const int[]){3},
};

// job.map:30: output products
static void output_products(mc_stage *stage, const struct Sale *eachProduct) {
    struct products *products = mc_add_row(stage, 0);

    // job.map:30: id = Var.id;
    products->id = eachProduct_state.id;

    // job.map:30: name = eachProduct.product;
    products->name = eachProduct->product;

    // job.map:30: category = eachProduct.category;
    products->category = eachProduct->category;
}

// job.map:27: map eachProduct
static void map_eachProduct(mc_stage *stage, const struct Sale *eachProduct) {
    mc_task *task = stage->task;

    // job.map:29: Var.id = Var.id + 1;
    eachProduct_state.id = mc_int_add(task, eachProduct_state.id, 1);
    if (mc_failed(task, "job.map:29", "Var.id")) return;

    output_products(stage, eachProduct);
}

static void map_eachProduct_batch(mc_stage *stage, mc_batch batch) {
    const struct Sale *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_eachProduct(stage, &rows[i]);
    }
}

// job.map:34: customers.name == sales.customer
static void compute_customers_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct customers *customers = input;
    struct customers_key *result = output;
    result->name = customers->name;
}

static const mc_table_spec customers_spec = {
    .flow = "customers",
    .record = &customers_record,
    // The job reads id.
    .kept = (const bool[]){true, false, false},
    .keys = {.record = &customers_key_record, .compute = compute_customers_key, .copies = (const int[]){1}},
};

// job.map:35: products.name == sales.product
static void compute_products_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct products *products = input;
    struct products_key *result = output;
    result->name = products->name;
}

static const mc_table_spec products_spec = {
    .flow = "products",
    .record = &products_record,
    // The job reads id.
    .kept = (const bool[]){true, false, false},
    .keys = {.record = &products_key_record, .compute = compute_products_key, .copies = (const int[]){1}},
};

// job.map:36: output facts
static void output_facts(mc_stage *stage, const struct Sale *sales, const struct customers *customers,
    const struct products *products) {
    mc_task *task = stage->task;
    struct facts *facts = mc_add_row(stage, 0);

    // job.map:37: day = sales.day;
    facts->day = sales->day;

    // job.map:38: customer_id = customers.id;
    facts->customer_id = customers->id;

    // job.map:39: product_id = products.id;
    facts->product_id = products->id;

    // job.map:40: quantity = sales.quantity;
    facts->quantity = sales->quantity;

    // job.map:41: amount: decimal(12, 2) = sales.price * sales.quantity;
    facts->amount = mc_decimal_fit(task,
        mc_decimal_multiply(task, sales->price, mc_decimal_of(sales->quantity, 0)), 12, 2);
    if (mc_failed(task, "job.map:41", "amount")) return;
}

// job.map:33: map sales
static void map_sales(mc_stage *stage, const struct Sale *sales, mc_match customers_found,
    mc_match products_found) {
    mc_task *task = stage->task;

    // job.map:34: inner lookup customers on customers.name == sales.customer;
    if (customers_found.next) {
        mc_table_fail_not_unique(customers_table, task, customers_found);
        if (mc_failed(task, "job.map:34", NULL)) return;
    }
    const struct customers *customers = customers_found.row;
    if (customers == NULL) return;

    // job.map:35: inner lookup products on products.name == sales.product;
    if (products_found.next) {
        mc_table_fail_not_unique(products_table, task, products_found);
        if (mc_failed(task, "job.map:35", NULL)) return;
    }
    const struct products *products = products_found.row;
    if (products == NULL) return;

    output_facts(stage, sales, customers, products);
}

static void map_sales_batch(mc_stage *stage, mc_batch batch) {
    mc_task *task = stage->task;
    const struct Sale *rows = batch.rows;

    // The whole batch is looked up in customers at once.
    struct customers_key *customers_keys =
        mc_arena_allocate(&task->arena, batch.count * sizeof *customers_keys);
    for (size_t i = 0; i < batch.count; i++) {
        const struct Sale *sales = &rows[i];
        customers_keys[i] = (struct customers_key){sales->customer};
    }
    const mc_match *customers_found = mc_table_find_each(customers_table, task, customers_keys, batch.count);

    // The whole batch is looked up in products at once.
    struct products_key *products_keys = mc_arena_allocate(&task->arena, batch.count * sizeof *products_keys);
    for (size_t i = 0; i < batch.count; i++) {
        const struct Sale *sales = &rows[i];
        products_keys[i] = (struct products_key){sales->product};
    }
    const mc_match *products_found = mc_table_find_each(products_table, task, products_keys, batch.count);

    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_sales(stage, &rows[i], customers_found[i], products_found[i]);
    }
}

// job.map:3: sqlite(context.path)
static mc_connection *connect_dw(mc_task *task) {
    return mc_sqlite_connection(task, &(mc_sqlite_options){.path = context.path});
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:17: input sales from csv("sales.csv")
    mc_flow *sales = mc_flow_new(step, "sales", &Sale_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:17",
        .source = mc_csv_source(task, &(mc_binding){.flow = "sales", .record = &Sale_record},
            &(mc_csv_options){.path = MC_TEXT("sales.csv")}),
        .rows = sales,
    });

    // job.map:19: flow eachCustomer = distinct sales by customer;
    mc_flow *eachCustomer = mc_flow_new(step, "eachCustomer", &Sale_record);
    mc_step_add(step, (mc_node){
        .kind = "distinct",
        .input = sales,
        .run = mc_distinct(&Sale_record, &eachCustomer_key),
        .outputs = (mc_flow *[]){eachCustomer, NULL},
    });

    // job.map:20: map eachCustomer
    mc_flow *customers = mc_flow_new(step, "customers", &customers_record);

    // job.map:21: state id: int = 0;
    eachCustomer_state.id = 0;
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = eachCustomer,
        .run = mc_map(&(mc_map_spec){.run = map_eachCustomer_batch, .ordered = true}),
        .outputs = (mc_flow *[]){customers, NULL},
    });

    // job.map:26: flow eachProduct = distinct sales by product;
    mc_flow *eachProduct = mc_flow_new(step, "eachProduct", &Sale_record);
    mc_step_add(step, (mc_node){
        .kind = "distinct",
        .input = sales,
        .run = mc_distinct(&Sale_record, &eachProduct_key),
        .outputs = (mc_flow *[]){eachProduct, NULL},
    });

    // job.map:27: map eachProduct
    mc_flow *products = mc_flow_new(step, "products", &products_record);

    // job.map:28: state id: int = 0;
    eachProduct_state.id = 0;
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = eachProduct,
        .run = mc_map(&(mc_map_spec){.run = map_eachProduct_batch, .ordered = true}),
        .outputs = (mc_flow *[]){products, NULL},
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

    // job.map:33: map sales
    mc_flow *facts = mc_flow_new(step, "facts", &facts_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = sales,
        .run = mc_map(&(mc_map_spec){.run = map_sales_batch}),
        .outputs = (mc_flow *[]){facts, NULL},
        .after = (mc_added *[]){customers_loaded, products_loaded, NULL},
    });

    // job.map:45: write customers to table(dw, "customer", key: ["id"], create: "replace");
    mc_connection *dw = connect_dw(task);
    if (mc_failed(task, "job.map:45", NULL)) return;
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:45",
        .input = customers,
        .run = mc_db_table_target(task, &(mc_binding){.flow = "customers", .record = &customers_record},
            &(mc_db_table_options){.connection = dw, .name = MC_TEXT("customer"),
                .key = mc_some_list(mc_list_of(task, 1, sizeof(mc_text), (mc_text[]){MC_TEXT("id")})),
                .replace = mc_some_text(MC_TEXT("replace"))}),
    });

    // job.map:46: write products to table(dw, "product", key: ["id"], create: "replace");
    mc_connection *dw_2 = connect_dw(task);
    if (mc_failed(task, "job.map:46", NULL)) return;
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:46",
        .input = products,
        .run = mc_db_table_target(task, &(mc_binding){.flow = "products", .record = &products_record},
            &(mc_db_table_options){.connection = dw_2, .name = MC_TEXT("product"),
                .key = mc_some_list(mc_list_of(task, 1, sizeof(mc_text), (mc_text[]){MC_TEXT("id")})),
                .replace = mc_some_text(MC_TEXT("replace"))}),
    });

    // job.map:47: write facts to table(dw, "sale", create: "replace");
    mc_connection *dw_3 = connect_dw(task);
    if (mc_failed(task, "job.map:47", NULL)) return;
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:47",
        .input = facts,
        .run = mc_db_table_target(task, &(mc_binding){.flow = "facts", .record = &facts_record},
            &(mc_db_table_options){.connection = dw_3, .name = MC_TEXT("sale"),
                .replace = mc_some_text(MC_TEXT("replace"))}),
    });
}

// job.map:16: the step that writes customers, products, facts
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
    mc_table_free(&customers_table);
    mc_table_free(&products_table);
}

// job.map:63: flow totals = aggregate lines by city, category
static void compute_totals_values(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct lines *lines = input;
    struct totals_values *result = output;
    result->city = lines->city;
    result->category = lines->category;
    result->sum = lines->amount;
}

static const mc_accumulator totals_accumulators[] = {
    // job.map:63: sum(lines.amount)
    {MC_SUM, .argument = 2, .place = "job.map:63"},
};

static const mc_aggregate_spec totals_spec = {
    .record = &lines_record,
    .values = {.record = &totals_values_record, .compute = compute_totals_values,
        .copies = (const int[]){0, 1, 2}},
    .key_count = 2,
    .accumulators = totals_accumulators,
    .accumulator_count = 1,
    .result = &totals_record,
};

static void wire_flows_2(mc_task *task, mc_step *step) {
    // job.map:51: input lines from query(
    //     dw,
    //     """
    //       select c.city, p.category, s.amount
    //       from sale s join customer c on c.id = s.customer_id join product p on p.id = s.product_id
    //       order by c.city, p.category
    //       """
    //   )
    mc_flow *lines = mc_flow_new(step, "lines", &lines_record);
    mc_connection *dw = connect_dw(task);
    if (mc_failed(task, "job.map:55", NULL)) return;
    mc_step_read(step, (mc_reading){
        .place = "job.map:55",
        .source = mc_query_source(task, &(mc_binding){.flow = "lines", .record = &lines_record},
            &(mc_query_options){.connection = dw,
                .sql = MC_TEXT("select c.city, p.category, s.amount\n"
                    "from sale s join customer c on c.id = s.customer_id join product p on p.id = s.product_id\n"
                    "order by c.city, p.category\n"),
                .arguments = (mc_list){0}}),
        .rows = lines,
    });

    // job.map:63: flow totals = aggregate lines by city, category
    mc_flow *totals = mc_flow_new(step, "totals", &totals_record);
    mc_step_add(step, (mc_node){
        .kind = "aggregate",
        .input = lines,
        .run = mc_aggregate(&totals_spec),
        .outputs = (mc_flow *[]){totals, NULL},
    });

    // job.map:64: write totals to log();
    mc_log_options defaults = {0};
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:64",
        .input = totals,
        .run = mc_log_target(task, &(mc_binding){.flow = "totals", .record = &totals_record}, &defaults),
    });
}

// job.map:50: the step that writes totals
static void run_step_2(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows_2(task, step);
    mc_step_run(step);
}

static void run_job(mc_task *task) {
    // job.map:2: param path: string = "warehouse.db";
    if (!mc_param_given("path")) {
        context.path = MC_TEXT("warehouse.db");
    }

    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
    if (task->failed) return;

    mc_commit_begin();
    run_step_2(task);
    mc_commit_end(task);
}

static void clean_up(void) {
    mc_connections_close();
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "501510012c3ad69cee7a94e7d59e63f0c47b015bc210d62996d480876b616c19",
    .mapc_version = "0.1.0",
    .run = run_job,
    .clean_up = clean_up,
    .context_record = &context_record,
    .context = &context,
    .params = (const mc_job_param[]){{"\"warehouse.db\""}},
    .inputs = (const mc_job_endpoint[]){
        {"sales", "csv", "\"sales.csv\"", &Sale_record},
        {"lines", "query", NULL, &lines_record},
    },
    .input_count = 2,
    .outputs = (const mc_job_endpoint[]){
        {"customers", "table", NULL, &customers_record},
        {"products", "table", NULL, &products_record},
        {"facts", "table", NULL, &facts_record},
        {"totals", "log", NULL, &totals_record},
    },
    .output_count = 4,
    .shard_obstacle = "it uses the option 'create', on line 45",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)",
        "libsqlite3 (public domain)", "libc (LGPL-2.1-or-later)", NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
