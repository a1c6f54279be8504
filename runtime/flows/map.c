#include "flows/flows.h"

#include "base/memory.h"

typedef struct map {
    mc_operator base;
    void (*run)(mc_stage *stage, mc_batch batch);
} map;

static void consume(mc_operator *self, mc_stage *stage, mc_batch batch) {
    ((map *)self)->run(stage, batch);
}

static void destroy(mc_operator *self) {
    mc_free(self);
}

mc_operator *mc_map(const mc_map_spec *spec) {
    map *self = mc_allocate(sizeof *self);
    self->base = (mc_operator){.ordered = spec->ordered || spec->shares_state,
                               .shares_state = spec->shares_state,
                               .reloads = spec->reloads,
                               .consume = consume,
                               .destroy = destroy};
    self->run = spec->run;
    return &self->base;
}
