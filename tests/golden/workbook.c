// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/xlsx/xlsx.h>
#include <formats/sqlite/sqlite.h>
#include <formats/database/database.h>
#include <formats/log/log.h>

// ---- Rows ----

// job.map:4
struct Order {
    int32_t order;
    mc_date day;
    mc_text customer;
    int32_t quantity;
    mc_decimal unit_price;
    mc_decimal total;
};

// job.map:13
struct Customer {
    mc_text customer;
    int32_t orders;
    int32_t items;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field Order_fields[] = {
    {"order", offsetof(struct Order, order), .type = {.kind = MC_KIND_INT}},
    {"day", offsetof(struct Order, day), .type = {.kind = MC_KIND_DATE}},
    {"customer", offsetof(struct Order, customer), .type = {.kind = MC_KIND_TEXT}},
    {"quantity", offsetof(struct Order, quantity), .type = {.kind = MC_KIND_INT}},
    {"unit_price", offsetof(struct Order, unit_price),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 8, .scale = 2}},
    {"total", offsetof(struct Order, total), .type = {.kind = MC_KIND_DECIMAL, .precision = 10, .scale = 2}},
};
static const mc_record Order_record = {"Order", sizeof(struct Order), Order_fields, 6};

static const mc_field Customer_fields[] = {
    {"customer", offsetof(struct Customer, customer), .type = {.kind = MC_KIND_TEXT}},
    {"orders", offsetof(struct Customer, orders), .type = {.kind = MC_KIND_INT}},
    {"items", offsetof(struct Customer, items), .type = {.kind = MC_KIND_INT}},
};
static const mc_record Customer_record = {"Customer", sizeof(struct Customer), Customer_fields, 3};

// ---- The job ----

// job.map:2: sqlite("shop.db")
static mc_connection *connect_shop(mc_task *task) {
    return mc_sqlite_connection(task, &(mc_sqlite_options){.path = MC_TEXT("shop.db")});
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:20: input orders from xlsx("orders.xlsx", footer: 1)
    mc_flow *orders = mc_flow_new(step, "orders", &Order_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:20",
        .source = mc_xlsx_source(task, &(mc_binding){.flow = "orders", .record = &Order_record},
            &(mc_xlsx_options){.path = MC_TEXT("orders.xlsx"), .footer = mc_some_long(1)}),
        .rows = orders,
    });

    // job.map:21: write orders to table(shop, "orders", create: "replace");
    mc_connection *shop = connect_shop(task);
    if (mc_failed(task, "job.map:21", NULL)) return;
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:21",
        .input = orders,
        .run = mc_db_table_target(task, &(mc_binding){.flow = "orders", .record = &Order_record},
            &(mc_db_table_options){.connection = shop, .name = MC_TEXT("orders"),
                .replace = mc_some_text(MC_TEXT("replace"))}),
    });
}

// job.map:19: the step that writes orders
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
}

static void wire_flows_2(mc_task *task, mc_step *step) {
    // job.map:25: input customers from query(
    //     shop,
    //     "select customer, count(*) as orders, sum(quantity) as items from orders group by 1 order by 1"
    //   )
    mc_flow *customers = mc_flow_new(step, "customers", &Customer_record);
    mc_connection *shop = connect_shop(task);
    if (mc_failed(task, "job.map:25", NULL)) return;
    mc_step_read(step, (mc_reading){
        .place = "job.map:25",
        .source = mc_query_source(task, &(mc_binding){.flow = "customers", .record = &Customer_record},
            &(mc_query_options){.connection = shop,
                .sql = MC_TEXT("select customer, count(*) as orders, sum(quantity) as items from orders group by 1 order by 1"),
                .arguments = (mc_list){0}}),
        .rows = customers,
    });

    // job.map:29: input large from query(shop, "select * from orders where quantity >= ? order by day", 5)
    mc_flow *large = mc_flow_new(step, "large", &Order_record);
    mc_connection *shop_2 = connect_shop(task);
    if (mc_failed(task, "job.map:29", NULL)) return;
    mc_step_read(step, (mc_reading){
        .place = "job.map:29",
        .source = mc_query_source(task, &(mc_binding){.flow = "large", .record = &Order_record},
            &(mc_query_options){.connection = shop_2,
                .sql = MC_TEXT("select * from orders where quantity >= ? order by day"),
                .arguments = mc_list_of(task, 1, sizeof(mc_any),
                    (mc_any[]){(mc_any){MC_KIND_INT, true, .as_int = 5}})}),
        .rows = large,
    });

    // job.map:30: write customers to xlsx("report.xlsx", sheet: "Customers");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:30",
        .input = customers,
        .run = mc_xlsx_target(task, &(mc_binding){.flow = "customers", .record = &Customer_record},
            &(mc_xlsx_options){.path = MC_TEXT("report.xlsx"), .sheet = mc_some_text(MC_TEXT("Customers"))}),
    });

    // job.map:31: write large to xlsx("report.xlsx", sheet: "Large orders");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:31",
        .input = large,
        .run = mc_xlsx_target(task, &(mc_binding){.flow = "large", .record = &Order_record},
            &(mc_xlsx_options){.path = MC_TEXT("report.xlsx"),
                .sheet = mc_some_text(MC_TEXT("Large orders"))}),
    });
}

// job.map:24: the step that writes customers, large
static void run_step_2(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows_2(task, step);
    mc_step_run(step);
}

static void wire_flows_3(mc_task *task, mc_step *step) {
    // job.map:36: input customers_sheet from xlsx("report.xlsx", sheet: "Customers")
    mc_flow *customers_sheet = mc_flow_new(step, "customers_sheet", &Customer_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:36",
        .source = mc_xlsx_source(task, &(mc_binding){.flow = "customers_sheet", .record = &Customer_record},
            &(mc_xlsx_options){.path = MC_TEXT("report.xlsx"), .sheet = mc_some_text(MC_TEXT("Customers"))}),
        .rows = customers_sheet,
    });

    // job.map:37: input orders_sheet from xlsx("report.xlsx", sheet: 2)
    mc_flow *orders_sheet = mc_flow_new(step, "orders_sheet", &Order_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:37",
        .source = mc_xlsx_source(task, &(mc_binding){.flow = "orders_sheet", .record = &Order_record},
            &(mc_xlsx_options){.path = MC_TEXT("report.xlsx"), .sheet_number = mc_some_long(2)}),
        .rows = orders_sheet,
    });

    // job.map:38: write customers_sheet to log();
    mc_log_options defaults = {0};
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:38",
        .input = customers_sheet,
        .run = mc_log_target(task, &(mc_binding){.flow = "customers_sheet", .record = &Customer_record},
            &defaults),
    });

    // job.map:39: write orders_sheet to log();
    mc_log_options defaults_2 = {0};
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:39",
        .input = orders_sheet,
        .run = mc_log_target(task, &(mc_binding){.flow = "orders_sheet", .record = &Order_record},
            &defaults_2),
    });
}

// job.map:35: the step that writes customers_sheet, orders_sheet
static void run_step_3(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows_3(task, step);
    mc_step_run(step);
}

static void run_job(mc_task *task) {
    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
    if (task->failed) return;

    mc_commit_begin();
    run_step_2(task);
    mc_commit_end(task);
    if (task->failed) return;

    mc_commit_begin();
    run_step_3(task);
    mc_commit_end(task);
}

static void clean_up(void) {
    mc_connections_close();
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "6d39f6b927d5ec3049f78b4eacbc780c9a8cdc4366b2db895e85bf206edf51b9",
    .mapc_version = "0.1.0",
    .run = run_job,
    .clean_up = clean_up,
    .inputs = (const mc_job_endpoint[]){
        {"orders", "xlsx", "\"orders.xlsx\"", &Order_record},
        {"customers", "query", NULL, &Customer_record},
        {"large", "query", NULL, &Order_record},
        {"customers_sheet", "xlsx", "\"report.xlsx\"", &Customer_record},
        {"orders_sheet", "xlsx", "\"report.xlsx\"", &Order_record},
    },
    .input_count = 5,
    .outputs = (const mc_job_endpoint[]){
        {"orders", "table", NULL, &Order_record},
        {"customers", "xlsx", "\"report.xlsx\"", &Customer_record},
        {"large", "xlsx", "\"report.xlsx\"", &Order_record},
        {"customers_sheet", "log", NULL, &Customer_record},
        {"orders_sheet", "log", NULL, &Order_record},
    },
    .output_count = 5,
    .shard_obstacle = "it uses the option 'create', on line 21",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libexpat (MIT)", "libzstd (BSD-3-Clause)", "libz (Zlib)",
        "libdeflate (MIT)", "libsqlite3 (public domain)", "libzip (BSD-3-Clause)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
