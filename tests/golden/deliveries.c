// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/json/json.h>
#include <functions/text/strings.h>
#include <formats/csv/csv.h>

// ---- Rows ----

// job.map:10
struct orders {
    mc_text ref;
    mc_list deliveries; /* of struct Delivery */
};

// job.map:2
struct Delivery {
    int32_t id;
    mc_text method;
    mc_decimal weight;
};

// job.map:13
struct kept {
    mc_text ref;
    mc_list deliveries; /* of struct Delivery */
};

struct violation {
    int32_t number;
    mc_text severity;
    mc_text message;
    mc_text path;
};

// job.map:18
struct report {
    mc_text ref;
    int32_t number;
    mc_text severity;
    mc_text message;
    mc_text path;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field Delivery_fields[] = {
    {"id", offsetof(struct Delivery, id), .type = {.kind = MC_KIND_INT}},
    {"method", offsetof(struct Delivery, method), .type = {.kind = MC_KIND_TEXT}},
    {"weight", offsetof(struct Delivery, weight),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 5, .scale = 1}},
};
static const mc_record Delivery_record = {"Delivery", sizeof(struct Delivery), Delivery_fields, 3};

static const mc_field orders_fields[] = {
    {"ref", offsetof(struct orders, ref), .type = {.kind = MC_KIND_TEXT}},
    {"deliveries", offsetof(struct orders, deliveries),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &Delivery_record}}},
};
static const mc_record orders_record = {"orders", sizeof(struct orders), orders_fields, 2};

static const mc_field kept_fields[] = {
    {"ref", offsetof(struct kept, ref), .type = {.kind = MC_KIND_TEXT}},
    {"deliveries", offsetof(struct kept, deliveries),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &Delivery_record}}},
};
static const mc_record kept_record = {"kept", sizeof(struct kept), kept_fields, 2};

static const mc_field report_fields[] = {
    {"ref", offsetof(struct report, ref), .type = {.kind = MC_KIND_TEXT}},
    {"number", offsetof(struct report, number), .type = {.kind = MC_KIND_INT}},
    {"severity", offsetof(struct report, severity), .type = {.kind = MC_KIND_TEXT}},
    {"message", offsetof(struct report, message), .type = {.kind = MC_KIND_TEXT}},
    {"path", offsetof(struct report, path), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record report_record = {"report", sizeof(struct report), report_fields, 5};

// ---- The job ----

// job.map:2: Delivery
static mc_list function_violations_of_Delivery(mc_task *task, struct Delivery record) {
    mc_list_builder found = {0};

    // job.map:6: check 101: method.contains("HomeDelivery") else "not a home delivery: " + method
    if (!mc_text_contains(record.method, MC_TEXT("HomeDelivery"))) {
        struct violation item = {.number = 101, .severity = MC_TEXT("error"),
            .message = mc_text_concat(task, 2, (mc_text[]){MC_TEXT("not a home delivery: "), record.method}),
            .path = MC_TEXT("")};
        *(struct violation *)mc_list_add(task, &found, sizeof(struct violation)) = item;
    }

    // job.map:7: check warning 102: weight <= 30 else "needs two carriers: " + weight + " kg"
    if (mc_decimal_compare(record.weight, mc_decimal_of(300, 1)) > 0) {
        struct violation item = {.number = 102, .severity = MC_TEXT("warning"),
            .message = mc_text_concat(task, 3,
                (mc_text[]){MC_TEXT("needs two carriers: "), mc_decimal_to_text(task, record.weight),
                    MC_TEXT(" kg")}),
            .path = MC_TEXT("")};
        *(struct violation *)mc_list_add(task, &found, sizeof(struct violation)) = item;
    }
    return mc_list_built(found);
}

// job.map:13: output kept
static void output_kept(mc_stage *stage, const struct orders *orders) {
    mc_task *task = stage->task;
    struct kept *kept = mc_add_row(stage, 0);

    // job.map:13: ref = orders.ref;
    kept->ref = orders->ref;

    // job.map:13: deliveries = [d for d in orders.deliveries where isValid(d)];
    mc_list_builder deliveries_list = {0};
    for (size_t i = 0; i < orders->deliveries.count; i++) {
        const struct Delivery *d = (const struct Delivery *)orders->deliveries.items + i;
        bool all = true;
        mc_list items = function_violations_of_Delivery(task, *d);
        for (size_t j = 0; j < items.count && all; j++) {
            const struct violation *item = (const struct violation *)items.items + j;
            all = mc_text_equals(item->severity, MC_TEXT("warning"));
        }
        if (all) {
            *(struct Delivery *)mc_list_add(task, &deliveries_list, sizeof(struct Delivery)) = *d;
        }
    }
    kept->deliveries = mc_list_built(deliveries_list);
    if (mc_failed(task, "job.map:13", "deliveries")) return;
}

// job.map:12: map orders
static void map_orders(mc_stage *stage, const struct orders *orders) {
    output_kept(stage, orders);
}

static void map_orders_batch(mc_stage *stage, mc_batch batch) {
    const struct orders *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_orders(stage, &rows[i]);
    }
}

// job.map:10: { ref: string; deliveries: [Delivery]; }
static mc_list function_violations_of_orders(mc_task *task, struct orders record) {
    mc_list_builder found = {0};
    mc_list items = record.deliveries;
    for (size_t i = 0; i < items.count; i++) {
        const struct Delivery *item = (const struct Delivery *)items.items + i;
        int32_t index = (int32_t)i;
        mc_list items_2 = function_violations_of_Delivery(task, *item);
        if (mc_failed(task, "job.map:10", NULL)) return (mc_list){0};
        for (size_t j = 0; j < items_2.count; j++) {
            const struct violation *inner = (const struct violation *)items_2.items + j;
            struct violation item_2 = {.number = inner->number, .severity = inner->severity,
                .message = inner->message,
                .path = mc_text_concat(task, 6,
                    (mc_text[]){MC_TEXT("deliveries"), MC_TEXT("["), mc_long_to_text(task, index),
                        MC_TEXT("]"), mc_text_equals(inner->path, MC_TEXT("")) ? MC_TEXT("") : MC_TEXT("."),
                        inner->path})};
            *(struct violation *)mc_list_add(task, &found, sizeof(struct violation)) = item_2;
        }
    }
    return mc_list_built(found);
}

// job.map:18: output report
static void output_report(mc_stage *stage, const struct orders *orders, const struct violation *v) {
    struct report *report = mc_add_row(stage, 0);

    // job.map:18: ref = orders.ref;
    report->ref = orders->ref;

    // job.map:18: v.*;
    report->number = v->number;
    report->severity = v->severity;
    report->message = v->message;
    report->path = v->path;
}

// job.map:16: map orders
static void map_orders_2(mc_stage *stage, const struct orders *orders) {
    mc_task *task = stage->task;

    // job.map:17: for v in violations(orders);
    mc_list items = function_violations_of_orders(task, *orders);
    if (mc_failed(task, "job.map:17", NULL)) return;
    mc_arena_mark mark = mc_arena_here(&task->arena);
    for (size_t i = 0; i < items.count; mc_relieve(stage, mark), i++) {
        const struct violation *v = (const struct violation *)items.items + i;

        output_report(stage, orders, v);
    }
}

static void map_orders_2_batch(mc_stage *stage, mc_batch batch) {
    mc_task *task = stage->task;
    const struct orders *rows = batch.rows;

    // One row can make many, so mc_relieve lets those flow on and frees their memory.
    mc_arena_mark mark = mc_arena_here(&task->arena);
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_orders_2(stage, &rows[i]);
        mc_relieve(stage, mark);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:10: input orders from json("orders.json", record: "/orders")
    mc_flow *orders = mc_flow_new(step, "orders", &orders_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:10",
        .source = mc_json_source(task, &(mc_binding){.flow = "orders", .record = &orders_record},
            &(mc_json_options){.path = MC_TEXT("orders.json"), .record = mc_some_text(MC_TEXT("/orders"))}),
        .rows = orders,
    });

    // job.map:12: map orders
    mc_flow *kept = mc_flow_new(step, "kept", &kept_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = orders,
        .run = mc_map(&(mc_map_spec){.run = map_orders_batch}),
        .outputs = (mc_flow *[]){kept, NULL},
    });

    // job.map:16: map orders
    mc_flow *report = mc_flow_new(step, "report", &report_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = orders,
        .run = mc_map(&(mc_map_spec){.run = map_orders_2_batch}),
        .outputs = (mc_flow *[]){report, NULL},
    });

    // job.map:21: write kept to json("kept.json", pretty: true);
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:21",
        .input = kept,
        .run = mc_json_target(task, &(mc_binding){.flow = "kept", .record = &kept_record},
            &(mc_json_options){.path = MC_TEXT("kept.json"), .pretty = mc_some_bool(true)}),
    });

    // job.map:22: write report to csv("report.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:22",
        .input = report,
        .run = mc_csv_target(task, &(mc_binding){.flow = "report", .record = &report_record},
            &(mc_csv_options){.path = MC_TEXT("report.csv")}),
    });
}

// job.map:10: the step that writes kept, report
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
    .source_hash = "1040a1ee68df519e058a76a39fbd174028c2dafec04a468bc6abcb7f8c402585",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"orders", "json", "\"orders.json\"", &orders_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"kept", "json", "\"kept.json\"", &kept_record},
        {"report", "csv", "\"report.csv\"", &report_record},
    },
    .output_count = 2,
    .shard_obstacle = "json input cannot be divided, on line 10",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
