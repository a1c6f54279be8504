/* Numbered pieces of work, as the chunks of a source without rows. */
#include "engine/pass.h"

typedef struct pieces {
    mc_source base;
    size_t count;
    void (*work)(void *context, mc_task *task, size_t index);
    void *context;
} pieces;

static bool claim(mc_source *source, mc_stage *stage) {
    return stage->chunk < ((pieces *)source)->count;
}

static void run(mc_source *source, mc_stage *stage) {
    const pieces *self = (pieces *)source;
    self->work(self->context, stage->task, stage->chunk);
}

void mc_run_each(mc_task *task, size_t count, int threads,
                 void (*work)(void *context, mc_task *task, size_t index), void *context) {
    pieces all = {{.claim = claim, .read = run}, count, work, context};
    mc_run_source(task, &all.base, threads);
}
