/* Runs a step's sources one after another. A pass takes a source's rows as far as they can stream: up to a
   blocking operator, or into a hold in front of a node that is not ready for them. */
#include "base/memory.h"
#include "base/settings.h"
#include "flows/flows.h"
#include "functions/once.h"
#include "job/balance.h"
#include "job/graph.h"
#include "job/statistics.h"

/* A database is much slower than the disk, so rows that wait for one gain nothing from more memory. */
enum { HELD_FOR_DATABASE = 8 << 20 };

static bool is_ready(const mc_added *node) {
    for (mc_added **awaited = node->after; *awaited; awaited++)
        if (!(*awaited)->done)
            return false;
    return true;
}

static bool feeds(const mc_added *node, const mc_flow *flow) {
    for (size_t i = 0; i < node->part.outlet_count; i++)
        if (node->outputs[i] == flow)
            return true;
    return false;
}

static bool awaits_other_source(const mc_step *step, const mc_added *node, const mc_added *source);

static bool needs_other_source(const mc_step *step, mc_added *node, const mc_added *source) {
    if (node->done || node->visitor == source)
        return false;
    node->visitor = source;
    if (node->source)
        return node != source;
    for (mc_added *producer = step->nodes; producer; producer = producer->next)
        if (feeds(producer, node->input) && needs_other_source(step, producer, source))
            return true;
    return awaits_other_source(step, node, source);
}

static bool awaits_other_source(const mc_step *step, const mc_added *node, const mc_added *source) {
    for (mc_added **awaited = node->after; *awaited; awaited++)
        if (needs_other_source(step, *awaited, source))
            return true;
    return false;
}

/* Whether rows would be held that could stream if another source ran first. */
static bool is_early(const mc_step *step, const mc_added *producer, const mc_added *source) {
    for (size_t i = 0; i < producer->part.outlet_count; i++)
        for (const mc_added *node = producer->outputs[i]->consumers; node; node = node->next_consumer)
            if (is_ready(node) ? !node->part.run->blocking && is_early(step, node, source)
                               : awaits_other_source(step, node, source))
                return true;
    return false;
}

static mc_added *choose_source(const mc_step *step) {
    mc_added *first = NULL;
    for (mc_added *node = step->nodes; node; node = node->next)
        node->visitor = NULL;
    for (mc_added *node = step->nodes; node; node = node->next) {
        if (!node->source || (node->held_for && !is_ready(node->held_for)))
            continue;
        if (!is_early(step, node, node))
            return node;
        first = first ? first : node;
    }
    return first;
}

/* Puts a hold in the consumer's place, for the rest of the flow. */
static void insert_hold(mc_step *step, mc_added **place) {
    mc_added *consumer = *place;
    mc_flow *input = consumer->input;
    mc_flow *outputs[] = {mc_flow_new(step, NULL, input->record), NULL};
    mc_operator *run = mc_hold(input->record, consumer->part.run->store ? HELD_FOR_DATABASE : 0);
    mc_added *hold = mc_step_add(step, (mc_node){.run = run, .outputs = outputs});
    hold->part.run->blocking = true;
    hold->held_for = consumer;
    hold->input = input;
    hold->next_consumer = consumer->next_consumer;
    *place = hold;
    mc_flow_connect(outputs[0], consumer);
}

typedef struct links {
    mc_link *items;
    size_t count;
} links;

static void link_consumers(mc_step *step, const mc_added *producer, links *linked) {
    size_t index = linked->count - 1;
    for (size_t i = 0; i < producer->part.outlet_count; i++) {
        for (mc_added **place = &producer->outputs[i]->consumers; *place; place = &(*place)->next_consumer) {
            if (!is_ready(*place))
                insert_hold(step, place);
            linked->items[linked->count++] = (mc_link){&(*place)->part, index, i};
            if (!(*place)->part.run->blocking)
                link_consumers(step, *place, linked);
        }
    }
}

static void mark_done(mc_added *node) {
    node->done = true;
    for (size_t i = 0; i < node->part.outlet_count; i++)
        node->outputs[i]->open_producers--;
}

static void free_node(mc_added *node) {
    mc_source_destroy(node->source);
    mc_operator_destroy(node->part.run);
    node->source = NULL;
    node->part.run = NULL;
}

static void run_source(mc_step *step, mc_added *node) {
    links linked = {mc_allocate(step->node_count * sizeof(mc_link)), 1};
    linked.items[0].part = &node->part;
    link_consumers(step, node, &linked);
    mc_pass_run(step->task, &(mc_pass){node->source, node->check, linked.items, linked.count,
                                       mc_current_settings.threads, &step->next_chunk});
    mc_free(linked.items);
    free_node(node);
    mark_done(node);
}

static void finish_ended_nodes(mc_step *step) {
    for (bool changed = true; changed && !step->task->failed;) {
        changed = false;
        for (mc_added *node = step->nodes; node && !step->task->failed; node = node->next) {
            if (node->finished || node->input->open_producers > 0 || !is_ready(node))
                continue;
            node->finished = changed = true;
            node->source = mc_part_finish(step->task, &node->part);
            if (!node->source)
                mark_done(node);
        }
    }
}

static void run_sources(mc_step *step) {
    for (;;) {
        finish_ended_nodes(step);
        mc_added *node = step->task->failed ? NULL : choose_source(step);
        if (!node)
            break;
        run_source(step, node);
    }
    for (const mc_added *node = step->nodes; node && !step->task->failed; node = node->next)
        if (!node->done)
            mc_stop(step->task, MC_BAD_DATA, "the flows of a step wait for one another");
}

void mc_step_run(mc_step *step) {
    mc_step_order_stores(step);
    mc_once_begin();
    run_sources(step);
    mc_once_end();
    if (!step->task->failed)
        mc_step_check_balance(step);
    mc_statistics_add(step);
    for (mc_added *node = step->nodes; node; node = node->next)
        free_node(node);
    mc_arena_free(&step->memory);
    mc_free(step);
}
