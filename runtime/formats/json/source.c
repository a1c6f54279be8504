/* The source of `json`. One worker at a time walks up to the array of records and cuts it into pieces of
   whole items, which are then read in parallel. A piece of broken JSON may be cut anywhere, but the piece
   that holds the first break starts at a true item, so its worker reports the right place. */
#include "base/memory.h"
#include "base/settings.h"
#include "formats/json/cut.h"
#include "formats/json/json.h"
#include "formats/json/reader.h"
#include "formats/json/walk.h"
#include "formats/tree/documents.h"
#include "formats/tree/survey.h"
#include "values/text.h"

typedef enum position { BETWEEN_FILES, AROUND_RECORDS, AT_FIRST_ITEM, AT_LATER_ITEM, PAST_REPAIR } position;

typedef struct json_source {
    mc_source source;
    mc_binding binding;
    mc_arena arena;
    mc_text path;
    mc_opt_text encoding;
    mc_json_pointer pointer;
    bool names_record;
    mc_tree_documents documents;
    mc_tree_window window;
    mc_json_walk walk;
    position position;
    mc_tree_survey survey;
} json_source;

typedef struct json_worker {
    mc_json_reader reader;
    mc_buffer piece;
    mc_tree_place place;
    bool single; /* the piece is one record, and not items of an array */
    bool first;  /* of its array */
    bool has_lines;
    bool too_long; /* no item ended within the limit */
} json_worker;

static void open_source(mc_source *base, mc_task *task) {
    json_source *self = (json_source *)base;
    self->documents =
        mc_tree_documents_open(task, &self->binding, self->path, self->encoding, mc_tree_wide_encoding);
}

static void *start(mc_source *base, mc_stage *stage) {
    json_source *self = (json_source *)base;
    json_worker *worker = mc_allocate(sizeof *worker);
    mc_json_reader_init(&worker->reader, stage->task, self->binding.record);
    return worker;
}

static bool begin_file(json_source *self, mc_task *task) {
    if (!mc_tree_next_document(&self->documents, task))
        return false;
    mc_tree_window_start(&self->window, task, self->documents.reader, self->documents.file->origin);
    mc_json_walk_start(&self->walk, &self->window, &self->pointer);
    self->position = AROUND_RECORDS;
    return true;
}

static void drop_walked(json_source *self) {
    mc_tree_window_drop(&self->window, self->walk.at);
    self->walk.at = 0;
}

static void hand_over(json_source *self, json_worker *worker, size_t size, bool single) {
    worker->place = self->window.place;
    worker->single = single;
    mc_tree_window_take(&self->window, &worker->piece, size);
    worker->has_lines = self->window.place.origin != worker->place.origin;
}

static void cut_items(json_source *self, mc_task *task, json_worker *worker) {
    mc_tree_window *window = &self->window;
    mc_json_cut cut = {0};
    mc_tree_window_borrow(window, &worker->piece);
    do {
        if (!window->ended)
            mc_tree_window_read(window, task, mc_current_settings.chunk_size);
        MC_SIMD_CHOOSE(mc_json_find_cut)(&cut, (mc_text){window->bytes.data, window->bytes.size});
    } while (!cut.size && !window->ended && window->bytes.size <= MC_TREE_RECORD_LIMIT + MC_BLOCK_SIZE);
    worker->first = self->position == AT_FIRST_ITEM;
    worker->too_long = !cut.size && !window->ended;
    self->position = cut.closed ? AROUND_RECORDS : cut.size ? AT_LATER_ITEM : PAST_REPAIR;
    hand_over(self, worker, cut.size ? cut.size : window->bytes.size, false);
}

/* True if the pointer's value is a record of its own, which the worker then holds. */
static bool walk_to_records(json_source *self, mc_task *task, json_worker *worker) {
    mc_json_walk *walk = &self->walk;
    if (!mc_json_walk_on(walk, task)) {
        if (task->failed)
            mc_fault_from(task, self->documents.file->origin);
        self->position = BETWEEN_FILES;
        return false;
    }
    if (self->window.bytes.data[walk->at] == '[') {
        walk->at++;
        drop_walked(self);
        self->position = AT_FIRST_ITEM;
        return false;
    }
    size_t size = mc_json_walk_measure(walk, task);
    if (size == 0 || self->window.bytes.data[walk->at] == 'n') { /* null, as an array of none */
        walk->at += size;
        return false;
    }
    drop_walked(self);
    worker->too_long = false;
    hand_over(self, worker, size, true);
    return true;
}

static bool claim(mc_source *base, mc_stage *stage) {
    json_source *self = (json_source *)base;
    mc_task *task = stage->task;
    while (!task->failed && self->position != PAST_REPAIR) {
        if (self->position == BETWEEN_FILES) {
            if (!begin_file(self, task))
                return false;
        } else if (self->position != AROUND_RECORDS) {
            cut_items(self, task, stage->local);
            return true;
        } else if (walk_to_records(self, task, stage->local)) {
            return true;
        }
    }
    return false;
}

static void read_items(const json_source *self, mc_stage *stage, json_worker *worker) {
    mc_json_reader *reader = &worker->reader;
    const char *counted = worker->piece.data, *end = counted + worker->piece.size;
    const char *at = mc_json_skip_blanks(&reader->scanner, counted);
    bool has_returns = worker->has_lines && memchr(counted, '\r', worker->piece.size);
    mc_origin origin = worker->place.origin;
    if (worker->first && *at == ']')
        return;
    for (;; at = mc_json_skip_blanks(&reader->scanner, at + 1)) {
        if (worker->has_lines)
            origin += has_returns ? mc_tree_count_lines(counted, at) : mc_tree_count_feeds(counted, at);
        counted = at;
        at = mc_json_read_row(reader, stage, &self->binding, at, origin);
        if (!at)
            return;
        at = mc_json_skip_blanks(&reader->scanner, at);
        if (*at != ',' && *at != ']')
            mc_json_break_item(&reader->scanner, at, ']');
        if (*at != ',' || at + 1 == end)
            return;
    }
}

static void read_piece(mc_source *base, mc_stage *stage) {
    const json_source *self = (const json_source *)base;
    json_worker *worker = stage->local;
    mc_json_reader *reader = &worker->reader;
    mc_text text = {worker->piece.data, worker->piece.size};
    mc_json_begin_text(reader, text);
    reader->valid_utf8 = mc_utf8_valid_size(text.data, text.size) == text.size;
    reader->depth = self->pointer.count + !worker->single;
    reader->binder.advice = worker->single && self->pointer.count == 0
                                ? "; if the records lie deeper in the document, point `record` at them"
                                : NULL;
    if (!worker->single)
        read_items(self, stage, worker);
    else if (self->names_record)
        mc_json_read_row(reader, stage, &self->binding, text.data, worker->place.origin);
    else
        mc_json_read_document_row(reader, stage, &self->binding, text.data, worker->place.origin);
    if (!reader->scanner.cause)
        return;
    if (worker->too_long && mc_json_broke_near(&reader->scanner, text.data + text.size))
        mc_tree_refuse_long_record(stage->task, reader->binder.origin);
    else
        mc_json_stop(&reader->scanner, stage->task, text, worker->place);
}

static void stop(mc_source *base, mc_stage *stage) {
    json_worker *worker = stage->local;
    mc_tree_survey_add(&((json_source *)base)->survey, &worker->reader.binder.names);
    mc_json_reader_free(&worker->reader);
    mc_buffer_free(&worker->piece);
    mc_free(worker);
}

static void close_source(mc_source *base, mc_task *task) {
    json_source *self = (json_source *)base;
    mc_tree_survey_check(&self->survey, task, self->binding.flow);
}

static void destroy(mc_source *base) {
    json_source *self = (json_source *)base;
    mc_tree_documents_close(&self->documents);
    mc_tree_survey_free(&self->survey);
    mc_buffer_free(&self->window.bytes);
    mc_arena_free(&self->arena);
    mc_free(self);
}

mc_source *mc_json_source(mc_task *task, const mc_binding *binding, const mc_json_options *options) {
    json_source *self = mc_allocate(sizeof *self);
    self->source = (mc_source){.open = open_source,
                               .start = start,
                               .claim = claim,
                               .read = read_piece,
                               .stop = stop,
                               .close = close_source,
                               .destroy = destroy};
    self->binding = *binding;
    self->path = mc_text_own(&self->arena, options->path);
    self->encoding = mc_opt_text_own(&self->arena, options->encoding);
    self->pointer = mc_json_pointer_parse(task, &self->arena, options->record);
    self->names_record = options->record.present;
    self->survey = MC_TREE_SURVEY_START;
    return &self->source;
}
