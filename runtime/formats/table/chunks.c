#include "formats/table/chunks.h"

#include "base/memory.h"
#include "base/simd.h"
#include "formats/table/cutter.h"
#include "formats/table/line_ends.h"
#include <inttypes.h>
#include <string.h>

typedef struct chunk_source {
    mc_source source;
    mc_decoder *decoder;
    mc_arena arena;
    mc_chunk_options options;
    mc_cutter cutter;
    bool cut_all;
    _Atomic uint64_t allowance; /* what `limit` has left */

    /* Handed from chunk to chunk in the turn. */
    mc_buffer carry;  /* the bytes after the last whole record */
    size_t retry_at;  /* the carry is not scanned again before it has this size */
    mc_origin origin; /* of the carry's first line */
} chunk_source;

typedef struct worker {
    mc_chunk chunk;
    mc_buffer joined; /* the carry, and the start of this chunk or all of it */
    mc_piece seam, body;
    bool cut_failed;
    mc_fault cut_fault;
} worker;

static void open_source(mc_source *source, mc_task *task) {
    chunk_source *self = (chunk_source *)source;
    self->cutter.input =
        mc_input_open(task, &self->decoder->binding, self->options.path, self->options.encoding);
}

static void *start(mc_source *source, mc_stage *stage) {
    (void)stage;
    size_t index_size = ((chunk_source *)source)->decoder->index_size;
    worker *local = mc_allocate(sizeof *local);
    local->seam.index = mc_allocate(index_size + 1);
    local->body.index = mc_allocate(index_size + 1);
    return local;
}

/* A fault waits for the chunk's turn, since it does not count if `limit` is reached before it. */
static bool claim(mc_source *source, mc_stage *stage) {
    chunk_source *self = (chunk_source *)source;
    worker *local = stage->local;
    if (self->cut_all || self->allowance == 0)
        return false;
    self->cut_all = !mc_cut_chunk(&self->cutter, stage->task, &local->chunk);
    local->cut_failed = stage->task->failed;
    if (local->cut_failed)
        local->cut_fault = stage->task->fault;
    stage->task->failed = false;
    return !self->cut_all || local->cut_failed;
}

/* `data` has MC_PIECE_SLACK bytes of room after `size`, which keep what they hold. */
static void scan(const mc_decoder *decoder, const mc_chunk *chunk, mc_piece *piece, char *data, size_t size) {
    *piece = (mc_piece){.data = data, .size = size, .layout = chunk->file->layout, .index = piece->index};
    if (size == 0)
        return;
    char kept[MC_PIECE_SLACK];
    memcpy(kept, data + size, sizeof kept);
    memset(data + size, 0, sizeof kept);
    (decoder->scan ? decoder->scan : MC_SIMD_CHOOSE(mc_scan_lines))(piece);
    memcpy(data + size, kept, sizeof kept);
}

/* The size of the whole lines. At a file's end that is everything, with an LF added if need be. */
static size_t close_lines(mc_buffer *bytes, bool last) {
    mc_buffer_room(bytes, 1 + MC_PIECE_SLACK);
    if (last && bytes->size > 0 && bytes->data[bytes->size - 1] != '\n')
        bytes->data[bytes->size++] = '\n';
    return mc_whole_lines_size((mc_text){bytes->data, bytes->size});
}

/* Returns where the body starts. */
static size_t scan_body(const mc_decoder *decoder, worker *local) {
    mc_chunk *chunk = &local->chunk;
    size_t size = close_lines(&chunk->bytes, chunk->last), start = 0;
    mc_text lines = {chunk->bytes.data, size};
    if (!chunk->first && size > 0) {
        start = decoder->guess_start ? decoder->guess_start(chunk->file->layout, lines) : 0;
        lines = (mc_text){lines.data + start, size - start};
        mc_take_line(&lines, true);
        start = size - lines.size;
    }
    scan(decoder, chunk, &local->body, chunk->bytes.data + start, size - start);
    return start;
}

static void carry_rest(chunk_source *self, const mc_buffer *bytes, size_t used) {
    self->carry.size = 0;
    mc_buffer_append(&self->carry, bytes->data + used, bytes->size - used);
}

static void swap(mc_buffer *left, mc_buffer *right) {
    mc_buffer kept = *left;
    *left = *right;
    *right = kept;
}

/* Whether the carry and the bytes before the body are whole records, which proves the guess. */
static bool join_seam(chunk_source *self, worker *local, size_t start) {
    mc_buffer *joined = &local->joined, *bytes = &local->chunk.bytes;
    if (start == 0 && !local->chunk.first)
        return false;
    size_t carried = joined->size;
    mc_buffer_append(joined, bytes->data, start);
    mc_buffer_room(joined, MC_PIECE_SLACK);
    scan(self->decoder, &local->chunk, &local->seam, joined->data, joined->size);
    if (local->seam.size < joined->size) {
        joined->size = carried;
        return false;
    }
    carry_rest(self, bytes, start + local->body.size);
    return true;
}

static void join_all(chunk_source *self, worker *local) {
    mc_buffer *joined = &local->joined;
    mc_buffer_append(joined, local->chunk.bytes.data, local->chunk.bytes.size);
    size_t size = close_lines(joined, local->chunk.last);
    scan(self->decoder, &local->chunk, &local->seam, joined->data, size);
    local->body.size = local->body.lines = 0;
    if (local->seam.size == 0)
        swap(joined, &self->carry);
    else
        carry_rest(self, joined, local->seam.size);
}

/* Settles the chunk's pieces. A record that spans many chunks is scanned only each time that it has
   doubled. */
static void join(chunk_source *self, worker *local, size_t start) {
    const mc_chunk *chunk = &local->chunk;
    if (chunk->first) {
        self->origin = chunk->file->origin;
        self->carry.size = self->retry_at = 0;
    }
    if (self->carry.size + chunk->bytes.size < self->retry_at && !chunk->last) {
        mc_buffer_append(&self->carry, chunk->bytes.data, chunk->bytes.size);
        local->seam.size = local->body.size = 0;
        return;
    }
    swap(&local->joined, &self->carry);
    if (!join_seam(self, local, start))
        join_all(self, local);
    self->retry_at = self->carry.size > MC_RECORD_LIMIT / 2 ? MC_RECORD_LIMIT + 1 : 2 * self->carry.size;
    local->seam.origin = self->origin;
    local->body.origin = self->origin + local->seam.lines;
    self->origin = local->body.origin + local->body.lines;
}

static bool decode(chunk_source *self, mc_stage *stage, mc_piece *piece) {
    bool limited = self->options.limit.present;
    piece->allowance = limited ? self->allowance : UINT64_MAX;
    if (piece->size == 0 || piece->allowance == 0)
        return true;
    bool going = self->decoder->decode(self->decoder, stage, piece);
    if (limited)
        self->allowance = piece->allowance;
    return going;
}

static uint64_t line_ends_in(const mc_buffer *bytes) {
    uint64_t count = 0;
    for (mc_text rest = {bytes->data, bytes->size}; rest.size > 0;) {
        mc_take_line(&rest, true);
        count += mc_is_line_end(rest.data[-1]);
    }
    return count;
}

/* With a limit the turn lasts to the end, because each chunk must know how many records came before it. */
static void read_chunk(mc_source *source, mc_stage *stage) {
    chunk_source *self = (chunk_source *)source;
    worker *local = stage->local;
    mc_task *task = stage->task;
    bool has_bad_byte = !local->cut_failed && !mc_chunk_fill(&local->chunk, task);
    size_t start = local->cut_failed || task->failed ? 0 : scan_body(self->decoder, local);
    if (task->failed || !mc_enter_source_turn(stage) || self->allowance == 0)
        return;
    if (local->cut_failed) {
        task->failed = true;
        task->fault = local->cut_fault;
        return;
    }
    join(self, local, start);
    mc_origin rest = self->origin + (has_bad_byte ? line_ends_in(&self->carry) : 0);
    bool too_long = self->carry.size > MC_RECORD_LIMIT, unclosed = local->chunk.last && self->carry.size > 0;
    if (!self->options.limit.present && !too_long && !has_bad_byte)
        mc_leave_source_turn(stage);

    if (!local->chunk.foreign && !(decode(self, stage, &local->seam) && decode(self, stage, &local->body)))
        return;
    if (self->allowance == 0)
        return;
    if (has_bad_byte) {
        mc_refuse_part(&local->chunk.undecoded, task);
        mc_fault_from(task, rest);
    } else if (unclosed) {
        mc_stop(task, MC_BAD_DATA,
                "a quote in this row never closes; if quotes are plain text, add quote: \"\"");
        mc_fault_from(task, rest);
    } else if (too_long)
        mc_refuse_long_record(task, rest);
}

static void free_index(const mc_decoder *decoder, void *index) {
    if (decoder->free_index)
        decoder->free_index(index);
    mc_free(index);
}

static void stop(mc_source *source, mc_stage *stage) {
    const mc_decoder *decoder = ((chunk_source *)source)->decoder;
    worker *local = stage->local;
    free_index(decoder, local->seam.index);
    free_index(decoder, local->body.index);
    mc_chunk_free(&local->chunk);
    mc_buffer_free(&local->joined);
    mc_free(local);
}

static void close_source(mc_source *source, mc_task *task) {
    mc_decoder *decoder = ((chunk_source *)source)->decoder;
    if (decoder->finish)
        decoder->finish(decoder, task);
}

static void destroy(mc_source *source) {
    chunk_source *self = (chunk_source *)source;
    mc_cutter_close(&self->cutter);
    if (self->decoder->destroy)
        self->decoder->destroy(self->decoder);
    mc_buffer_free(&self->carry);
    mc_arena_free(&self->arena);
    mc_free(self);
}

uint64_t mc_count_option(mc_task *task, const char *name, mc_opt_long option, uint64_t otherwise) {
    if (option.value < 0)
        mc_stop(task, MC_BAD_DATA, "`%s` is %" PRId64 ", but it cannot be negative", name, option.value);
    return option.present ? (uint64_t)option.value : otherwise;
}

mc_source *mc_chunk_source(mc_task *task, const mc_binding *binding, mc_chunk_options options,
                           mc_decoder *decoder) {
    chunk_source *self = mc_allocate(sizeof *self);
    self->source = (mc_source){.open = open_source,
                               .start = start,
                               .claim = claim,
                               .read = read_chunk,
                               .stop = stop,
                               .close = close_source,
                               .destroy = destroy};
    decoder->binding = *binding;
    self->decoder = self->cutter.decoder = decoder;
    options.path.data = mc_arena_copy(&self->arena, options.path.data, options.path.size);
    options.encoding.value.data =
        mc_arena_copy(&self->arena, options.encoding.value.data, options.encoding.value.size);
    self->options = options;
    self->cutter.skip = mc_count_option(task, "skip", options.skip, 0);
    self->cutter.footer = mc_count_option(task, "footer", options.footer, 0);
    self->allowance = mc_count_option(task, "limit", options.limit, UINT64_MAX);
    return &self->source;
}
