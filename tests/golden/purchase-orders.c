// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/edi/edi.h>
#include <formats/json/json.h>

// ---- Rows ----

// job.map:15
struct head {
    mc_text number;
    mc_date day;
};

// job.map:3
struct name {
    mc_text text;
};

// job.map:2
struct Party {
    struct name name;
    mc_list street; /* of struct street */
    const struct place *place;
};

// job.map:13
struct PurchaseOrder {
    mc_text buyer;
    struct head head;
    const struct due *due;
    const struct freight *freight;
    struct Party shipTo;
    mc_list items; /* of struct Item */
};

// job.map:16
struct due {
    mc_date day;
};

// job.map:17
struct freight {
    mc_decimal amount;
};

// job.map:4
struct street {
    mc_text text;
};

// job.map:5
struct place {
    mc_text city;
    mc_opt_text zip;
};

// job.map:9
struct line {
    int32_t quantity;
    mc_decimal price;
    mc_text sku;
};

// job.map:8
struct Item {
    struct line line;
    mc_list notes; /* of struct notes */
};

// job.map:10
struct notes {
    mc_text text;
};

// job.map:30
struct shipTo {
    mc_text name;
    mc_list street; /* of mc_text */
    mc_opt_text city;
};

// job.map:25
struct orders {
    mc_text buyer;
    mc_text number;
    mc_date ordered;
    mc_opt_date due;
    struct shipTo shipTo;
    mc_list items; /* of struct items */
    mc_decimal total;
};

// job.map:35
struct items {
    int32_t quantity;
    mc_decimal price;
    mc_text sku;
    mc_text description;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field head_fields[] = {
    {"number", offsetof(struct head, number), .type = {.kind = MC_KIND_TEXT}, .element = 3},
    {"day", offsetof(struct head, day), .type = {.kind = MC_KIND_DATE}, .element = 5},
};
static const mc_record head_record = {"head", sizeof(struct head), head_fields, 2};

static const mc_field due_fields[] = {
    {"day", offsetof(struct due, day), .type = {.kind = MC_KIND_DATE}, .element = 2},
};
static const mc_record due_record = {"due", sizeof(struct due), due_fields, 1};

static const mc_field freight_fields[] = {
    {"amount", offsetof(struct freight, amount),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2}, .element = 5, .implied = 2},
};
static const mc_record freight_record = {"freight", sizeof(struct freight), freight_fields, 1};

static const mc_field name_fields[] = {
    {"text", offsetof(struct name, text), .type = {.kind = MC_KIND_TEXT}, .element = 2},
};
static const mc_record name_record = {"name", sizeof(struct name), name_fields, 1};

static const mc_field street_fields[] = {
    {"text", offsetof(struct street, text), .type = {.kind = MC_KIND_TEXT}, .element = 1},
};
static const mc_record street_record = {"street", sizeof(struct street), street_fields, 1};

static const mc_field place_fields[] = {
    {"city", offsetof(struct place, city), .type = {.kind = MC_KIND_TEXT}, .element = 1},
    {"zip", offsetof(struct place, zip), .type = {.kind = MC_KIND_TEXT, .nullable = true}, .unused = true,
        .element = 3},
};
static const mc_record place_record = {"place", sizeof(struct place), place_fields, 2};

static const mc_field Party_fields[] = {
    {"name", offsetof(struct Party, name), .type = {.kind = MC_KIND_RECORD, .record = &name_record},
        .segment = "N1", .qualifier = "ST"},
    {"street", offsetof(struct Party, street),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &street_record}},
        .segment = "N3"},
    {"place", offsetof(struct Party, place),
        .type = {.kind = MC_KIND_RECORD, .nullable = true, .record = &place_record}, .segment = "N4"},
};
static const mc_record Party_record = {"Party", sizeof(struct Party), Party_fields, 3};

static const mc_field line_fields[] = {
    {"quantity", offsetof(struct line, quantity), .type = {.kind = MC_KIND_INT}, .element = 2},
    {"price", offsetof(struct line, price), .type = {.kind = MC_KIND_DECIMAL}, .element = 4},
    {"sku", offsetof(struct line, sku), .type = {.kind = MC_KIND_TEXT}, .element = 7},
};
static const mc_record line_record = {"line", sizeof(struct line), line_fields, 3};

static const mc_field notes_fields[] = {
    {"text", offsetof(struct notes, text), .type = {.kind = MC_KIND_TEXT}, .element = 5},
};
static const mc_record notes_record = {"notes", sizeof(struct notes), notes_fields, 1};

static const mc_field Item_fields[] = {
    {"line", offsetof(struct Item, line), .type = {.kind = MC_KIND_RECORD, .record = &line_record},
        .segment = "PO1"},
    {"notes", offsetof(struct Item, notes),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &notes_record}},
        .segment = "PID"},
};
static const mc_record Item_record = {"Item", sizeof(struct Item), Item_fields, 2};

static const mc_field PurchaseOrder_fields[] = {
    {"buyer", offsetof(struct PurchaseOrder, buyer), .type = {.kind = MC_KIND_TEXT}, .envelope = "ISA06"},
    {"head", offsetof(struct PurchaseOrder, head), .type = {.kind = MC_KIND_RECORD, .record = &head_record},
        .segment = "BEG"},
    {"due", offsetof(struct PurchaseOrder, due),
        .type = {.kind = MC_KIND_RECORD, .nullable = true, .record = &due_record}, .segment = "DTM",
        .qualifier = "002"},
    {"freight", offsetof(struct PurchaseOrder, freight),
        .type = {.kind = MC_KIND_RECORD, .nullable = true, .record = &freight_record}, .segment = "SAC",
        .qualifier = "D240", .qualifier_at = 2},
    {"shipTo", offsetof(struct PurchaseOrder, shipTo),
        .type = {.kind = MC_KIND_RECORD, .record = &Party_record}},
    {"items", offsetof(struct PurchaseOrder, items),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &Item_record}}},
};
static const mc_record PurchaseOrder_record =
    {"PurchaseOrder", sizeof(struct PurchaseOrder), PurchaseOrder_fields, 6};

static const mc_field shipTo_fields[] = {
    {"name", offsetof(struct shipTo, name), .type = {.kind = MC_KIND_TEXT}},
    {"street", offsetof(struct shipTo, street),
        .type = {.kind = MC_KIND_LIST, .item = &(const mc_type){.kind = MC_KIND_TEXT}}},
    {"city", offsetof(struct shipTo, city), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
};
static const mc_record shipTo_record = {"shipTo", sizeof(struct shipTo), shipTo_fields, 3};

static const mc_field items_fields[] = {
    {"quantity", offsetof(struct items, quantity), .type = {.kind = MC_KIND_INT}, .element = 2},
    {"price", offsetof(struct items, price), .type = {.kind = MC_KIND_DECIMAL}, .element = 4},
    {"sku", offsetof(struct items, sku), .type = {.kind = MC_KIND_TEXT}, .element = 7},
    {"description", offsetof(struct items, description), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record items_record = {"items", sizeof(struct items), items_fields, 4};

static const mc_field orders_fields[] = {
    {"buyer", offsetof(struct orders, buyer), .type = {.kind = MC_KIND_TEXT}},
    {"number", offsetof(struct orders, number), .type = {.kind = MC_KIND_TEXT}},
    {"ordered", offsetof(struct orders, ordered), .type = {.kind = MC_KIND_DATE}},
    {"due", offsetof(struct orders, due), .type = {.kind = MC_KIND_DATE, .nullable = true}},
    {"shipTo", offsetof(struct orders, shipTo), .type = {.kind = MC_KIND_RECORD, .record = &shipTo_record}},
    {"items", offsetof(struct orders, items),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &items_record}}},
    {"total", offsetof(struct orders, total), .type = {.kind = MC_KIND_DECIMAL}},
};
static const mc_record orders_record = {"orders", sizeof(struct orders), orders_fields, 7};

// ---- The job ----

// job.map:25: output orders
static void output_orders(mc_stage *stage, const struct PurchaseOrder *po) {
    mc_task *task = stage->task;
    struct orders *orders = mc_add_row(stage, 0);

    // job.map:26: buyer = po.buyer;
    orders->buyer = po->buyer;

    // job.map:27: number = po.head.number;
    orders->number = po->head.number;

    // job.map:28: ordered = po.head.day;
    orders->ordered = po->head.day;

    // job.map:29: due = po.due.day;
    orders->due = po->due != NULL ? mc_some_date(po->due->day) : (mc_opt_date){.present = false};

    // job.map:30: shipTo = {
    //     name = po.shipTo.name.text;
    //     street = [s.text for s in po.shipTo.street];
    //     city = po.shipTo.place.city;
    //   };
    struct shipTo shipTo = {0};
    shipTo.name = po->shipTo.name.text;
    mc_list_builder street_list = {0};
    for (size_t i = 0; i < po->shipTo.street.count; i++) {
        const struct street *s = (const struct street *)po->shipTo.street.items + i;
        *(mc_text *)mc_list_add(task, &street_list, sizeof(mc_text)) = s->text;
    }
    shipTo.street = mc_list_built(street_list);
    shipTo.city =
        po->shipTo.place != NULL ? mc_some_text(po->shipTo.place->city) : (mc_opt_text){.present = false};
    orders->shipTo = shipTo;

    // job.map:35:
    //   items = [{ i.line.*; description = join(n.text for n in i.notes, ", "); } for i in po.items];
    mc_list_builder items_list = {0};
    for (size_t j = 0; j < po->items.count; j++) {
        const struct Item *i = (const struct Item *)po->items.items + j;
        struct items items = {0};
        items.quantity = i->line.quantity;
        items.price = i->line.price;
        items.sku = i->line.sku;
        mc_list_builder parts = {0};
        for (size_t k = 0; k < i->notes.count; k++) {
            const struct notes *n = (const struct notes *)i->notes.items + k;
            *(mc_text *)mc_list_add(task, &parts, sizeof(mc_text)) = n->text;
        }
        items.description = mc_text_join(task, mc_list_built(parts), MC_TEXT(", "));
        *(struct items *)mc_list_add(task, &items_list, sizeof(struct items)) = items;
    }
    orders->items = mc_list_built(items_list);

    // job.map:36: total = sum(i.line.price * i.line.quantity for i in po.items) + (po.freight.amount ?? 0);
    mc_decimal total = mc_decimal_of(0, 0);
    for (size_t j = 0; j < po->items.count; j++) {
        const struct Item *i = (const struct Item *)po->items.items + j;
        total = mc_decimal_add(task, total,
            mc_decimal_multiply(task, i->line.price, mc_decimal_of(i->line.quantity, 0)));
    }
    orders->total =
        mc_decimal_add(task, total, po->freight != NULL ? po->freight->amount : mc_decimal_of(0, 2));
    if (mc_failed(task, "job.map:36", "total")) return;
}

// job.map:24: map po
static void map_po(mc_stage *stage, const struct PurchaseOrder *po) {
    output_orders(stage, po);
}

static void map_po_batch(mc_stage *stage, mc_batch batch) {
    const struct PurchaseOrder *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_po(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:22: input po from x12("orders.edi", transaction: "850")
    mc_flow *po = mc_flow_new(step, "po", &PurchaseOrder_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:22",
        .source = mc_x12_source(task, &(mc_binding){.flow = "po", .record = &PurchaseOrder_record},
            &(mc_x12_options){.path = MC_TEXT("orders.edi"), .type = mc_some_text(MC_TEXT("850"))}),
        .rows = po,
    });

    // job.map:24: map po
    mc_flow *orders = mc_flow_new(step, "orders", &orders_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = po,
        .run = mc_map(&(mc_map_spec){.run = map_po_batch}),
        .outputs = (mc_flow *[]){orders, NULL},
    });

    // job.map:40: write orders to json("orders.json", pretty: true);
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:40",
        .input = orders,
        .run = mc_json_target(task, &(mc_binding){.flow = "orders", .record = &orders_record},
            &(mc_json_options){.path = MC_TEXT("orders.json"), .pretty = mc_some_bool(true)}),
    });
}

// job.map:22: the step that writes orders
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
    .source_hash = "e1c893f1e3e5b8754fb845ef1556411799ef66deb89d6aa2db0e1f46946441ac",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"po", "x12", "\"orders.edi\"", &PurchaseOrder_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"orders", "json", "\"orders.json\"", &orders_record},
    },
    .output_count = 1,
    .shard_obstacle = "x12 input cannot be divided, on line 22",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
