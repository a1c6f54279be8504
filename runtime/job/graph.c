#include "job/graph.h"

#include "base/memory.h"
#include <string.h>

mc_step *mc_step_new(mc_task *task) {
    mc_step *step = mc_allocate(sizeof *step);
    step->task = task;
    step->last_node = &step->nodes;
    return step;
}

mc_flow *mc_flow_new(mc_step *step, const char *name, const mc_record *record) {
    return mc_arena_copy(&step->memory, &(mc_flow){.name = name, .record = record}, sizeof(mc_flow));
}

void mc_flow_connect(mc_flow *flow, mc_added *consumer) {
    mc_added **last = &flow->consumers;
    while (*last)
        last = &(*last)->next_consumer;
    *last = consumer;
    consumer->input = flow;
    consumer->next_consumer = NULL;
}

static void set_outputs(mc_step *step, mc_added *added, mc_flow *const *outputs) {
    size_t count = 0;
    while (outputs && outputs[count])
        count++;
    added->outputs = mc_arena_copy(&step->memory, outputs, count * sizeof(mc_flow *));
    added->part.outlets = mc_arena_zeroed(&step->memory, count * sizeof(mc_outlet));
    added->part.outlet_count = count;
    for (size_t i = 0; i < count; i++) {
        added->part.outlets[i].record = outputs[i]->record;
        outputs[i]->open_producers++;
    }
}

static void set_after(mc_step *step, mc_added *added, mc_added *const *after) {
    size_t count = 0;
    while (after && after[count])
        count++;
    added->after = mc_arena_zeroed(&step->memory, (count + 1) * sizeof(mc_added *));
    for (size_t i = 0; i < count; i++)
        added->after[i] = after[i];
}

mc_added *mc_step_add(mc_step *step, mc_node node) {
    mc_failed(step->task, node.place, NULL);
    mc_added *added = mc_arena_zeroed(&step->memory, sizeof *added);
    added->kind = node.kind;
    added->written_input = node.input;
    added->part.run = node.run;
    set_outputs(step, added, node.outputs);
    set_after(step, added, node.after);
    if (node.input)
        mc_flow_connect(node.input, added);
    *step->last_node = added;
    step->last_node = &added->next;
    step->node_count++;
    return added;
}

void mc_step_read(mc_step *step, mc_reading reading) {
    mc_flow *outputs[] = {reading.rows, reading.rejects, NULL};
    mc_added *added =
        mc_step_add(step, (mc_node){.kind = "read", .place = reading.place, .outputs = outputs});
    added->source = reading.source;
    added->check = reading.check;
    added->finished = true;
}

static void forward(mc_operator *self, mc_stage *stage, mc_batch batch) {
    (void)self;
    mc_port *port = stage->outputs[0];
    memcpy(mc_port_room(port, batch.count), batch.rows, batch.count * port->row_size);
    memcpy(port->origins + port->count, batch.origins, batch.count * sizeof(mc_origin));
    port->count += batch.count;
}

void mc_step_union(mc_step *step, mc_flow *const *inputs, mc_flow *output) {
    static mc_operator forwarder = {.consume = forward};
    mc_flow *outputs[] = {output, NULL};
    mc_added *before[] = {NULL, NULL};
    for (; *inputs; inputs++)
        before[0] = mc_step_add(step, (mc_node){"union", *inputs, &forwarder, outputs, before, NULL});
}
