#include "flows/storage/spool.h"

#include "base/memory.h"
#include "base/settings.h"

static void add_block(mc_spool *spool, mc_task *task, const char *data, size_t size) {
    mc_address address = mc_store_reserve(&spool->store, size);
    mc_place_write(task, mc_store_place(&spool->store, address), 0, data, size);
    if (spool->block_count > 0) {
        mc_spool_block *last = &spool->blocks[spool->block_count - 1];
        if (last->address + last->size == address && last->size < mc_current_settings.chunk_size / 4) {
            last->size += size;
            return;
        }
    }
    if ((spool->block_count & (spool->block_count - 1)) == 0)
        spool->blocks = mc_reallocate(spool->blocks, (2 * spool->block_count + 1) * sizeof(mc_spool_block));
    spool->blocks[spool->block_count++] = (mc_spool_block){address, size};
}

/* Huge rows are cut into several blocks, so that each entry has an address. */
static size_t block_size(const char *data, size_t size) {
    const size_t limit = (size_t)1 << (MC_OFFSET_BITS - 4);
    if (size <= limit)
        return size;
    const char *end = data;
    while ((size_t)(end - data) < limit)
        end = mc_entry_at(end).end;
    return (size_t)(end - data);
}

void mc_spool_add(mc_spool *spool, mc_task *task, mc_entries *entries) {
    for (size_t done = 0; done < entries->bytes.size;) {
        size_t size = block_size(entries->bytes.data + done, entries->bytes.size - done);
        add_block(spool, task, entries->bytes.data + done, size);
        done += size;
    }
    spool->entry_count += entries->count;
    mc_entries_clear(entries);
}

void mc_spool_free(mc_spool *spool) {
    mc_store_free(&spool->store);
    mc_free(spool->blocks);
    *spool = (mc_spool){.store = spool->store};
}

void mc_scan_block(mc_scan *scan, mc_task *task, const mc_spool *spool, size_t block) {
    mc_spool_block bytes = spool->blocks[block];
    scan->start =
        mc_place_read(task, mc_store_place(&spool->store, bytes.address), 0, bytes.size, &scan->scratch);
    scan->next = scan->start;
    scan->end = scan->start ? scan->start + bytes.size : NULL;
}

size_t mc_scan_batch(mc_scan *scan) {
    size_t count = 0;
    const char *next = scan->next, *end = scan->end;
    for (; next != end && count < MC_BATCH_ROWS; next = mc_entry_at(next).end)
        scan->entries[count++] = next;
    scan->next = next;
    return count;
}

char *mc_decode_to_port(const mc_codec *codec, mc_arena *arena, mc_port *port, const char **cursors,
                        size_t count) {
    mc_origin *origins;
    char *rows = mc_add_rows(port, count, &origins);
    mc_decode(codec, arena, rows, count, cursors);
    mc_decode(&mc_origin_codec, arena, origins, count, cursors);
    return rows;
}

void mc_unpack_rows(const void *codec, mc_stage *stage, const char **entries, size_t count) {
    mc_skip_keys(entries, count);
    mc_decode_to_port(codec, &stage->task->arena, stage->outputs[0], entries, count);
}

typedef struct spool_source {
    mc_source base;
    const mc_spool *spool;
    mc_unpack *unpack;
    const void *context;
    size_t next;
} spool_source;

typedef struct reader {
    size_t block;
    mc_scan scan;
} reader;

static void *start_reader(mc_source *source, mc_stage *stage) {
    (void)source, (void)stage;
    return mc_allocate(sizeof(reader));
}

static bool claim_block(mc_source *source, mc_stage *stage) {
    spool_source *self = (spool_source *)source;
    ((reader *)stage->local)->block = self->next;
    return self->next++ < self->spool->block_count;
}

static void read_block(mc_source *source, mc_stage *stage) {
    spool_source *self = (spool_source *)source;
    reader *local = stage->local;
    mc_scan_block(&local->scan, stage->task, self->spool, local->block);
    for (size_t count; (count = mc_scan_batch(&local->scan)) > 0;) {
        self->unpack(self->context, stage, local->scan.entries, count);
        if (stage->task->failed || !mc_deliver(stage))
            return;
    }
}

static void stop_reader(mc_source *source, mc_stage *stage) {
    (void)source;
    mc_region_free(&((reader *)stage->local)->scan.scratch);
    mc_free(stage->local);
}

static void destroy_source(mc_source *source) {
    mc_free(source);
}

mc_source *mc_spool_source(const mc_spool *spool, mc_unpack *unpack, const void *context) {
    spool_source *self = mc_allocate(sizeof *self);
    *self = (spool_source){.base = {.start = start_reader,
                                    .claim = claim_block,
                                    .read = read_block,
                                    .stop = stop_reader,
                                    .destroy = destroy_source},
                           .spool = spool,
                           .unpack = unpack,
                           .context = context};
    return &self->base;
}

static void *start_gathering(mc_operator *self, mc_stage *stage) {
    (void)self, (void)stage;
    return mc_allocate(sizeof(mc_entries));
}

static void commit(mc_operator *self, mc_stage *stage) {
    mc_spool_add(((mc_spooler *)self)->spool, stage->task, stage->local);
}

static void gather(mc_operator *base, mc_stage *stage, mc_batch batch) {
    mc_spooler *self = (mc_spooler *)base;
    for (size_t first = 0; first < batch.count && !stage->task->failed; first += MC_BATCH_ROWS) {
        mc_arena_mark mark = mc_arena_here(&stage->task->arena);
        self->pack(self, stage->task, mc_batch_part(batch, self->row_size, first, MC_BATCH_ROWS),
                   stage->local);
        mc_arena_release(&stage->task->arena, mark);
        if (!stage->task->failed && mc_is_much(((mc_entries *)stage->local)->bytes.size) &&
            mc_take_turn(stage))
            commit(base, stage);
    }
}

static void stop_gathering(mc_operator *self, mc_stage *stage) {
    (void)self;
    mc_buffer_free(&((mc_entries *)stage->local)->bytes);
    mc_free(stage->local);
}

void mc_spooler_init(mc_spooler *self) {
    self->base = (mc_operator){.blocking = true,
                               .start = start_gathering,
                               .consume = gather,
                               .commit = commit,
                               .stop = stop_gathering};
}
