// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/csv/csv.h>

// ---- Rows ----

struct context {
    mc_decimal rate;
};

// job.map:16
struct accounts {
    int32_t account;
    mc_date opened;
    mc_decimal net;
    int32_t pay1;
    int32_t pay2;
    int32_t pay3;
};

// job.map:6
struct Statement {
    int32_t account;
    mc_date opened;
    mc_decimal gross;
    int32_t january;
    int32_t february;
    int32_t march;
    mc_text band;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field accounts_fields[] = {
    {"account", offsetof(struct accounts, account), .type = {.kind = MC_KIND_INT}},
    {"opened", offsetof(struct accounts, opened), .type = {.kind = MC_KIND_DATE}},
    {"net", offsetof(struct accounts, net), .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2}},
    {"pay1", offsetof(struct accounts, pay1), .type = {.kind = MC_KIND_INT}},
    {"pay2", offsetof(struct accounts, pay2), .type = {.kind = MC_KIND_INT}},
    {"pay3", offsetof(struct accounts, pay3), .type = {.kind = MC_KIND_INT}},
};
static const mc_record accounts_record = {"accounts", sizeof(struct accounts), accounts_fields, 6};

static const mc_field Statement_fields[] = {
    {"account", offsetof(struct Statement, account), .type = {.kind = MC_KIND_INT}},
    {"opened", offsetof(struct Statement, opened), .type = {.kind = MC_KIND_DATE}, .format = "dd/MM/yyyy"},
    {"gross", offsetof(struct Statement, gross),
        .type = {.kind = MC_KIND_DECIMAL, .precision = 9, .scale = 2}},
    {"january", offsetof(struct Statement, january), .type = {.kind = MC_KIND_INT}},
    {"february", offsetof(struct Statement, february), .type = {.kind = MC_KIND_INT}},
    {"march", offsetof(struct Statement, march), .type = {.kind = MC_KIND_INT}},
    {"band", offsetof(struct Statement, band), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record Statement_record = {"Statement", sizeof(struct Statement), Statement_fields, 7};

static const mc_field context_fields[] = {
    {"rate", offsetof(struct context, rate), .type = {.kind = MC_KIND_DECIMAL, .precision = 4, .scale = 2}},
};
static const mc_record context_record = {"context", sizeof(struct context), context_fields, 1};

// ---- What outlives a row ----

static struct context context;

// ---- The job ----

// job.map:22: output statements: Statement
static void output_statements(mc_stage *stage, const struct accounts *accounts, mc_decimal gross) {
    mc_task *task = stage->task;
    struct Statement *statements = mc_add_row(stage, 0);

    // job.map:23: automap;
    statements->account = accounts->account;
    statements->opened = accounts->opened;

    // job.map:24: gross = Var.gross;
    statements->gross = mc_decimal_fit(task, gross, 9, 2);
    if (mc_failed(task, "job.map:24", "gross")) return;

    // job.map:25: january..march = accounts.pay1..pay3;
    statements->january = accounts->pay1;
    statements->february = accounts->pay2;
    statements->march = accounts->pay3;

    // job.map:26: band = Var.gross >= 100 ? "high" : "low";
    statements->band =
        mc_decimal_compare(gross, mc_decimal_of(1000000, 4)) >= 0 ? MC_TEXT("high") : MC_TEXT("low");
}

// job.map:18: map accounts
static void map_accounts(mc_stage *stage, const struct accounts *accounts) {
    mc_task *task = stage->task;

    // job.map:19: where accounts.net > 0;
    if (mc_decimal_compare(accounts->net, mc_decimal_of(0, 2)) <= 0) return;

    // job.map:20: var gross = accounts.net + accounts.net * context.rate;
    mc_decimal gross =
        mc_decimal_add(task, accounts->net, mc_decimal_multiply(task, accounts->net, context.rate));
    if (mc_failed(task, "job.map:20", "Var.gross")) return;

    output_statements(stage, accounts, gross);
}

static void map_accounts_batch(mc_stage *stage, mc_batch batch) {
    const struct accounts *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_accounts(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:16: input accounts from csv("accounts.csv")
    mc_flow *accounts = mc_flow_new(step, "accounts", &accounts_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:16",
        .source = mc_csv_source(task,
            &(mc_binding){.flow = "accounts", .record = &accounts_record, .sharded = true},
            &(mc_csv_options){.path = MC_TEXT("accounts.csv")}),
        .rows = accounts,
    });

    // job.map:18: map accounts
    mc_flow *statements = mc_flow_new(step, "statements", &Statement_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = accounts,
        .run = mc_map(&(mc_map_spec){.run = map_accounts_batch}),
        .outputs = (mc_flow *[]){statements, NULL},
    });

    // job.map:30: write statements to csv("statements.csv");
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:30",
        .input = statements,
        .run = mc_csv_target(task, &(mc_binding){.flow = "statements", .record = &Statement_record},
            &(mc_csv_options){.path = MC_TEXT("statements.csv")}),
    });
}

// job.map:16: the step that writes statements
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
}

static void run_job(mc_task *task) {
    // job.map:2: param rate: decimal(4, 2) = 0.20;
    if (!mc_param_given("rate")) {
        if (mc_context_is("Reduced")) {
            context.rate = mc_decimal_of(5, 2);
        } else {
            context.rate = mc_decimal_of(20, 2);
        }
    }

    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "2d896788ed258529eb7df21caddcfc0197f665ae500823361ad1c642532bdc68",
    .mapc_version = "0.1.0",
    .run = run_job,
    .context_names = (const char *const[]){"Reduced", NULL},
    .context_record = &context_record,
    .context = &context,
    .params = (const mc_job_param[]){{"0.20"}},
    .inputs = (const mc_job_endpoint[]){
        {"accounts", "csv", "\"accounts.csv\"", &accounts_record},
    },
    .input_count = 1,
    .outputs = (const mc_job_endpoint[]){
        {"statements", "csv", "\"statements.csv\"", &Statement_record},
    },
    .output_count = 1,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)", "libc (LGPL-2.1-or-later)",
        NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
