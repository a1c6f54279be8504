// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <functions/dates/talend_date.h>
#include <formats/json/json.h>
#include <formats/edi/edi.h>

// ---- Rows ----

struct context {
    int64_t control;
    mc_datetime sent;
};

// job.map:5
struct Shipment {
    mc_text id;
    mc_date shipped;
    mc_text carrier;
    mc_list orders; /* of struct orders */
};

// job.map:9
struct orders {
    mc_text number;
    mc_list lines; /* of struct lines */
};

// job.map:9
struct lines {
    mc_text sku;
    int32_t quantity;
};

// job.map:23
struct head {
    mc_text id;
    mc_date day;
    mc_datetime time;
};

// job.map:29
struct route {
    mc_text carrier;
};

// job.map:30
struct shipped {
    mc_date day;
};

// job.map:28
struct shipment {
    struct route route;
    struct shipped shipped;
    mc_list orders; /* of struct OrderLevel */
};

// job.map:33
struct totals {
    int64_t levels;
};

// job.map:22
struct ShipNotice {
    struct head head;
    struct shipment shipment;
    struct totals totals;
};

// job.map:18
struct reference {
    mc_text number;
};

// job.map:17
struct OrderLevel {
    struct reference reference;
    mc_list items; /* of struct ItemLevel */
};

// job.map:13
struct item {
    mc_text sku;
};

// job.map:14
struct detail {
    int32_t quantity;
    mc_text unit;
};

// job.map:12
struct ItemLevel {
    struct item item;
    struct detail detail;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field lines_fields[] = {
    {"sku", offsetof(struct lines, sku), .type = {.kind = MC_KIND_TEXT}},
    {"quantity", offsetof(struct lines, quantity), .type = {.kind = MC_KIND_INT}},
};
static const mc_record lines_record = {"lines", sizeof(struct lines), lines_fields, 2};

static const mc_field orders_fields[] = {
    {"number", offsetof(struct orders, number), .type = {.kind = MC_KIND_TEXT}},
    {"lines", offsetof(struct orders, lines),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &lines_record}}},
};
static const mc_record orders_record = {"orders", sizeof(struct orders), orders_fields, 2};

static const mc_field Shipment_fields[] = {
    {"id", offsetof(struct Shipment, id), .type = {.kind = MC_KIND_TEXT}},
    {"shipped", offsetof(struct Shipment, shipped), .type = {.kind = MC_KIND_DATE}},
    {"carrier", offsetof(struct Shipment, carrier), .type = {.kind = MC_KIND_TEXT}},
    {"orders", offsetof(struct Shipment, orders),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &orders_record}}},
};
static const mc_record Shipment_record = {"Shipment", sizeof(struct Shipment), Shipment_fields, 4};

static const mc_field head_fields[] = {
    {"id", offsetof(struct head, id), .type = {.kind = MC_KIND_TEXT}, .element = 2},
    {"day", offsetof(struct head, day), .type = {.kind = MC_KIND_DATE}, .element = 3},
    {"time", offsetof(struct head, time), .type = {.kind = MC_KIND_DATETIME}, .element = 4, .format = "HHmm"},
};
static const mc_record head_record = {"head", sizeof(struct head), head_fields, 3};

static const mc_field route_fields[] = {
    {"carrier", offsetof(struct route, carrier), .type = {.kind = MC_KIND_TEXT}, .element = 3},
};
static const mc_record route_record = {"route", sizeof(struct route), route_fields, 1};

static const mc_field shipped_fields[] = {
    {"day", offsetof(struct shipped, day), .type = {.kind = MC_KIND_DATE}, .element = 2},
};
static const mc_record shipped_record = {"shipped", sizeof(struct shipped), shipped_fields, 1};

static const mc_field reference_fields[] = {
    {"number", offsetof(struct reference, number), .type = {.kind = MC_KIND_TEXT}, .element = 1},
};
static const mc_record reference_record = {"reference", sizeof(struct reference), reference_fields, 1};

static const mc_field item_fields[] = {
    {"sku", offsetof(struct item, sku), .type = {.kind = MC_KIND_TEXT}, .element = 3},
};
static const mc_record item_record = {"item", sizeof(struct item), item_fields, 1};

static const mc_field detail_fields[] = {
    {"quantity", offsetof(struct detail, quantity), .type = {.kind = MC_KIND_INT}, .element = 2},
    {"unit", offsetof(struct detail, unit), .type = {.kind = MC_KIND_TEXT}, .element = 3},
};
static const mc_record detail_record = {"detail", sizeof(struct detail), detail_fields, 2};

static const mc_field ItemLevel_fields[] = {
    {"item", offsetof(struct ItemLevel, item), .type = {.kind = MC_KIND_RECORD, .record = &item_record},
        .segment = "LIN", .qualifier = "VN", .qualifier_at = 2},
    {"detail", offsetof(struct ItemLevel, detail), .type = {.kind = MC_KIND_RECORD, .record = &detail_record},
        .segment = "SN1"},
};
static const mc_record ItemLevel_record = {"ItemLevel", sizeof(struct ItemLevel), ItemLevel_fields, 2};

static const mc_field OrderLevel_fields[] = {
    {"reference", offsetof(struct OrderLevel, reference),
        .type = {.kind = MC_KIND_RECORD, .record = &reference_record}, .segment = "PRF"},
    {"items", offsetof(struct OrderLevel, items),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &ItemLevel_record}},
        .level = "I"},
};
static const mc_record OrderLevel_record = {"OrderLevel", sizeof(struct OrderLevel), OrderLevel_fields, 2};

static const mc_field shipment_fields[] = {
    {"route", offsetof(struct shipment, route), .type = {.kind = MC_KIND_RECORD, .record = &route_record},
        .segment = "TD5", .qualifier = "2", .qualifier_at = 2},
    {"shipped", offsetof(struct shipment, shipped),
        .type = {.kind = MC_KIND_RECORD, .record = &shipped_record}, .segment = "DTM", .qualifier = "011"},
    {"orders", offsetof(struct shipment, orders),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &OrderLevel_record}},
        .level = "O"},
};
static const mc_record shipment_record = {"shipment", sizeof(struct shipment), shipment_fields, 3};

static const mc_field totals_fields[] = {
    {"levels", offsetof(struct totals, levels), .type = {.kind = MC_KIND_LONG}, .element = 1},
};
static const mc_record totals_record = {"totals", sizeof(struct totals), totals_fields, 1};

static const mc_field ShipNotice_fields[] = {
    {"head", offsetof(struct ShipNotice, head), .type = {.kind = MC_KIND_RECORD, .record = &head_record},
        .segment = "BSN", .qualifier = "00"},
    {"shipment", offsetof(struct ShipNotice, shipment),
        .type = {.kind = MC_KIND_RECORD, .record = &shipment_record}, .level = "S"},
    {"totals", offsetof(struct ShipNotice, totals),
        .type = {.kind = MC_KIND_RECORD, .record = &totals_record}, .segment = "CTT"},
};
static const mc_record ShipNotice_record = {"ShipNotice", sizeof(struct ShipNotice), ShipNotice_fields, 3};

static const mc_field context_fields[] = {
    {"control", offsetof(struct context, control), .type = {.kind = MC_KIND_LONG}},
    {"sent", offsetof(struct context, sent), .type = {.kind = MC_KIND_DATETIME}},
};
static const mc_record context_record = {"context", sizeof(struct context), context_fields, 2};

// ---- What outlives a row ----

static struct context context;
// yyyy-MM-dd HH:mm
static const mc_date_pattern *date_pattern;

// ---- The job ----

// job.map:39: output notices: ShipNotice
static void output_notices(mc_stage *stage, const struct Shipment *s) {
    mc_task *task = stage->task;
    struct ShipNotice *notices = mc_add_row(stage, 0);

    // job.map:40: head = { id = s.id; day = s.shipped; time = context.sent; };
    notices->head = (struct head){.id = s->id, .day = s->shipped, .time = context.sent};

    // job.map:41: shipment = {
    //     route = { carrier = s.carrier; };
    //     shipped = { day = s.shipped; };
    //     orders = [
    //       {
    //         reference = { number = o.number; };
    //         items = [
    //           { item = { sku = l.sku; }; detail = { quantity = l.quantity; unit = "EA"; }; }
    //           for l in o.lines
    //         ];
    //       }
    //       for o in s.orders
    //     ];
    //   };
    struct shipment shipment = {0};
    shipment.route = (struct route){.carrier = s->carrier};
    shipment.shipped = (struct shipped){.day = s->shipped};
    mc_list_builder orders_list = {0};
    for (size_t i = 0; i < s->orders.count; i++) {
        const struct orders *o = (const struct orders *)s->orders.items + i;
        struct OrderLevel record = {0};
        record.reference = (struct reference){.number = o->number};
        mc_list_builder items_list = {0};
        for (size_t j = 0; j < o->lines.count; j++) {
            const struct lines *l = (const struct lines *)o->lines.items + j;
            struct ItemLevel item = {.item = (struct item){.sku = l->sku},
                .detail = (struct detail){.quantity = l->quantity, .unit = MC_TEXT("EA")}};
            *(struct ItemLevel *)mc_list_add(task, &items_list, sizeof(struct ItemLevel)) = item;
        }
        record.items = mc_list_built(items_list);
        *(struct OrderLevel *)mc_list_add(task, &orders_list, sizeof(struct OrderLevel)) = record;
    }
    shipment.orders = mc_list_built(orders_list);
    notices->shipment = shipment;

    // job.map:55: totals = { levels = 1 + sum(1 + o.lines.length for o in s.orders); };
    struct totals totals = {0};
    int64_t total = 0;
    for (size_t i = 0; i < s->orders.count; i++) {
        const struct orders *o = (const struct orders *)s->orders.items + i;
        total = mc_long_add(task, total, (int64_t)mc_int_add(task, 1, (int32_t)o->lines.count));
    }
    totals.levels = mc_long_add(task, 1, total);
    notices->totals = totals;
    if (mc_failed(task, "job.map:55", "totals")) return;
}

// job.map:38: map s
static void map_s(mc_stage *stage, const struct Shipment *s) {
    output_notices(stage, s);
}

static void map_s_batch(mc_stage *stage, mc_batch batch) {
    const struct Shipment *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_s(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:36: input s from json("shipments.json")
    mc_flow *s = mc_flow_new(step, "s", &Shipment_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:36",
        .source = mc_json_source(task, &(mc_binding){.flow = "s", .record = &Shipment_record},
            &(mc_json_options){.path = MC_TEXT("shipments.json")}),
        .rows = s,
    });

    // job.map:38: map s
    mc_flow *notices = mc_flow_new(step, "notices", &ShipNotice_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = s,
        .run = mc_map(&(mc_map_spec){.run = map_s_batch}),
        .outputs = (mc_flow *[]){notices, NULL},
    });

    // job.map:59: write notices to x12(
    //     "notices.edi",
    //     transaction: "856",
    //     sender: "MUGWORKS",
    //     receiver: "CORNERSHOP",
    //     control: context.control,
    //     time: context.sent
    //   );
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:59",
        .input = notices,
        .run = mc_x12_target(task, &(mc_binding){.flow = "notices", .record = &ShipNotice_record},
            &(mc_x12_options){.path = MC_TEXT("notices.edi"), .type = mc_some_text(MC_TEXT("856")),
                .sender = mc_some_text(MC_TEXT("MUGWORKS")), .receiver = mc_some_text(MC_TEXT("CORNERSHOP")),
                .control = mc_some_long(context.control), .time = mc_some_datetime(context.sent)}),
    });
}

// job.map:36: the step that writes notices
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
}

static void prepare_patterns(mc_task *task) {
    date_pattern = mc_date_pattern_prepare(task, MC_TEXT("yyyy-MM-dd HH:mm"));
}

static void run_job(mc_task *task) {
    prepare_patterns(task);

    // job.map:2: param control: long = 1;
    if (!mc_param_given("control")) {
        context.control = 1;
    }

    // job.map:3: param sent: datetime = TalendDate.parseDate("yyyy-MM-dd HH:mm", "2024-02-12 16:30");
    if (!mc_param_given("sent")) {
        context.sent = mc_date_pattern_parse(task, date_pattern, MC_TEXT("2024-02-12 16:30"));
        if (mc_failed(task, "job.map:3", NULL)) return;
    }

    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "717862af3d34f7cbda9040e1189aacc45320d19b5aa64bc169bd517840068ade",
    .mapc_version = "0.1.0",
    .run = run_job,
    .context_record = &context_record,
    .context = &context,
    .params = (const mc_job_param[]){{"1"},
        {"TalendDate.parseDate(\"yyyy-MM-dd HH:mm\", \"2024-02-12 16:30\")"}},
    .inputs = (const mc_job_endpoint[]){
        {"s", "json", "\"shipments.json\"", &Shipment_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"notices", "x12", "\"notices.edi\"", &ShipNotice_record},
    },
    .output_count = 1,
    .shard_obstacle = "it uses the option 'sender', on line 62",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
