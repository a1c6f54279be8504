/* Steps of small made-up operators, with several thread counts and chunk sizes, against what one plain loop
   would give. */
#include "base/buffer.h"
#include "base/memory.h"
#include "base/settings.h"
#include "job/step.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 3000 };

static const mc_field number_field = {.name = "n", .type = {.kind = MC_KIND_LONG}};
static const mc_record number = {"Number", sizeof(int64_t), &number_field, 1};

static int64_t rows_in_chunk;

/* Gives 1 to ROWS, each on the line of that number, and fails at `bad`. */
typedef struct counter {
    mc_source source;
    int64_t next, bad;
    mc_origin origin;
} counter;

static void *start_counter(mc_source *source, mc_stage *stage) {
    (void)source, (void)stage;
    return mc_allocate(sizeof(int64_t));
}

static bool claim_numbers(mc_source *source, mc_stage *stage) {
    counter *self = (counter *)source;
    *(int64_t *)stage->local = self->next;
    self->next += rows_in_chunk;
    return *(int64_t *)stage->local <= ROWS;
}

static void read_numbers(mc_source *source, mc_stage *stage) {
    const counter *self = (counter *)source;
    int64_t first = *(int64_t *)stage->local;
    for (int64_t n = first; n < first + rows_in_chunk && n <= ROWS; n++) {
        stage->origin = self->origin + (mc_origin)n;
        if (n == self->bad) {
            mc_fail(stage->task, "test", "unreadable");
            mc_fault_from(stage->task, stage->origin);
            return;
        }
        *(int64_t *)mc_add_row(stage, 0) = n;
        if (n % MC_BATCH_ROWS == 0 && !mc_deliver(stage))
            return;
    }
}

static void stop_counter(mc_source *source, mc_stage *stage) {
    (void)source;
    mc_free(stage->local);
}

static void destroy_counter(mc_source *source) {
    mc_free(source);
}

static mc_flow *add_counter(mc_step *step, int64_t bad) {
    counter *self = mc_allocate(sizeof *self);
    *self = (counter){{.start = start_counter,
                       .claim = claim_numbers,
                       .read = read_numbers,
                       .stop = stop_counter,
                       .destroy = destroy_counter},
                      1,
                      bad,
                      mc_origin_register("in")};
    mc_flow *flow = mc_flow_new(step, NULL, &number);
    mc_step_read(step, (mc_reading){.source = &self->source, .rows = flow});
    return flow;
}

/* Passes each row on `copies` times, notes it in `log`, and fails at `bad`. */
typedef struct probe {
    mc_operator run;
    mc_buffer *log;
    int64_t sign, copies, bad;
} probe;

static void consume(mc_operator *run, mc_stage *stage, mc_batch batch) {
    const probe *self = (probe *)run;
    mc_arena_mark mark = mc_arena_here(&stage->task->arena);
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        int64_t n = ((const int64_t *)batch.rows)[i], signed_n = self->sign < 0 ? -n : n;
        if (self->log)
            mc_buffer_append(self->log, &signed_n, sizeof signed_n);
        for (int64_t copy = 0; copy < self->copies && !stage->task->failed; copy++) {
            *(int64_t *)mc_add_row(stage, 0) = n;
            if (n == self->bad)
                mc_fail(stage->task, "test", "bad");
            mc_relieve(stage, mark);
        }
    }
}

static void destroy_probe(mc_operator *run) {
    mc_free(run);
}

static mc_flow *add_probe(mc_step *step, mc_flow *input, probe wanted, mc_added *after, mc_added **added) {
    probe *self = mc_allocate(sizeof *self);
    *self = wanted;
    self->run.consume = consume;
    self->run.destroy = destroy_probe;
    self->run.ordered = wanted.log != NULL;
    mc_flow *outputs[] = {mc_flow_new(step, NULL, &number), NULL};
    mc_added *node =
        mc_step_add(step, (mc_node){"map", input, &self->run, outputs, .after = (mc_added *[]){after, NULL}});
    if (added)
        *added = node;
    return outputs[0];
}

static mc_flow *add(mc_step *step, mc_flow *input, probe wanted) {
    return add_probe(step, input, wanted, NULL, NULL);
}

/* Whether the log holds `count` numbers, of which the one at each index is as expected. It frees the log. */
static bool log_is(mc_buffer *log, int64_t count, int64_t (*expected)(int64_t index)) {
    bool same = log->size == (size_t)count * sizeof(int64_t);
    for (int64_t i = 0; same && i < count; i++)
        same = ((int64_t *)(void *)log->data)[i] == expected(i);
    mc_buffer_free(log);
    return same;
}

static int64_t each_nine_times(int64_t index) {
    return index / 9 + 1;
}

static bool keeps_order_under_fan_out(mc_task *task, mc_step *step) {
    mc_buffer log = {0};
    add(step, add(step, add_counter(step, 0), (probe){.copies = 9}), (probe){.log = &log});
    mc_step_run(step);
    return log_is(&log, 9 * (int64_t)ROWS, each_nine_times) && !task->failed;
}

static int64_t alternating(int64_t index) {
    return index % 2 ? -(index / 2 + 1) : index / 2 + 1;
}

static bool shares_state_row_by_row(mc_task *task, mc_step *step) {
    mc_buffer log = {0};
    probe first = {.run = {.ordered = true, .shares_state = true}, .log = &log, .copies = 1}, second = first;
    second.sign = -1;
    add(step, add(step, add(step, add_counter(step, 0), first), (probe){.copies = 1}), second);
    mc_step_run(step);
    return log_is(&log, 2 * (int64_t)ROWS, alternating) && !task->failed;
}

static int64_t again_and_again(int64_t index) {
    return index % ROWS + 1;
}

static bool unites_in_written_order(mc_task *task, mc_step *step) {
    mc_buffer log = {0};
    mc_flow *late = add_counter(step, 0), *twice = add_counter(step, 0),
            *all = mc_flow_new(step, NULL, &number);
    mc_step_union(step, (mc_flow *[]){twice, late, twice, NULL}, all);
    add(step, all, (probe){.log = &log});
    mc_step_run(step);
    return log_is(&log, 3 * (int64_t)ROWS, again_and_again) && !task->failed;
}

static int64_t lookup_then_main(int64_t index) {
    return index < ROWS ? -again_and_again(index) : again_and_again(index);
}

static bool loads_its_own_lookup_first(mc_task *task, mc_step *step) {
    mc_buffer log = {0};
    mc_flow *rows = add_counter(step, 0);
    mc_added *lookup;
    add_probe(step, rows, (probe){.log = &log, .sign = -1}, NULL, &lookup);
    add_probe(step, rows, (probe){.log = &log}, lookup, NULL);
    mc_step_run(step);
    return log_is(&log, 2 * (int64_t)ROWS, lookup_then_main) && !task->failed;
}

/* Four places fail on nearby rows. Each call rotates which has the earliest. */
static bool reports_the_earliest_fault(mc_task *task, mc_step *step) {
    static int64_t round;
    int64_t earliest = 1 + round * 37 % (ROWS - 400), bad[4];
    for (int64_t i = 0; i < 4; i++)
        bad[(i + round) % 4] = earliest + i * (round % 3 ? 1 : 90);
    mc_buffer log = {0};
    mc_flow *rows = add_counter(step, bad[0]);
    add(step, add(step, rows, (probe){.copies = 9, .bad = bad[1]}), (probe){.copies = 1, .bad = bad[2]});
    add(step, rows, (probe){.copies = 1, .bad = bad[3], .log = round++ % 5 < 2 ? &log : NULL});
    mc_step_run(step);
    mc_buffer_free(&log);
    return task->failed && task->fault.row_error && mc_origin_line(task->fault.origin) == earliest;
}

static void lose_last_row(mc_operator *run, mc_stage *stage, mc_batch batch) {
    (void)run;
    stage->written += batch.count - (((const int64_t *)batch.rows)[batch.count - 1] == ROWS);
}

static bool notices_a_lost_row(mc_task *task, mc_step *step) {
    static mc_operator target = {.consume = lose_last_row};
    mc_step_add(step, (mc_node){.kind = "write", .input = add_counter(step, 0), .run = &target});
    mc_step_run(step);
    return task->failed && strstr(task->fault.message, "do not add up");
}

static const struct {
    const char *name;
    bool (*holds)(mc_task *task, mc_step *step);
    int rounds;
} properties[] = {
    {"keeps order under fan-out", keeps_order_under_fan_out, 1},
    {"shares state row by row", shares_state_row_by_row, 1},
    {"unites in written order", unites_in_written_order, 1},
    {"loads its own lookup first", loads_its_own_lookup_first, 1},
    {"notices a lost row", notices_a_lost_row, 1},
    {"reports the earliest fault", reports_the_earliest_fault, 20},
};

static int count_failures(void) {
    int failures = 0;
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        for (int round = 0; round < properties[i].rounds; round++) {
            mc_task task = {0};
            if (!properties[i].holds(&task, mc_step_new(&task))) {
                printf("failed: %s, with %d threads and chunks of %" PRId64 "\n", properties[i].name,
                       mc_current_settings.threads, rows_in_chunk);
                failures++;
            }
            mc_task_free(&task);
        }
    }
    return failures;
}

int main(void) {
    static const int thread_counts[] = {1, 2, 7};
    static const int chunk_sizes[] = {1, 7, 300, ROWS};
    int failures = 0;
    for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++) {
        for (size_t j = 0; j < sizeof chunk_sizes / sizeof *chunk_sizes; j++) {
            mc_current_settings.threads = thread_counts[i];
            rows_in_chunk = chunk_sizes[j];
            failures += count_failures();
        }
    }
    return failures > 0;
}
