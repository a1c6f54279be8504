#include "formats/edi/stream.h"

#include "formats/edi/delimiters.h"
#include "formats/tree/plan.h"
#include "values/print.h"
#include "values/text.h"
#include <inttypes.h>

#define LENIENCE "; check_counts: false reads it all the same"

/* The state of one look through the window. Functions that take it give false when it must end. */
typedef struct walk {
    mc_edi_stream *stream;
    mc_task *task;
    mc_edi_piece *piece;
    const char *at, *end; /* `at` is the first byte that is not dealt with */
} walk;

static mc_text without_leading_zeros(mc_text text) {
    while (text.size > 1 && *text.data == '0')
        text = (mc_text){text.data + 1, text.size - 1};
    return text;
}

static bool same_number(mc_text left, mc_text right) {
    return mc_text_equals(without_leading_zeros(left), without_leading_zeros(right));
}

bool mc_edi_check_trailer(mc_task *task, const mc_edi_syntax *syntax, mc_edi_depth depth,
                          const mc_edi_segment *header, const mc_edi_segment *trailer, uint64_t count) {
    const mc_edi_wrapper *wrapper = &syntax->dialect->wrappers[depth];
    mc_edi_elements elements;
    mc_edi_split(syntax, header, &elements);
    mc_text control = mc_edi_code(task, syntax, &elements, wrapper->control_at);
    mc_edi_split(syntax, trailer, &elements);
    mc_text stated = mc_edi_code(task, syntax, &elements, 1),
            repeated = mc_edi_code(task, syntax, &elements, 2);
    char digits[MC_PRINT_ROOM];
    if (!same_number(stated, (mc_text){digits, (size_t)(mc_print_unsigned(digits, count) - digits)}))
        mc_fail(task, "count", "%s01 is %s, but the count for this %s is %" PRIu64 LENIENCE,
                wrapper->trailer.name, mc_show(task, stated.data, stated.size), wrapper->noun, count);
    else if (!same_number(control, repeated))
        mc_fail(task, "control", "%s02 is %s, but the control number in %s%02d is %s" LENIENCE,
                wrapper->trailer.name, mc_show(task, repeated.data, repeated.size), wrapper->header.name,
                wrapper->control_at, mc_show(task, control.data, control.size));
    return !task->failed;
}

/* Makes the task's fault one of syntax, which ends the step. */
static bool break_at(const walk *self, const char *at) {
    const mc_tree_window *window = &self->stream->window;
    self->task->failed = false;
    mc_tree_stop_at(self->task, mc_tree_advance(window->place, window->bytes.data, at),
                    self->stream->dialect->name, self->task->fault.message);
    return false;
}

static const mc_edi_wrapper *wrapper_at(const walk *self, mc_edi_depth depth) {
    return &self->stream->dialect->wrappers[depth];
}

static mc_edi_segment opened_header(const walk *self, mc_edi_depth depth) {
    const struct mc_edi_opened *opened = &self->stream->opened[depth];
    if (!opened->is_open)
        return (mc_edi_segment){.raw = {"", 0}};
    return (mc_edi_segment){wrapper_at(self, depth)->header, {opened->header.data, opened->header.size}};
}

/* Ends the envelopes from `depth` inward, whose trailers should have come before this place. */
static bool abandon(walk *self, int depth) {
    for (int inner = MC_EDI_GROUP; inner >= depth; inner--) {
        const mc_edi_wrapper *wrapper = wrapper_at(self, (mc_edi_depth)inner);
        if (self->stream->opened[inner].is_open && !self->stream->lenient) {
            mc_fail(self->task, "syntax", "the %s has no %s, so a part of it may be lost" LENIENCE,
                    wrapper->noun, wrapper->trailer.name);
            return break_at(self, self->at);
        }
        self->stream->opened[inner].is_open = false;
    }
    self->stream->envelope = NULL;
    return true;
}

static void count_inside(mc_edi_stream *stream) {
    stream->opened[stream->opened[MC_EDI_GROUP].is_open ? MC_EDI_GROUP : MC_EDI_INTERCHANGE].count++;
}

static bool open_envelope(walk *self, mc_edi_depth depth, const mc_edi_segment *header) {
    if (!abandon(self, (int)depth))
        return false;
    struct mc_edi_opened *opened = &self->stream->opened[depth];
    count_inside(self->stream);
    opened->is_open = true;
    opened->count = opened->header.size = 0;
    mc_buffer_append(&opened->header, header->raw.data, header->raw.size);
    return true;
}

static bool close_envelope(walk *self, mc_edi_depth depth, const mc_edi_segment *trailer) {
    mc_edi_stream *stream = self->stream;
    struct mc_edi_opened *opened = &stream->opened[depth];
    mc_edi_segment header = opened_header(self, depth);
    if (!abandon(self, (int)depth + 1))
        return false;
    if (!stream->lenient && !opened->is_open)
        mc_fail(self->task, "syntax", "%s ends no %s" LENIENCE, trailer->tag.name,
                wrapper_at(self, depth)->noun);
    else if (!stream->lenient)
        mc_edi_check_trailer(self->task, &stream->syntax, depth, &header, trailer, opened->count);
    opened->is_open = false;
    return !self->task->failed || break_at(self, self->at);
}

static bool settle_syntax(walk *self) {
    mc_edi_stream *stream = self->stream;
    if (stream->repetition)
        stream->syntax.repetition = *stream->repetition;
    stream->envelope = NULL;
    return mc_edi_check_delimiters(self->task, &stream->syntax) || break_at(self, self->at);
}

/* UNB01 holds the character set and the version of the syntax. */
static bool follow_unb(walk *self, const mc_edi_segment *header) {
    mc_edi_stream *stream = self->stream;
    mc_edi_elements elements;
    mc_edi_split(&stream->syntax, header, &elements);
    const mc_edi_charset *charset =
        mc_edi_charset_named(mc_edi_code(self->task, &stream->syntax, &elements, 1));
    elements.items[1] = mc_edi_component(&stream->syntax, mc_edi_element(&elements, 1), 2);
    mc_text version = mc_edi_code(self->task, &stream->syntax, &elements, 1);
    if (version.size == 0 || *version.data < '4')
        stream->syntax.repetition = (mc_edi_mark){0};
    stream->syntax.alphabet =
        stream->transcoded ? NULL : mc_edi_alphabet_for(&stream->arena, &stream->alphabets, charset);
    stream->has_advice = false;
    return settle_syntax(self);
}

static bool follow_isx(walk *self, const mc_edi_segment *segment) {
    mc_edi_elements elements;
    mc_edi_split(&self->stream->syntax, segment, &elements);
    self->stream->syntax.release = mc_edi_mark_of_option(
        self->task, "ISX01", mc_edi_code(self->task, &self->stream->syntax, &elements, 1));
    return settle_syntax(self);
}

static bool pass_envelope_segment(walk *self, const mc_edi_segment *segment) {
    const mc_edi_dialect *dialect = self->stream->dialect;
    for (mc_edi_depth depth = 0; depth < MC_EDI_TRANSACTION; depth++) {
        if (segment->tag.code == dialect->wrappers[depth].header.code)
            return open_envelope(self, depth, segment) &&
                   (depth != MC_EDI_INTERCHANGE || follow_unb(self, segment));
        if (segment->tag.code == dialect->wrappers[depth].trailer.code)
            return close_envelope(self, depth, segment);
    }
    if (strlen(segment->tag.name) == 3 && strstr(dialect->service, segment->tag.name))
        return segment->tag.code != MC_EDI_TAG("ISX").code || follow_isx(self, segment);
    mc_fail(self->task, "syntax", "%s stands outside any %s",
            mc_show(self->task, segment->raw.data, segment->raw.size),
            wrapper_at(self, MC_EDI_TRANSACTION)->noun);
    return break_at(self, self->at);
}

static const mc_edi_envelope *envelope_in_piece(const walk *self) {
    mc_edi_stream *stream = self->stream;
    mc_arena *arena = &self->piece->scratch.arena;
    if (stream->envelope)
        return stream->envelope;
    mc_edi_envelope envelope = {.syntax = stream->syntax};
    for (mc_edi_depth depth = 0; depth < MC_EDI_TRANSACTION; depth++) {
        envelope.headers[depth] = opened_header(self, depth);
        envelope.headers[depth].raw = mc_text_own(arena, envelope.headers[depth].raw);
    }
    return stream->envelope = mc_arena_copy(arena, &envelope, sizeof envelope);
}

static void add_transaction(const walk *self, const mc_edi_segment *header, size_t count) {
    mc_edi_stream *stream = self->stream;
    mc_edi_elements elements;
    mc_edi_split(&stream->syntax, header, &elements);
    mc_edi_transaction transaction = {
        .envelope = envelope_in_piece(self),
        .count = count,
        .type = mc_edi_code(&self->piece->scratch, &stream->syntax, &elements, stream->dialect->type_at)};
    mc_buffer_append(&self->piece->transaction_list, &transaction, sizeof transaction);
    count_inside(stream);
}

static bool refuse_size(const walk *self) {
    mc_fail(self->task, "limit", "what starts here is larger than the limit of %d MiB for one %s",
            MC_TREE_RECORD_LIMIT >> 20, wrapper_at(self, MC_EDI_TRANSACTION)->noun);
    return break_at(self, self->at);
}

/* Lists the segments up to the next one of an envelope, and gives the place after that; or NULL. */
static const char *list_segments(const walk *self, mc_edi_segment *last) {
    const mc_edi_syntax syntax = self->stream->syntax;
    mc_buffer *list = &self->piece->segment_list;
    const char *at = self->at;
    for (bool first = true;; first = false) {
        mc_edi_segment *segment = (mc_edi_segment *)(void *)mc_buffer_room(list, sizeof *segment);
        if (!(at = mc_edi_find_segment(&syntax, at, self->end, self->stream->window.ended, segment)))
            return NULL;
        list->size += sizeof *segment;
        if (MC_UNLIKELY(mc_edi_is_envelope(syntax.dialect, segment->tag)) && !first) {
            *last = *segment;
            return at;
        }
    }
}

static bool pass_transaction(walk *self, const mc_edi_segment *header) {
    const mc_edi_wrapper *wrapper = wrapper_at(self, MC_EDI_TRANSACTION);
    mc_buffer *list = &self->piece->segment_list;
    size_t listed = list->size;
    mc_edi_segment last = {0};
    const char *next = list_segments(self, &last);
    if (!next && !self->stream->window.ended) {
        list->size = listed;
        return false;
    }
    if ((next ? next : self->end) - self->at > MC_TREE_RECORD_LIMIT)
        return refuse_size(self);
    if (last.tag.code != wrapper->trailer.code) {
        mc_fail(self->task, "syntax", "the %s that starts here has no %s before %s", wrapper->noun,
                wrapper->trailer.name, next ? last.tag.name : "the file ends");
        return break_at(self, self->at);
    }
    add_transaction(self, header, (list->size - listed) / sizeof last);
    self->at = next;
    return true;
}

static bool refuse_start(const walk *self, mc_text text) {
    const mc_edi_dialect *own = self->stream->dialect, *other = mc_edi_dialect_of(text);
    if (other && other != own)
        mc_fail(self->task, "syntax", "this is %s; read it with %s()", other->name, other->format);
    else
        mc_fail(self->task, "syntax", "an interchange starts with %s, not with %s",
                own->edifact ? "UNA or UNB" : "ISA",
                mc_show(self->task, text.data, text.size < 20 ? text.size : 20));
    return break_at(self, self->at);
}

static bool pass_declaration(walk *self, mc_text text) {
    mc_edi_stream *stream = self->stream;
    mc_edi_segment header = {0};
    if (!abandon(self, MC_EDI_INTERCHANGE))
        return false;
    stream->has_advice = stream->dialect->edifact;
    const char *next = stream->has_advice ? mc_edi_read_una(self->task, text, &stream->syntax)
                                          : mc_edi_read_isa(self->task, text, &stream->syntax, &header);
    if (!next)
        return break_at(self, self->at);
    if (!stream->has_advice && !(settle_syntax(self) && open_envelope(self, MC_EDI_INTERCHANGE, &header)))
        return false;
    self->at = next;
    return true;
}

/* A message may also stand alone, without an interchange. */
static bool choose_syntax(walk *self, mc_text text) {
    mc_edi_stream *stream = self->stream;
    bool edifact = stream->dialect->edifact, starts = edifact && mc_edi_starts_with(text, "UNB");
    if (stream->opened[MC_EDI_INTERCHANGE].is_open && !starts)
        return true;
    if (!starts && !(edifact && mc_edi_starts_with(text, "UNH")))
        return refuse_start(self, text);
    if (!stream->has_advice)
        stream->syntax = mc_edi_default_syntax(text);
    if (starts)
        return true;
    stream->syntax.repetition = (mc_edi_mark){0};
    return settle_syntax(self);
}

static bool step(walk *self) {
    mc_edi_stream *stream = self->stream;
    self->at = mc_edi_skip_padding(self->at, self->end);
    size_t left = (size_t)(self->end - self->at);
    if (left == 0 || (left < MC_EDI_DECLARATION_SIZE && !stream->window.ended))
        return false;
    mc_text text = {self->at, left < MC_EDI_DECLARATION_SIZE ? left : MC_EDI_DECLARATION_SIZE};
    mc_edi_mark terminator = stream->syntax.terminator;
    if (stream->has_content && left >= terminator.size &&
        memcmp(self->at, terminator.bytes, terminator.size) == 0) {
        self->at += terminator.size;
        return true;
    }
    stream->has_content = true;
    if (mc_edi_starts_with(text, stream->dialect->edifact ? "UNA" : "ISA"))
        return pass_declaration(self, text);
    if (!choose_syntax(self, text))
        return false;
    mc_edi_segment segment;
    const char *next =
        mc_edi_find_segment(&stream->syntax, self->at, self->end, stream->window.ended, &segment);
    if (!next && stream->window.ended)
        return refuse_start(self, text);
    if (next && segment.tag.code == wrapper_at(self, MC_EDI_TRANSACTION)->header.code)
        return pass_transaction(self, &segment);
    if (!next || !pass_envelope_segment(self, &segment))
        return false;
    self->at = next;
    return true;
}

static void end_file(walk *self) {
    self->stream->in_file = false;
    if (!self->stream->has_content) {
        mc_stop(self->task, MC_BAD_DATA, "the file is empty, and so holds no interchange");
        mc_fault_from(self->task, self->stream->documents.file->origin);
    }
    abandon(self, MC_EDI_INTERCHANGE);
}

/* Gives the size of what it has dealt with. */
static size_t look_through_window(mc_edi_stream *stream, mc_task *task, mc_edi_piece *piece) {
    const mc_buffer *bytes = &stream->window.bytes;
    walk self = {stream, task, piece, bytes->data, bytes->data + bytes->size};
    while (step(&self)) {
    }
    if (!task->failed && stream->window.ended)
        end_file(&self);
    else if (!task->failed && self.end - self.at > MC_TREE_RECORD_LIMIT)
        refuse_size(&self);
    return (size_t)(self.at - bytes->data);
}

static bool begin_file(mc_edi_stream *stream, mc_task *task) {
    mc_tree_documents *documents = &stream->documents;
    if (!mc_tree_next_document(documents, task))
        return false;
    mc_tree_window_start(&stream->window, task, documents->reader, documents->file->origin);
    stream->in_file = true;
    stream->has_content = stream->has_advice = false;
    return !task->failed;
}

static void link_transactions(mc_edi_piece *piece) {
    mc_edi_transaction *transactions = (mc_edi_transaction *)(void *)piece->transaction_list.data;
    const mc_edi_segment *segments = (const mc_edi_segment *)(void *)piece->segment_list.data;
    piece->transactions = transactions;
    piece->count = piece->transaction_list.size / sizeof *transactions;
    for (size_t i = 0; i < piece->count; segments += transactions[i++].count)
        transactions[i].segments = segments;
}

bool mc_edi_stream_next(mc_edi_stream *stream, mc_task *task, mc_edi_piece *piece) {
    mc_tree_window *window = &stream->window;
    piece->count = piece->transaction_list.size = piece->segment_list.size = 0;
    mc_arena_reset(&piece->scratch.arena);
    stream->envelope = NULL;
    while (piece->count == 0 && !task->failed && (stream->in_file || begin_file(stream, task))) {
        mc_arena_mark mark = mc_arena_here(&task->arena);
        mc_tree_window_borrow(window, &piece->bytes);
        if (!window->ended)
            mc_tree_window_read_more(window, task);
        size_t used = task->failed ? 0 : look_through_window(stream, task, piece);
        piece->origin = window->place.origin;
        mc_tree_window_take(window, &piece->bytes, used);
        link_transactions(piece);
        mc_arena_release(&task->arena, mark);
    }
    return piece->count > 0;
}

void mc_edi_stream_close(mc_edi_stream *stream) {
    mc_tree_documents_close(&stream->documents);
    mc_buffer_free(&stream->window.bytes);
    for (int depth = 0; depth < MC_EDI_TRANSACTION; depth++)
        mc_buffer_free(&stream->opened[depth].header);
    mc_arena_free(&stream->arena);
}

void mc_edi_piece_free(mc_edi_piece *piece) {
    mc_buffer_free(&piece->bytes);
    mc_buffer_free(&piece->transaction_list);
    mc_buffer_free(&piece->segment_list);
    mc_task_free(&piece->scratch);
}
