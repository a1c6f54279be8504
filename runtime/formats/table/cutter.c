#include "formats/table/cutter.h"

#include "base/memory.h"
#include "base/settings.h"
#include "formats/table/container.h"
#include "formats/table/line_ends.h"
#include <string.h>

static void let_go(mc_cut_file **holder) {
    mc_cut_file *file = *holder;
    *holder = NULL;
    if (!file || --file->users > 0)
        return;
    mc_input_close_file(file->input);
    mc_free(file->layout);
    mc_free(file);
}

void mc_refuse_long_record(mc_task *task, mc_origin origin) {
    mc_stop(task, MC_BAD_DATA,
            "the record is longer than the limit of %d MiB; is a quote or a line end missing?",
            MC_RECORD_LIMIT >> 20);
    mc_fault_from(task, origin);
}

static mc_text text_of(const mc_buffer *bytes) {
    return (mc_text){bytes->data, bytes->size};
}

static size_t at_least_a_chunk(size_t size) {
    return size > mc_current_settings.chunk_size ? size : mc_current_settings.chunk_size;
}

/* Appends up to `size` bytes, and no more than the file had when it was opened. */
static void read_raw(mc_cutter *cutter, mc_task *task, mc_buffer *bytes, size_t size) {
    mc_input_file *input = cutter->file->input;
    if (input->size >= 0 && (int64_t)size > input->size - cutter->offset)
        size = (size_t)(input->size - cutter->offset);
    char *room = mc_buffer_room(bytes, size + MC_PIECE_SLACK);
    size_t got = input->size < 0 ? mc_input_read(input, task, room, size)
                                 : mc_input_read_at(input, task, room, size, cutter->offset);
    bytes->size += got;
    cutter->offset += (int64_t)got;
    cutter->ended = got < size || cutter->offset == input->size;
}

/* The same, but the lines that may be the footer are held back. */
static void read_more(mc_cutter *cutter, mc_task *task, mc_buffer *bytes, size_t size) {
    if (cutter->footer == 0) {
        read_raw(cutter, task, bytes, size);
        return;
    }
    mc_buffer *held = &cutter->held;
    read_raw(cutter, task, held, size > held->size ? size : held->size);
    size_t free = mc_last_lines_start(text_of(held), cutter->footer);
    mc_buffer_append(bytes, held->data, free);
    mc_buffer_drop_front(held, free);
    if (held->size > MC_RECORD_LIMIT) {
        mc_stop(task, MC_BAD_DATA, "the footer is longer than the limit of %d MiB", MC_RECORD_LIMIT >> 20);
        mc_fault_from(task, cutter->file->input->origin);
    }
}

static bool starts_with(const mc_buffer *bytes, const char *mark) {
    return bytes->size >= strlen(mark) && memcmp(bytes->data, mark, strlen(mark)) == 0;
}

static void drop_mark(mc_cutter *cutter, mc_task *task, mc_buffer *bytes) {
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    do
        read_more(cutter, task, bytes, mc_current_settings.chunk_size);
    while (bytes->size < mc_container_head_size(text_of(bytes)) && !cutter->ended && !task->failed);
    if (starts_with(bytes, utf8_mark))
        mc_buffer_drop_front(bytes, strlen(utf8_mark));
    else if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) {
        mc_stop(task, MC_BAD_DATA, "the file is UTF-16, not UTF-8; add encoding: \"UTF-16\"");
        mc_fault_from(task, cutter->file->origin);
    } else if (mc_container_of(text_of(bytes)) != MC_CONTAINER_NONE) {
        mc_refuse_container(task, mc_container_of(text_of(bytes)), cutter->file->input->origin);
    }
}

static void drop_lines(mc_cut_file *file, mc_buffer *bytes, mc_text *lines, uint64_t *count) {
    for (; *count > 0 && lines->size > 0; --*count, file->origin++)
        mc_take_line(lines, true);
    mc_buffer_drop_front(bytes, (size_t)(lines->data - bytes->data));
    lines->data = bytes->data;
}

/* Reads until the format knows its head, and leaves in `bytes` what comes after that. */
static void read_head(mc_cutter *cutter, mc_task *task, mc_buffer *bytes) {
    mc_cut_file *file = cutter->file;
    mc_decoder *decoder = cutter->decoder;
    uint64_t skip = cutter->skip;
    for (drop_mark(cutter, task, bytes); !task->failed;) {
        mc_text lines = {mc_buffer_room(bytes, 0) - bytes->size,
                         cutter->ended ? bytes->size : mc_whole_lines_size(text_of(bytes))};
        drop_lines(file, bytes, &lines, &skip);
        mc_head head = {.text = lines, .complete = cutter->ended, .origin = file->origin};
        if ((skip == 0 || cutter->ended) &&
            (!decoder->read_head || decoder->read_head(decoder, task, &head))) {
            file->layout = head.layout;
            drop_lines(file, bytes, &(mc_text){lines.data, head.used}, &(uint64_t){UINT64_MAX});
            return;
        }
        if (bytes->size > MC_RECORD_LIMIT)
            mc_refuse_long_record(task, file->origin);
        if (!task->failed)
            read_more(cutter, task, bytes, at_least_a_chunk(bytes->size));
    }
}

/* The parts of all files, in order, are dealt out to the shards in equal runs. */
static bool choose_parts(mc_cutter *cutter, const mc_input_file *input) {
    bool sharded = cutter->decoder->binding.sharded;
    int64_t shard = sharded ? mc_current_settings.shard : 0, files = (int64_t)input->count;
    cutter->parts = sharded ? mc_current_settings.shard_count : 1;
    cutter->first_part = shard * files - (int64_t)input->index * cutter->parts;
    cutter->end_part = cutter->first_part + files;
    return cutter->end_part > 0 && cutter->first_part < cutter->parts;
}

static bool open_file(mc_cutter *cutter, mc_task *task) {
    mc_input_file *input;
    while ((input = mc_input_next_file(cutter->input, task)) && !choose_parts(cutter, input))
        mc_input_close_file(input);
    if (!input)
        return false;
    cutter->file = mc_allocate(sizeof *cutter->file);
    *cutter->file = (mc_cut_file){.input = input, .origin = input->origin + 1, .users = 1};
    cutter->offset = 0;
    cutter->chunks = cutter->held.size = 0;
    return true;
}

static int64_t part_size(const mc_cutter *cutter) {
    return cutter->file->input->size / cutter->parts + 1;
}

/* A file of unknown size is dealt out chunk by chunk. Every shard cuts a file at the same places. */
static int64_t part_at(const mc_cutter *cutter, int64_t offset) {
    return cutter->file->input->size < 0 ? (int64_t)cutter->chunks % cutter->parts
                                         : offset / part_size(cutter);
}

/* Cuts a chunk that any worker can read, or cuts short the one that came with the head. */
static void cut_by_offset(mc_cutter *cutter, mc_chunk *chunk) {
    int64_t size = cutter->file->input->size;
    int64_t end = chunk->first ? cutter->offset : chunk->offset + (int64_t)mc_current_settings.chunk_size;
    int64_t part_end = (part_at(cutter, chunk->offset) + 1) * part_size(cutter);
    end = end < part_end ? end : part_end;
    end = end < size ? end : size;
    *(chunk->first ? &chunk->bytes.size : &chunk->unread) = (size_t)(end - chunk->offset);
    cutter->offset = end;
    cutter->ended = end == size;
}

bool mc_cut_chunk(mc_cutter *cutter, mc_task *task, mc_chunk *chunk) {
    let_go(&chunk->file);
    chunk->bytes.size = chunk->unread = chunk->undecoded.bytes.size = 0;
    chunk->first = !cutter->file;
    if (chunk->first && !open_file(cutter, task))
        return false;
    if (chunk->first)
        read_head(cutter, task, &chunk->bytes);
    if (task->failed)
        return false;
    bool sized = cutter->file->input->size >= 0;
    chunk->offset = cutter->offset - (int64_t)(chunk->bytes.size + cutter->held.size);
    if (sized && cutter->footer == 0)
        cut_by_offset(cutter, chunk);
    else if (!chunk->first && cutter->file->input->parted && cutter->footer == 0)
        cutter->ended = !mc_take_part(cutter->file->input->parted, task, mc_current_settings.chunk_size,
                                      &chunk->bytes, &chunk->undecoded);
    else if (!chunk->first)
        read_more(cutter, task, &chunk->bytes, mc_current_settings.chunk_size);

    int64_t part = part_at(cutter, chunk->offset);
    chunk->foreign = part < cutter->first_part || part >= cutter->end_part;
    chunk->last = cutter->ended;
    chunk->file = cutter->file;
    chunk->file->users++;
    cutter->chunks++;
    if (cutter->ended || (sized && part >= cutter->end_part))
        let_go(&cutter->file);
    return !task->failed;
}

void mc_cutter_close(mc_cutter *cutter) {
    let_go(&cutter->file);
    mc_input_close(cutter->input);
    mc_buffer_free(&cutter->held);
}

bool mc_chunk_fill(mc_chunk *chunk, mc_task *task) {
    char *room = mc_buffer_room(&chunk->bytes, chunk->unread + MC_PIECE_SLACK);
    if (chunk->unread)
        chunk->bytes.size = mc_input_read_at(chunk->file->input, task, room, chunk->unread, chunk->offset);
    bool is_whole = mc_decode_part(&chunk->undecoded, &chunk->bytes);
    chunk->last &= is_whole;
    return is_whole;
}

void mc_chunk_free(mc_chunk *chunk) {
    let_go(&chunk->file);
    mc_buffer_free(&chunk->bytes);
    mc_buffer_free(&chunk->undecoded.bytes);
}
