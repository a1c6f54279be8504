/* Orders the nodes that use one database, so that what each sees does not depend on the threads: its sources
   come first, and then its targets and the maps with lookups at each row, in written order. */
#include "job/graph.h"

#include <string.h>

static bool must_follow(const mc_operator *later, const mc_operator *earlier) {
    if (later->store && earlier->store)
        return later->store == earlier->store;
    return (later->store && earlier->reloads) || (later->reloads && earlier->store);
}

static void wait_for(mc_step *step, mc_added *node, mc_added *awaited) {
    size_t count = 0;
    while (node->after[count])
        count++;
    mc_added **after = mc_arena_zeroed(&step->memory, (count + 2) * sizeof(mc_added *));
    memcpy(after, node->after, count * sizeof(mc_added *));
    after[count] = awaited;
    node->after = after;
}

void mc_step_order_stores(mc_step *step) {
    for (mc_added *node = step->nodes; node; node = node->next) {
        const mc_operator *run = node->part.run;
        if (!run || !(run->store || run->reloads))
            continue;
        bool is_earlier = true;
        for (mc_added *other = step->nodes; other; other = other->next) {
            is_earlier &= other != node;
            if (other->source ? run->store && run->store == other->source->store
                              : is_earlier && other->part.run && must_follow(run, other->part.run))
                wait_for(step, node, other);
        }
    }
}
