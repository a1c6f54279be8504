#include "io/targets/dealer.h"

#include "base/memory.h"
#include "base/settings.h"
#include "io/path.h"
#include "io/targets/hands.h"
#include <string.h>

enum { MOST_FILES = 1000000, LEAST_BUDGET = 8 << 20, BUDGET_PER_FILE = 2 << 10 };

void *mc_dealer_file(mc_dealer *self, mc_task *task, mc_text path) {
    void *file = mc_path_index_find(&self->files, path);
    if (file)
        return file;
    if (self->files.count >= MOST_FILES) {
        mc_stop(task, MC_BAD_DATA, "%s goes to more than %d files, which is the limit",
                self->writer.binding.flow, MOST_FILES);
        return NULL;
    }
    path.data = memcpy(mc_arena_zeroed(&self->paths, path.size + 1), path.data, path.size);
    file = self->hooks.open(self, task, path.data);
    if (file)
        mc_path_index_put(&self->files, path, file);
    return file;
}

static void seal(mc_operator *run, mc_stage *stage) {
    (void)run;
    mc_hands_gather(stage->local);
}

static void deal(mc_operator *run, mc_stage *stage) {
    mc_dealer *self = (mc_dealer *)run;
    mc_hands *hands = stage->local;
    mc_task *task = stage->task;
    mc_hands_gather(hands);
    for (mc_hand *hand = hands->first; hand && !task->failed; hand = hand->next) {
        if (!hand->file)
            hand->file = mc_dealer_file(self, task, (mc_text){hand->path, hand->path_size});
        if (task->failed)
            mc_fault_from(task, hand->origin);
        else
            self->hooks.take(self, task, hand->file, hand->text, hand->rows);
        stage->written += hand->rows;
    }
}

static void dealt(mc_operator *run, mc_stage *stage) {
    mc_dealer *self = (mc_dealer *)run;
    mc_hands *hands = stage->local;
    mc_hands_clear(hands);
    if (self->hooks.dealt)
        self->hooks.dealt(self, stage->task, &hands->pen);
}

static void consume(mc_operator *run, mc_stage *stage, mc_batch batch) {
    mc_hands *hands = stage->local;
    size_t row_size = ((mc_writer *)run)->binding.record->size;
    for (size_t at = 0; at < batch.count && !stage->task->failed; at += MC_WRITER_ROWS) {
        mc_hands_add(hands, stage, mc_batch_part(batch, row_size, at, MC_WRITER_ROWS));
        if (hands->text.size >= MC_WRITER_BYTES && !stage->task->failed && mc_take_turn(stage)) {
            deal(run, stage);
            dealt(run, stage);
        }
    }
}

static void *start(mc_operator *run, mc_stage *stage) {
    (void)stage;
    return mc_hands_new((mc_writer *)run);
}

static void stop(mc_operator *run, mc_stage *stage) {
    (void)run;
    mc_hands_free(stage->local);
}

void mc_dealer_init(mc_dealer *self, mc_writer writer, mc_dealer_hooks hooks) {
    self->writer = writer;
    self->writer.run = (mc_operator){
        .start = start, .consume = consume, .seal = seal, .commit = deal, .committed = dealt, .stop = stop};
    self->hooks = hooks;
    char *folder = mc_duplicate(writer.path, (size_t)(mc_path_name(writer.path) - writer.path));
    self->near = writer.binding.path_of_row ? mc_path_join(folder, "any") : NULL;
    mc_free(folder);
}

void mc_dealer_free(mc_dealer *self) {
    mc_path_index_free(&self->files);
    mc_arena_free(&self->paths);
    mc_free(self->near);
    mc_writer_free(&self->writer);
}

/* The budget grows with the number of files, or each would be written a row or two at a time. */
bool mc_dealer_is_over_budget(const mc_dealer *self, size_t waiting_size) {
    return waiting_size >= LEAST_BUDGET && (waiting_size >= self->files.count * BUDGET_PER_FILE ||
                                            waiting_size >= mc_current_settings.memory / 4);
}
