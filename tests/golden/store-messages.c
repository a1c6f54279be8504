// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/xml/xml.h>

// ---- Rows ----

// job.map:2
struct Message {
    int32_t id;
    mc_text RetailFormula;
    mc_list lines; /* of struct lines */
};

// job.map:5
struct lines {
    mc_text sku;
    int32_t quantity;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field lines_fields[] = {
    {"sku", offsetof(struct lines, sku), .type = {.kind = MC_KIND_TEXT}, .attribute = true},
    {"quantity", offsetof(struct lines, quantity), .type = {.kind = MC_KIND_INT}},
};
static const mc_record lines_record = {"lines", sizeof(struct lines), lines_fields, 2};

static const mc_field Message_fields[] = {
    {"id", offsetof(struct Message, id), .type = {.kind = MC_KIND_INT}, .attribute = true},
    {"RetailFormula", offsetof(struct Message, RetailFormula), .type = {.kind = MC_KIND_TEXT}},
    {"lines", offsetof(struct Message, lines),
        .type = {.kind = MC_KIND_LIST,
            .item = &(const mc_type){.kind = MC_KIND_RECORD, .record = &lines_record}},
        .external_name = "line"},
};
static const mc_record Message_record = {"Message", sizeof(struct Message), Message_fields, 3};

// ---- The job ----

// job.map:11: output store: Message where messages.RetailFormula == "STORE"
static void output_store(mc_stage *stage, const struct Message *messages) {
    mc_task *task = stage->task;
    struct Message *store = mc_add_row(stage, 0);

    // job.map:12: automap;
    store->id = messages->id;
    store->RetailFormula = messages->RetailFormula;

    // job.map:13: lines = [l for l in messages.lines where l.quantity > 0];
    mc_list_builder lines_list = {0};
    for (size_t i = 0; i < messages->lines.count; i++) {
        const struct lines *l = (const struct lines *)messages->lines.items + i;
        if (l->quantity > 0) {
            *(struct lines *)mc_list_add(task, &lines_list, sizeof(struct lines)) = *l;
        }
    }
    store->lines = mc_list_built(lines_list);
}

// job.map:10: map messages
static void map_messages(mc_stage *stage, const struct Message *messages) {
    // job.map:11: output store: Message where messages.RetailFormula == "STORE"
    if (mc_text_equals(messages->RetailFormula, MC_TEXT("STORE"))) {
        output_store(stage, messages);
    }
}

static void map_messages_batch(mc_stage *stage, mc_batch batch) {
    const struct Message *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_messages(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:8: input messages from xml("messages.xml", record: "/messages/message")
    mc_flow *messages = mc_flow_new(step, "messages", &Message_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:8",
        .source = mc_xml_source(task, &(mc_binding){.flow = "messages", .record = &Message_record},
            &(mc_xml_options){.path = MC_TEXT("messages.xml"),
                .record = mc_some_text(MC_TEXT("/messages/message"))}),
        .rows = messages,
    });

    // job.map:10: map messages
    mc_flow *store = mc_flow_new(step, "store", &Message_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = messages,
        .run = mc_map(&(mc_map_spec){.run = map_messages_batch}),
        .outputs = (mc_flow *[]){store, NULL},
    });

    // job.map:17: write store to xml("store.xml", root: "messages", row: "message", pretty: true);
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:17",
        .input = store,
        .run = mc_xml_target(task, &(mc_binding){.flow = "store", .record = &Message_record},
            &(mc_xml_options){.path = MC_TEXT("store.xml"), .root = mc_some_text(MC_TEXT("messages")),
                .row = mc_some_text(MC_TEXT("message")), .pretty = mc_some_bool(true)}),
    });
}

// job.map:8: the step that writes store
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
    .source_hash = "82afa9db847fc57704e61a7fdb43a9501bd0391b540b7af467cff66c813ec437",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"messages", "xml", "\"messages.xml\"", &Message_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"store", "xml", "\"store.xml\"", &Message_record},
    },
    .output_count = 1,
    .shard_obstacle = "xml input cannot be divided, on line 8",
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libexpat (MIT)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)",
        "libc (LGPL-2.1-or-later)", NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
