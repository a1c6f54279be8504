#include "flows/flows.h"

#include "base/memory.h"
#include "flows/storage/spool.h"

typedef struct hold {
    mc_spooler spooler;
    mc_spool rows;
    mc_codec codec;
} hold;

static void pack(mc_spooler *spooler, mc_task *task, mc_batch batch, mc_entries *entries) {
    mc_recipe recipe = {
        .payload = {{&((hold *)spooler)->codec, batch.rows}, {&mc_origin_codec, batch.origins}}};
    mc_entries_add_rows(entries, &task->arena, &recipe, batch.count);
}

static mc_source *finish(mc_operator *base, mc_task *task) {
    (void)task;
    hold *self = (hold *)base;
    return mc_spool_source(&self->rows, mc_unpack_rows, &self->codec);
}

static void destroy(mc_operator *base) {
    hold *self = (hold *)base;
    mc_spool_free(&self->rows);
    mc_codec_free(&self->codec);
    mc_free(self);
}

mc_operator *mc_hold(const mc_record *record, size_t most_resident) {
    hold *self = mc_allocate(sizeof *self);
    self->spooler = (mc_spooler){.spool = &self->rows, .row_size = record->size, .pack = pack};
    mc_spooler_init(&self->spooler);
    self->spooler.base.finish = finish;
    self->spooler.base.destroy = destroy;
    self->rows.store.share = MC_SHARE_SEQUENTIAL;
    self->rows.store.most_resident = most_resident;
    self->codec = mc_row_codec(record, NULL);
    return &self->spooler.base;
}
