// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/edi/edi.h>
#include <formats/csv/csv.h>

// ---- Rows ----

// job.map:10
struct head {
    mc_text number;
};

// job.map:11
struct issued {
    mc_date day;
};

// job.map:12
struct buyer {
    mc_text gln;
};

// job.map:9
struct Order {
    struct head head;
    struct issued issued;
    struct buyer buyer;
    mc_list lines; /* of struct Line */
};

// job.map:3
struct item {
    mc_text ean;
};

// job.map:5
struct ordered {
    mc_decimal quantity;
};

// job.map:2
struct Line {
    struct item item;
    const struct label *label;
    struct ordered ordered;
    const struct price *price;
};

// job.map:4
struct label {
    mc_text text;
};

// job.map:6
struct price {
    mc_decimal net;
};

// job.map:20
struct lines {
    mc_text order;
    mc_date issued;
    mc_text buyer;
    mc_text ean;
    mc_opt_text label;
    mc_decimal quantity;
    mc_opt_decimal price;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field head_fields[] = {
    {"number", offsetof(struct head, number), .type = {.kind = MC_KIND_TEXT}, .element = 2, .component = 1},
};
static const mc_record head_record = {"head", sizeof(struct head), head_fields, 1};

static const mc_field issued_fields[] = {
    {"day", offsetof(struct issued, day), .type = {.kind = MC_KIND_DATE}, .element = 1, .component = 2},
};
static const mc_record issued_record = {"issued", sizeof(struct issued), issued_fields, 1};

static const mc_field buyer_fields[] = {
    {"gln", offsetof(struct buyer, gln), .type = {.kind = MC_KIND_TEXT}, .element = 2, .component = 1},
};
static const mc_record buyer_record = {"buyer", sizeof(struct buyer), buyer_fields, 1};

static const mc_field item_fields[] = {
    {"ean", offsetof(struct item, ean), .type = {.kind = MC_KIND_TEXT}, .element = 3, .component = 1},
};
static const mc_record item_record = {"item", sizeof(struct item), item_fields, 1};

static const mc_field label_fields[] = {
    {"text", offsetof(struct label, text), .type = {.kind = MC_KIND_TEXT}, .element = 3, .component = 4},
};
static const mc_record label_record = {"label", sizeof(struct label), label_fields, 1};

static const mc_field ordered_fields[] = {
    {"quantity", offsetof(struct ordered, quantity), .type = {.kind = MC_KIND_DECIMAL}, .element = 1,
        .component = 2},
};
static const mc_record ordered_record = {"ordered", sizeof(struct ordered), ordered_fields, 1};

static const mc_field price_fields[] = {
    {"net", offsetof(struct price, net), .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2},
        .element = 1, .component = 2},
};
static const mc_record price_record = {"price", sizeof(struct price), price_fields, 1};

static const mc_field Line_fields[] = {
    {"item", offsetof(struct Line, item), .type = {.kind = MC_KIND_RECORD, .record = &item_record},
        .segment = "LIN"},
    {"label", offsetof(struct Line, label),
        .type = {.kind = MC_KIND_RECORD, .nullable = true, .record = &label_record}, .segment = "IMD"},
    {"ordered", offsetof(struct Line, ordered), .type = {.kind = MC_KIND_RECORD, .record = &ordered_record},
        .segment = "QTY", .qualifier = "21"},
    {"price", offsetof(struct Line, price),
        .type = {.kind = MC_KIND_RECORD, .nullable = true, .record = &price_record}, .segment = "PRI",
        .qualifier = "AAA"},
};
static const mc_record Line_record = {"Line", sizeof(struct Line), Line_fields, 4};

static const mc_field Order_fields[] = {
    {"head", offsetof(struct Order, head), .type = {.kind = MC_KIND_RECORD, .record = &head_record},
        .segment = "BGM"},
    {"issued", offsetof(struct Order, issued), .type = {.kind = MC_KIND_RECORD, .record = &issued_record},
        .segment = "DTM", .qualifier = "137"},
    {"buyer", offsetof(struct Order, buyer), .type = {.kind = MC_KIND_RECORD, .record = &buyer_record},
        .segment = "NAD", .qualifier = "BY"},
    {"lines", offsetof(struct Order, lines),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &Line_record}}},
};
static const mc_record Order_record = {"Order", sizeof(struct Order), Order_fields, 4};

static const mc_field reject_fields[] = {
    {"file", offsetof(mc_reject, file), .type = {.kind = MC_KIND_TEXT}},
    {"line", offsetof(mc_reject, line), .type = {.kind = MC_KIND_LONG}},
    {"raw", offsetof(mc_reject, raw), .type = {.kind = MC_KIND_TEXT}},
    {"errorCode", offsetof(mc_reject, errorCode), .type = {.kind = MC_KIND_TEXT}},
    {"errorMessage", offsetof(mc_reject, errorMessage), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record reject_record = {"reject", sizeof(mc_reject), reject_fields, 5};

static const mc_field lines_fields[] = {
    {"order", offsetof(struct lines, order), .type = {.kind = MC_KIND_TEXT}},
    {"issued", offsetof(struct lines, issued), .type = {.kind = MC_KIND_DATE}},
    {"buyer", offsetof(struct lines, buyer), .type = {.kind = MC_KIND_TEXT}},
    {"ean", offsetof(struct lines, ean), .type = {.kind = MC_KIND_TEXT}},
    {"label", offsetof(struct lines, label), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
    {"quantity", offsetof(struct lines, quantity), .type = {.kind = MC_KIND_DECIMAL}},
    {"price", offsetof(struct lines, price),
        .type = {.kind = MC_KIND_DECIMAL, .nullable = true, .precision = 9, .scale = 2}},
};
static const mc_record lines_record = {"lines", sizeof(struct lines), lines_fields, 7};

// ---- The job ----

// job.map:20: output lines
static void output_lines(mc_stage *stage, const struct Order *m, const struct Line *l) {
    struct lines *lines = mc_add_row(stage, 0);

    // job.map:21: order = m.head.number;
    lines->order = m->head.number;

    // job.map:22: issued = m.issued.day;
    lines->issued = m->issued.day;

    // job.map:23: buyer = m.buyer.gln;
    lines->buyer = m->buyer.gln;

    // job.map:24: ean = l.item.ean;
    lines->ean = l->item.ean;

    // job.map:25: label = l.label.text;
    lines->label = l->label != NULL ? mc_some_text(l->label->text) : (mc_opt_text){.present = false};

    // job.map:26: quantity = l.ordered.quantity;
    lines->quantity = l->ordered.quantity;

    // job.map:27: price = l.price.net;
    lines->price = l->price != NULL ? mc_some_decimal(l->price->net) : (mc_opt_decimal){.present = false};
}

// job.map:18: map m
static void map_m(mc_stage *stage, const struct Order *m) {
    mc_task *task = stage->task;

    // job.map:19: for l in m.lines;
    mc_list items = m->lines;
    mc_arena_mark mark = mc_arena_here(&task->arena);
    for (size_t i = 0; i < items.count; mc_relieve(stage, mark), i++) {
        const struct Line *l = (const struct Line *)items.items + i;

        output_lines(stage, m, l);
    }
}

static void map_m_batch(mc_stage *stage, mc_batch batch) {
    mc_task *task = stage->task;
    const struct Order *rows = batch.rows;

    // One row can make many, so mc_relieve lets those flow on and frees their memory.
    mc_arena_mark mark = mc_arena_here(&task->arena);
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_m(stage, &rows[i]);
        mc_relieve(stage, mark);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:16: input m from edifact("orders.edi", message: "ORDERS")
    mc_flow *m = mc_flow_new(step, "m", &Order_record);
    mc_flow *unfit = mc_flow_new(step, "unfit", &reject_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:16",
        .source = mc_edifact_source(task,
            &(mc_binding){.flow = "m", .record = &Order_record, .rejects = true},
            &(mc_edifact_options){.path = MC_TEXT("orders.edi"), .type = mc_some_text(MC_TEXT("ORDERS"))}),
        .rows = m,
        .rejects = unfit,
    });

    // job.map:18: map m
    mc_flow *lines = mc_flow_new(step, "lines", &lines_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = m,
        .run = mc_map(&(mc_map_spec){.run = map_m_batch}),
        .outputs = (mc_flow *[]){lines, NULL},
    });

    // job.map:31: write lines to csv("lines.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:31",
        .input = lines,
        .run = mc_csv_target(task, &(mc_binding){.flow = "lines", .record = &lines_record},
            &(mc_csv_options){.path = MC_TEXT("lines.csv")}),
    });

    // job.map:32: write unfit to csv("rejects.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:32",
        .input = unfit,
        .run = mc_csv_target(task, &(mc_binding){.flow = "unfit", .record = &reject_record},
            &(mc_csv_options){.path = MC_TEXT("rejects.csv")}),
    });
}

// job.map:16: the step that writes lines, unfit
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
    .source_hash = "c85b5157b521a2cb67d55d40657c1b436f79f79e2c3fa7ac585da7fbc1c81903",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"m", "edifact", "\"orders.edi\"", &Order_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"lines", "csv", "\"lines.csv\"", &lines_record},
        {"unfit", "csv", "\"rejects.csv\"", &reject_record},
    },
    .output_count = 2,
    .shard_obstacle = "edifact input cannot be divided, on line 16",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
