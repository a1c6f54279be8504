/* The source of `jsonl`: one document on each line. */
#include "base/memory.h"
#include "formats/json/json.h"
#include "formats/json/reader.h"
#include "formats/json/walk.h"
#include "formats/table/chunks.h"
#include "formats/table/line_ends.h"
#include "formats/tree/survey.h"

typedef struct lines_decoder {
    mc_decoder decoder;
    mc_arena arena;
    mc_json_pointer pointer;
    mc_tree_survey survey;
} lines_decoder;

typedef struct lines_worker {
    lines_decoder *owner; /* NULL until its first piece */
    mc_json_reader reader;
    mc_json_walk walk;
} lines_worker;

/* A record or an array of them. */
static const char *read_records(lines_worker *worker, mc_stage *stage, const char *at, mc_origin origin) {
    mc_json_reader *reader = &worker->reader;
    const mc_binding *binding = &worker->owner->decoder.binding;
    reader->depth = worker->owner->pointer.count + (*at == '[');
    if (MC_LIKELY(*at != '['))
        return mc_json_read_row(reader, stage, binding, at, origin);
    bool more = mc_json_open_array(&reader->scanner, &at);
    stage->dropped += !more;
    while (more && (at = mc_json_read_row(reader, stage, binding, at, origin)))
        more = mc_json_next_item(&reader->scanner, &at);
    return at;
}

/* These two give the end of the line, or NULL as mc_json_read_row does. */
static const char *read_whole_line(lines_worker *worker, mc_stage *stage, const char *at, mc_origin origin) {
    mc_json_scanner *scanner = &worker->reader.scanner;
    at = read_records(worker, stage, at, origin);
    if (!at || MC_LIKELY(*at == '\n'))
        return at;
    at = mc_json_skip_blanks(scanner, at);
    return mc_is_line_end(*at) ? at : mc_json_break(scanner, at, "more follows the line's value");
}

static const char *read_part_of_line(lines_worker *worker, mc_stage *stage, mc_text line, mc_origin origin) {
    mc_tree_window window = {.bytes = {(char *)line.data, line.size, 0}, .place = {origin, 1}, .ended = true};
    mc_json_walk *walk = &worker->walk;
    mc_json_walk_start(walk, &window, &worker->owner->pointer);
    while (mc_json_walk_on(walk, stage->task)) {
        const char *at = line.data + walk->at;
        bool is_null = memcmp(at, "null", 4) == 0;
        stage->dropped += is_null;
        at = is_null ? at + 4 : read_records(worker, stage, at, origin);
        if (!at)
            return NULL;
        walk->at = (size_t)(at - line.data);
    }
    stage->dropped += !walk->arrived && !stage->task->failed;
    if (stage->task->failed && !mc_reject_row(stage, &worker->owner->decoder.binding, origin, line))
        return NULL;
    return line.data + line.size;
}

static lines_worker *worker_of(lines_decoder *self, mc_task *task, const mc_piece *piece) {
    lines_worker *worker = piece->index;
    if (!worker->owner) {
        worker->owner = self;
        mc_json_reader_init(&worker->reader, task, self->decoder.binding.record);
        worker->reader.scanner.one_line = worker->walk.scanner.one_line = true;
    }
    worker->reader.valid_utf8 = piece->valid_utf8;
    mc_json_begin_text(&worker->reader, (mc_text){piece->data, piece->size});
    return worker;
}

static bool decode(mc_decoder *decoder, mc_stage *stage, mc_piece *piece) {
    lines_decoder *self = (lines_decoder *)decoder;
    lines_worker *worker = worker_of(self, stage->task, piece);
    const mc_json_scanner *scanner = &worker->reader.scanner;
    mc_origin origin = piece->origin;
    for (const char *line = piece->data, *end = line + piece->size; line < end; origin++) {
        mc_text rest = {line, (size_t)(end - line)};
        const char *at = mc_json_skip_blanks(scanner, line);
        if (MC_UNLIKELY(mc_is_line_end(*at)))
            stage->dropped++;
        else if (self->pointer.count == 0)
            at = read_whole_line(worker, stage, at, origin);
        else
            at = read_part_of_line(worker, stage, mc_take_line(&rest, piece->has_cr), origin);
        if (MC_UNLIKELY(!at)) {
            if (scanner->cause)
                mc_json_stop(scanner, stage->task, (mc_text){line, (size_t)(end - line)},
                             (mc_tree_place){origin, 1});
            return false;
        }
        line = at + 1 + (at[0] == '\r' && at + 1 < end && at[1] == '\n');
    }
    return true;
}

static void free_worker(void *index) {
    lines_worker *worker = index;
    if (!worker->owner)
        return;
    mc_tree_survey_add(&worker->owner->survey, &worker->reader.binder.names);
    mc_json_reader_free(&worker->reader);
}

static void finish(mc_decoder *decoder, mc_task *task) {
    mc_tree_survey_check(&((lines_decoder *)decoder)->survey, task, decoder->binding.flow);
}

static void destroy(mc_decoder *decoder) {
    lines_decoder *self = (lines_decoder *)decoder;
    mc_tree_survey_free(&self->survey);
    mc_arena_free(&self->arena);
    mc_free(self);
}

mc_source *mc_jsonl_source(mc_task *task, const mc_binding *binding, const mc_jsonl_options *options) {
    lines_decoder *self = mc_allocate(sizeof *self);
    self->decoder = (mc_decoder){.index_size = sizeof(lines_worker),
                                 .decode = decode,
                                 .free_index = free_worker,
                                 .finish = finish,
                                 .destroy = destroy};
    self->pointer = mc_json_pointer_parse(task, &self->arena, options->record);
    self->survey = MC_TREE_SURVEY_START;
    return mc_chunk_source(task, binding,
                           (mc_chunk_options){.path = options->path, .encoding = options->encoding},
                           &self->decoder);
}
