#include "flows/flows.h"

#include "base/memory.h"
#include "flows/batch.h"
#include <inttypes.h>

typedef struct limit {
    mc_operator base;
    size_t left;
} limit;

static void consume(mc_operator *base, mc_stage *stage, mc_batch batch) {
    limit *self = (limit *)base;
    size_t count = mc_smaller(batch.count, self->left);
    self->left -= count;
    stage->dropped += batch.count - count;
    if (count > 0)
        mc_add_batch(stage->outputs[0], (mc_batch){batch.rows, batch.origins, count});
}

static void destroy(mc_operator *self) {
    mc_free(self);
}

mc_operator *mc_limit(mc_task *task, int64_t count) {
    if (count < 0) {
        mc_stop(task, MC_BAD_DATA, "a limit cannot be negative, but this one is %" PRId64, count);
        return NULL;
    }
    limit *self = mc_allocate(sizeof *self);
    self->base = (mc_operator){.ordered = true, .consume = consume, .destroy = destroy};
    self->left = (size_t)count;
    return &self->base;
}
