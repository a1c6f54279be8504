#include "formats/xlsx/deflation.h"

#include "base/memory.h"
#include "base/settings.h"
#include "engine/pass.h"
#include "flows/storage/spill.h"
#include <libdeflate.h>
#include <zlib.h>

void mc_xlsx_add_extent(mc_task *task, mc_buffer *extents, const mc_buffer *bytes) {
    mc_xlsx_extent extent = {mc_spill_reserve(bytes->size), bytes->size};
    mc_buffer_append(extents, &extent, sizeof extent);
    mc_spill_write(task, extent.offset, bytes->data, bytes->size);
}

void mc_xlsx_free_extents(mc_buffer *extents) {
    const mc_xlsx_extent *each = (const void *)extents->data;
    for (size_t i = 0; i < extents->size / sizeof *each; i++)
        mc_spill_release(each[i].offset, each[i].size);
    mc_buffer_free(extents);
}

typedef struct deflation {
    mc_source source;
    mc_xlsx_content_reader *read;
    void *content;
    mc_buffer *extents;
    uint32_t checksum;
    bool ended;
} deflation;

typedef struct worker {
    z_stream stream;
    mc_buffer block, deflated;
} worker;

static void *start(mc_source *source, mc_stage *stage) {
    enum { MEMORY_LEVEL = 7 };
    (void)source, (void)stage;
    worker *local = mc_allocate(sizeof *local);
    if (deflateInit2(&local->stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        mc_die("out of memory");
    mc_buffer_room(&local->block, MC_XLSX_DEFLATED_BLOCK);
    return local;
}

static bool claim(mc_source *source, mc_stage *stage) {
    deflation *self = (deflation *)source;
    mc_buffer *block = &((worker *)stage->local)->block;
    if (self->ended)
        return false;
    block->size = self->read(self->content, stage->task, block->data, MC_XLSX_DEFLATED_BLOCK);
    self->checksum = libdeflate_crc32(self->checksum, block->data, block->size);
    self->ended = block->size < MC_XLSX_DEFLATED_BLOCK;
    return true;
}

/* A flush ends a block on a whole byte and leaves the stream open, so that the next can simply follow. */
static void deflate_block(mc_source *source, mc_stage *stage) {
    enum { FLUSH_ROOM = 16 };
    worker *local = stage->local;
    z_stream *stream = &local->stream;
    deflateReset(stream);
    stream->next_in = (Bytef *)local->block.data;
    stream->avail_in = (uInt)local->block.size;
    stream->avail_out = (uInt)deflateBound(stream, stream->avail_in) + FLUSH_ROOM;
    local->deflated.size = 0;
    stream->next_out = (Bytef *)mc_buffer_room(&local->deflated, stream->avail_out);
    deflate(stream, local->block.size < MC_XLSX_DEFLATED_BLOCK ? Z_FINISH : Z_SYNC_FLUSH);
    local->deflated.size = stream->total_out;
    if (mc_enter_source_turn(stage))
        mc_xlsx_add_extent(stage->task, ((deflation *)source)->extents, &local->deflated);
}

static void stop(mc_source *source, mc_stage *stage) {
    (void)source;
    worker *local = stage->local;
    deflateEnd(&local->stream);
    mc_buffer_free(&local->block);
    mc_buffer_free(&local->deflated);
    mc_free(local);
}

uint32_t mc_xlsx_deflate(mc_task *task, mc_xlsx_content_reader *read, void *content, mc_buffer *extents) {
    deflation self = {.source = {.start = start, .claim = claim, .read = deflate_block, .stop = stop},
                      .read = read,
                      .content = content,
                      .extents = extents};
    mc_run_source(task, &self.source, mc_current_settings.threads);
    return self.checksum;
}
