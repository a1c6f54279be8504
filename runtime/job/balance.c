#include "job/balance.h"

#include "job/graph.h"
#include <inttypes.h>
#include <string.h>

static bool is_kind(const mc_added *node, const char *kind) {
    return node->kind && strcmp(node->kind, kind) == 0;
}

/* A map may make several rows of one, and groups and lookups keep theirs. */
static bool accounts_for(const mc_added *node, uint64_t rows, uint64_t accounted) {
    if (is_kind(node, "aggregate") || is_kind(node, "lookup"))
        return true;
    return is_kind(node, "map") ? accounted >= rows && node->part.dropped <= rows : accounted == rows;
}

static void check_node(mc_task *task, const mc_added *node) {
    uint64_t accounted = node->part.dropped + node->part.written;
    for (size_t i = 0; i < node->part.outlet_count; i++)
        accounted += node->part.outlets[i].rows;
    if (node->part.rows_in != node->input->rows || !accounts_for(node, node->part.rows_in, accounted))
        mc_stop(task, MC_BAD_DATA,
                "the row counts do not add up, which is a fault in mapc: %s has %" PRIu64
                " rows, and its %s took %" PRIu64 " and accounts for %" PRIu64,
                node->input->name ? node->input->name : "a flow", node->input->rows,
                node->kind ? node->kind : "hold", node->part.rows_in, accounted);
}

void mc_step_check_balance(const mc_step *step) {
    for (const mc_added *node = step->nodes; node; node = node->next)
        for (size_t i = 0; i < node->part.outlet_count; i++)
            node->outputs[i]->rows += node->part.outlets[i].rows;
    for (const mc_added *node = step->nodes; node; node = node->next)
        if (node->input)
            check_node(step->task, node);
}
