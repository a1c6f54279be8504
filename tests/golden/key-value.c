// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/json/json.h>
#include <formats/csv/csv.h>

// ---- Rows ----

// job.map:2
struct Product {
    mc_text sku;
    mc_list properties; /* of struct properties */
};

// job.map:4
struct properties {
    mc_text key;
    mc_text value;
};

// job.map:10
struct flat {
    mc_text sku;
    mc_text colour;
    mc_text sizes;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field properties_fields[] = {
    {"key", offsetof(struct properties, key), .type = {.kind = MC_KIND_TEXT}},
    {"value", offsetof(struct properties, value), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record properties_record = {"properties", sizeof(struct properties), properties_fields, 2};

static const mc_field Product_fields[] = {
    {"sku", offsetof(struct Product, sku), .type = {.kind = MC_KIND_TEXT}},
    {"properties", offsetof(struct Product, properties),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &properties_record}}},
};
static const mc_record Product_record = {"Product", sizeof(struct Product), Product_fields, 2};

static const mc_field flat_fields[] = {
    {"sku", offsetof(struct flat, sku), .type = {.kind = MC_KIND_TEXT}},
    {"colour", offsetof(struct flat, colour), .type = {.kind = MC_KIND_TEXT}},
    {"sizes", offsetof(struct flat, sizes), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record flat_record = {"flat", sizeof(struct flat), flat_fields, 3};

// ---- The job ----

// job.map:10: output flat
static void output_flat(mc_stage *stage, const struct Product *products) {
    mc_task *task = stage->task;
    struct flat *flat = mc_add_row(stage, 0);

    // job.map:11: sku = products.sku;
    flat->sku = products->sku;

    // job.map:12: colour = first(p.value for p in products.properties where p.key == "colour") ?? "unknown";
    mc_opt_text first = {0};
    for (size_t i = 0; i < products->properties.count && !first.present; i++) {
        const struct properties *p = (const struct properties *)products->properties.items + i;
        if (mc_text_equals(p->key, MC_TEXT("colour"))) {
            first = mc_some_text(p->value);
        }
    }
    flat->colour = first.present ? first.value : MC_TEXT("unknown");

    // job.map:13: sizes = join(p.value for p in products.properties where p.key == "size", "/");
    mc_list_builder parts = {0};
    for (size_t i = 0; i < products->properties.count; i++) {
        const struct properties *p = (const struct properties *)products->properties.items + i;
        if (mc_text_equals(p->key, MC_TEXT("size"))) {
            *(mc_text *)mc_list_add(task, &parts, sizeof(mc_text)) = p->value;
        }
    }
    flat->sizes = mc_text_join(task, mc_list_built(parts), MC_TEXT("/"));
}

// job.map:9: map products
static void map_products(mc_stage *stage, const struct Product *products) {
    output_flat(stage, products);
}

static void map_products_batch(mc_stage *stage, mc_batch batch) {
    const struct Product *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_products(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:7: input products from jsonl("products.jsonl")
    mc_flow *products = mc_flow_new(step, "products", &Product_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:7",
        .source = mc_jsonl_source(task,
            &(mc_binding){.flow = "products", .record = &Product_record, .sharded = true},
            &(mc_jsonl_options){.path = MC_TEXT("products.jsonl")}),
        .rows = products,
    });

    // job.map:9: map products
    mc_flow *flat = mc_flow_new(step, "flat", &flat_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = products,
        .run = mc_map(&(mc_map_spec){.run = map_products_batch}),
        .outputs = (mc_flow *[]){flat, NULL},
    });

    // job.map:17: write flat to csv("products.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:17",
        .input = flat,
        .run = mc_csv_target(task, &(mc_binding){.flow = "flat", .record = &flat_record},
            &(mc_csv_options){.path = MC_TEXT("products.csv")}),
    });
}

// job.map:7: the step that writes flat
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
    .source_hash = "2a56d6a3c11f0ea22f1d21aae4487b5af413881bd98837453c7c9ef13cd652eb",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"products", "jsonl", "\"products.jsonl\"", &Product_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"flat", "csv", "\"products.csv\"", &flat_record},
    },
    .output_count = 1,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
